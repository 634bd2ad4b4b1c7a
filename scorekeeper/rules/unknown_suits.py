"""People leave suits out. These are the suits that their cards could have had."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement

from scorekeeper.errors import Refusal
from scorekeeper.rules.cards import JOKER, SUITS, THREE_OF_SPADES, Card, Cards, show
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile, lay, lay_uncleared

World = tuple[Pile, Cards]
"""A pile as it may be, and the cards whose suits were supposed for its top play."""


class Pack:
    """The decks in use, less the cards that were named with their suits."""

    def __init__(self, decks: int, plays: Sequence[Cards]) -> None:
        self.decks = decks
        self.named = Counter(card for cards in plays for card in cards if card.suit)

    def fillings(self, cards: Cards, taken: Cards) -> list[tuple[Cards, Cards]]:
        """Each way that matters to fill in the suits: all the cards, and those filled in."""
        blanks = [card for card in cards if not card.suit and card.rank != JOKER]
        if len({card.rank for card in cards} - {JOKER}) > 1:
            # Mixed ranks are a run or nothing: try each suit throughout, and one mixture.
            choices = [suit * len(blanks) for suit in SUITS] + [(SUITS * len(blanks))[: len(blanks)]]
        else:
            choices = ["".join(suits) for suits in combinations_with_replacement(SUITS, len(blanks))]
        ways = [tuple(Card(c.rank, suit) for c, suit in zip(blanks, suits, strict=True)) for suits in choices]
        fitting = [way for way in ways if all(self.named[c] + (way + taken).count(c) <= self.decks for c in way)]
        given = tuple(card for card in cards if card not in blanks)
        return [(given + way, way) for way in dict.fromkeys(fitting or ways[:1])]


def possible_piles(trick: Sequence[Cards], rules: Rules, pack: Pack, revolution: bool) -> list[World]:
    """The trick, taken as played, from a start with or without a revolution."""
    worlds: list[World] = [(Pile(revolution=revolution), ())]
    for number, cards in enumerate(trick, 1):
        # A play that was played on cannot have cleared the pile, whatever the rules say.
        put = lay if number == len(trick) else lay_uncleared
        following: dict[World, None] = {}
        for pile, taken in worlds:
            suits_matter = rules.on("suit-lock") and not pile.lock
            answers_joker = cards == (Card("3"),) and rules.on("spade-three") and pile.top and pile.top.is_lone(JOKER)
            for filled, supposed in pack.fillings((THREE_OF_SPADES,) if answers_joker else cards, taken):
                if play := pile.read(filled, rules):
                    following[put(pile, play, rules), supposed if suits_matter else ()] = None
                    if not suits_matter:
                        break
        if not following:
            raise Refusal(
                "bad-trick",
                f"{show(cards)} on the pile is neither a set nor a run. Give each play its own --on, oldest first.",
            )
        worlds = list(following)
    return worlds
