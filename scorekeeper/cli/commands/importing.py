"""Bringing results in."""

import os
import sys
from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.views import imports, objects

_LARGE_FILE = 500_000


class Best(StrEnum):
    low = "low"
    high = "high"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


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
) -> None:
    desk = desk_of(context)
    path = desk.file(file)
    if sys.stderr.isatty() and os.path.isfile(path) and path.stat().st_size > _LARGE_FILE:
        # A workbook or an export is opened in one step, with no rows to count yet.
        desk.complain(f"Opening {path.name}, which is large...", "dim")
    report = desk.keeper.import_file(
        path, rules=rules, options=settings, best=best, date_order=date_order, sheet=sheet, dry_run=dry_run,
        update=update, replace=replace, keep_both=keep_both, only=only or (),
    )  # fmt: skip
    desk.reply(lambda: objects.imported(report), lambda width: imports.report_view(report, width))
