"""A question's words, and their stems."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from scorekeeper.rules.card_reader import FOREIGN_WORDS, PLURAL_WORDS, with_suits_last
from scorekeeper.spelling import fold

STEMS_FILE = Path(__file__).with_name("words") / "stems.tsv"
_SIGNS = str.maketrans({"♠": " of spades ", "♥": " of hearts ", "♦": " of diamonds ", "♣": " of clubs ", "'": None})
_SHORTHAND = {
    "u": "you", "r": "are", "ur": "your", "wat": "what", "wen": "when", "y": "why", "n": "and", "w": "with", "t": "10",
    "lady": "queen", "ladies": "queens", "cowboy": "king", "cowboys": "kings", "bullet": "ace", "bullets": "aces",
    "rockets": "aces", "knave": "jack", "knaves": "jacks", "trey": "3", "treys": "3s",
    "clown": "joker", "clowns": "jokers",
}  # fmt: skip
# The shortest foreign words are articles, or English as well.
_SHORTHAND |= {word: english for word, english in FOREIGN_WORDS.items() if english and len(word) > 2}
# Their stems would lose what matters: "twos" is a rank, where "two" is mostly a count.
_UNSTEMMED = frozenset((
    *PLURAL_WORDS, "passing", "matched", "titles", "points", "lasts", "players", "trumps", "hearts", "spades", "clubs",
    "diamonds", "positions", "roles", "notes", "settings", "dropped",
)) - {"jokers", "deuces"}  # fmt: skip


def words_of(text: str) -> list[str]:
    """Plain lower-case words and punctuation, with suit signs and shorthand spelt out."""
    # A capital A within a sentence is an ace, unless the whole of it is shouted.
    text = text if text.isupper() else re.sub(r"(?<=\S) A\b|\bA(?=[♠♥♦♣]| A\b)", " ace", text)
    text = re.sub(r"(?i)\bclown(?: card)? \(?(?=joker)", "", text)
    plain = re.sub(r"\bas(?= de | kreuz| karo| herz| pik)", "ace", with_suits_last(fold(text)).translate(_SIGNS))
    return [_SHORTHAND.get(word, word) for word in re.findall(r"[a-z0-9]+|[,.;:?!+]", plain)]


@cache
def _known_stems() -> dict[str, str]:
    """Training writes these down, since loading and running the stemmer would be a third of a question's wait."""
    words = STEMS_FILE.read_text("utf-8").split()
    return dict(zip(words[::2], words[1::2], strict=True))


def stem_afresh(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word))


def stem_of(word: str) -> str:
    return (
        word
        if word in _UNSTEMMED or len(word) < 3 or word[-1].isdigit()
        else _known_stems().get(word) or stem_afresh(word)
    )


def stems(words: Sequence[str]) -> list[str]:
    """Of the words, without the punctuation."""
    return [stem_of(word) for word in words if word.isalnum()]
