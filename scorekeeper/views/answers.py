"""An answer from the rulebook."""

from scorekeeper.rulebook.router import Answer
from scorekeeper.rulebook.topics.index import TOPICS
from scorekeeper.views import rulings
from scorekeeper.views.screen import View, heading, hint, line


def _index(width: int) -> View:
    entries = [f"{name}: {topic.summary}" for name, topic in TOPICS.items()]
    title = heading("Ask in your own words, or name a topic, as in `ask swap`.")
    if width < 80:
        return [title, line(", ".join(TOPICS) + ".")]
    half = (len(entries) + 1) // 2
    rows = list(zip(entries[:half], [*entries[half:], ""], strict=False))
    return [title, *(line(f"{left:40}{right}") for left, right in rows)]


def answer_view(given: Answer, source: str, width: int) -> View:
    if given.ruling:
        return rulings.ruling(given.ruling, source)
    if len(given.related) == len(TOPICS):
        return _index(width)
    if given.topic is None:
        return [line(given.text), hint("`ask` lists every topic.")]
    also = f" See also: {', '.join(given.related)}." if given.related else ""
    return [line(given.text), hint(f"Topic: {given.topic}.{also} Rules: {source}.")]
