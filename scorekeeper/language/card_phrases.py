"""The cards that a question mentions, among words that only look like cards."""

import re
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.rules.card_reader import GROUP_WORDS, PLURAL_WORDS, RANK_WORDS, SUIT_WORDS, read_cards
from scorekeeper.rules.cards import RANKS, Cards

_COUNTS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
_SHORT_PLURAL = re.compile(r"(10|[2-9jqk])s")
_COMPACT = re.compile(r"((10|[2-9jqk])[cdhs]?)+|((10|[2-9jqkat])[cdhs]){2,}|aa+|tt+|[qk]+a2?|ac")
_SUITED = re.compile(r"(10|[2-9jqk])[cdhs]")
_ALSO_ENGLISH = re.compile(r"a[dhs]|t[cdhs]")
_NOT_AFTER_CARDS = re.compile(
    r"of (us|them|em|you|a kind|the same|my|his|her|those|these)\b|(players?|people|ppl|persons|cards?|decks?|packs?"
    r"|points?|pts|hands?|rounds?|games?|times|minutes|mins|nights?|evenings?|weeks?|scores?|results?|pairs?|best|more|others?|different|back|cut|stop|giri)\b"
)
_BEFORE_A_COUNT = ("other", "remaining", "missing", "all", "us", "hand", "round", "game")
_VERBS_IN_S = r".{0,3}|does|goes|plus|versus|beats|takes|kills|tops|clears|burns|wins|loses|works|bombs|trumps|thats"
_JOINTS = (
    (), ("and",), ("and", "a"), ("and", "an"), ("and", "my"), ("and", "the"), ("plus",), ("plus", "a"), ("plus", "the"),
    ("plus", "my"), ("+",), ("+", "a"), ("together", "with", "a"), ("along", "with", "a"),
)  # fmt: skip


class Mention(NamedTuple):
    """Cards that stand together in a question."""

    cards: Cards
    start: int
    end: int
    """Indexes of words."""
    is_uncounted: bool
    """A bare plural, such as "kings": as many as the other side has."""


def _is_plural(word: str) -> bool:
    return word in PLURAL_WORDS or bool(_SHORT_PLURAL.fullmatch(word))


def _is_card(words: list[str], index: int) -> bool:
    before, word, after = words[index - 1] if index else "", words[index], "".join(words[index + 1 : index + 2])
    if word == "a":
        return "a" in (before, after) or before == "an"
    if _ALSO_ENGLISH.fullmatch(word):
        return after not in ("well", "a", "an", "the", "my", "his", "her") and any(
            _SUITED.fullmatch(other) or _ALSO_ENGLISH.fullmatch(other) for other in (before, after)
        )
    return word in RANK_WORDS or word in PLURAL_WORDS or bool(_COMPACT.fullmatch(word))


def _counts_something_else(words: list[str], index: int) -> bool:
    """As in "the other two", "two passed" or "two thingies"."""
    after = "".join(words[index + 1 : index + 2])
    is_noun = after.endswith("s") and after not in SUIT_WORDS and not re.fullmatch(_VERBS_IN_S, after)
    before = words[max(index - 2, 0) : index]
    is_held = before in (["my", "hand"], ["in", "hand"])
    is_counting = bool(before) and before[-1] in _BEFORE_A_COUNT and not is_held
    are_people = after == "passed" and before[-1:] != ["a"]
    return is_counting or ((is_noun or are_people) and words[index].isalpha())


def _group(words: list[str], start: int) -> tuple[list[str], int] | None:
    """One card or one counted set at this place, in the card reader's terms, and where it ends."""
    word, noun = words[start], start + 1
    following = "".join(words[noun : noun + 1])
    if word in ("to", "too") and following in PLURAL_WORDS and words[start - 1 : start] != ["up"]:
        word = "two"
    is_number = word in _COUNTS or word in _COUNTS.values()
    for filler in (["of", "a", "kind"], ["of"], ["my"], ["his"], ["her"], ["the"], ["de"], ["red"], ["black"]):
        if words[noun : noun + len(filler)] == filler:
            noun += len(filler)
    # A word before a figure is a count, as in "two 10", whether or not the plural is marked.
    counts_a_figure = (
        word in _COUNTS.values() and "".join(words[noun : noun + 1]) in RANKS and following not in ("my", "the")
    )
    if noun < len(words) and (
        (word in GROUP_WORDS and _is_card(words, noun)) or (is_number and _is_plural(words[noun])) or counts_a_figure
    ):
        spoken, end = [_COUNTS.get(word, word), words[noun] + ("s" if counts_a_figure else "")], noun + 1
    elif _is_card(words, start) and not (is_number and _counts_something_else(words, start)):
        spoken, end = [word], start + 1
    else:
        return None
    suit = end
    suit += words[end : end + 2] == [",", "all"]
    while suit < min(len(words), end + 3) and words[suit] in ("of", "all", "in", "de"):
        suit += 1
    if suit < len(words) and words[suit] in SUIT_WORDS:
        spoken, end = [*spoken, words[suit]], suit + 1
    end += words[end - 1] == "joker" and words[end : end + 1] == ["card"]
    return None if _NOT_AFTER_CARDS.match(" ".join(words[end : end + 3])) else (spoken, end)


def _next_group(words: list[str], end: int) -> tuple[list[str], int] | None:
    rest = words[end + 1 :]
    if words[end - 1] == "card":
        return None
    is_short = bool(rest) and (rest[0].isdigit() or len(rest[0]) == 1 or rest[0] in RANK_WORDS) and rest[0] != "a"
    # In "9 on 7, 8 on 9", and before any other verb, the comma ends a clause.
    goes_on = not rest[1:] or rest[1] in (*",.?!", "and", "of", "all", "in", "on") or rest[1].isdigit()
    is_list = words[end : end + 1] == [","] and (words[end - 1].isdigit() or len(words[end - 1]) == 1)
    is_list = (is_list or (words[end : end + 1] == [","] and words[end - 1] in SUIT_WORDS)) and is_short and goes_on
    is_list |= (
        words[end : end + 1] == [","] and words[end - 1] in RANK_WORDS and rest[:1] in ([words[end - 1]], ["joker"])
    )
    is_list |= words[end : end + 1] == [","] and "joker" in (words[end - 1], *rest[:1]) and (is_short or not rest[1:])
    is_in_one_suit = any(a == "all" and b in SUIT_WORDS for a, b in pairwise(rest[:7])) and "on" not in rest[:7]
    is_list |= words[end : end + 1] == [","] and is_in_one_suit
    for joint in (*_JOINTS, (",",)) if is_list else _JOINTS:
        start = end + len(joint)
        start += words[start : start + 1] in (["red"], ["black"])
        if tuple(words[end : end + len(joint)]) == joint and start < len(words) and (group := _group(words, start)):
            return group
    return None


def _cards(spoken: list[str]) -> Cards:
    try:
        return read_cards(" ".join(["two", *spoken] if spoken[0] in PLURAL_WORDS else spoken))
    except Refusal:
        return ()


def mentions(words: list[str]) -> list[Mention]:
    found, start = [], 0
    while start < len(words):
        spoken: list[str] = []
        group, end = _group(words, start), start + 1
        while group:
            spoken, end = spoken + group[0], group[1]
            group = _next_group(words, end)
        if spoken and (cards := _cards(spoken)):
            found.append(Mention(cards, start, end, is_uncounted=len(spoken) == 1 and _is_plural(spoken[0])))
        start = end
    return found
