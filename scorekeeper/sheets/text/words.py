"""Telling a remark from a list of names, by its words. `ordinary-words.txt` has the English ones, folded."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from scorekeeper.spelling import fold

_NEVER_NAMES = re.compile(
    r"left|leaves|late|out|away|absent|foul(ed)?|quit|again|won|wins|lost|tied?|sub|tonight|night|played|players|game"
    r"|nobody|only|and|then|thanks|was|were|is|are|has|had|with|went|joined|joins|arrived|dealt|deals|great|next|last"
)


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("ordinary-words.txt").read_text("utf-8").split())


@lru_cache(maxsize=4096)
def is_ordinary(word: str) -> bool:
    return fold(word).strip("!:").replace("'", "") in _ordinary_words()


def is_english(names: Sequence[str]) -> bool:
    """Whether most of the words are ordinary ones."""
    words = " ".join(names).split()
    return 2 * sum(map(is_ordinary, words)) > len(words)


def is_no_name(word: str) -> bool:
    """With a capital, "Bear" may be somebody. "Left" is not."""
    return (word.islower() and is_english([word])) or bool(_NEVER_NAMES.fullmatch(fold(word).strip("!:")))


def is_a_remark(words: str) -> bool:
    """As "only three tonight" is. With capitals, "Big Red" and "Young" may be names."""
    is_plain = words[1:].islower() and is_english([words]) and any(word.islower() for word in words.split())
    return is_plain or any(map(_NEVER_NAMES.fullmatch, fold(words).split()))
