"""The state of a trick, and what a play does to it."""

from typing import NamedTuple

from scorekeeper.rules.cards import JOKER, THREE_OF_SPADES, Cards
from scorekeeper.rules.house import Rules
from scorekeeper.rules.plays import Play, shape, top_rank


class Pile(NamedTuple):
    top: Play | None = None
    in_a_row: int = 0
    """Cards of the top rank that lie together."""
    revolution: bool = False
    jack_back: bool = False
    lock: str = ""
    cleared_by: str = ""
    """The option under which the top play cleared the pile."""

    @property
    def reverse(self) -> bool:
        return self.revolution != self.jack_back

    def read(self, cards: Cards, rules: Rules) -> Play | None:
        return shape(cards, rules, reverse=self.reverse, on_run=bool(self.top and self.top.is_run))

    def matched_by(self, play: Play) -> bool:
        return bool(self.top and not play.is_run and self.top.is_set_of(play.rank))


def completes(pile: Pile, play: Play, rules: Rules) -> bool:
    return rules.on("completing") and pile.matched_by(play) and not play.has_joker and pile.in_a_row + play.size == 4


def is_spade_three(pile: Pile, play: Play, rules: Rules) -> bool:
    return rules.on("spade-three") and play.cards == (THREE_OF_SPADES,) and bool(pile.top and pile.top.is_lone(JOKER))


def is_trump(play: Play, rules: Rules) -> bool:
    return rules.get("joker-power") == "trump" and play.is_lone(JOKER)


def has_twos_power(pile: Pile, play: Play, rules: Rules) -> bool:
    """A revolution hands the power of `twos` to the new top rank; jack-back does not."""
    return rules.on("twos") and play.is_set_of(top_rank(rules, pile.revolution))


def _clearing_option(pile: Pile, play: Play, rules: Rules) -> str:
    if completes(pile, play, rules):
        return "completing"
    if is_spade_three(pile, play, rules):
        return "spade-three"
    if is_trump(play, rules):
        return "joker-power"
    if has_twos_power(pile, play, rules) and (play.size == 1 or rules.get("twos") != "clears"):
        return "twos"
    if rules.on("eight-cut") and play.is_set_of("8"):
        return "eight-cut"
    if rules.on("four-clears") and not play.is_run and play.size >= 4:
        return "four-clears"
    return ""


def skips(pile: Pile, play: Play, rules: Rules) -> int:
    fives = play.size if rules.on("five-skip") and play.is_set_of("5") else 0
    return fives + (rules.get("equal") == "skips" and pile.matched_by(play))


def lay(pile: Pile, play: Play, rules: Rules, players: int | None = None) -> Pile:
    """The pile after a play that stands. `players` are those still in the trick, if known."""
    cleared_by = _clearing_option(pile, play, rules)
    if not cleared_by and players and skips(pile, play, rules) >= max(players - 1, 1):
        cleared_by = "five-skip" if rules.on("five-skip") and play.is_set_of("5") else "equal"
    after = lay_uncleared(pile, play, rules)
    if cleared_by:
        return Pile(play, revolution=after.revolution and rules.get("revolution") != "trick", cleared_by=cleared_by)
    return after


def lay_uncleared(pile: Pile, play: Play, rules: Rules) -> Pile:
    revolution = pile.revolution
    if rules.on("revolution") and not play.is_run and play.size >= 4:
        revolution = rules.get("revolution") == "hand" or not revolution
    locks = rules.on("suit-lock") and pile.top and not (pile.top.has_joker or play.has_joker)
    return Pile(
        play,
        play.size + (pile.in_a_row if pile.matched_by(play) else 0),
        revolution,
        pile.jack_back or (rules.on("jack-back") and play.is_set_of("J")),
        pile.lock or (play.suits if locks and pile.top and pile.top.suits == play.suits else ""),
    )
