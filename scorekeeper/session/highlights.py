"""What a table talks about afterwards."""

from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.session.state import Session


class Streak(NamedTuple):
    """Hands in a row in one place."""

    player: str
    hands: int


class Climb(NamedTuple):
    """A rise from one hand to the next, which is numbered `hand`."""

    player: str
    from_place: int
    to_place: int
    hand: int


def streaks(session: Session, place: int) -> list[Streak]:
    """Unbroken spells in one place: 0 for President, -1 for Scum."""
    holders = (session.names[hand.order[place]] for hand in session.hands)
    return [Streak(player, len(list(spell))) for player, spell in groupby(holders)]


def longest_streak(session: Session, place: int) -> Streak | None:
    return max((s for s in streaks(session, place) if s.hands > 1), key=lambda s: s.hands, default=None)


def biggest_climb(session: Session) -> Climb | None:
    climbs = [
        Climb(session.names[player], before.order.index(player) + 1, place, number)
        for number, (before, after) in enumerate(pairwise(session.hands), 2)
        for place, player in enumerate(after.order, 1)
        if player in before.order[place:] and player not in before.sharers | after.sharers
    ]
    return max(climbs, key=lambda climb: (climb.from_place - climb.to_place, -climb.to_place), default=None)
