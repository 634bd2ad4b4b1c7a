"""Finishing orders in which some places are shared. Players may be numbers or names.

An `order` lists everyone, best first. Each group in `shared` stands together in it, in no order that means anything.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeVar

Who = TypeVar("Who", bound=Hashable)


def groups(order: Sequence[Who], shared: Sequence[Sequence[Who]]) -> list[list[Who]]:
    """Everyone, best first, with those who share a place in one list."""
    group_of = {player: index for index, group in enumerate(shared) for player in group}
    found: list[list[Who]] = []
    for player in order:
        if found and player in group_of and group_of.get(found[-1][0]) == group_of[player]:
            found[-1].append(player)
        else:
            found.append([player])
    return found


def spans(order: Sequence[Who], shared: Sequence[Sequence[Who]]) -> list[range]:
    """For each player, the places that they hold or share, counting from 1."""
    found: list[range] = []
    for group in groups(order, shared):
        found += [range(len(found) + 1, len(found) + len(group) + 1)] * len(group)
    return found


def results(order: Sequence[Who], shared: Sequence[Sequence[Who]]) -> Iterator[tuple[Who, Who]]:
    """Each pair in which the first finished above the second."""
    if not shared:
        return combinations(order, 2)
    level = {pair for group in shared for pair in product(group, group)}
    return (pair for pair in combinations(order, 2) if pair not in level)


def fault_in(order: Sequence[Who], shared: Sequence[Sequence[Who]]) -> str | None:
    """Why these groups cannot be, if they cannot."""
    found = groups(order, shared)
    if {frozenset(group) for group in found if len(group) > 1} != set(map(frozenset, shared)):
        return "Those who share a place must stand together in the order"
    if len(found[0]) > 1 or len(found[-1]) > 1:
        return f"{'First' if len(found[0]) > 1 else 'Last'} place cannot be shared"
    return None
