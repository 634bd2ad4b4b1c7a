"""What an import left as it was, and how to go on."""

from scorekeeper.league.reconcile import HALF_ENTERED, Match
from scorekeeper.phrasing import counted
from scorekeeper.sheets.report import Report
from scorekeeper.views import sentences

_MOST_LISTED = 20


def _conflict(match: Match, is_grown: bool) -> str:
    date = f" of {match.evening.date}" if match.evening.date else ""
    outcome = "Only its later hands were taken" if is_grown else "It was left as it is"
    if match.kinship in ("later", "earlier"):
        outcome += f"; the file's is the {match.kinship} copy"
    own, theirs = match.stored_hands, len(match.evening.hands)
    lengths = "" if own == theirs or is_grown else f" It has {counted(own, 'hand')} here, and {theirs:,} in the file."
    return f"Session {match.number} differs from the file's{date}: {match.difference}.{lengths} {outcome}."


def warnings(report: Report) -> list[str]:
    grown = {match.number for match in report.to_save}
    found = list(report.reading.doubts[:_MOST_LISTED])
    found += [_conflict(match, match.number in grown) for match in report.conflicts[:_MOST_LISTED]]
    if len(report.conflicts) > _MOST_LISTED:
        found.append(f"{len(report.conflicts) - _MOST_LISTED} more sessions differ; --json lists them all.")
    if any(match.kinship == "later" and not _waits_for_redeal(match) for match in report.conflicts):
        found.append("Import again with --update to take what is later in the file, and nothing else.")
    if undecided := [match for match in report.conflicts if match.kinship not in ("later", "earlier")]:
        first = undecided[0].evening
        only = f" (with --only {first.number} for just the first)" if len(report.conflicts) > 1 else ""
        other = "" if first.uid else ", and --keep-both adds it as another session"
        found.append(
            f"Import again with --replace{only} to take the file's version{other}. "
            "With --dry-run, that first says what would be lost."
        )
    for name in report.differing_rules:
        found.append(f"The saved rules {name} differ from the file's, and were left. --replace takes the file's.")
    slips = list(report.lookalikes.items())[:_MOST_LISTED]
    return found + [sentences.lookalike(name, similar) for name, similar in slips]


def _waits_for_redeal(match: Match) -> bool:
    return HALF_ENTERED in match.difference
