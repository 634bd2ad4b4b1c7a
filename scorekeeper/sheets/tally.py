"""Gathers a sheet's hands into evenings, whatever the layout, and checks them as they come."""

import re
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Evening, Extra, Result
from scorekeeper.league.reconcile import UNDATED
from scorekeeper.league.roster import Member
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.session.names import checked_name
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault
from scorekeeper.spelling import fold


class Hints(NamedTuple):
    """What the person importing has said, and what the league knows."""

    best: str | None = None
    date_order: str | None = None
    sheet: str | None = None
    known_names: Sequence[str] = ()


class Reading(NamedTuple):
    """What a file was read as, and what it holds."""

    layout: str
    evenings: list[Evening]
    remarks: list[str]
    saved_rules: Sequence[tuple[str, Rules]] = ()
    other_names: Sequence[tuple[str, str]] = ()
    people: Sequence[Member] = ()
    """An export's roster."""
    earlier_rules: Mapping[str, Sequence[str]] = {}
    """A saved name → the fingerprints of the rules that it stood for before."""


class Where(NamedTuple):
    """A hand's place in the sheet, as written there."""

    line: int
    date: str = ""
    session: str = ""
    number: float | None = None


class Tally:
    """Takes a sheet's hands one at a time; `reading` then gives the evenings."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.remarks: list[str] = []
        self.date = ""
        """The date that the rows so far have led up to."""
        self.details: dict[tuple[str, str], tuple[str | None, Rules | None]] = {}
        """Date and session as written → the session's name and rules."""
        self.adjustments: dict[tuple[str, str], list[Extra]] = {}
        self.is_full = False
        """Whether the sheet has the columns that `export` writes."""
        self._hands: list[tuple[Where, Result]] = []
        self._keys: dict[str, str] = {}
        self._uses: Counter[str] = Counter()

    def player(self, cell: str, line: int) -> str:
        """The key under which all spellings of a name are one."""
        if cell not in self._keys:
            if not cell.strip(string.punctuation):
                raise fault(line, f"{quoted(cell)} is not a name. Fill it in, or remove the hand.")
            try:
                self._keys[cell] = fold(checked_name(cell)).rstrip(".")
            except Refusal as refusal:
                raise fault(line, refusal.message, "limit" if refusal.code == "limit" else "bad-sheet") from None
        self._uses[cell] += 1
        return self._keys[cell]

    @property
    def players(self) -> set[str]:
        """The keys of those in the sheet so far, and of those in the league."""
        return {*self._keys.values(), *map(fold, self.hints.known_names)}

    def spelt(self, key: str) -> str:
        return next(cell for cell, other in self._keys.items() if other == key)

    def add(self, where: Where, hand: Result) -> None:
        order = hand.order
        if len(set(order)) < len(order):
            repeated = next(key for key in order if order.count(key) > 1)
            raise fault(where.line, f"{self.spelt(repeated)} is named twice in one hand. Name each player once.")
        if not MIN_PLAYERS <= len(order) <= MAX_PLAYERS:
            named = (f" ({listing(map(self.spelt, order))})") if len(order) < MIN_PLAYERS else ""
            raise fault(
                where.line,
                f"a hand has {MIN_PLAYERS} to {MAX_PLAYERS} players, and this has {len(order)}{named}. "
                "Mend it, or remove it.",
            )
        self._hands.append((where, hand))

    def reading(self, layout: str) -> Reading:
        if not self._hands:
            raise Refusal("bad-sheet", "The file has no hands in it. Each needs the finishing order of its players.")
        written = {where.date: where.line for where, _ in reversed(self._hands) if where.date}
        days, order = dates.settle(dict(sorted(written.items(), key=lambda item: item[1])), self.hints.date_order)
        if order:
            self.remarks.append(f"Dates are read with the {'day' if order == 'dmy' else 'month'} first.")
        sessions: dict[tuple[str, str], list[tuple[Where, Result]]] = {}
        for where, hand in self._hands:
            if days and not where.date:
                raise fault(where.line, "this hand comes before the first date. Give it one.")
            sessions.setdefault((days.get(where.date, ""), where.session), []).append((where, hand))
        if not days:
            self.remarks.append("There are no dates, so it is dated today; `edit --date` changes that.")
        names = self._spellings()
        evenings = [self._evening(day, hands).renamed(names.__getitem__) for (day, _), hands in sessions.items()]
        for date, session in self.adjustments.keys() - {(where.date, where.session) for where, _ in self._hands}:
            self.remarks.append(f"Session {session} of {date} has no hands, so its bonuses and penalties are left out.")
        return Reading(
            layout, sorted(evenings, key=lambda evening: evening.date or ""), list(dict.fromkeys(self.remarks))
        )

    def _evening(self, day: str, hands: list[tuple[Where, Result]]) -> Evening:
        if len(hands) > MAX_HANDS:
            cause = f"a session holds at most {MAX_HANDS:,} hands. Spread them over more dates."
            raise fault(hands[MAX_HANDS][0].line, cause, "limit")
        first = hands[0][0]
        numbers = {where.number for where, _ in hands}
        if len(numbers) == len(hands) and None not in numbers:
            hands.sort(key=lambda entry: entry[0].number or 0)
        name, rules = self.details.get((first.date, first.session), (None, None))
        return Evening(day or None, [hand for _, hand in hands], "sheet" if day else UNDATED, name, rules)._replace(
            adjustments=self.adjustments.get((first.date, first.session), ()),
            number=int(first.session) if re.fullmatch("[0-9]{1,9}", first.session) else None,
            is_full=self.is_full,
        )

    def _spellings(self) -> dict[str, str]:
        """Of 'ana', 'ANA' and 'Ana', the one that looks most cared for, then the commonest."""
        ranked = sorted(self._uses, key=lambda c: (c.islower() or c.isupper(), -self._uses[c], c.isascii()))
        return {self._keys[cell]: checked_name(cell) for cell in reversed(ranked)}
