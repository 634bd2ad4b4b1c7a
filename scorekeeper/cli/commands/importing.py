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
from scorekeeper.views import imports, objects
from scorekeeper.views.imports import Report

_LARGE_FILE = 500_000


class Best(StrEnum):
    low = "low"
    high = "high"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


_QUESTIONS = {
    "needs-best": ("best", "Is the highest number best, or the lowest? [high/low]", {"h": "high", "l": "low"}),
    "needs-date-order": ("date_order", "Which comes first? [day/month]", {"d": "dmy", "m": "mdy"}),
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
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Leave out hands that cannot be read.")] = False,
) -> None:
    desk = desk_of(context)
    path = desk.file(file)
    if sys.stderr.isatty() and os.path.isfile(path) and path.stat().st_size > _LARGE_FILE:
        # A workbook or an export is opened in one step, with no rows to count yet.
        desk.complain(f"Opening {path.name}, which is large...", "dim")
    read = partial(
        desk.keeper.import_file, path, rules=rules, options=settings, best=best, date_order=date_order, sheet=sheet,
        update=update, replace=replace, keep_both=keep_both, only=only or (), encoding=encoding, ignore=ignore or (),
        game=game, skip_bad=skip_bad,
    )  # fmt: skip
    # A pipe can be read only once.
    is_shown_first = desk.can_ask and not dry_run and os.path.isfile(path)
    if is_shown_first:
        read = _agreed(desk, read)
    report = read(dry_run=dry_run)
    first_line = -1 if is_shown_first else 0
    desk.reply(lambda: objects.imported(report), lambda width: imports.report_view(report, width)[first_line:])


def _agreed(desk: Desk, read: "partial[Report]") -> "partial[Report]":
    """Asks what the sheet leaves open, shows how it is read, and has that confirmed."""
    try:
        report = read(dry_run=True)
    except Refusal as refusal:
        if refusal.code not in _QUESTIONS:
            raise
        flag, question, answers = _QUESTIONS[refusal.code]
        typed = desk.read_answer(f"{refusal.message.partition('. ')[0]}. {question} ").strip().lower()
        if typed[:1] not in answers:
            raise
        settled: dict[str, Any] = {flag: answers[typed[:1]]}
        return _agreed(desk, partial(read, **settled))
    desk.show(lambda width: imports.report_view(report, width)[:-1])
    is_a_sheet = not any(evening.uid for evening in report.reading.evenings)
    if is_a_sheet and report.to_save and not desk.ask("Is that right, and shall I save it?", default=True):
        raise Refusal("interrupted", "Nothing was saved. `scorekeeper import --help` has ways to read it differently.")
    desk.keeper.warnings.clear()
    return read
