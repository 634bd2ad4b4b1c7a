"""What a ruling knows besides the cards."""

from typing import NamedTuple


class Situation(NamedTuple):
    last: bool = False
    passed: bool = False
    out_of_turn: bool = False
    table_size: int | None = None
    in_trick: int | None = None
    """Players still in the trick, at most: skips that reach the last of them clear the pile."""
