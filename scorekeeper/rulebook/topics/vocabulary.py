"""The game's concepts among a question's words."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from scorekeeper.language.lexicon import words_in
from scorekeeper.language.question_words import stem_of
from scorekeeper.language.typos import meant_word
from scorekeeper.rules.card_reader import PLURAL_WORDS, RANK_WORDS
from scorekeeper.spelling import fold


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
        return [meant_word(word, self.words) or word if self._is_strange(word, familiar) else word for word in words]

    def _is_strange(self, word: str, familiar: Collection[str]) -> bool:
        if len(word) <= 3 or not word.isalpha() or stem_of(word) in self.stems or stem_of(word) in familiar:
            return False
        return word not in words_in("questions/cards", "questions/plays", "questions/scores", "places")


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(Path(__file__).with_name("vocabulary.txt").read_text("utf-8"))
