"""The commands that run lines: the live prompt, and a file of them."""

import io
import sys
import tempfile
from contextlib import suppress
from typing import Annotated

import typer

from scorekeeper.api.access import path_of
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import Again, Arriving, Ranked, RulesOption, SessionDate, SessionName, Settings
from scorekeeper.cli.prompt.lines import run_line, take_seat, talk_at
from scorekeeper.cli.runner import attempt
from scorekeeper.cli.starting import show_start
from scorekeeper.errors import BadUsage, Refusal, ScorekeeperError
from scorekeeper.exchange.files import read_text
from scorekeeper.phrasing import listing
from scorekeeper.views import objects
from scorekeeper.views.screen import BLANK, line

Yes = Annotated[bool, typer.Option("--yes", help="Take every offer, but for ending or deleting a session.")]


def _final_table(desk: Desk) -> objects.Json:
    """After a club night, with the night's own keys too."""
    session = desk.keeper.current() or desk.keeper.in_view()
    return objects.table_or_none(session) | (desk.keeper.club.to_json() if session and session.club else {})


def play(
    context: typer.Context,
    names: Arriving = None,
    rules: RulesOption = None,
    settings: Settings = None,
    name: SessionName = None,
    date: SessionDate = None,
    again: Again = False,
    yes: Yes = False,
    ranked: Ranked = False,
) -> None:
    desk = desk_of(context)
    desk.takes_offers = yes
    is_starting = bool(names or again)
    if not is_starting and (rules or settings or name or date or ranked):
        raise BadUsage("Those flags start a session, so give the players' names too, or --again.")
    context.call_on_close(desk.stop_board)
    with desk.taking_lines():
        if is_starting:
            table = desk.keeper.start(
                *names or (), rules=rules, options=settings, name=name, date=date, again=again, ranked=ranked
            )
            attempt(desk, lambda: show_start(desk, table))
        if desk.own_table is not None:
            # From here on it is the conversation that stays with a table, since a line can change that.
            desk.table()
            talk_at(desk).stay_at(desk.own_table)
            desk.own_table = None
        if desk.can_ask:
            from scorekeeper.cli.prompt.loop import LiveTable

            LiveTable(desk).run(is_starting)
        else:
            _read_piped_lines(desk)
    desk.reply(lambda: _final_table(desk), lambda _: [])


def _read_piped_lines(desk: Desk) -> None:
    take_seat(desk)
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    with suppress(EOFError):
        for text in sys.stdin or ():
            run_line(desk, text)


def replay(context: typer.Context, file: str, yes: Yes = False) -> None:
    desk, refused = desk_of(context), {}
    lines = read_text(path_of(file)).split("\n")
    with tempfile.TemporaryDirectory(prefix="scorekeeper-") as home:
        stage = Desk(home, "replay")
        stage.is_silent, stage.takes_offers = desk.as_json, yes
        with suppress(EOFError):
            for number, text in enumerate(map(str.strip, lines), 1):
                if text and (failure := _replay_line(stage, text)):
                    refused[number] = failure
        final = _final_table(stage)
    if refused:
        number, failure = next(iter(refused.items()))
        others = f" Also refused: line {listing(list(refused)[1:])}." if len(refused) > 1 else ""
        raise Refusal(failure.code, f"Line {number} of {file} was refused: {failure.message}{others}", final)
    desk.reply(lambda: final, lambda _: [])


def _replay_line(stage: Desk, text: str) -> ScorekeeperError | None:
    if text.startswith("#"):
        stage.show(lambda _: [line(text, "dim")])
        return None
    stage.show(lambda _: [line(f"> {text}", "bold cyan")])
    failure = run_line(stage, text)
    stage.show(lambda _: [BLANK])
    return failure
