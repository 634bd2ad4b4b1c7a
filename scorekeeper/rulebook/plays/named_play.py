"""A described play, as the topic model sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.language.card_phrases import Mention, mentions
from scorekeeper.rulebook.plays.description import Described, described
from scorekeeper.rules.cards import Cards


class NamedPlay(NamedTuple):
    """A play that a question describes."""

    play: Cards
    trick: list[Cards]
    is_direct: bool
    """As plain as "this on that"."""
    text: str
    description: Described | None = None

    @property
    def _described(self) -> Described | None:
        return self.description or described(self.text.split(), mentions(self.text.split()))

    @property
    def revolution(self) -> bool | None:
        return found.revolution.is_on if (found := self._described) else None

    @property
    def circumstances(self) -> tuple[bool, bool, bool]:
        """Last cards, after passing, out of turn."""
        return found.situation[:3] if (found := self._described) else (False, False, False)


def named_play(words: list[str], mentioned: list[Mention], players: Sequence[str] = ()) -> NamedPlay | None:
    found = described(words, mentioned, players)
    return NamedPlay(found.play, found.trick, found.is_direct, " ".join(words), found) if found else None
