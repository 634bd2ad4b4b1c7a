"""Which of a table's notes may bear on a play. A note is free text, so it can be quoted but never applied."""

import re
from collections.abc import Sequence

from scorekeeper.rules.card_reader import FOREIGN_WORDS, PLURAL_WORDS, RANK_WORDS, SUIT_WORDS
from scorekeeper.rules.cards import SUIT_SIGNS, SUITS, Cards
from scorekeeper.rules.powers import COLOURS

_COUNTING = r"of (?:a|us|the|them)\b|(?:players?|people|cards?|points?|hands?|rounds?|times|minutes?|seconds?|decks?)\b"
_CARD = (
    r"(?<![\w.:])(?P<colour>red |black )?(?:(?P<short>10|[2-9]|(?-i:[JQK]|A(?=[CDHS♣♦♥♠]|'?s\b)))"
    r"(?:'?s|(?P<sign>(?-i:[CDH])|[♣♦♥♠]))?|(?P<word>[a-z]+))(?![a-z0-9])(?: of (?P<suit>club|diamond|heart|spade)s?)?"
)


def _cards_in(note: str) -> list[tuple[str, str]]:
    """Each rank that it mentions, with the suits that it may mean."""
    found = []
    for match in re.finditer(_CARD, note, re.IGNORECASE):
        word = (match["word"] or "").lower()
        word = FOREIGN_WORDS.get(word, word) if len(word) > 2 else word
        rank = match["short"] or RANK_WORDS.get(word) or PLURAL_WORDS.get(word)
        rest = note[match.end("short" if match["short"] else "word") :].lstrip().lower()
        is_english = match[0] == "As" and match.start() == 0
        if rank and not is_english and not re.match(_COUNTING, rest):
            sign = {sign: suit for suit, sign in SUIT_SIGNS.items()}.get(match["sign"], match["sign"])
            colour = COLOURS.get((match["colour"] or "").strip().lower())
            found.append((rank, SUIT_WORDS.get((match["suit"] or "").lower()) or sign or colour or SUITS))
    return found


def bearing_notes(notes: Sequence[str], plays: Sequence[Cards]) -> list[str]:
    """Those that mention a card in these plays, or that speak of the pile and of no card at all."""
    cards = [card for cards in plays for card in cards]
    bearing = []
    for note in notes:
        mentioned = _cards_in(note)
        if any(card.rank == rank and card.suit in suits for card in cards for rank, suits in mentioned) or (
            not mentioned and re.search(r"\bpiles?\b", note, re.IGNORECASE)
        ):
            bearing.append(note)
    return bearing
