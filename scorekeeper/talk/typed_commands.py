"""A typed command → its intent, for a front end that has no parser of its own. It knows those of the table."""

from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.rules.house import read_settings
from scorekeeper.talk import intents as do


def intent_of(typed: do.Typed) -> do.Intent:
    match typed.words:
        case ["comment", "--", text]:
            return do.Comment(text)
        case ["rules", "note", "--", text]:
            return do.AddNote(text)
        case ["bonus" | "penalty" as command, *name, points, "--why", why] if name:
            return do.Points(command, " ".join(name), _points(points), why)
        case ["join", *names, "--after", player]:
            return do.Join(_no_flags(names), player)
        case ["fix", number, "--swap", *pair] | ["fix", number, *pair, "--swap"]:
            return do.Fix(number, _no_flags(pair), "swap")
        case ["fix", number, "--delete"]:
            return do.Fix(number, how="delete")
        case ["out", "--new", *order] | ["out", *order, "--new"]:
            return do.Out(_no_flags(order), is_new=True)
        case ["club", "next" | "undo" | "end" as action, *flags]:
            return _of_the_club(action, flags)
        case ["start", "--again"]:
            return do.Start()
    return _of_plain_words(_no_flags(typed.words))


def _of_plain_words(words: list[str]) -> do.Intent:
    match words:
        case ["hand", *order]:
            return do.Hand(order)
        case ["out", *order]:
            return do.Out(order)
        case ["fix", number, *order]:
            return do.Fix(number, order)
        case ["undo" | "redo" as command, *count] if all(map(str.isdecimal, count)) and not count[1:]:
            return do.Step(command, int(count[0]) if count else 1)
        case ["redeal"]:
            return do.Redeal()
        case ["bonus" | "penalty" as command, *name, points] if name:
            return do.Points(command, " ".join(name), _points(points))
        case ["join", *names]:
            return do.Join(names)
        case ["leave", *names]:
            return do.Leave(names)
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
