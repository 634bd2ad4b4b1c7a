"""The rows that sum up others, under a column for each player. They are no hands, but they check the hands."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from scorekeeper.exchange.reading import Skipped
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.cells import Row, number
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Doubt
from scorekeeper.sheets.numbers import add_alike
from scorekeeper.sheets.ranking import are_places
from scorekeeper.sheets.tables.header import Header
from scorekeeper.sheets.tables.placing import Placed

_Figures = list[float]

_MOST_BETWEEN_TOTALS = 60
_ROUNDING = 0.051
"""How far off an average can be when it is written with one decimal."""


class Totals:
    """`hands` are the rows that are left, and `findings` account for the others.

    `say` is "each" or "running", where a total shows what the numbers are.
    """

    def __init__(self, header: Header, rows: list[Placed], columns: list[int], best: str | None) -> None:
        self.header, self.columns, self._best = header, columns, best
        self.findings: list[Skipped | Doubt | Fault] = []
        dated = [header.roles.get(role) for role in ("date", "time")]
        self._label_columns = [column for column in range(min(columns, default=0)) if column not in dated]
        self.hands: list[Placed] = []
        self.say: str | None = None
        self._last_total: _Figures | None = None
        """The total in the row just above."""
        self._last_cells: tuple[Row, list[str]] | None = None
        self._since = 0
        """How many hands came before the latest total."""
        self._rows, self._read = rows, dict[int, _Figures]()
        for _, group in groupby(rows, lambda placed: placed[0].date):
            listed, first = list(group), len(self.hands)
            for index, placed in enumerate(listed):
                is_last = placed[1] is rows[-1][1] or (len(rows) > 1 and placed[1] is rows[-2][1])
                self._take(placed, first, len(listed) - 1 - index, is_last)

    @cached_property
    def _whole(self) -> _Figures:
        return self._sums([placed for placed in self._rows if not self.header.sums_up(placed[1])])

    def _take(self, placed: Placed, first: int, rows_left: int, is_last: bool) -> None:
        """`first` is the index of the evening's first hand, and `rows_left` are the evening's too."""
        where, row = placed
        is_late, ends_evening = rows_left < 2, rows_left == 0
        is_near = len(self.hands) - max(first, self._since) < _MOST_BETWEEN_TOTALS
        total, self._last_total = self._last_total, None
        if self.header.sums_up(row):
            self._take_labelled(row, self._spans(first, with_whole=False), total)
        elif (
            where.number is not None
            or (not total and self._is_like_the_last(row))
            or not (is_late or self._label(row) or (is_near and self._outweighs_two(row)))
        ):
            self.hands.append(placed)
        elif total and ends_evening and self._ranks(row, total, is_labelled=False):
            self.findings.append(Skipped(row.line, row.text, "It ranks the total above"))
        elif not self._take_unlabelled(row, self._spans(first, with_whole=is_last), self.hands[first:]):
            self.hands.append(placed)

    def _is_like_the_last(self, row: Row) -> bool:
        """A quick test for a hand: no total has just the numbers of a hand that it adds up."""
        cells, last = sorted(row.pick(self.columns)), self._last_cells
        self._last_cells = row, cells
        return bool(last and self.hands and last[0] is self.hands[-1][1] and last[1] == cells and not self._label(row))

    def _outweighs_two(self, row: Row) -> bool:
        """A quick test for a total in the middle of the hands."""
        if len(self.hands) < 2:
            return False
        return sum(self._figures(row)) >= sum(sum(self._figures(above)) for _, above in self.hands[-2:]) > 0

    def _spans(self, first: int, with_whole: bool) -> list[list[Placed]]:
        """What a total could add up."""
        starts = {first, self._since or first, 0 if with_whole else first}
        return [self.hands[start:] for start in sorted(starts, reverse=True) if self.hands[start:]]

    def _take_labelled(self, row: Row, spans: list[list[Placed]], total_above: _Figures | None) -> None:
        figures, sums = self._figures(row), [*map(self._sums, spans), self._whole]
        why = "It is labelled as a summary, but is not the sum of the hands"
        if figures in sums:
            why = "It is the sum of the hands"
            self.say = "each" if any(len(span) > 1 for span in spans) else self.say
        elif spans and len(spans[0]) > 1 and figures == self._figures(spans[0][-1][1]) and not are_places(figures):
            why, self.say = "It repeats the last running total", "running"
        elif any(self._ranks(row, total) for total in ([total_above] if total_above else sums)):
            why = "It ranks the totals"
        elif slip := next(filter(None, (self._slip(row, total) for total in sums)), None):
            why = f"It is labelled as a total, but {slip}"
            self.findings.append(Doubt(f"Line {row.line} does not add up: {slip}. Check the hands above it."))
        self.findings.append(Skipped(row.line, row.text, why))
        self._last_total = figures if figures in sums or self.say == "running" else total_above
        self._since = len(self.hands)

    def _take_unlabelled(self, row: Row, spans: list[list[Placed]], evening: list[Placed]) -> bool:
        """Accounts for a row that is not called a total, if it is one or is at fault. False if it is a hand."""
        for span in spans:
            if finding := self._as_summary_of(span, row):
                self.findings.append(finding)
                if isinstance(finding, Skipped):
                    self._last_total, self._since = self._figures(row), len(self.hands)
                return True
        label = self._label(row)
        if label and evening and all(where.number is not None for where, _ in evening):
            cause = f"{quoted(label)} is no hand's number, and its row is not the sum of those above"
            self.findings.append(Fault(row.line, cause, "Number it."))
            return True
        return False

    def _as_summary_of(self, span: list[Placed], row: Row) -> Skipped | Fault | None:
        """Skipped if the row is these hands' sum or average, and a fault if it is nearly their sum."""
        if len(span) < 2:
            return None
        figures, sums = self._figures(row), self._sums(span)
        above = [self._figures(other) for _, other in span]
        is_mean = all(abs(own - total / len(span)) < _ROUNDING for own, total in zip(figures, sums, strict=True))
        is_larger_than_any_hand = len(span) > 2 and max(figures) > max(map(max, above))
        slip = self._slip(row, sums) if is_larger_than_any_hand else None
        # Whole numbers that happen to be the average are as likely to be a hand.
        if not (figures == sums or slip or (is_mean and any(value % 1 for value in figures))):
            return None
        # A row that is just like the hands above it is a hand, even if it adds up.
        if sorted(figures) in map(sorted, above) or add_alike([*above, figures]):
            return None
        if slip:
            return Fault(row.line, f"this looks like a total, but {slip}", "Mend it, or remove it.")
        return Skipped(row.line, row.text, f"It is the {'average' if is_mean else 'sum'} of the rows above")

    def _ranks(self, row: Row, total: _Figures, is_labelled: bool = True) -> bool:
        """Whether the row puts the totals in order, which shows whether high or low is best."""
        pairs = sorted((rank, points) for rank, points in zip(self._figures(row), total, strict=True) if rank)
        points = [each for _, each in pairs]
        ranks = [rank for rank, _ in pairs]
        if len(set(points)) < 2 or len(set(ranks)) < 2 or not are_places(ranks):
            return False
        best = "low" if points == sorted(points) else "high" if points == sorted(points, reverse=True) else None
        if not is_labelled:
            return best == (self._best or "low")
        if best == "high" and not self._best:
            cause = "the highest total comes first, so these are points and not places"
            raise Fault(row.line, cause, "Add --best high.", "best")
        if best and self._best not in (None, best):
            self.findings.append(Doubt(f"Line {row.line} ranks the {best}est total first, which goes against --best."))
        return best is not None

    def _slip(self, row: Row, total: _Figures) -> str | None:
        """How a row differs from a total that it mostly matches."""
        wrong = [
            f"{self.header.label(column)} adds up to {right:g} and not {written:g}"
            for column, written, right in zip(self.columns, self._figures(row), total, strict=True)
            if written != right
        ]
        return listing(wrong) if 2 * len(wrong) <= sum(map(bool, total)) else None

    def _label(self, row: Row) -> str:
        """What stands to the left of the numbers, but for a date or a time."""
        return next(filter(None, map(row.at, self._label_columns)), "")

    def _figures(self, row: Row) -> _Figures:
        if id(row) not in self._read:
            self._read[id(row)] = [number(cell) or 0 for cell in row.pick(self.columns)]
        return self._read[id(row)]

    def _sums(self, rows: Sequence[Placed]) -> _Figures:
        zeros = [0.0] * len(self.columns)
        return [round(sum(column), 6) for column in zip(zeros, *(self._figures(row) for _, row in rows), strict=True)]
