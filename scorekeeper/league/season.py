"""Which part of a league's history is being shown, and how."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.league.roster import Played
from scorekeeper.league.season_points import Scoring


class Season(NamedTuple):
    """As it stands, the whole history."""

    title: str | None = None
    min_hands: int = 0
    """Those with fewer are not listed."""
    is_over: bool = False
    """Whether its last day has passed, so that its leader is its champion."""
    retirements: Mapping[str, Played] = {}
    scoring: Scoring | None = None
    """For a season that is decided by evenings, and not by rating."""
    today: str = ""

    @property
    def heading(self) -> str:
        return self.title or "The President league"


ALL_TIME = Season()
