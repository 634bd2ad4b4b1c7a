"""A line with its slips of the keys mended, for the offer reader."""

import re
from collections.abc import Mapping
from functools import cache

from scorekeeper.language.lexicon import lexicon
from scorekeeper.language.tokens import Token, tokenise
from scorekeeper.language.typos import meant_name, meant_word
from scorekeeper.rules.card_reader import PLURAL_WORDS, RANK_WORDS, SUIT_WORDS
from scorekeeper.talk.exact import Line
from scorekeeper.talk.grammar.loading import grammar


@cache
def _known_words() -> frozenset[str]:
    return frozenset({*grammar().words, *lexicon().words, *RANK_WORDS, *PLURAL_WORDS, *SUIT_WORDS})


def has_a_known_word(text: str, names: Mapping[str, str]) -> bool:
    """A pause counts for nothing, and a number or a name does."""
    tokens = tokenise(text, names)
    return any(
        token.player or token.key.isdigit() or (token.key.isalnum() and token.key in _known_words()) for token in tokens
    )


def mended(line: Line) -> Line:
    """The line itself, if it has nothing to mend."""
    names = line.scene.names
    tokens = [_mended(token, names) for token in line.tokens]
    return line if tokens == line.tokens else Line(line.text, line.scene, tokens)


def _mended(token: Token, names: Mapping[str, str]) -> Token:
    key = token.key
    is_known = key in _known_words() and not lexicon().means(key, "given-name")
    if token.player or is_known or not re.fullmatch(r"\d?[^\W\d]{2,}", key):
        return token
    if name := meant_name(key, names):
        return token._replace(player=names[name])
    undrawled = (re.sub(r"(.)\1{2,}", repeat, key) for repeat in (r"\1", r"\1\1"))
    word = next((each for each in undrawled if each in _known_words()), None) or _meant(key)
    return token._replace(key=word or key)


@cache
def _meant(key: str) -> str | None:
    """The grammar's words come first, since only they can make an instruction."""
    return meant_word(key, grammar().words) or meant_word(key, _known_words())
