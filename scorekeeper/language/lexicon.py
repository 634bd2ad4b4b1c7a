"""The files in `words/`, ready for looking phrases up. Their format is in `words/README.md`."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from scorekeeper.rules.options import OPTIONS
from scorekeeper.spelling import fold

WORDS_FOLDER = Path(__file__).with_name("words")
Meanings = dict[str, str]
"""Concept → its value, or nothing."""


def _spelt_out(pattern: str, within: Set[str] | None) -> Iterator[str]:
    """Each phrase that `(a|b)` and `[c]` allow; with `within`, only those made of these words."""
    if "(" not in pattern and "[" not in pattern:
        return iter([pattern] if within is None or set(pattern.split()) <= within else [])
    parts = [
        [plain] if plain else either.split("|") if either else ["", *optional.split("|")]
        for either, optional, plain in re.findall(r"\((.*?)\)|\[(.*?)\]|([^\s(\[]+)", pattern)
    ]
    if within is not None:
        parts = [[choice for choice in part if set(choice.split()) <= within] for part in parts]
    return (" ".join(filter(None, choice)) for choice in product(*parts))


class Lexicon:
    def __init__(self, source: str, within: Set[str] | None = None) -> None:
        self.phrases: dict[str, Meanings] = {}
        self.suggestions: list[tuple[str, list[set[str]]]] = []
        """A command, and the sets of words that must each be drawn on for it to be offered."""
        for concept, value, body in re.findall(r"^([a-z-]+)(?:=(\S+))?: (.*(?:\n  .*)*)", source, re.MULTILINE):
            if concept == "suggests":
                self.suggestions.append((value, [set(words.split("|")) for words in body.split(" & ")]))
                continue
            for pattern in body.split(","):
                for phrase in _spelt_out(pattern.strip(), within):
                    self.phrases.setdefault(phrase, {}).setdefault(concept, value)
        if within is None:
            self._add_options()
        self.words = set(" ".join(self.phrases).split())
        self.longest = max((phrase.count(" ") for phrase in self.phrases), default=0) + 1

    def _add_options(self) -> None:
        for option in OPTIONS.values():
            on = "toggle" if option.key == "revolution" else option.examples[1]
            for name in (option.key, *option.other_names):
                phrase = fold(name).replace("-", " ")
                # A name that is one ordinary word, such as "deal", means too much else.
                is_distinct = option.group in ("Extras", "Powers") or " " in phrase or phrase not in self.phrases
                if is_distinct and phrase not in ("first hand", "four of a kind", "quads", "highest"):
                    switch = f"{option.key}={on}|{option.key}={option.default}"
                    self.phrases.setdefault(phrase, {}).setdefault("noun", switch)

    def means(self, word: str, concept: str) -> bool:
        return concept in self.phrases.get(word, ())

    def is_ordinary(self, word: str) -> bool:
        """Whether a folded word is plain English, and so no name."""
        return word in self.words and not self.means(word, "given-name")


@cache
def lexicon() -> Lexicon:
    """For what is told at the prompt."""
    return Lexicon("\n".join(path.read_text("utf-8") for path in sorted(WORDS_FOLDER.glob("*.txt"))))


def lexicon_of(words: Iterable[str], *files: str) -> Lexicon:
    """Just the phrases that one question could hold. Spelling them all out would double its wait."""
    return Lexicon(_source(*files), set(words))


@cache
def words_in(*files: str) -> set[str]:
    return set(re.findall(r"\w+", _source(*files)))


@cache
def _source(*files: str) -> str:
    return "\n".join((WORDS_FOLDER / f"{name}.txt").read_text("utf-8") for name in files)


def swaps(word: str) -> list[str]:
    """The word with two neighbouring letters exchanged, the commonest slip."""
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]


def other_slips(word: str) -> list[str]:
    """The word with a letter dropped, added or changed, but for its first."""
    splits = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    dropped = [start + end[1:] for start, end in splits if end]
    added = [start + letter + end for start, end in splits for letter in ascii_lowercase]
    return dropped + added + [start + letter + end[1:] for start, end in splits if end for letter in ascii_lowercase]
