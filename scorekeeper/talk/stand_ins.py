"""Words that stand where a player's name would, and name nobody: "I won", or "Bobby" when Bob is playing.

If such a word were passed over, everyone after it would move up a place.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.language.tagging import NOTHING, Tag
from scorekeeper.phrasing import quoted
from scorekeeper.talk.clauses import Clause

_SPEAKER = ("i", "im", "ive", "me", "myself", "i am", "i was")


class StandIn(NamedTuple):
    tag: Tag
    is_certain: bool
    """Whether it must be a person, and cannot be just an exclamation."""

    @property
    def remark(self) -> str:
        if self.tag.key in _SPEAKER:
            return "I can't tell who is typing, so use your name."
        return f"Nobody called {quoted(self.tag.text)} is at this table."


def _is_a_person(tag: Tag) -> bool:
    return tag.key in _SPEAKER or tag.has("given-name")


def _subjects(clause: Clause) -> Iterator[StandIn]:
    """As in "I won" and "the Scum was me"."""
    tags = [tag for tag in clause.tags if _is_a_person(tag) or not tag.has("filler")]
    for before, tag, after in zip([NOTHING, *tags], tags, [*tags[1:], NOTHING], strict=False):
        if _is_a_person(tag) and before.has("place") and after is NOTHING and not clause.players:
            yield StandIn(tag, True)
        elif after.has("place", "out") and not after.has("latest"):
            if _is_a_person(tag) and not before.has("player"):
                yield StandIn(tag, True)
            elif not tag.meanings and (before is NOTHING or before.has("then", "oops", "place")):
                yield StandIn(tag, not clause.players)


def _list_items(parts: Sequence[Clause]) -> Iterator[StandIn]:
    """As in "Cy, me, Dee"."""
    tags = [tag for clause in parts for tag in (*clause.tags, NOTHING)]
    named = [at for at, tag in enumerate(tags) if tag.has("player")]

    def is_an_edge(tag: Tag) -> bool:
        return tag is NOTHING or tag.has("player", "then", "break", "tie")

    for at, tag in enumerate(tags[:-1] if named else ()):
        if tag is not NOTHING and is_an_edge(tags[at - 1]) and is_an_edge(tags[at + 1]):
            stands_apart = not (tags[at - 1].has("player") or tags[at + 1].has("player"))
            if _is_a_person(tag) and tag.key not in ("i", "im", "ive"):
                yield StandIn(tag, True)
            elif not tag.meanings and named[0] < at < named[-1] and stands_apart:
                yield StandIn(tag, False)


def stand_ins(parts: Sequence[Clause]) -> list[StandIn]:
    found = [*(each for clause in parts for each in _subjects(clause)), *_list_items(parts)]
    return list({each.tag.start: each for each in found if each.tag.text[0].isalpha()}.values())


def with_player(parts: Sequence[Clause], stand_in: StandIn, player: str) -> list[Clause]:
    named = stand_in.tag._replace(meanings={"player": player})
    return [clause._replace(tags=[named if tag is stand_in.tag else tag for tag in clause.tags]) for clause in parts]
