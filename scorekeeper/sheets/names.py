"""Whether a sheet's "player" is somebody, or a misreading: a remark, a title, or another's name with a decoration."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from scorekeeper.language.lexicon import lexicon
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets.cells import fault
from scorekeeper.sheets.column_titles import is_a_title
from scorekeeper.spelling import fold

_NOT_ANYONE = re.compile(
    r"tb[acd]|unknown|unsure|forgot(ten)?|cancell?ed|postponed|void|misdeal|abandoned|unfinished|no game|tied?|draw"
    r"|\(.*\)|\[.*\]|[\d.,:%/ ()+-]+"
)
_DECORATION = re.compile(r"\s*[(\[].*|[^\w.)]+$|^\W+| [-–] .*| x ?\d$| [-+]\d+$")

_NEVER_NAMES = re.compile(
    r"left|leaves|late|out|away|absent|foul(ed)?|quit|again|won|wins|lost|tied?|sub|tonight|night|played|players|game"
    r"|nobody|only|and|then|thanks|was|were|is|are|has|had|with|went|joined|joins|arrived|dealt|deals|great|next|last"
)


def is_english(names: Sequence[str]) -> bool:
    """Whether most of the words are ordinary ones."""
    words = " ".join(names).split()
    return 2 * sum(map(_is_ordinary, words)) > len(words)


@lru_cache(maxsize=4096)
def _is_ordinary(word: str) -> bool:
    word = fold(word).strip("!:").replace("'", "")
    return len(word) > 1 and lexicon().is_ordinary(word)


def is_no_name(word: str) -> bool:
    """With a capital, "Bear" may be somebody. "Left" is not."""
    return (word.islower() and is_english([word])) or bool(_NEVER_NAMES.fullmatch(fold(word).strip("!:")))


def misreadings(
    names: Mapping[str, tuple[str, int]], hands: Sequence[Sequence[str]], known: Collection[str]
) -> dict[str, str]:
    """What is wrong with each name that is nobody's. `names` are key → first spelling and line; `known` are keys."""
    new = {key: first for key, first in names.items() if key not in known}
    if len(titles := [key for key, (cell, _) in new.items() if is_a_title(cell)]) > 2:
        cause = f"{listing(new[key][0] for key in titles)} are titles, where names should be."
        raise fault(min(new[key][1] for key in titles), f"{cause} Head the columns with names.")
    players, found = {*names, *known}, {}
    for key, (cell, _) in new.items():
        plain = _undecorated(cell, players)
        # Two who sat at one table are two people, however alike their names.
        if plain and not any(key in hand and plain in hand for hand in hands):
            found[key] = f"{quoted(cell)} is a name with a mark or a remark on it. Take that off."
        elif _NOT_ANYONE.fullmatch(key) or (" " in key and _is_a_remark(cell) and sum(key in h for h in hands) < 3):
            found[key] = f"{quoted(cell)} is not a name. Put a name there, or leave it empty."
    return found


def _undecorated(cell: str, players: Collection[str]) -> str | None:
    """The name that is left of "cy*", "ana (late)" or "dee left", if that is anyone's."""
    key = fold(cell)
    plain = _DECORATION.sub("", key)
    if plain != key and (plain in players or key[-1] in "*?†"):
        return plain or key
    # "Ana (5)" and "Ana (2)" are one Ana. "Ana (B)" and "Ana (K)" need not be.
    if re.search(r"\d\W?$", key) and any(other != key and _DECORATION.sub("", other) == plain for other in players):
        return plain
    first, _, rest = cell.partition(" ")
    return fold(first) if fold(first) in players and _is_a_remark(rest) else None


def _is_a_remark(words: str) -> bool:
    """As "only three tonight" is. With capitals, "Big Red" and "Young" may be names."""
    is_plain = words[1:].islower() and is_english([words]) and any(word.islower() for word in words.split())
    return is_plain or any(map(_NEVER_NAMES.fullmatch, fold(words).split()))
