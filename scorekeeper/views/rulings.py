"""The referee's screen."""

from typing import TYPE_CHECKING

from scorekeeper.views.screen import View, hint, line

if TYPE_CHECKING:
    from scorekeeper.rules.referee import Ruling


def ruling(given: "Ruling", source: str) -> View:
    """`source` says whose rules they are. It is empty for the open table's own."""
    verdict, *rest = given.sentences
    decided = f" Decided by {', '.join(given.settings)}." if given.settings else ""
    return [
        line(verdict, "bold green" if given.legal else "bold red"),
        *map(line, rest),
        hint(f"Read as {given.reading}.{decided}{f' Rules: {source}.' if source else ''}"),
    ]
