"""An answer from the rulebook."""

from scorekeeper.rulebook.answer import Answer
from scorekeeper.rulebook.facts.store import topics
from scorekeeper.views import rulings
from scorekeeper.views.screen import View, heading, hint, line


def _index(width: int) -> View:
    entries = sorted(f"{name}: {topic.summary}" for name, topic in topics().items())
    title = heading("Ask in your own words, or name a topic, as in `ask swap`.")
    if width < 80:
        return [title, line(", ".join(sorted(topics())) + ".")]
    half = (len(entries) + 1) // 2
    rows = list(zip(entries[:half], [*entries[half:], ""], strict=False))
    return [title, *(line(f"{left:42}{right}") for left, right in rows)]


def answer_view(given: Answer, source: str, width: int) -> View:
    """`source` says whose rules they are. It is empty for the open table's own."""
    if given.ruling:
        return rulings.ruling(given.ruling, source)
    if given.kind == "index":
        return _index(width)
    if given.topic is None:
        return [line(given.text), hint(f"The nearest topics are {', '.join(given.related)}. `ask` lists them all.")]
    also = f"See also: {', '.join(given.related)}." if given.kind == "topic" else ""
    whose = f"Rules: {source}." if source and given.kind != "score" else ""
    return [line(given.text), *([hint(f"{also} {whose}".strip())] if also or whose else [])]
