"""1.0.0's helpers for commands, whose work `api` now does."""

import os
import re
from collections.abc import Sequence

from scorekeeper.api import warnings
from scorekeeper.api.arrivals import welcome
from scorekeeper.api.referee import Chosen, rules_in_force, starting_rules
from scorekeeper.cli.completion import matches
from scorekeeper.cli.desk import Desk
from scorekeeper.cli.starting import show_start
from scorekeeper.rules.house import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.views import changes
from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading


def greet(desk: Desk, names: Sequence[str], seated: Sequence[str] = ()) -> tuple[list[str], View]:
    """The names to use, and what to say about them."""
    arrivals = welcome(desk.access, names, seated)
    return arrivals.names, changes.remarks(arrivals.remarks)


def for_new_session(desk: Desk, name: str | None, settings: Sequence[str] | None, base: Rules | None = None) -> Rules:
    return starting_rules(desk.access, name, settings, base)


def in_force(desk: Desk, name: str | None, settings: Sequence[str] | None) -> Chosen:
    return rules_in_force(desk.access, name, settings)


def warn_of_bankruptcy(desk: Desk, before: Session, after: Session, event: ev.Played | ev.Fixed) -> None:
    if warning := warnings.misfit_bankruptcy(before, after, event):
        desk.warn(warning)


def warn_of_points(desk: Desk, session: Session) -> None:
    if warning := warnings.misfit_points(session):
        desk.warn(warning)


def line_up(session: Session) -> list[str]:
    return session.line_up


def begin(desk: Desk, names: Sequence[str], rules: Rules, name: str | None = None, date: str | None = None) -> None:
    show_start(desk, desk.keeper.start(*names, rules=rules, name=name, date=date))


def report_warnings(desk: Desk) -> None:
    desk.report_warnings()


def for_shell(source: str, typed: str) -> list[str]:
    home = re.search(r"--home[\s=]+(\"[^\"]*\"|'[^']*'|\S+)", os.environ.get("_TYPER_COMPLETE_ARGS", ""))
    return matches(Desk(home[1].strip("\"'") if home else None), source, typed)


def complete_seated(incomplete: str) -> list[str]:
    return for_shell("seated", incomplete)


def complete_known(incomplete: str) -> list[str]:
    return for_shell("known", incomplete)


def complete_sessions(incomplete: str) -> list[str]:
    return for_shell("sessions", incomplete)


def complete_settings(incomplete: str) -> list[str]:
    return for_shell("settings", incomplete)


def complete_topics(incomplete: str) -> list[str]:
    return for_shell("topics", incomplete)


def which_rules(choices: Sequence[str], width: int) -> View:
    summaries = {name: preset.summary for name, preset in PRESETS.items()} | {"same": "As in the last session."}
    rows = [(f"{number} {name}", summaries.get(name, "Saved here.")) for number, name in enumerate(choices, 1)]
    return [BLANK, heading("Which rules?"), *labelled(rows, width)]
