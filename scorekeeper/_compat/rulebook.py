"""1.0.0's ways of reading a question."""

from scorekeeper.rulebook.topics.model import choose, likelihoods, model, read_question


def is_about_the_game(text: str, exactly: bool) -> bool:
    """For a line that may be no question at all. `exactly` takes no word for a typo."""
    question = read_question(text, model().familiar, correct=not exactly)
    has_substance = question.concepts if not exactly else any(map(str.isupper, question.concepts))
    return bool(has_substance) and choose(question, likelihoods(question, model())) is not None
