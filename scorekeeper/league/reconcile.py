"""What an import has that the league has not."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Evening
from scorekeeper.league.roster import Roster
from scorekeeper.phrasing import counted, listing
from scorekeeper.spelling import fold

UNDATED = "undated sheet"
Standing = Literal["new", "known", "grown", "differs"]


class Match(NamedTuple):
    evening: Evening
    standing: Standing
    number: int | None = None
    """The stored session that it is."""
    new_hands: int = 0
    difference: str = ""

    def as_another(self) -> "Match":
        """An export's session shares its uid with the stored one, so it is the same evening and cannot be doubled."""
        return self if self.evening.uid else Match(self.evening, "new", new_hands=len(self.evening.hands))


def in_own_names(
    evenings: Sequence[Evening], roster: Roster, other_names: Sequence[tuple[str, str]] = ()
) -> list[Evening]:
    """Under today's names, after any renames and merges here. `other_names` tell of those at the other host."""
    spellings = roster.spellings()
    named = {fold(name) for evening in evenings for name in evening.players}
    for name, other in other_names:
        if fold(other) in spellings and fold(other) not in named:
            spellings.setdefault(fold(name), spellings[fold(other)])
    renamed = [evening.renamed(lambda name: spellings.get(fold(name), name)) for evening in evenings]
    for written, evening in zip(evenings, renamed, strict=True):
        for names in (evening.seats, *evening.orders):
            if len(set(names)) < len(names):
                twice = next(name for name in names if names.count(name) > 1)
                aliases = listing(name for name in written.everyone if spellings.get(fold(name)) == twice)
                raise Refusal(
                    "merge-conflict",
                    f"{aliases} play together in the file, but here they are both {twice}. "
                    "Change one name in the file, or `players unmerge`.",
                )
    return renamed


def _agree(a: Evening, b: Evening) -> bool:
    """Whether one's hands are the start of the other's."""
    return all(x.order == y.order for x, y in zip(a.hands, b.hands, strict=False))


def _equal(a: Evening, b: Evening) -> bool:
    return len(a.hands) == len(b.hands) and _agree(a, b)


def _one_continues_other(incoming: Evening, stored: Evening) -> bool:
    return _comparable(incoming, stored) and bool(stored.hands) and _agree(incoming, stored)


def _comparable(incoming: Evening, stored: Evening) -> bool:
    return (incoming.origin == UNDATED) == (stored.origin == UNDATED) or incoming.date == stored.date


def _resembles(incoming: Evening, stored: Evening) -> bool:
    """On one date, any shared player will do. With no date, half the hands must be the same."""
    if not (_comparable(incoming, stored) and stored.hands):
        return False
    if incoming.origin != UNDATED and stored.origin != UNDATED:
        return not set(incoming.everyone).isdisjoint(stored.everyone)
    shared = len(set(enumerate(incoming.orders)) & set(enumerate(stored.orders)))
    return shared * 2 >= min(len(incoming.hands), len(stored.hands))


class _Shelf:
    """The stored sessions, each of which can be matched once."""

    def __init__(self, stored: Mapping[int, Evening]) -> None:
        self.free = dict(stored)
        self.by_date: dict[str | None, list[int]] = defaultdict(list)
        for number, evening in stored.items():
            for date in [None] if evening.origin == UNDATED else {evening.date, evening.first_date}:
                self.by_date[date].append(number)

    def candidates(self, incoming: Evening) -> list[int]:
        numbers = self.free if incoming.origin == UNDATED else [*self.by_date[incoming.date], *self.by_date[None]]
        # Two sessions that were each played at a table are two evenings, however alike.
        return [n for n in numbers if n in self.free and not incoming.origin == self.free[n].origin == "played"]

    def claim(self, incoming: Evening, test: Callable[[Evening, Evening], bool]) -> int | None:
        number = next((n for n in self.candidates(incoming) if test(incoming, self.free[n])), None)
        if number:
            del self.free[number]
        return number

    def holds_in_parts(self, incoming: Evening) -> bool:
        """Whether a sheet's date is several stored sessions end to end."""
        parts = [self.free[number] for number in self.by_date[incoming.date] if number in self.free]
        return len(parts) > 1 and not incoming.uid and incoming.orders == [o for part in parts for o in part.orders]


def reconcile(incoming: Sequence[Evening], stored: Mapping[int, Evening]) -> list[Match]:
    """The surest matches are made first, so that a looser one cannot take their session."""
    shelf, by_uid = _Shelf(stored), {evening.uid: number for number, evening in stored.items()}
    numbers = [by_uid.get(evening.uid) for evening in incoming]
    for number in filter(None, numbers):
        shelf.free.pop(number, None)
    in_parts = [shelf.holds_in_parts(evening) for evening in incoming]
    for test in (_equal, _one_continues_other, _resembles):
        for index, evening in enumerate(incoming):
            if not (numbers[index] or in_parts[index]):
                numbers[index] = shelf.claim(evening, test)
    return [
        _compared(evening, number, stored[number])
        if number
        else Match(evening, "known" if known else "new", new_hands=0 if known else len(evening.hands))
        for evening, number, known in zip(incoming, numbers, in_parts, strict=True)
    ]


def _compared(incoming: Evening, number: int, stored: Evening) -> Match:
    for index, (theirs, ours) in enumerate(zip(incoming.orders, stored.orders, strict=False), 1):
        if theirs != ours:
            difference = f"hand {index} is {', '.join(ours)} here, but {', '.join(theirs)} in the file"
            return Match(incoming, "differs", number, difference=difference)
    extra = len(incoming.hands) - len(stored.hands)
    if extra and (stored if extra > 0 else incoming).was_cut:
        where = "here, but not from the file" if extra > 0 else "from the file, but not here"
        return Match(incoming, "differs", number, difference=f"{counted(abs(extra), 'hand')} had been deleted {where}")
    labels = {"name": "another name", "date": "another date", "rules": "other rules"}
    details = [label for field, label in labels.items() if getattr(incoming, field) != getattr(stored, field)]
    difference = f"the file has {listing(details)}" if details and incoming.uid == stored.uid and extra >= 0 else ""
    standing: Standing = "grown" if extra > 0 else "differs" if difference else "known"
    return Match(incoming, standing, number, max(extra, 0), difference)
