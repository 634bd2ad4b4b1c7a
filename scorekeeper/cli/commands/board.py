"""The page for the room."""

import gc
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.errors import Refusal
from scorekeeper.views import board_notice

if TYPE_CHECKING:
    from scorekeeper.board.server import Board


def board(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="NUMBER", min=0, max=65535, help="Else any free one.")] = 0,
    share: Annotated[bool, typer.Option("--share", help="Open it to the local network, with a QR code.")] = False,
    stop: Annotated[bool, typer.Option("--stop", help="At the prompt, take it down.")] = False,
) -> None:
    desk = desk_of(context)
    desk.check_not_replaying()
    if stop:
        if desk.board is None:
            raise Refusal("not-here", "No board was started here. Ctrl-C stops one, in the terminal that serves it.")
        desk.stop_board()
        desk.say({"url": None}, "The board is down.")
    elif desk.place == "prompt":
        _announce(desk, _serving(desk, port, share))
    else:
        _serve_until_interrupted(desk, port, share)


def _serve_until_interrupted(desk: Desk, port: int, share: bool) -> None:
    try:
        with suppress(KeyboardInterrupt):
            _announce(desk, _serving(desk, port, share))
            desk.report_warnings()
            while True:
                time.sleep(3600)
    finally:
        desk.stop_board()


def _serving(desk: Desk, port: int, share: bool) -> "Board":
    """The board that is up, if it will do. One that takes its place keeps its address, so that open pages go on."""
    from scorekeeper.board.server import Board

    # This fails where the league cannot be read.
    desk.keeper.players.names()
    gc.enable()
    home, old = desk.keeper.home, desk.board
    if old is None:
        desk.board = Board(home, port, share)
    elif port not in (0, old.port):
        desk.board = Board(home, port, share or old.is_shared, old.key)
        old.stop()
    elif share and not old.is_shared:
        desk.stop_board()
        desk.board = Board(home, old.port, share, old.key)
    else:
        return old
    return desk.board


def _announce(desk: Desk, up: "Board") -> None:
    from scorekeeper.board.addresses import local_addresses

    shared = list(map(up.url, local_addresses())) if up.is_shared else []
    if up.is_shared and not shared:
        desk.warn("This machine is on no network, so only it can see the board. Join the Wi-Fi, and ask again.")
    elif shared and desk.as_json:
        desk.warn(board_notice.WHO_CAN_SEE)
    url, is_at_prompt = shared[0] if shared else up.url(), desk.place == "prompt"
    desk.reply(
        lambda: {"url": url},
        lambda width: (
            board_notice.shared(shared, is_at_prompt, width) if shared else board_notice.own(url, is_at_prompt)
        ),
    )
