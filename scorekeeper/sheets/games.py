"""Which of the games in a log is ours."""

import re
from collections.abc import Iterable

from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.spelling import fold

_NAMES = (
    r"\b(presidents?|scum|assholes?|daifugo|daihinmin|tycoon|trou ?du ?cul|trouduc|arschloch|capitalism|dalmuti)\b"
    r"|大富豪|大貧民"
)


def is_the_game(name: str, wanted: str | None) -> bool:
    """The one that is `wanted`, else any that bears one of President's names."""
    return bool(re.search(_NAMES, fold(name))) if wanted is None else fold(name) == fold(wanted)


def no_such_game(wanted: str | None, games: Iterable[str]) -> Refusal:
    names = listing(sorted(set(games), key=fold), "or") or "none"
    return Refusal(
        "bad-sheet", f"No game in it is called {quoted(wanted or 'President')}. --game picks one of: {names}."
    )


def no_game_column() -> Refusal:
    return BadUsage("--game is for a BG Stats export, or a sheet with a column of games. Leave it off.")
