"""Telling the short ways of typing from speech that only begins like them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.cli.command_list import COMMANDS, RECORDS, command_named
from scorekeeper.language.lexicon import lexicon, other_slips, swaps
from scorekeeper.session.hand_checks import hand_reader
from scorekeeper.session.names import split_names
from scorekeeper.session.state import Session
from scorekeeper.spelling import fold, nearest
from scorekeeper.talk.scene import Doubt, Meaning


def _pieces(words: Sequence[str]) -> list[str]:
    return [word for name in split_names(words) for word in name.split() if not word.startswith("--")]


def _is_ordinary(word: str, session: Session | None) -> bool:
    """An English word that is nobody's name here. One letter is the start of a name."""
    key = fold(word).strip(",.!:;").replace("'", "")
    names = [part for name in session.names.values() for part in fold(name).split()] if session else []
    return len(key) > 1 and key.isalpha() and lexicon().is_ordinary(key) and key not in names


def are_names(words: Sequence[str], session: Session | None) -> bool:
    """Names, starts of names and numbers. An everyday word is never taken for the start of a name."""
    pieces = _pieces(words)
    fits = hand_reader(session).recognises if session else str.isdigit
    return (
        bool(pieces)
        and all(fits(word) and not _is_ordinary(word, session) for word in pieces)
        and not _is_numbered_list(pieces)
    )


def _is_numbered_list(pieces: Sequence[str]) -> bool:
    """As in "1 ana 2 ben 3 cy", where the numbers are places and no players."""
    kinds = [piece.isdigit() for piece in pieces]
    return len(kinds) >= 6 and all(a != b for a, b in pairwise(kinds))


def is_prose(words: Sequence[str], session: Session | None) -> bool:
    """For a line that opens with a command's name, as "start a new game" and "join Fay please" do."""
    name = command_named([words[0].lower(), *words[1:]]) or ""
    arguments = list(words[1:])
    if " " in name or any(re.match(r"--?[a-z]", word) for word in arguments):
        return False
    if RECORDS[name].completes == "known" and name != "stats":
        # Here a word with a capital is a name, whatever else it is.
        if name != "join":
            arguments = [word for word in arguments[:-1] if word != "and"] + arguments[-1:]
        arguments = [word for word in arguments if word.islower() or (words[0][0].isupper() and word.isupper())]
    if name in ("hand", "out") and arguments[:1] and re.fullmatch(r"\d+[:,]", arguments[0]):
        return True
    if name in ("bonus", "penalty") and arguments and not arguments[-1].replace(".", "").isdigit():
        return len(arguments) > 1
    takes_last = name == "fix" or RECORDS[name].completes in ("sessions", "deleted")
    return any(
        _is_ordinary(word, session) for word in arguments[1 if takes_last and arguments[:1] == ["last"] else 0 :]
    )


def slipped(words: Sequence[str], session: Session | None) -> tuple[Meaning, str] | None:
    """What to offer, and how to ask, for a lone mistyped name or a mistyped command."""
    first, pieces = words[0], _pieces(words)
    recognises = hand_reader(session).recognises if session else str.isdigit
    if not first.isalpha() or first.lower() in COMMANDS or lexicon().is_ordinary(fold(first)) or recognises(first):
        return None
    if session and len(words) == 1 and (player := nearest(first, session.named(session.present))):
        return Meaning([["out", player]], Doubt.LIKELY), f"Did you mean {player}?"
    command = nearest(first, [name for name, record in COMMANDS.items() if record.at_prompt])
    is_near = command and fold(first) in {*swaps(command), *other_slips(command)}
    is_numbered = command == "hand" and len(pieces) > 2 and pieces[1].isdigit() and not pieces[2].isdigit()
    if command and is_near and not is_numbered and all(map(recognises, pieces[1:])):
        return Meaning([[command, *words[1:]]], Doubt.LIKELY), ""
    return None


def mistyped_names(words: Sequence[str], session: Session | None) -> list[str] | None:
    """Mostly names and no English: `out` will refuse it, and say which name is wrong."""
    pieces = _pieces(words)
    if session is None or len(pieces) < 3 or any(_is_ordinary(word, session) for word in pieces):
        return None
    fits = list(map(hand_reader(session).recognises, pieces))
    return ["out", *words] if len(fits) > sum(fits) > len(fits) / 2 else None
