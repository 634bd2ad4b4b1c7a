"""A typed command → its intent, for a front end that has no parser of its own. It knows those of the table."""

from typing import Any

from scorekeeper.command_list import RECORDS
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.rules.house import read_settings
from scorekeeper.talk import intents as do

_FLAGS = {
    "hand": ("--foul", "--before", "--everyone"),
    "out": ("--foul", "--new"),
    "fix": ("--foul", "--as-given", "--everyone", "--swap", "--delete"),
    "bonus": ("--why",),
    "penalty": ("--why",),
    "comment": ("--hand",),
    "join": ("--after", "--mid-hand"),
    "leave": ("--mid-hand",),
}
_WITH_A_VALUE = ("--foul", "--before", "--why", "--hand", "--after")


def intent_of(typed: do.Typed) -> do.Intent:
    match typed.words:
        case ["rules", "note", "--", text]:
            return do.AddNote(text)
        case ["club", "next" | "undo" | "end" as action, *flags]:
            return _of_the_club(action, flags)
        case ["start", "--again"]:
            return do.Start()
    if typed.words[0] in _FLAGS:
        return _of_play(*_apart_from_flags(typed.words))
    return _of_plain_words(_no_flags(typed.words))


def _apart_from_flags(typed: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The command with its arguments; and its flags, by their names in Python."""
    words, remaining = list[str](), iter(typed)
    flags: dict[str, Any] = {}
    for word in remaining:
        flag, equals, value = word.partition("=")
        if word == "--":
            words += remaining
        elif flag not in _FLAGS[typed[0]]:
            words += _no_flags([word])
        elif flag not in _WITH_A_VALUE:
            flags[flag[2:].replace("-", "_")] = True
        elif not (value := value if equals else next(remaining, "")):
            raise BadUsage(f"{flag} needs something after it.")
        elif flag == "--foul":
            flags.setdefault("fouls", []).append(value)
        else:
            flags[flag[2:]] = value
    return words, flags


def _of_play(words: list[str], flags: dict[str, Any]) -> do.Intent:
    match words:
        case ["hand", *order]:
            return do.Hand(order, flags)
        case ["out", *order]:
            return do.Out(order, flags.pop("new", False), flags)
        case ["fix", number, *order] if not {"swap", "delete"} <= flags.keys():
            return do.Fix(number, order, next((how for how in ("swap", "delete") if flags.pop(how, False)), ""), flags)
        case ["bonus" | "penalty" as command, *name, points] if name:
            return do.Points(command, " ".join(name), _points(points), flags.get("why"))
        case ["comment", *text] if text:
            return do.Comment(" ".join(text), flags)
        case ["join", *names]:
            return do.Join(names, flags.pop("after", None), flags)
        case ["leave", *names]:
            return do.Leave(names, flags)
    raise BadUsage(f"That is not how `{words[0]}` is typed. Try `{RECORDS[words[0]].examples[0]}`.")


def _of_plain_words(words: list[str]) -> do.Intent:
    match words:
        case ["undo" | "redo" as command, *count] if all(map(str.isdecimal, count)) and not count[1:]:
            return do.Step(command, int(count[0]) if count else 1)
        case ["redeal"]:
            return do.Redeal()
        case ["rules", "set", *settings] if settings:
            return do.SetRules(read_settings(settings))
        case ["rules", "remove", *name] if name:
            return do.RemovePower(" ".join(name))
        case ["players", "rename" | "nickname" as command, player, name]:
            return do.Name(command, player, name)
        case ["start", *names] if names:
            return do.Start(names)
        case ["end"]:
            return do.End()
        case ["standings" | "show" | "next" | "rules" | "stats" | "club" as what]:
            return do.Look(what)
    raise _not_here(words)


def _of_the_club(action: str, flags: list[str]) -> do.Club:
    given = dict(zip(flags[::2], flags[1::2], strict=False))
    by, counts = given.pop("--by", None), ("--top", "--top-each", "--tables")
    is_whole = len(flags) % 2 == 0 and (action == "next" or not flags)
    if not (is_whole and all(flag in counts and value.isdecimal() for flag, value in given.items())):
        raise _not_here(["club", action, *flags])
    top, top_each, tables = (int(given[flag]) if flag in given else None for flag in counts)
    return do.Club(action, top, top_each, tables, by)


def _no_flags(words: list[str]) -> list[str]:
    if any((word.startswith("-") and word[1:2].isalpha()) or word.startswith("--") for word in words):
        raise _not_here(words)
    return words


def _not_here(words: list[str]) -> Refusal:
    return Refusal("not-here", f"`{' '.join(words)}` cannot be done from here. Type it at the host's prompt.")


def _points(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise BadUsage("Give the name and then the points, as in `bonus ana 2`.") from None
