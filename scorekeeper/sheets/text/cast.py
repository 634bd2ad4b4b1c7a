"""Who the players of a text sheet are, as far as its lines show."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

from scorekeeper.phrasing import quoted
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.text.lines import Line
from scorekeeper.sheets.text.words import is_english, is_no_name
from scorekeeper.spelling import fold


def group_spaced_names(lines: Sequence[Line], known_names: Sequence[str]) -> None:
    """Words → names, keeping together any name of several words that is known from elsewhere."""
    known = set(map(fold, known_names))
    alone = known | {fold(name) for line in lines if not line.is_spaced for name in line.names}
    long_names = {name for name in alone if " " in name}
    for line in lines:
        if line.is_spaced:
            line.names[:] = _regrouped(re.sub(" ?= ?", "=", " ".join(line.names)).split(), long_names)
            continue
        for name in line.names:
            if " " in name and fold(name) not in known and alone.issuperset(fold(name).split()):
                raise Fault(line.where.line, f"{quoted(name)} looks like two players", "Put a comma between them.")


def _regrouped(words: list[str], long_names: set[str]) -> list[str]:
    names = []
    while words and long_names:
        size = next((n for n in (3, 2) if fold(" ".join(words[:n]).rstrip("!")) in long_names), 1)
        names.append(" ".join(words[:size]))
        words = words[size:]
    return names + words


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return fold(name).rstrip("!")


def _mentions(lines: Sequence[Line]) -> Counter[str]:
    """In how many lines each name stands. Those who share a place, as in `Ana=Cy`, are counted apart."""
    return Counter(key for line in lines for key in {fold(each) for name in line.names for each in name.split("=")})


def _in_more_than_one_order(lines: Sequence[Line]) -> set[str]:
    """The same words in another order are names, whatever else they are."""
    orders = {tuple(map(fold, line.names)) for line in lines}
    orders_of_each_group = Counter(map(frozenset, orders))
    return {key for group, count in orders_of_each_group.items() if count > 1 for key in group}


class Cast:
    """Which words are named often enough to be players. The `regulars` are surely players."""

    def __init__(self, lines: Sequence[Line], known_names: Sequence[str]) -> None:
        known = list(map(fold, known_names))
        self.mentions = _mentions(lines) + Counter(known)
        # A remark may be made twice, so lines that read as English do not make anyone a regular.
        named = Counter(_key(name) for line in lines if not is_english(line.names) for name in line.names)
        named_twice = {key for key, count in named.items() if count > 1 and not is_no_name(key.title())}
        self.regulars = {*known, *named_twice, *_in_more_than_one_order(lines)}
        self.has_plain_names = bool(named)
        self._lines = lines

    @cached_property
    def familiar_hands(self) -> Counter[str]:
        """How many each date has."""
        return Counter(line.where.date for line in self._lines if self.is_familiar(line))

    def is_familiar(self, line: Line) -> bool:
        return 2 * sum(self.mentions[fold(name)] > 1 for name in line.names) >= max(len(line.names), 1)

    def strangers(self, line: Line) -> list[str]:
        return [name for name in line.names if _key(name) not in self.regulars]
