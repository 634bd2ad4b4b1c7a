"""A question's words, and the game's concepts among them."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from scorekeeper.rules.card_reader import PLURAL_WORDS, RANK_WORDS
from scorekeeper.spelling import fold

STEMS_FILE = Path(__file__).with_name("stems.txt")
_SIGNS = str.maketrans({"♠": " of spades ", "♥": " of hearts ", "♦": " of diamonds ", "♣": " of clubs ", "'": None})
_SHORTHAND = {
    "u": "you", "r": "are", "ur": "your", "wat": "what", "wen": "when", "y": "why", "n": "and", "w": "with", "t": "10",
    "lady": "queen", "ladies": "queens", "cowboy": "king", "cowboys": "kings", "bullet": "ace", "bullets": "aces",
    "rockets": "aces", "knave": "jack", "knaves": "jacks", "trey": "3", "treys": "3s",
    "clown": "joker", "clowns": "jokers",
    "valet": "jack", "valets": "jacks", "dame": "queen", "dames": "queens", "roi": "king", "rois": "kings",
    "paire": "pair", "brelan": "triple", "pique": "spades", "coeur": "hearts", "carreau": "diamonds", "trefle": "clubs",
}  # fmt: skip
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
    return [_SHORTHAND.get(word, word) for word in re.findall(r"[a-z0-9]+|[,.;:?!+]", fold(text).translate(_SIGNS))]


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


class Vocabulary:
    """`vocabulary.txt`, ready for looking phrases up."""

    def __init__(self, source: str) -> None:
        self.phrases: dict[tuple[str, ...], list[str]] = {}
        self.unspaced: dict[str, str] = {}
        """Japanese terms, which are found inside a run of text."""
        self.words = {*RANK_WORDS, *PLURAL_WORDS}
        """What a typo may be corrected to."""
        self.entries: dict[str, list[str]] = {}
        for concept, body in re.findall(r"^([\w-]+):(.*(?:\n  .*)*)", source, re.MULTILINE):
            self.entries[concept] = [phrase.strip() for phrase in body.split(",")]
            self.words.update(re.findall("[a-z0-9]+", body) if concept != "ELSEWHERE" else ())
        stem = cache(stem_of)
        for concept, phrases in self.entries.items():
            for phrase in phrases:
                if phrase.isascii():
                    self.phrases.setdefault(tuple(map(stem, phrase.split())), []).append(concept)
                else:
                    self.unspaced[phrase] = concept
        self.stems = set(chain.from_iterable(self.phrases))

    @cached_property
    def game_stems(self) -> set[str]:
        return set(map(stem_of, self.words))

    def concepts(self, text: str, stemmed: Sequence[str]) -> Iterator[str]:
        if not text.isascii():
            yield from (concept for term, concept in self.unspaced.items() if fold(term) in fold(text))
        covered = 0
        for start in range(len(stemmed)):
            for end in range(min(len(stemmed), start + 6), max(start, covered), -1):
                if found := self.phrases.get(tuple(stemmed[start:end])):
                    yield from found
                    covered = end
                    break

    def corrected(self, words: Sequence[str], familiar: Collection[str]) -> list[str]:
        """Each strange word as the word of the game that it is a slip for, if there is one."""
        return [
            word if len(word) < 4 or not word.isalpha() or stem in self.stems or stem in familiar else self._meant(word)
            for word in words
            for stem in stems([word]) or [word]
        ]

    def _meant(self, word: str) -> str:
        from rapidfuzz.distance import OSA

        allowed = 1 if len(word) < 7 else 2 if len(word) < 10 else 3
        letters = sorted(word)
        # Slips seldom touch the first letter, and in a short word a changed letter usually makes another word.
        near = [
            (distance, sorted(known) != letters, -len(known), known)
            for known in self.words
            if known[0] == word[0] or sorted(known) == letters
            if (distance := OSA.distance(word, known, score_cutoff=allowed)) <= allowed
            if len(word) > 4 or len(known) > 4 or sorted(known) == letters
        ]
        return min(near)[-1] if near else word


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(Path(__file__).with_name("vocabulary.txt").read_text("utf-8"))
