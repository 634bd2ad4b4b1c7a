"""What a sheet says twice must agree: totals with their rows, and places with scores, titles and a winner."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import quoted
from scorekeeper.sheets.cells import Row, fault, is_blank, number
from scorekeeper.sheets.header import Header, tier_of
from scorekeeper.sheets.ranking import are_places
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold

Placed = tuple[Where, Row]
_YES = ("1", "1.0", "true", "yes", "y", "x", "w", "win", "won", "✓")


def _values(row: Row, columns: Sequence[int]) -> list[float]:
    return [number(row.at(column)) or 0 for column in columns]


def _sums(rows: Sequence[Placed], columns: Sequence[int]) -> list[float]:
    return [sum(column) for column in zip(*(_values(row, columns) for _, row in rows), strict=True)]


def without_totals(header: Header, rows: list[Placed], columns: list[int], tally: Tally) -> list[Placed]:
    """A row with no hand's number is a total if it adds up, and is not just like the hands above it."""
    labels = [column for column in range(min(columns, default=0)) if column != header.roles.get("date")]

    def is_sum(row: Row, above: list[Placed]) -> bool:
        values = _values(row, columns)
        if len(above) < 2 or values != _sums(above, columns):
            return False
        return all(sorted(values) != sorted(_values(other, columns)) for _, other in above)

    kept: list[Placed] = []
    for _, group in groupby(rows, lambda placed: placed[0].date):
        day: list[Placed] = []
        listed = list(group)
        for index, (where, row) in enumerate(listed):
            is_unnumbered = index >= len(listed) - 2 and where.number is None
            label = next((row.at(column) for column in labels if row.at(column)), "")
            if is_unnumbered and (is_sum(row, day) or (row is rows[-1][1] and is_sum(row, kept + day))):
                tally.skip(row.line, row.text, "It is the sum of the rows above")
            elif is_unnumbered and label and day and all(each.number is not None for each, _ in day):
                cause = f"{quoted(label)} is no hand's number, and its row is not the sum of those above. Number it."
                tally.at_fault(fault(row.line, cause), row.text)
            else:
                day.append((where, row))
        kept += day
    return kept


def without_running_totals(rows: list[Placed], columns: list[int], tally: Tally) -> list[Placed]:
    """Numbers that only ever rise become what each hand added, if every hand gave out the same points."""
    days = [list(group) for _, group in groupby(rows, lambda placed: (placed[0].date, placed[0].session))]
    for spans in ([rows], days):
        if not any(len(span) > 1 for span in spans) or not all(_only_rise(span, columns) for span in spans):
            continue
        steps = [_steps(span, columns) for span in spans]
        if all(len({tuple(sorted(_values(row, columns))) for _, row in span}) == 1 for span in steps):
            tally.remarks.append("The numbers are running totals, so each hand is read from what it added.")
            return [placed for span in steps for placed in span]
        if sum(len(span) - 1 for span in spans) >= 2:
            cause = "the numbers only ever rise, as running totals do. Give each hand's own points or places."
            raise fault(rows[0][1].line, cause)
    return rows


def _only_rise(rows: Sequence[Placed], columns: Sequence[int]) -> bool:
    def rises(before: Row, after: Row) -> bool:
        both = [c for c in columns if number(before.at(c)) is not None and number(after.at(c)) is not None]
        old, new = _values(before, both), _values(after, both)
        return old != new and all(a <= b for a, b in zip(old, new, strict=True))

    # Places rise too, when a newcomer wins.
    is_of_places = all(are_places([value for value in _values(row, columns) if value]) for _, row in rows[1:])
    is_of_places &= all(value for _, row in rows for c in columns if (value := number(row.at(c))) is not None)
    return not is_of_places and all(rises(before, after) for (_, before), (_, after) in pairwise(rows))


def _steps(rows: Sequence[Placed], columns: Sequence[int]) -> list[Placed]:
    so_far, found = dict.fromkeys(columns, 0.0), []
    for where, row in rows:
        cells = list(row.cells)
        for column in columns:
            if (total := number(row.at(column))) is not None:
                cells[column], so_far[column] = f"{total - so_far[column]:g}", total
        found.append((where, row._replace(cells=cells)))
    return found


def zero_is_absence(rows: Sequence[Placed], columns: Sequence[int], tally: Tally) -> bool:
    """Where the other numbers are places, and there is not just one 0 in each hand, as there is with points."""
    zeros = set()
    for _, row in rows if tally.hints.best != "high" else ():
        values = [value for column in columns if (value := number(row.at(column))) is not None]
        if not are_places([value for value in values if value]):
            return False
        zeros.add(values.count(0))
    return bool(zeros - {0}) and zeros != {1}


def check_winner(header: Header, row: Row, hand: Result, player: str = "") -> None:
    """`player` is whose row it is, where a hand has a row for each."""
    for role, wanted in (("winner", hand.order[0]), ("loser", hand.order[-1])):
        column = header.roles.get(role)
        if column is None or column in header.results or not row.at(column):
            continue
        said = player if player and fold(row.at(column)) in _YES else fold(row.at(column))
        if said in hand.order and said != wanted:
            raise _disagreement(header, row, column)


def check_other_columns(header: Header, rows: Sequence[Row]) -> None:
    """In a hand with a row for each player, best first: scores run one way, and titles run down."""
    for role, read in (("score", number), ("title", tier_of)):
        column = header.roles.get(role)
        if column is None or column == header.value_column:
            continue
        values = [value for row in rows if not is_blank(row.at(column)) and (value := read(row.at(column))) is not None]
        if values != sorted(values) and (role == "title" or values != sorted(values, reverse=True)):
            raise _disagreement(header, rows[0], column)


def _disagreement(header: Header, row: Row, column: int) -> Exception:
    ranking = quoted(header.label(header.value_column)) if header.layout == "long" else "the order"
    cause = f"{ranking} disagrees with {quoted(header.label(column))}. Mend it, or --ignore the column that is wrong."
    return fault(row.line, cause)
