"""A line → tags: its players, numbers, cards and concepts, in order."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.language.lexicon import Meanings, lexicon, other_slips, swaps
from scorekeeper.rules.card_reader import PLURAL_WORDS, RANK_WORDS, SUIT_WORDS
from scorekeeper.spelling import fold

_TOKEN = re.compile(
    r"\d+(?:st|nd|rd|th|'?s|o|º)\b|\d+\.5\b|\d+(?![a-z]{3})|(?:\d*[^\W\d_]+\d*?(?:['’][^\W\d_]+)?)(?:\d+[a-z]+)?|->|>>|\S",
    re.IGNORECASE,
)
_BREAKS = ",.;:!?()[]\n…—–，、。！？"
_CARD_PLURAL = re.compile(r"(10|[2-9])s")


class Tag(NamedTuple):
    text: str
    """As it was typed."""
    meanings: Meanings
    """Empty for an unknown word. A player's is `player`, with their name."""
    start: int
    end: int
    key: str = ""
    """As it was understood: in lower case, with any slip mended."""
    is_guess: bool = False
    """Whether it was taken for a slip of the keys that could have been another word."""

    def has(self, *concepts: str) -> bool:
        return any(concept in self.meanings for concept in concepts)

    @property
    def is_unknown(self) -> bool:
        return not self.meanings.keys() - {"everyday", "given-name"}


NOTHING = Tag("", {}, 0, 0)
"""What stands before the first tag."""


class _Word(NamedTuple):
    key: str
    start: int
    end: int
    is_guess: bool = False


def tagged(text: str, players: Collection[str]) -> list[Tag]:
    """The longest phrase wins, and a player's name wins over a phrase of the same length."""
    names = {" ".join(word.key for word in _words(name)): name for name in players}
    words = [part for word in _words(text, players) for part in _mended(word, names)]
    known, tags, at, short = lexicon(), [], 0, _short_names(names)
    while at < len(words):
        for size in range(min(known.longest, len(words) - at), 0, -1):
            span = words[at : at + size]
            phrase = " ".join(word.key for word in span)
            meanings = {"player": names[phrase]} if phrase in names else _meanings(phrase)
            if (meanings and not _hides_a_name(span, meanings, names)) or size == 1:
                break
        start, end = span[0].start, span[-1].end
        tag = Tag(text[start:end], meanings, start, end, phrase, any(word.is_guess for word in span))
        tags.append(tag._replace(meanings={"player": short[phrase]}, is_guess=True) if phrase in short else tag)
        at += size
    return [
        tag for tag in _with_signs(_with_opening_verb(tags), text) if tag.meanings or any(map(str.isalnum, tag.text))
    ]


def _short_names(names: Mapping[str, str]) -> dict[str, str]:
    """Dave for Big Dave, where that word is nobody else's and is not plain English."""
    parts = [(part, name) for key, name in names.items() for part in key.split()]
    counts = Counter(part for part, _ in parts)
    return {
        part: name
        for part, name in parts
        if counts[part] == 1 and part not in names and len(part) > 2 and not lexicon().is_ordinary(part)
    }


def _words(text: str, players: Collection[str] = ()) -> list[_Word]:
    # Names in scripts with no spaces are cut out of whatever they stand in.
    unspaced = sorted((re.escape(name) for name in players if not fold(name).isascii()), key=len, reverse=True)
    pattern = re.compile("|".join([*unspaced, _TOKEN.pattern]), re.IGNORECASE) if unspaced else _TOKEN
    found = []
    for match in pattern.finditer(text):
        if match.re is not _TOKEN and match[0] in players:
            found += [word._replace(start=match.start(), end=match.end()) for word in _words(match[0])]
        else:
            found.append(_Word(fold(match[0]).replace("'", ""), *match.span()))
    # Within a word, as in "runner-up", a hyphen is a space.
    return [word for word in found if word.key and not (word.key == "-" and _is_inside_a_word(text, word))]


def _is_inside_a_word(text: str, word: _Word) -> bool:
    before, after = text[word.start - 1 : word.start], text[word.end : word.end + 1]
    return before.isalnum() and after.isalpha()


def _mended(word: _Word, names: Collection[str]) -> list[_Word]:
    """A word as it was meant: "bens" is Ben and "is", "bart" Bartholomew, "lmaooo" "lmao", and "frist" "first"."""
    key, known = word.key, lexicon().words
    parts = {part for name in names for part in name.split()}
    if key in parts or not key.isalpha():
        return [word]
    if key.endswith("s") and key[:-1] in parts:
        return [word._replace(key=key[:-1], end=word.end - 1), word._replace(key="s", start=word.end - 1)]
    is_a_word = key in known or bool(_meanings(key))
    begun = [part for part in parts if part.startswith(key) and (len(key) > 2 or len(key) == 2 == len(part) - 1)]
    if len(begun) == 1 and (not is_a_word or lexicon().means(key, "given-name")):
        return [word._replace(key=begun[0], is_guess=True)]
    if is_a_word or not key.isascii() or len(key) < 3:
        return [word]
    drawled = [
        re.sub(r"(.)\1{2,}", r"\1", key),
        re.sub(r"(.)\1{2,}", r"\1\1", key),
        re.sub(r"(?<=..)(.)\1$", r"\1", key) if key[:-1] not in parts else key,
        re.sub(r"^a?(ha|he){2,}h?$", "haha", key),
    ]
    if meant := next((each for each in drawled if each != key and (each in known or each in parts)), None):
        return [word._replace(key=meant)]
    if len(near := parts.intersection([*swaps(key), *other_slips(key)])) == 1:
        return [word._replace(key=near.pop(), is_guess=True)]
    if meant := next((each for each in swaps(key) if each in known), None):
        return [word._replace(key=meant)]
    meant_ones = [each for each in other_slips(key) if each in known and len(each) > 3 and len(key) > 3]
    meant = min(meant_ones, key=lambda each: lexicon().means(each, "everyday"), default=None)
    return [word._replace(key=meant, is_guess=len(key) < 5) if meant else word]


def _meanings(phrase: str) -> Meanings:
    meanings = dict(lexicon().phrases.get(phrase, ()))
    if re.fullmatch(r"[0-9]{1,6}(\.5)?", phrase):
        meanings["number"] = phrase
    if ordinal := re.fullmatch(r"([1-9]|1[0-9])(?:th|o)", phrase):
        meanings["place"] = ordinal[1]
    if plural := _CARD_PLURAL.fullmatch(phrase):
        meanings["card"] = plural[1]
    elif rank := PLURAL_WORDS.get(phrase) or ("number" not in meanings and phrase != "jk" and RANK_WORDS.get(phrase)):
        meanings["card"] = rank
    if phrase in SUIT_WORDS:
        meanings["suit"] = SUIT_WORDS[phrase]
    if len(phrase) == 1 and phrase in _BREAKS:
        meanings["break"] = phrase
    return meanings


def _hides_a_name(span: Sequence[_Word], meanings: Meanings, names: Collection[str]) -> bool:
    """With Will at the table, "will win" is still a guess, but "will play" is Will."""
    return len(span) > 1 and not meanings.keys() & {"player", "guess", "order"} and any(w.key in names for w in span)


def _with_opening_verb(tags: list[Tag]) -> list[Tag]:
    """With Mark or Hope at the table, "mark Sue as out" and "hope Sue wins" are still about Sue alone."""
    if len(tags) < 3 or not (tags[0].has("player") and tags[1].has("player")):
        return tags
    as_a_verb = {concept: value for concept, value in _meanings(tags[0].key).items() if concept != "given-name"}
    is_a_list = tags[2].has("player", "break", "then", "tie", "number") or not tags[2].meanings
    if is_a_list or not as_a_verb.keys() & {"filler", "wish", "guess"}:
        return tags
    return [tags[0]._replace(meanings=as_a_verb), tags[1]._replace(is_guess=True), *tags[2:]]


def _with_signs(tags: Sequence[Tag], text: str) -> list[Tag]:
    """A dash is a minus only just before a number, and elsewhere a break. A slash is a comma."""
    found = []
    for tag in tags:
        is_minus = tag.text == "-" and text[tag.end : tag.end + 1].isdigit()
        is_separator = tag.text in ("/", "|") or (tag.text == "-" and not is_minus)
        found.append(tag._replace(meanings={"break": ","}) if is_separator else tag)
    return found
