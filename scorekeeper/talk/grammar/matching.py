"""Every way in which a rule fits some tokens."""

from collections.abc import Mapping, Sequence
from functools import cache

from scorekeeper.language.tokens import Token
from scorekeeper.talk.grammar.notation import Chain, Choice, Mark, Part, Repeat, Slot, Word

Marks = tuple[Mark, ...]
Fits = set[tuple[int, Marks]]
"""Each place at which a part can end, with what it has then said."""
_EMPTY = ""
"""Among a part's openings, this says that it can take no token at all."""


@cache
def _openings(part: Part) -> frozenset[str]:
    """The words and slots that a part can begin with, so that most phrasings need never be tried."""
    match part:
        case Word(key) | Slot(key):
            return frozenset([key])
        case Choice(options):
            return frozenset().union(*map(_openings, options))
        case Repeat(inner):
            return _openings(inner) | {_EMPTY}
        case Chain(parts):
            found = frozenset([_EMPTY])
            for each in parts:
                if _EMPTY in found:
                    found = (found - {_EMPTY}) | _openings(each)
            return found
    return frozenset([_EMPTY])


@cache
def _options_by_opening(choice: Choice) -> dict[str, list[Part]]:
    found: dict[str, list[Part]] = {}
    for option in choice.options:
        for key in _openings(option):
            found.setdefault(key, []).append(option)
    return found


@cache
def _openings_of_each(chain: Chain) -> list[frozenset[str]]:
    """A chain cannot fit a line in which one of its parts can begin nowhere."""
    return [_openings(part) for part in chain.parts]


class Matcher:
    """Matches parts against one line, and remembers what it has tried."""

    def __init__(self, tokens: Sequence[Token], slots: Sequence[Mapping[str, Fits]]) -> None:
        """`slots` has, for each token, the slots that can begin there."""
        self._keys = [*(token.key for token in tokens), _EMPTY]
        self._slots = [*slots, {}]
        self._here = [{_EMPTY, key, *names} for key, names in zip(self._keys, self._slots, strict=True)]
        self._anywhere = set().union(*self._here)
        self._tried: dict[tuple[Part, int], Fits] = {}

    def whole(self, rule: Choice) -> list[Marks]:
        """What is said by each way in which the rule takes every token."""
        return sorted(marks for end, marks in self.fits(rule, 0) if end == len(self._keys) - 1)

    def fits(self, part: Part, at: int) -> Fits:
        if isinstance(part, Mark):
            return {(at, (part,))}
        if self._here[at].isdisjoint(_openings(part)):
            return set()
        if isinstance(part, Word):
            return {(at + 1, ())}
        if isinstance(part, Slot):
            return self._slots[at][part.name]
        if (part, at) not in self._tried:
            self._tried[part, at] = self._fits_afresh(part, at)
        return self._tried[part, at]

    def _fits_afresh(self, part: Chain | Choice | Repeat, at: int) -> Fits:
        if isinstance(part, Choice):
            options = {option for key in self._here[at] for option in _options_by_opening(part).get(key, ())}
            return set().union(*(self.fits(option, at) for option in options))
        found: Fits = {(at, ())}
        if isinstance(part, Chain):
            if any(map(self._anywhere.isdisjoint, _openings_of_each(part))):
                return set()
            for each in part.parts:
                found = found and self._continued(found, each)
            return found
        latest = found
        while latest := self._continued(latest, part.part) - found:
            found = found | latest
        return found

    def _continued(self, so_far: Fits, part: Part) -> Fits:
        return {(end, marks + more) for at, marks in so_far for end, more in self.fits(part, at)}
