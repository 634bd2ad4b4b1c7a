"""Cards as people describe them: a rank, and a suit if one was given."""

from collections.abc import Iterable
from typing import NamedTuple

JOKER = "joker"
RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
PACKS = {
    "52": RANKS,
    "40": tuple(rank for rank in RANKS if rank not in ("8", "9", "10")),
    "36": RANKS[3:-1],
    "32": RANKS[4:-1],
}
"""A pack's size → its ranks."""
SUITS = "CDHS"
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


class Card(NamedTuple):
    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + SUIT_SIGNS.get(self.suit, "")

    @property
    def is_real(self) -> bool:
        return self == (JOKER, "") or (self.rank in RANKS and self.suit in ("", *SUITS))

    @property
    def spoken(self) -> str:
        return rank_name(self.rank) + (f" of {SUIT_NAMES[self.suit]}" if self.suit else "")


Cards = tuple[Card, ...]
THREE_OF_SPADES = Card("3", "S")


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def show(cards: Iterable[Card]) -> str:
    """As in `9♥ 9 joker`."""
    return " ".join(map(str, cards))


def set_name(rank: str, size: int) -> str:
    """'a king', 'a pair of 9s', 'three aces'."""
    name = rank_name(rank)
    if size == 1:
        return f"{'an' if rank in ('8', 'A') else 'a'} {name}"
    count = {2: "a pair of", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}.get(size, str(size))
    return f"{count} {name}s"
