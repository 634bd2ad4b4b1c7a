"""Which table of a round some names are at."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.session.names import GAP, fitting, having_word
from scorekeeper.session.state import Session
from scorekeeper.spelling import did_you_mean, fold

_BETWEEN_NAMES = re.compile(rf"[\s,，、!！=＝]+|{GAP.pattern}")
_MOST_WORDS_IN_A_NAME = 5


def which_table(tables: Mapping[int, Session], cause: str = "") -> Refusal:
    numbers = f"1 to {max(tables)}" if len(tables) > 2 else listing(tables, "or")
    remedy = f"Add --table N, with N from {numbers}; at the prompt, `table {min(tables)}` stays with that one."
    return Refusal("which-table", f"{cause or 'Which table is that for?'} {remedy} `club` shows them all.")


def table_named(tables: Mapping[int, Session], words: Sequence[str], given: int | None) -> int:
    """The one table at which all these names, or starts of names, fit. `given` is the one that was asked for."""
    names = {name for session in tables.values() for name in session.numbers}
    possible = set(tables) if given is None else {given}
    mentions = [(typed, fits, _tables_of(fits, tables)) for typed, fits in _mentions(words, names)]
    for typed, fits, at in mentions:
        if not fits and given is None:
            hint = did_you_mean(typed, names) or " `club` shows who is playing."
            raise Refusal("unknown-name", f"Nobody called {quoted(typed)} is at any table.{hint}")
        possible &= at or possible
    if not possible:
        seats = [f"{fits[0]} is at table {min(at)}" for _, fits, at in mentions if len(fits) == 1]
        asked = [] if given is None else [f"this is for table {given}"]
        remedy = "Name the players of one table; `club` shows who sits where."
        raise Refusal("mixed-tables", f"{listing([*seats[:6], *asked]) or 'Those are at different tables'}. {remedy}")
    # Someone who has changed tables is known at both.
    named = {name for _, fits, _ in mentions if len(fits) == 1 for name in fits}
    possible = {number for number in possible if named <= set(tables[number].line_up)} or possible
    if len(possible) > 1:
        raise which_table(tables, "Those names fit more than one table." if mentions else "")
    return possible.pop()


def whole_names_in(text: str, names: Mapping[str, str]) -> list[str]:
    """Those who are named in full in a sentence. `names` has each way to name someone → their name."""
    words = [re.sub(r"['’]s$", "", word).strip('.?:;()"') for word in _BETWEEN_NAMES.split(text)]
    whole = {fold(typed): name for typed, name in names.items()}
    return [whole[key] for key in map(fold, _as_names(words, whole)) if key in whole]


def _as_names(words: Sequence[str], whole: Mapping[str, str]) -> Iterator[str]:
    """The words, with those that make one whole name together."""
    at = 0
    while at < len(words):
        ends = range(min(len(words), at + _MOST_WORDS_IN_A_NAME), at + 1, -1)
        end = next((end for end in ends if fold(" ".join(words[at:end])) in whole), at + 1)
        yield " ".join(words[at:end])
        at = end


def _mentions(words: Sequence[str], names: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Each name as typed, with those whom it could mean. A player's number could be at any table, so it is left out."""
    whole = {fold(name): name for name in names}
    pieces = [piece for word in words for piece in _BETWEEN_NAMES.split(word) if piece]
    for typed in _as_names(pieces, whole):
        if fold(typed) in whole:
            yield typed, [whole[fold(typed)]]
        elif not typed.isdigit() and typed not in ("and", "&"):
            yield typed, fitting(typed, names) or having_word(typed, names)


def _tables_of(names: Sequence[str], tables: Mapping[int, Session]) -> set[int]:
    return {number for number, session in tables.items() if any(name in session.names.values() for name in names)}
