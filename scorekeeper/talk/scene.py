"""What is known of the table when a line is read, and what a line is read as."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from scorekeeper.rules.house import Rules
from scorekeeper.session.names import as_typed
from scorekeeper.session.state import Session


class Scene(NamedTuple):
    session: Session | None
    known: Sequence[str] = ()
    """Everyone in the league."""

    @property
    def players(self) -> list[str]:
        """All who have sat at this table."""
        return list(self.session.numbers) if self.session else []

    @property
    def present(self) -> list[str]:
        return self.session.named(self.session.present) if self.session else []

    @property
    def hands(self) -> int:
        return len(self.session.hands) if self.session else 0

    @property
    def rules(self) -> Rules:
        return self.session.rules if self.session else Rules()


class Doubt(IntEnum):
    SURE = 0
    LIKELY = 1
    UNCLEAR = 2


class Meaning(NamedTuple):
    """What some words ask for."""

    commands: Sequence[Sequence[str]] = ()
    """Each as its words."""
    doubt: Doubt = Doubt.SURE
    remark: str = ""
    """What to ask back, or to add to an offer."""

    def doubted(self, doubt: Doubt) -> "Meaning":
        return self._replace(doubt=max(self.doubt, doubt))

    def __str__(self) -> str:
        return " ; ".join(" ".join(map(as_typed, words)) for words in self.commands)


def unclear(remark: str = "") -> Meaning:
    return Meaning((), Doubt.UNCLEAR, remark)


def by_count(stray_words: int, sure: int = 0, likely: int = 1) -> Doubt:
    """The doubt that so many unexplained words leave, given how many each outcome can bear."""
    return Doubt.SURE if stray_words <= sure else Doubt.LIKELY if stray_words <= likely else Doubt.UNCLEAR
