"""What a ruling knows besides the cards."""

from typing import NamedTuple


class Situation(NamedTuple):
    """`last`: these are the player's last cards. `passed`: they have passed in this trick."""

    last: bool = False
    passed: bool = False
    out_of_turn: bool = False
    table_size: int | None = None
    in_trick: int | None = None
    """Players still in the trick, at most: skips that reach the last of them clear the pile."""
    opening: bool = False
    """The first play of a hand that a card's holder leads."""
    nobody_is_out: bool = False
    """Whether it is known that no player has gone out of this hand yet."""
    scum_holds_cards: bool | None = None
    """None where there is no table to say."""
