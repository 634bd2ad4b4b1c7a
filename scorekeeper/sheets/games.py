"""Which of the games in a log is ours."""

import re

from scorekeeper.spelling import fold

_NAMES = (
    r"\b(presidents?|scum|assholes?|daifugo|daihinmin|tycoon|trou ?du ?cul|trouduc|arschloch|capitalism|dalmuti)\b"
    r"|大富豪|大貧民"
)


def is_the_game(name: str, wanted: str | None) -> bool:
    """The one that is `wanted`, else any that bears one of President's names."""
    return bool(re.search(_NAMES, fold(name))) if wanted is None else fold(name) == fold(wanted)
