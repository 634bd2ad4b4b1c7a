"""Gathers a sheet's hands into evenings, whatever the layout, and checks them as they come."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.exchange.reading import Reading, Skipped
from scorekeeper.league.evenings import Evening, Extra, Result
from scorekeeper.league.reconcile import UNDATED
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules import sharing
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.session.names import checked_name
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault
from scorekeeper.sheets.names import misreadings
from scorekeeper.spelling import fold

BG_STATS = "a BG Stats export"
_MOST_FAULTS, _MOST_QUOTED = 10, 200


class Hints(NamedTuple):
    """What the person importing has said, and what the league knows."""

    best: str | None = None
    date_order: str | None = None
    sheet: str | None = None
    known_names: Sequence[str] = ()
    encoding: str | None = None
    ignore: Sequence[str] = ()
    game: str | None = None
    skip_bad: bool = False
    numbers: str | None = None
    """`each` or `running`."""
    zero: str | None = None
    """`absent` or `score`."""


class Where(NamedTuple):
    """A hand's place in the sheet, as written there."""

    line: int
    date: str = ""
    session: str = ""
    number: float | None = None
    time: int | None = None
    play_id: str = ""


def _line_of(refusal: Refusal) -> int:
    return int(str(refusal.facts["line"]))


def _is_ordered(hands: Sequence[tuple[Where, Result]]) -> bool:
    return len(hands) == 1 or all(where.number is not None or where.time is not None for where, _ in hands)


class Tally:
    """Takes a sheet's hands one at a time; `reading` then gives the evenings."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.remarks: list[str] = []
        self.doubts: list[str] = []
        self.headings: list[str] = []
        self.date = ""
        """The date that the rows so far have led up to."""
        self.details: dict[tuple[str, str], tuple[str | None, Rules | None]] = {}
        """Date and session as written → the session's name and rules."""
        self.adjustments: dict[tuple[str, str], list[Extra]] = {}
        self.layout = ""
        """That of the latest block of hands."""
        self.is_game_chosen = False
        self.is_full = False
        """Whether the sheet has the columns that `export` writes."""
        self.has_true_names = False
        """Whether `export` wrote them, so that even the oddest is a player's."""
        self.skipped: list[Skipped] = []
        self._faults: list[Refusal] = []
        self._lines: dict[str, int] = {}
        self._hands: list[tuple[Where, Result]] = []
        self._keys: dict[str, str] = {}
        self._uses: Counter[str] = Counter()

    def skip(self, line: int, text: str, why: str) -> None:
        self.skipped.append(Skipped(line, text[:_MOST_QUOTED], why))

    def at_fault(self, refusal: Refusal, text: str) -> None:
        """For a fault in one hand. The rest are still read, so that all faults can be listed, or left out."""
        if refusal.code != "bad-sheet" or "undecided" in refusal.facts:
            raise refusal
        if self.hints.skip_bad:
            self.skip(_line_of(refusal), text, refusal.message.partition(": ")[2].partition(". ")[0].rstrip("."))
        self._faults.append(refusal)

    @property
    def has_hands(self) -> bool:
        return bool(self._hands or self._faults)

    def _refuse_faults(self) -> None:
        if not self._faults or (self.hints.skip_bad and self._hands):
            return
        faults = sorted(self._faults, key=_line_of)
        listed = [each.message for each in faults[:_MOST_FAULTS]]
        listed += [f"And {len(faults) - _MOST_FAULTS:,} more."] if faults[_MOST_FAULTS:] else []
        listed += ["--skip-bad leaves such hands out, and imports the rest."] if self._hands else []
        lines = list(map(_line_of, faults[:_MOST_FAULTS]))
        raise Refusal("bad-sheet", "\n".join(listed), {"line": lines[0], "lines": lines})

    def _drop_misreadings(self) -> None:
        """A hand with a "player" who is nobody is at fault."""
        names = {key: (cell, self._lines[cell]) for cell, key in reversed(self._keys.items())}
        known = set(map(fold, self.hints.known_names))
        if not (wrong := misreadings(names, [hand.order for _, hand in self._hands], known)):
            return
        hands, self._hands = self._hands, []
        for where, hand in hands:
            if key := next((key for key in hand.order if key in wrong), None):
                self.at_fault(fault(where.line, wrong[key]), ", ".join(names[each][0] for each in hand.order))
            else:
                self._hands.append((where, hand))

    def player(self, cell: str, line: int) -> str:
        """The key under which all spellings of a name are one."""
        if cell not in self._keys:
            if not cell.strip(string.punctuation):
                raise fault(line, f"{quoted(cell)} is not a name. Fill it in, or remove the hand.")
            if len(cell) > 5 and dates.readings(cell):
                raise fault(line, f"{quoted(cell)} is a date, where a name should be. Move it.")
            self._lines[cell] = line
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
        if hand.shared and (cause := sharing.fault_in(order, hand.shared)):
            tied = hand.shared[0 if order[0] in hand.shared[0] else -1]
            raise fault(where.line, f"{listing(map(self.spelt, tied))} are tied. {cause}, so say who was ahead.")
        self._hands.append((where, hand))

    def reading(self, layout: str) -> Reading:
        if self.hints.game is not None and not self.is_game_chosen:
            raise BadUsage("--game is for a BG Stats export, or a sheet with a column of games. Leave it off.")
        if not self.has_true_names:
            self._drop_misreadings()
        self._refuse_faults()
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
        elif list(sessions) == sorted(sessions, reverse=True) != sorted(sessions) and not all(
            map(_is_ordered, sessions.values())
        ):
            self.remarks.append("The dates run newest first, and each date's hands are read from the top down.")
        names = self._spellings()
        evenings = [self._evening(day, hands).renamed(names.__getitem__) for (day, _), hands in sessions.items()]
        for date, session in self.adjustments.keys() - {(where.date, where.session) for where, _ in self._hands}:
            self.remarks.append(f"Session {session} of {date} has no hands, so its bonuses and penalties are left out.")
        evenings.sort(key=lambda evening: evening.date or "")
        remarks, skipped = list(dict.fromkeys(self.remarks)), sorted(dict.fromkeys(self.skipped))
        return Reading(layout, evenings, remarks, skipped=skipped, doubts=self.doubts)

    def _evening(self, day: str, hands: list[tuple[Where, Result]]) -> Evening:
        if len(hands) > MAX_HANDS:
            cause = f"a session holds at most {MAX_HANDS:,} hands. Spread them over more dates."
            raise fault(hands[MAX_HANDS][0].line, cause, "limit")
        first = hands[0][0]
        numbers = {where.number for where, _ in hands}
        if len(numbers) == len(hands) and None not in numbers:
            hands.sort(key=lambda entry: entry[0].number or 0)
        elif all(where.time is not None for where, _ in hands):
            is_newest_first = (hands[0][0].time or 0) > (hands[-1][0].time or 0)
            hands[:] = sorted(hands[::-1] if is_newest_first else hands, key=lambda entry: entry[0].time or 0)
        name, rules = self.details.get((first.date, first.session), (None, None))
        return Evening(day or None, [hand for _, hand in hands], "sheet" if day else UNDATED, name, rules)._replace(
            adjustments=self.adjustments.get((first.date, first.session), ()),
            number=int(first.session) if re.fullmatch("[0-9]{1,9}", first.session) else None,
            is_full=self.is_full,
            play_ids=[where.play_id for where, _ in hands] if self.layout == BG_STATS else (),
        )

    def _spellings(self) -> dict[str, str]:
        """Of 'ana', 'ANA' and 'Ana', the one that looks most cared for, then the commonest."""
        ranked = sorted(self._uses, key=lambda c: (c.islower() or c.isupper(), -self._uses[c], c.isascii()))
        return {self._keys[cell]: checked_name(cell) for cell in reversed(ranked)}
