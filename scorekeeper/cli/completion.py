"""What Tab offers, in the shell and at the prompt."""

import os
import re

from scorekeeper.api.keeper import Scorekeeper
from scorekeeper.cli.desk import Desk
from scorekeeper.errors import ScorekeeperError
from scorekeeper.rules.house import option_called
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.spelling import fold


def _candidates(keeper: Scorekeeper, source: str, typed: str) -> list[str]:
    match source:
        case "settings":
            name, equals, _ = typed.partition("=")
            option = option_called(name) if equals else None
            return [f"{name}={value}" for value in option.examples] if option else [f"{key}=" for key in OPTIONS]
        case "options":
            return list(OPTIONS)
        case "topics":
            from scorekeeper.rulebook.topics import TOPICS

            return list(TOPICS)
        case "presets":
            return [*PRESETS, *keeper.saved_rules()]
        case "known":
            return keeper.players.names()
        case "sessions" | "deleted":
            return ["last", *keeper.session_names(deleted=source == "deleted")]
    session = keeper.last_played().session
    return session.named(session.present)


def matches(desk: Desk, source: str, typed: str) -> list[str]:
    """The words of a `command_list.Source` that start with what was typed."""
    try:
        return [word for word in _candidates(desk.keeper, source, typed) if fold(word).startswith(fold(typed))]
    except (ScorekeeperError, OSError):
        return []
    finally:
        desk.warnings.clear()


def for_shell(source: str, typed: str) -> list[str]:
    line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
    home = re.search(r"--home[\s=]+(\"[^\"]*\"|'[^']*'|\S+)", line)
    desk = Desk(home[1].strip("\"'") if home else None)
    # Bash breaks KEY=VALUE into three words, and replaces only the last.
    if broken := re.search(r"(\S+)\s=(?:\s(\S+))?$", line):
        return [word.partition("=")[2] for word in matches(desk, source, f"{broken[1]}={broken[2] or ''}")]
    words = matches(desk, source, typed)
    if "COMP_WORDS" in os.environ:
        # Bash inserts a completion as it stands, so a space or an apostrophe must be escaped here.
        words = [re.sub(r"([^\w=,:.@%+/\x80-\U0010ffff-])", r"\\\1", word) for word in words]
    return words
