"""A question → this table's answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing
from scorekeeper.rulebook import matching
from scorekeeper.rulebook.about_powers import explained, named_power
from scorekeeper.rulebook.matching import Question
from scorekeeper.rulebook.named_plays import NamedPlay
from scorekeeper.rulebook.pages import Asker, here
from scorekeeper.rulebook.topics import TOPICS
from scorekeeper.rulebook.wording import stems, vocabulary, words_of
from scorekeeper.rules.card_reader import RANK_WORDS
from scorekeeper.rules.house import Rules, bare, option_called
from scorekeeper.rules.options import FINE_POINTS, Option
from scorekeeper.rules.referee import Ruling, judge
from scorekeeper.session.next_hand import set_up, situation_at
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_TEXT, fold

_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an the i you we he she it they me my our your his her their them is are am was be do doe did can may must "
        "to of in on at for with and or if so that this what who whos when where whi how which has have had get not "
        "no ani use allow ok there about rule card play game as but again whats happen everi all",
    )
)
_SIZE = re.compile(
    r"\b(\w+) (?:of us|players?|people|ppl|persons|friends)\b"
    r"|\b(?:with|of|for|is|are|were|us) (?:just |only )?(\w+)\b(?! (?:card|deck|pack|point|hand|round|joker|of))"
)


class Answer(NamedTuple):
    """`topic` is None if the question was not understood. `related` are other topics to try."""

    topic: str | None
    text: str
    related: list[str]
    ruling: Ruling | None = None


def answer(text: str, rules: Rules, session: Session | None = None) -> Answer:
    """`session` is the open one, whose players the answer can name."""
    if len(text) > MAX_TEXT:
        raise Refusal("limit", f"A question has at most {MAX_TEXT} characters, and that has {len(text):,}. Shorten it.")
    if not text.strip(" ?"):
        return Answer(None, f"Ask in your own words, or name a topic: {', '.join(TOPICS)}.", list(TOPICS))
    # The table's own words, in names and notes, are not typos.
    own_words = stems(words_of(" ".join([*rules.notes, *(session.names.values() if session else ())])))
    question = matching.read_question(text, {*matching.model().familiar, *own_words})
    ranked = matching.likelihoods(question, matching.model())
    topic = _indexed(text) or matching.choose(question, ranked)
    nearest = [name for name, chance in ranked if name in TOPICS and name != topic and chance > 0.01]

    is_ruling = topic == "ruling" and question.play and question.play.trick
    if not is_ruling and (power := named_power(text, rules)):
        topic = "house-rules" if power in rules.powers else "other-variants"
        return Answer(topic, explained(power, rules), TOPICS[topic].see_also.split())
    note, is_own_word = _best_note(question, rules.notes)
    quote = [f'The table\'s note says: "{note}".'] if note else []
    if note and (topic is None or is_own_word):
        return Answer("house-rules", quote[0], nearest[:3])
    if topic is None:
        nearest = list(dict.fromkeys([*nearest, "overview", "house-rules"]))[:3]
        return Answer(None, f"I don't know that one. The nearest topics are {listing(nearest)}.", nearest)
    related = list(dict.fromkeys([*nearest[:1], *TOPICS[topic].see_also.split()]))[:3]
    if topic == "ruling" and question.play:
        return _ruled(question.play, rules, session, related)
    asker = _asker(question, rules, session)
    sentences = TOPICS[topic].page(asker).sentences(asker)
    option = _named_option(text)
    said = " ".join([here(rules, option.key), *sentences[:1]] if option and option.key in FINE_POINTS else sentences)
    if topic not in ("names", "house-rules"):
        said = " ".join([rules.in_own_titles(said), *quote])
    return Answer(topic, said, related)


def _named_option(text: str) -> Option | None:
    name = re.sub(r"^(what is|what's|whats|explain|what does) (the )?| (rule|mean|do)$", "", fold(text).strip(" ?？.!"))
    option = option_called(name.partition("=")[0])
    return option if option and (option.key in FINE_POINTS or bare(name) == bare(text.strip(" ?？.!"))) else None


def _indexed(text: str) -> str | None:
    """A topic's id, or an option's name."""
    name = text.strip(" ?？.!")
    option = _named_option(text)
    return next((topic for topic in TOPICS if bare(topic) == bare(name)), option.topic if option else None)


def _asker(question: Question, rules: Rules, session: Session | None) -> Asker:
    cues = {*question.stems, *(f"@{concept}" for concept in question.concepts)}
    said = (RANK_WORDS.get(word, word) for match in _SIZE.findall(" ".join(question.words)) for word in match)
    number = next((int(word) for word in said if word.isdigit() and len(word) < 3), None)
    if session is None:
        return Asker(rules, cues, number=number)
    if rules != session.rules:
        session = session.under(rules)
    return Asker(rules, cues, session, set_up(session, session.under_way.dealt), number)


def _best_note(question: Question, notes: Sequence[str]) -> tuple[str | None, bool]:
    """The note that shares most of the question's words, and whether any of those is the table's own invention."""
    asked = set(question.stems) - _EMPTY_WORDS
    shared = {note: asked & set(stems(words_of(note))) for note in notes}
    note = max(shared, key=lambda note: len(shared[note]), default=None)
    if note is None or not shared[note]:
        return None, False
    own = shared[note] - vocabulary().game_stems
    fits = len(shared[note]) >= 2 or 2 * len(shared[note]) >= len(asked) + (not own) or (own and len(asked) <= 3)
    return (note if fits else None), bool(own) and 2 * len(shared[note]) >= len(asked)


def _ruled(play: NamedPlay, rules: Rules, session: Session | None, related: list[str]) -> Answer:
    last, passed, out_of_turn = play.circumstances
    situation = situation_at(session)._replace(last=last, passed=passed, out_of_turn=out_of_turn)
    try:
        ruling = judge(play.play, play.trick, rules, situation, play.revolution)
    except Refusal as refusal:
        text = refusal.message if refusal.code == "needs-suits" else "That pile is not a play that I can read."
        return Answer("ruling", f"{text} `judge 9h 9s --on 7c 7d` is the surest way to ask.", related)
    return Answer("ruling", f"{ruling.message} (Read as {ruling.reading}.)", related, ruling)
