"""A line → clauses of tags, by the cue words in `language/words/`. They serve only the offer reader."""

import re
from collections.abc import Sequence

from scorekeeper.language.lexicon import Meanings, lexicon
from scorekeeper.language.tags import NOTHING, Clause, Tag, with_hand_numbers
from scorekeeper.language.tokens import PAUSE, Token
from scorekeeper.rules.card_reader import RANK_WORDS, SUIT_WORDS
from scorekeeper.talk.grammar.slots import rank_of_plural

HEDGES = ("not", "wish", "guess", "elsewhen", "joke")
"""Concepts which say that it did not happen, or not here and now."""


def tagged(tokens: Sequence[Token]) -> list[Tag]:
    """The longest phrase wins, but never over a name, unless it is a guess such as "will win"."""
    keys, tags, at = [token.key for token in tokens], [], 0
    while at < len(keys):
        next_name = next((later for later in range(at + 1, len(keys)) if tokens[later].player), len(keys))
        end, meanings = lexicon().phrase_at(keys, at, next_name)
        if tokens[at].player and not (end > at + 1 and "guess" in meanings):
            end, meanings = at + 1, {"player": tokens[at].player}
        elif end == at + 1:
            meanings |= _by_its_shape(keys[at])
        tags.append(Tag(" ".join(keys[at:end]), meanings, at, end))
        at = end
    return with_hand_numbers(tags)


def _by_its_shape(key: str) -> Meanings:
    if re.fullmatch(r"[0-9]{1,6}(\.5)?", key):
        return {"number": key}
    if ordinal := re.fullmatch(r"([1-9]|1[0-9])(?:th|o)", key):
        return {"place": ordinal[1]}
    if rank := rank_of_plural(key) or (key != "jk" and RANK_WORDS.get(key)):
        return {"card": rank}
    if key in (PAUSE, "...", "?", "/"):
        return {"break": key}
    if not (key.isalnum() or key.isascii()):
        return {"filler": key}  # An emoji.
    return {"suit": SUIT_WORDS[key]} if key in SUIT_WORDS else {}


def clauses(tags: Sequence[Tag]) -> list[Clause]:
    """Cut at pauses, "and" and "then", but not at the "and" between two names or two options."""
    found: list[list[Tag]] = [[]]
    for before, tag, after in zip([NOTHING, *tags], tags, [*tags[1:], NOTHING], strict=False):
        joins_names = tag.key in ("and", "n", "&", "/") and all(_may_be_a_name(each) for each in (before, after))
        joins_options = tag.key in ("and", "n", "&") and before.has("option") and after.has("option")
        is_a_plus = tag.has("bonus") and after.has("number")
        if tag.has("break") and not (joins_names or joins_options or is_a_plus):
            found.append([])
        elif tag.key == "then":
            found.append([tag])
        else:
            found[-1].append(tag)
    return [Clause(part) for part in found if part]


def _may_be_a_name(tag: Tag) -> bool:
    return tag.has("player", "given-name") or (bool(tag.key) and not tag.meanings)


def strays(clause: Clause, *explained: str) -> list[Tag]:
    """The tags that are none of these concepts, and are no small word or name."""
    return [tag for tag in clause.tags if not tag.has("filler", "break", "player", "polite", "oops", *explained)]
