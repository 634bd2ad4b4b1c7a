"""Whether the hands look like a league's. A sheet in a layout that is not known can give hands, but seldom those."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Found
from scorekeeper.sheets.hints import Hints
from scorekeeper.spelling import fold

_Order = tuple[str, ...]
_ENOUGH_HANDS = 5
"""In fewer, a real table can look odd by chance."""


def check_believable(found: Found, hints: Hints) -> None:
    if hints.as_read or found.read_as.has_true_names:
        return
    orders = [hand.result.order for hand in found.hands]
    known = set(map(fold, hints.known_names))
    new = {name for name in set(chain.from_iterable(orders)) if fold(name) not in known}
    if cause := _words_stuck_to_names(orders, new) or _nobody_comes_back(orders, new) or _fixed_place(orders, new):
        remedy = "Check what stands beside the names. If these are the players, add --as-read."
        raise Fault(found.hands[0].where.line, cause, remedy, "as_read")


def _nobody_comes_back(orders: Sequence[_Order], new: Collection[str]) -> str | None:
    seats = Counter(chain.from_iterable(orders))
    once = [name for name, hands in seats.items() if hands == 1 and name in new]
    is_everyone = len(orders) > 1 and len(once) == len(seats)
    is_most = len(orders) >= _ENOUGH_HANDS and 3 * len(once) > 2 * seats.total()
    if is_everyone or is_most:
        return f"{len(once):,} of the {len(seats):,} players, such as {_some(once)}, are in only one hand"
    return None


def _words_stuck_to_names(orders: Sequence[_Order], new: Collection[str]) -> str | None:
    """A team or a deck beside each name makes several "players" who share a word and never meet."""
    for end in (0, -1):
        sharing: dict[str, list[str]] = {}
        for name in sorted(new):
            if " " in name:
                sharing.setdefault(fold(name.split()[end]), []).append(name)
        groups = [set(names) for names in sharing.values() if len(names) > 1]
        if 2 * sum(map(len, groups)) <= len(new):
            continue
        apart = [names for names in groups if all(len(names.intersection(order)) < 2 for order in orders)]
        if len(apart) > 1 and 2 * sum(map(len, apart)) > len(new):
            return f"{_some(sorted(apart[0]))} look like one player with a word beside the name"
    return None


def _fixed_place(orders: Sequence[_Order], new: Collection[str]) -> str | None:
    """A column of games or venues, read as a place, makes "players" who only ever come first, or only last."""
    for place, at, rest in (("first", 0, slice(1, None)), ("last", -1, slice(-1))):
        holders = {order[at] for order in orders}
        is_apart = all(holders.isdisjoint(order[rest]) for order in orders) and all(name in new for name in holders)
        if len(orders) >= _ENOUGH_HANDS and len(holders) > 1 and is_apart:
            return f"{_some(sorted(holders))} come {place} in every hand that they are in"
    return None


def _some(names: Sequence[str]) -> str:
    return listing(map(quoted, names[:3]))
