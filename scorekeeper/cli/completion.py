"""What Tab offers, in the shell and at the prompt."""

import os
import re

from scorekeeper.cli.desk import Desk
from scorekeeper.errors import ScorekeeperError
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.spelling import fold


def _candidates(desk: Desk, source: str, typed: str) -> list[str]:
    if source == "settings":
        option = OPTIONS.get(typed.partition("=")[0]) if "=" in typed else None
        return [f"{option.key}={value}" for value in option.examples] if option else [f"{key}=" for key in OPTIONS]
    if source == "topics":
        from scorekeeper.rulebook.topics import TOPICS

        return list(TOPICS)
    store = desk.store()
    if source == "presets":
        return [*PRESETS, *store.catalog.saved_rules]
    if source == "known":
        return store.catalog.roster.people
    if source == "sessions":
        recent = list(store.sessions(list(store.catalog.numbers())[-20:]))
        return ["last", *(str(s.number) for s in recent), *(s.name for s in recent if s.name)]
    session = store.at_table()
    return session.named(session.present)


def matches(desk: Desk, source: str, typed: str) -> list[str]:
    try:
        return [word for word in _candidates(desk, source, typed) if fold(word).startswith(fold(typed))]
    except (ScorekeeperError, OSError):
        return []
    finally:
        desk.warnings.clear()


def for_shell(source: str, typed: str) -> list[str]:
    line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
    home = re.search(r"--home[\s=]+(\"[^\"]*\"|'[^']*'|\S+)", line)
    words = matches(Desk(home[1].strip("\"'") if home else None), source, typed)
    if "COMP_WORDS" not in os.environ:
        return words
    # Bash inserts a completion as it stands, so a space or an apostrophe must be escaped here.
    return [re.sub(r"([^\w=,:.@%+/\x80-\U0010ffff-])", r"\\\1", word) for word in words]
