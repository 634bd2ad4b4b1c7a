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


class _Match(str):
    """Typer drops a completion unless it starts with the very letters typed, and ours ignore case and accents."""

    def startswith(self, *_: object, **__: object) -> bool:
        return True


def for_shell(source: str, typed: str) -> list[str]:
    line = os.environ.get("COMP_WORDS") or os.environ.get("_TYPER_COMPLETE_ARGS", "")
    home = re.search(r"--home[\s=]+(\"[^\"]*\"|'[^']*'|\S+)", line)
    desk = Desk(home[1].strip("\"'") if home else None)
    # Bash breaks KEY=VALUE into three words, and replaces only the last.
    if broken := re.search(r"(\S+)\s=(?:\s(\S+))?$", line):
        return [_Match(word.partition("=")[2]) for word in matches(desk, source, f"{broken[1]}={broken[2] or ''}")]
    words = matches(desk, source, typed)
    if "COMP_WORDS" in os.environ:
        # Bash inserts a completion as it stands, so a space or an apostrophe must be escaped here.
        words = [re.sub(r"([^\w=,:.@%+/\x80-\U0010ffff-])", r"\\\1", word) for word in words]
    return list(map(_Match, words))
