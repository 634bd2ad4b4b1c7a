"""From going out to the finishing order, and on to the next hand's pecking order."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.rules.house import Rules

How = Literal["out", "foul", "left", "bankrupt"]


class Step(NamedTuple):
    """One player stops holding cards."""

    player: int
    how: How


class Hand(NamedTuple):
    """A settled hand. Players are numbers at their table."""

    order: Sequence[int]
    fouls: Sequence[int] = ()
    bankrupt: int | None = None
    left: Sequence[int] = ()


class Progress(NamedTuple):
    """A hand under way."""

    dealt: Sequence[int]
    steps: tuple[Step, ...] = ()

    def who(self, *ways: How) -> list[int]:
        """The players who stopped holding cards in any of these ways, in that order."""
        return [step.player for step in self.steps if step.how in ways]

    @property
    def holding(self) -> list[int]:
        done = {step.player for step in self.steps}
        return [player for player in self.dealt if player not in done]

    @property
    def order(self) -> list[int]:
        """Fouls stay lowest even when they come after a bankruptcy or a departure."""
        return [*self.who("out"), *self.holding, *reversed(self.who("foul") + self.who("bankrupt", "left"))]

    @property
    def hand(self) -> Hand | None:
        """The result, once at most one player holds cards."""
        if len(self.holding) > 1:
            return None
        return Hand(self.order, self.who("foul"), next(iter(self.who("bankrupt")), None), self.who("left"))

    def then(self, *steps: Step) -> "Progress":
        return Progress(self.dealt, self.steps + steps)

    def going_out(self, player: int, foul: bool, at_risk: int | None) -> "Progress":
        """`at_risk` is the reigning President, where bankruptcy is played."""
        if player not in self.dealt:
            raise Refusal("not-playing", f"Player {player} was not dealt into this hand. Leave them out.")
        if player not in self.holding:
            return self
        after = self.then(Step(player, "foul" if foul else "out"))
        if not foul and not self.who("out") and at_risk is not None and at_risk in after.holding:
            return after.then(Step(at_risk, "bankrupt"))
        return after


def pecking_order(rules: Rules, last_order: Sequence[int], playing: Sequence[int]) -> list[int]:
    """`playing` is in order of arrival. Before the first hand there is no order."""
    if not last_order:
        return []
    stayed = [player for player in last_order if player in playing]
    newcomers = [player for player in playing if player not in last_order]
    entry = len(stayed) if rules.get("newcomer") == "scum" else (len(stayed) + 1) // 2
    return stayed[:entry] + newcomers + stayed[entry:]
