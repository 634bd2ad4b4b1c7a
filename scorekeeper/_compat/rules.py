"""1.0.0's tests for options that are now powers like any other."""

from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile
from scorekeeper.rules.plays import Play


def _fires(option: str, pile: Pile, play: Play, rules: Rules) -> bool:
    return any(power.name == option for power in pile.fired_by(play, rules))


def is_spade_three(pile: Pile, play: Play, rules: Rules) -> bool:
    return _fires("spade-three", pile, play, rules) and bool(pile.top and pile.top.size == 1)


def is_trump(play: Play, rules: Rules) -> bool:
    return _fires("joker-power", Pile(), play, rules)
