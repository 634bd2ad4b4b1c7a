"""Bringing results in."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.cli.choosing_rules import for_new_session
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.errors import BadUsage
from scorekeeper.league.evenings import evening_of
from scorekeeper.league.reconcile import Match, in_own_names, reconcile
from scorekeeper.rules.house import bare
from scorekeeper.sheets.files import read_bytes
from scorekeeper.sheets.tally import Hints, Reading
from scorekeeper.storage.importing import save_matches
from scorekeeper.storage.store import Store
from scorekeeper.views import imports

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
) -> None:
    """Bring in a score sheet, or another host's export.

    scorekeeper import scores.xlsx --dry-run
    scorekeeper import points.csv --best high
    """
    from scorekeeper.sheets.reader import read_sheet

    desk = desk_of(context)
    if replace and keep_both:
        raise BadUsage("Choose one of --replace and --keep-both.")
    chosen = for_new_session(desk, rules, settings) if rules or settings else None
    path, hints = desk.file(file), Hints(best, date_order, sheet, desk.store().catalog.roster.people)
    content = read_bytes(path)
    if len(content) > _LARGE_FILE and sys.stderr.isatty():
        # A workbook or an export is opened in one step, with no rows to count yet.
        desk.complain(f"Opening {path.name}, which is large...", "dim")
    reading = read_sheet(content, path.name, hints, lambda rows: desk.tracked(rows, "Reading rows"))
    del content
    if chosen and any(evening.uid for evening in reading.evenings):
        reading.remarks.append("An export's sessions keep their own rules, so --rules and --set are not used.")
    if dry_run:
        report = _plan(desk, desk.store(), reading, replace, keep_both)
    else:
        with desk.changing(needs_session=False) as change:
            report = _plan(desk, change, reading, replace, keep_both)
            to_save = desk.tracked(report.to_save, "Saving sessions", len(report.to_save))
            report = report._replace(created=save_matches(change, to_save, chosen, desk.date("today")))
            saved = change.catalog.saved_rules
            saved.update(named for named in reading.saved_rules if bare(named[0]) not in map(bare, saved))
    for warning in imports.warnings(report):
        desk.warn(warning)
    desk.reply(lambda: imports.report_object(report), lambda width: imports.report_view(report, width))


def _plan(desk: Desk, store: Store, reading: Reading, replace: bool, keep_both: bool) -> imports.Report:
    roster = store.catalog.roster
    stored = {session.number: evening_of(session) for session in desk.sessions(store)}
    matches = reconcile(in_own_names(reading.evenings, roster, reading.other_names), stored)
    if keep_both:
        matches = [match.as_another() if match.standing == "differs" else match for match in matches]
    to_save: list[Match] = [m for m in matches if m.standing in ("new", "grown") or (replace and m.difference)]
    if replace:
        to_save = [match._replace(standing="differs") if match.difference else match for match in to_save]
    everyone = list(dict.fromkeys(name for match in to_save for name in match.evening.everyone))
    known = set(roster.people)
    new_players = [name for name in everyone if name not in known]
    lookalikes = {name: similar for name in new_players[:200] if (similar := roster.lookalike(name))}
    return imports.Report(reading, matches, to_save, new_players, lookalikes)
