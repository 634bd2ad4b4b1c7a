"""How a file was read, and what came of it."""

from typing import NamedTuple

from scorekeeper.league.reconcile import Match
from scorekeeper.phrasing import counted, listing
from scorekeeper.sheets.tally import Reading
from scorekeeper.views import sentences
from scorekeeper.views.layout import labelled
from scorekeeper.views.objects import Json
from scorekeeper.views.screen import View, heading

_MOST_LISTED = 20


class Report(NamedTuple):
    reading: Reading
    matches: list[Match]
    to_save: list[Match]
    new_players: list[str]
    lookalikes: dict[str, str]
    created: list[int] | None = None
    """None in a dry run."""

    def count(self, standing: str) -> int:
        return sum(match.standing == standing for match in self.to_save)

    @property
    def hands(self) -> int:
        return sum(len(match.evening.hands) for match in self.matches)

    @property
    def new_hands(self) -> int:
        return sum(match.new_hands for match in self.to_save)

    @property
    def known(self) -> int:
        return sum(match.standing == "known" for match in self.matches)

    @property
    def first_hand(self) -> tuple[str, ...]:
        return next((hand.order for match in self.matches for hand in match.evening.hands), ())

    @property
    def conflicts(self) -> list[Match]:
        return [] if self.count("differs") else [match for match in self.matches if match.difference]


def warnings(report: Report) -> list[str]:
    found = [
        f"Session {match.number} differs from the file's{f' of {match.evening.date}' if match.evening.date else ''}: "
        f"{match.difference}. {'Only its later hands were taken' if match.new_hands else 'It was left as it is'}."
        for match in report.conflicts[:_MOST_LISTED]
    ]
    if report.conflicts:
        other = "" if report.conflicts[0].evening.uid else ", and --keep-both adds it as another session"
        found.append(f"Import again with --replace to take the file's version{other}.")
    return found + [
        sentences.lookalike(name, similar) for name, similar in list(report.lookalikes.items())[:_MOST_LISTED]
    ]


def report_object(report: Report) -> Json:
    return {
        "dry_run": report.created is None,
        "layout": report.reading.layout,
        "sessions": len(report.matches),
        "hands": report.hands,
        "first_hand": report.first_hand,
        "new_players": report.new_players,
        "added_sessions": report.count("new"),
        "added_hands": report.new_hands,
        "grown_sessions": report.count("grown"),
        "replaced_sessions": report.count("differs"),
        "known_sessions": report.known,
        "ids": report.created or [],
        "conflicts": [{"id": m.number, "date": m.evening.date, "difference": m.difference} for m in report.conflicts],
        "remarks": report.reading.remarks,
    }


def report_view(report: Report, width: int) -> View:
    days = sorted({match.evening.date for match in report.matches if match.evening.date})
    span = f", {' to '.join(dict.fromkeys((days[0], days[-1])))}" if days else ""
    newcomers = report.new_players[:_MOST_LISTED]
    if extra := len(report.new_players) - len(newcomers):
        newcomers.append(f"{extra} more")
    rows = [
        ("Layout", " ".join([f"Read as {report.reading.layout}.", *report.reading.remarks])),
        ("Found", f"{counted(len(report.matches), 'session')}, {counted(report.hands, 'hand')}{span}"),
        ("First hand", ", ".join(report.first_hand) or "none"),
        ("New players", listing(newcomers) or "none"),
    ]
    outcomes = [
        (report.count("new"), "new"),
        (report.count("grown"), "grown"),
        (report.count("differs"), "replaced"),
        (report.known, "already here"),
        (len(report.conflicts), "different from what is stored"),
    ]
    rows.append(("Sessions", ", ".join(f"{count:,} {word}" for count, word in outcomes if count) or "none"))
    added = counted(report.new_hands, "hand")
    if report.created is None:
        verdict = f"Dry run: {added} would be added. Nothing was saved."
    elif report.to_save:
        replaced = [match.number for match in report.to_save if match.standing == "differs"]
        verdict = f"Added {added}. `history` and `stats` show them." if report.new_hands or not replaced else ""
        if replaced:
            verdict += f" Replaced session {listing(replaced)}; `undo --session {replaced[0]}` goes back."
    else:
        verdict = "Nothing new, so nothing was added."
    return [*labelled(rows, width), heading(verdict.strip())]
