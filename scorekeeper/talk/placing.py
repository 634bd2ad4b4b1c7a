"""Who is said to have come where, in the clauses that tell of a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.language.tagging import NOTHING, Tag
from scorekeeper.talk.clauses import Clause

MIDDLE = 0


@dataclass
class Placed:
    """One player, or several who tied, in the order in which they were named."""

    names: list[str]
    place: int | None = None
    """From the top; below zero, from the bottom; or `MIDDLE`."""
    is_foul: bool = False
    has_two_places: bool = False
    """Only a foul explains that: out first, and sent to the bottom."""

    def put(self, place: int) -> None:
        self.has_two_places |= self.place not in (None, place)
        self.place = place


@dataclass
class Telling:
    placed: list[Placed] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)
    """As in "Cy, not Ana"."""
    cheats: list[Placed] = field(default_factory=list)
    """It is a foul only if they are also sent to the bottom."""
    subject: Placed | None = None
    """Whoever was spoken of last."""
    is_muddled: bool = False
    """Whether a place was left with no player, or a player was given two."""

    @property
    def names(self) -> list[str]:
        return [name for each in self.placed for name in each.names]

    def entry(self, name: str) -> Placed:
        """A player's, made if they are named for the first time."""
        found = next((each for each in self.placed if name in each.names), None)
        if found is None:
            self.placed.append(found := Placed([name]))
        return found


def telling(parts: Sequence[Clause], size: int) -> Telling:
    told = Telling()
    numbers = _numbers_as_places(parts, size)
    waiting: int | None = None
    previous = parts[0]
    for clause in parts:
        if waiting is not None and len(clause.players) > 1 and previous.has("tie"):
            clause = clause._replace(tags=[*previous.all("tie"), *clause.tags])
        waiting, previous = _take_clause(told, clause, numbers, waiting), clause
    if waiting is not None and told.placed and told.placed[-1].place in (None, waiting):
        told.placed[-1].put(waiting)
    elif waiting is not None:
        told.is_muddled = True
    if any(clause.has("tie") for clause in parts) and all(len(each.names) == 1 for each in told.placed):
        told.is_muddled = True
    told.is_muddled |= any(each.has_two_places and not each.is_foul for each in told.placed)
    if any(clause.has("backwards") for clause in parts):
        told.placed.reverse()
    return told


def _numbers_as_places(parts: Sequence[Clause], size: int) -> dict[str, int]:
    """A number for each player is a place; or points, if they run down to 0."""
    numbers = [
        value
        for clause in parts
        for tag in clause.all("number")
        if (value := tag.meanings["number"]).isdigit() and not tag.has("filler")
    ]
    if sorted(map(int, numbers)) == list(range(size)):
        return {number: size - int(number) for number in numbers}
    is_points = any(clause.has("points") for clause in parts)
    if not is_points and len(numbers) >= size - 1 and sorted(map(int, numbers)) == list(range(1, len(numbers) + 1)):
        return {number: int(number) for number in numbers}
    return {}


def _place(tag: Tag, numbers: dict[str, int]) -> int | None:
    if tag.has("place"):
        return int(tag.meanings["place"])
    return None if tag.has("filler") else numbers.get(tag.meanings.get("number", ""))


def _take_clause(told: Telling, clause: Clause, numbers: dict[str, int], waiting: int | None) -> int | None:
    """`waiting` is a place that stood by itself, as in "President: Ana". Gives the one that is waiting afterwards."""
    latest: Placed | None = None
    is_place_first = waiting is not None
    tied = _tied(clause)
    for at, (before, tag) in enumerate(pairwise([NOTHING, *clause.tags])):
        place = _place(tag, numbers)
        if tag.has("player") and before.has("not"):
            told.denied.append(tag.meanings["player"])
        elif tag.has("player") and not (tag.has("they") and latest):
            name = tag.meanings["player"]
            if name in tied[1:] and name not in told.names:
                told.entry(tied[0]).names.append(name)
            entry = told.entry(name)
            # In "Eli beat Cy to first", the place is Eli's.
            latest = latest if latest and before.has("above") else entry
            if waiting is not None:
                latest.put(waiting)
                waiting = None
        elif place is not None and (
            latest is None or _is_of_the_next(clause, at) or (is_place_first and latest.place not in (None, place))
        ):
            told.is_muddled |= waiting not in (None, place)
            waiting, is_place_first = place, True
        elif place is not None and latest:
            # "Ana and Ben won" says nothing of which came first.
            told.is_muddled |= (
                place == 1 and len(clause.players) == 2 and len(clause.all("place")) == 1 and clause.has("break")
            )
            latest.put(place)
    subject = told.subject = latest or told.subject
    if subject and clause.has("cheat"):
        told.cheats.append(subject)
    if subject and (clause.has("foul") or (subject in told.cheats and -1 in (subject.place, waiting))):
        subject.is_foul = True
    if (
        subject
        and latest is None
        and waiting is not None
        and (subject.place == waiting or (subject.is_foul and waiting == -1))
    ):
        return None
    if clause.has("tie") and not clause.players and subject and len(subject.names) > 1:
        subject.place = subject.place or waiting
        return None
    if clause.has("tie") and not clause.players and [each.place for each in told.placed[-2:]] == [None, None]:
        # As in "Ben and Cy, a tie for third".
        told.placed[-2:] = [Placed(told.placed[-2].names + told.placed[-1].names, waiting)]
        return None
    return waiting


def _is_of_the_next(clause: Clause, at: int) -> bool:
    """As in "then Ben Scum is Dee"."""
    following = clause.tags[at + 1 : at + 3]
    return len(following) == 2 and following[0].key in ("is", "was") and following[1].has("player")


def _tied(clause: Clause) -> list[str]:
    """Those who share a place in this clause: the names joined by "and" or "=", else the only two."""
    if not (clause.has("tie") or (clause.has("place") and any(tag.key == "both" for tag in clause.tags))):
        return []
    triples = zip(clause.tags, clause.tags[1:], clause.tags[2:], strict=False)
    joined = [
        tag.meanings["player"]
        for a, joint, b in triples
        if a.has("player") and b.has("player") and joint.has("break", "tie")
        for tag in (a, b)
    ]
    return list(dict.fromkeys(joined)) or (clause.players if len(clause.players) == 2 else [])


def positions(placed: Sequence[Placed], size: int, taken: int = 0) -> list[Placed | None] | None:
    """Who holds each position, from the top; None if they do not fit. The first `taken` are filled already."""
    slots: list[Placed | None] = [None] * size

    def fill(entry: Placed, start: int) -> bool:
        span = range(start, start + len(entry.names))
        fits = start >= taken and span.stop <= size and not any(slots[at] for at in span)
        for at in span if fits else ():
            slots[at] = entry
        return fits

    for entry in placed:
        if entry.place and not fill(
            entry, entry.place - 1 if entry.place > 0 else size + entry.place + 1 - len(entry.names)
        ):
            return None
    after = taken
    for entry in placed:
        if not entry.place:
            least = max(after, 1 if size == 3 else 2) if entry.place == MIDDLE else after
            starts = [*range(least, size), *(() if entry.place == MIDDLE else range(taken, size))]
            if not any(fill(entry, start) for start in starts):
                return None
        after = max(at for at, holder in enumerate(slots) if holder is entry) + 1
    return slots
