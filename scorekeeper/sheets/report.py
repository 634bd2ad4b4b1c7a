"""What came of an import, or would."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.exchange.reading import Reading
from scorekeeper.league.differences import Replacement
from scorekeeper.league.reconcile import Match


class Report(NamedTuple):
    """`matches` are the file's sessions, and `to_save` those that change the league."""

    reading: Reading
    matches: list[Match]
    to_save: list[Match]
    new_players: list[str]
    lookalikes: dict[str, str]
    """A new name → the known one that it is close to."""
    created: list[int] | None = None
    """The new sessions' numbers; None in a dry run."""
    replacements: Sequence[Replacement] = ()
    taken_rules: Sequence[str] = ()
    """Saved rules that took the place of ours."""
    differing_rules: Sequence[str] = ()
    """Saved rules that differ from ours, and were left."""

    def count(self, standing: str) -> int:
        """How many of the sessions to be saved stand so."""
        return sum(match.standing == standing for match in self.to_save)

    @property
    def hands(self) -> int:
        return sum(len(match.evening.hands) for match in self.matches)

    @property
    def new_hands(self) -> int:
        grown = sum(match.new_hands for match in self.to_save if match.standing != "differs")
        return grown + sum(len(replacement.added) for replacement in self.replacements)

    @property
    def known(self) -> int:
        return sum(match.standing == "known" for match in self.matches)

    @property
    def first_hand(self) -> tuple[str, ...]:
        return next((hand.order for match in self.matches for hand in match.evening.hands), ())

    @property
    def conflicts(self) -> list[Match]:
        """The sessions that still differ afterwards."""
        replaced = {match.number for match in self.to_save if match.standing == "differs"}
        return [match for match in self.matches if match.difference and match.number not in replaced]
