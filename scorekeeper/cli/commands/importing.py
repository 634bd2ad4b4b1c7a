"""Bringing results in."""

import os
import sys
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.errors import Refusal
from scorekeeper.sheets.faults import Fault, UnknownColumns
from scorekeeper.sheets.report import Report
from scorekeeper.spelling import fold
from scorekeeper.views import imports, objects

_LARGE_FILE = 500_000
_MOST_DOUBTS = 5


class Best(StrEnum):
    low = "low"
    high = "high"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


class Numbers(StrEnum):
    each = "each"
    running = "running"


class Zero(StrEnum):
    absent = "absent"
    score = "score"


_QUESTIONS: dict[str, tuple[str, dict[str, object]]] = {
    "best": ("Is the highest number best, or the lowest? [high/low]", {"h": "high", "l": "low"}),
    "date_order": ("Which comes first? [day/month/year]", {"d": "dmy", "m": "mdy", "y": "ymd"}),
    "numbers": ("Are they running totals? [y/n]", {"y": "running", "n": "each"}),
    "zero": ("Does 0 mean sitting out? [y/n]", {"y": "absent", "n": "score"}),
    "as_read": ("Are they really the players? [y/n]", {"y": True}),
}
"""A flag → what to ask in its place, and the value for each answer's first letter."""
_ROLES = {
    "player": "the players",
    "place": "their places",
    "score": "their points",
    "hand": "the hand",
    "date": "the date",
}


def import_file(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="CSV, TSV, text, .xlsx or a JSON export.")],
    rules: RulesOption = None,
    settings: Settings = None,
    best: Annotated[Best | None, typer.Option(help="Which numbers are best, if they are not places.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="For dates such as 03/06/2026.")] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and save nothing.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Where a session differs, take the file's.")] = False,
    keep_both: Annotated[bool, typer.Option("--keep-both", help="Where it differs, add it as another.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Take each that is a later state of ours.")] = False,
    only: Annotated[list[str] | None, typer.Option(metavar="SESSION", help="Just this one of the file's.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1251, if names are garbled.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="Leave this column out.")] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Which game of a BG Stats export.")] = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Leave out hands that cannot be stored.")] = False,
    numbers: Annotated[Numbers | None, typer.Option(help="Each hand's own, or running totals.")] = None,
    zero: Annotated[Zero | None, typer.Option(help="What a 0 means.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="ROLE=HEADER", help="Which is the date, hand, player, place or score.")
    ] = None,
    as_read: Annotated[bool, typer.Option("--as-read", help="Take players who do not look like a league's.")] = False,
) -> None:
    desk = desk_of(context)
    path = desk.file(file)
    if sys.stderr.isatty() and os.path.isfile(path) and path.stat().st_size > _LARGE_FILE:
        # A workbook or an export is opened in one step, with no rows to count yet.
        desk.complain(f"Opening {path.name}, which is large...", "dim")
    read = partial(
        desk.keeper.import_file, path, rules=rules, options=settings, best=best, date_order=date_order, sheet=sheet,
        update=update, replace=replace, keep_both=keep_both, only=only or (), encoding=encoding, ignore=ignore or (),
        game=game, skip_bad=skip_bad, numbers=numbers, zero=zero, dry_run=dry_run, as_read=as_read,
        columns={role.strip().lower(): title for role, _, title in (each.partition("=") for each in column or ())},
        review=partial(_confirm, desk) if desk.can_ask else None,
    )  # fmt: skip
    # A pipe can be read only once.
    report = _asking(desk, read) if desk.can_ask and os.path.isfile(path) else read()
    was_shown = desk.can_ask and not dry_run
    if was_shown:
        desk.warnings[:] = [text for text in desk.warnings if text not in report.reading.doubts[:_MOST_DOUBTS]]
    first_line = -1 if was_shown else 0
    desk.reply(lambda: objects.imported(report), lambda width: imports.report_view(report, width)[first_line:])


class _Assumed(Exception):
    """Stops an import before it is saved, so that it can be read again with the answer to a question."""

    def __init__(self, settled: dict[str, Any]) -> None:
        self.settled = settled


def _asking(desk: Desk, read: "partial[Report]") -> Report:
    """Asks what the sheet leaves open, and reads it again with the answer."""
    try:
        return read(review=partial(_ask_then_confirm, desk))
    except _Assumed as assumed:
        settled = assumed.settled
    except UnknownColumns as fault:
        if read.keywords["columns"] or not (columns := _ask_for_columns(desk, fault)):
            raise
        settled = {"columns": columns}
    except Fault as fault:
        if fault.flag not in _QUESTIONS:
            raise
        question, answers = _QUESTIONS[fault.flag]
        typed = desk.read_answer(f"Line {fault.line}: {fault.cause}. {question} ").strip().lower()
        if typed[:1] not in answers:
            raise
        settled = {fault.flag: answers[typed[:1]]}
    return _asking(desk, partial(read, **settled))


def _ask_for_columns(desk: Desk, fault: UnknownColumns) -> dict[str, str]:
    """Empty unless the players' column is named, and that of their places or points."""
    titles = {str(number): title for number, title in enumerate(fault.titles, 1)}
    desk.complain(f"Line {fault.line}: {fault.cause}. Give a column's number, or Enter if there is none.", "yellow")
    desk.complain("   ".join(f"{number} {title}" for number, title in titles.items()), "bold")
    titles |= {fold(title): title for title in fault.titles}
    columns: dict[str, str] = {}
    for role, holding in _ROLES.items():
        while (typed := fold(desk.read_answer(f"Which has {holding}? "))) and typed not in titles:
            desk.complain("That is none of them.", "yellow")
        if typed:
            columns[role] = titles[typed]
        elif role == "player" or (role == "score" and "place" not in columns):
            return {}
    return columns


def _ask_then_confirm(desk: Desk, report: Report) -> None:
    for flag, question in report.reading.assumptions:
        if not desk.ask(question, default=True):
            raise _Assumed({flag: _QUESTIONS[flag][1]["n"]})
    _confirm(desk, report)


def _confirm(desk: Desk, report: Report) -> None:
    desk.show(lambda width: imports.report_view(report, width)[:-1])
    for doubt in report.reading.doubts[:_MOST_DOUBTS]:
        desk.complain(doubt, "yellow")
    is_a_sheet = not any(evening.uid for evening in report.reading.evenings)
    drops_hands = any(each.dropped for each in report.replacements)
    if (
        (is_a_sheet or drops_hands)
        and report.to_save
        and not desk.ask("Is that right, and shall I save it?", default=True)
    ):
        raise Refusal("interrupted", "`scorekeeper import --help` has ways to read it differently.")
