"""A text sheet may say that its names run from the Scum up, and not from the President down."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorekeeper.exchange.reading import Skipped

_LOW = r"(?:worst|last|bottom|scum|losers?)(?: place| out)?"
_HIGH = r"(?:best|first|top|president|winners?)(?: place| out)?"
_TO, _FIRST = r"[\s-]*(?:to(?: the)?|(?<=-)>|→)[\s-]*", r" (?:listed )?first(?=\s*(?:[:.,;)\]]|$))"
_SAYS = re.compile(
    rf"[(\[]?\b(?:from )?(?:(?P<up>{_LOW}{_TO}{_HIGH}|{_LOW}{_FIRST}|(?:in )?reverse order|bottom up)"
    rf"|{_HIGH}{_TO}{_LOW}|{_HIGH}{_FIRST})\b[)\]]?:?".replace(" ", r"\s+"),
    re.IGNORECASE,
)
_MAY_SAY = re.compile(r"to|up|first|reverse|->|→")
_LABEL = re.compile(r"([\W\d]|\b(date|results?|order|finish\w*|names?|listed|written|hands?|players|are|is|in|now)\b)*")
_OF_OTHER_THINGS = re.compile(r"\b(seat|sit|sat|deal|play(s|ed)?\b|went|came|goes|swap|cards? (run|rank))")


class _Said(NamedTuple):
    line: int
    is_upward: bool
    is_in_prose: bool
    """Then it counts only above the first hand: further down, "Ben, last to first!" is a remark."""


class Direction:
    """What is said on a hand's own line holds for that hand, and anything else for the hands below it."""

    def __init__(self) -> None:
        self.labels: list[Skipped] = []
        """What has been taken out of the lines."""
        self._said: deque[_Said] = deque()
        self._is_upward = self._is_begun = False

    def taken_from(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        """The lines, without any label that says it."""
        for at, text in lines:
            match = _SAYS.search(text[:200]) if _MAY_SAY.search(text.lower()) else None
            if match and not _OF_OTHER_THINGS.search(before := text[: match.start()].lower()):
                self._said.append(_Said(at, bool(match["up"]), is_in_prose=not _LABEL.fullmatch(before)))
                if not self._said[-1].is_in_prose:
                    self.labels.append(Skipped(at, match[0], "It says which way the names run"))
                    text = text[: match.start()] + text[match.end() :]
            yield at, text

    def is_upward(self, at: int) -> bool:
        """For the hand on this line. Hands must be asked about from the top down."""
        is_upward = self._is_upward
        while self._said and self._said[0].line <= at:
            said = self._said.popleft()
            if not (said.is_in_prose and (self._is_begun or said.line == at)):
                is_upward = said.is_upward
                self._is_upward = self._is_upward if said.line == at else is_upward
        self._is_begun = True
        return is_upward
