"""A power as someone declares it → a `Power`, or a refusal that names the field and the cause."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.card_reader import PLURAL_WORDS, read_cards
from scorekeeper.rules.cards import JOKER, RANKS, Card
from scorekeeper.rules.house import bare, spelt
from scorekeeper.rules.powers import BEATS, COLOURS, DEEDS, Power
from scorekeeper.spelling import MAX_NAME, MAX_TEXT, checked_text, did_you_mean, fold, tidy

_MOST_CARDS = 18
_FIELDS = [field.replace("_", "-") for field in Power._fields]
_CLASHES = (("clears", "transparent"), ("clears", "next-lower"), ("clears", "next-equal"), ("next-lower", "next-equal"))


def read_power(fields: Mapping[str, object]) -> Power:
    given = {
        fold(str(key)).replace("_", "-"): value for key, value in fields.items() if value not in (None, "", [], ())
    }
    name = given.get("name")
    if not isinstance(name, str):
        raise _fault("", "name", 'is missing. Give it one, as in name = "lady".')
    name = checked_text(name, "power's name", MAX_NAME)
    if unknown := [key for key in given if key not in _FIELDS]:
        hint = did_you_mean(unknown[0], _FIELDS)
        raise _fault(name, quoted(unknown[0]), f"is no field.{hint} The fields are {listing(_FIELDS)}.")
    try:
        read = {key.replace("-", "_"): _READERS[key](value) for key, value in given.items() if key != "name"}
        power = Power(name, **read)
    except _BadField as bad:
        raise _fault(name, *bad.args) from None
    if contradiction := _contradiction(power):
        raise _fault(name, *contradiction)
    return power


class _BadField(Exception):
    """Its arguments are the field and the cause."""


def _fault(name: str, field: str, cause: str) -> Refusal:
    return Refusal(
        "bad-power", f"In the power {quoted(name)}, {field} {cause}" if name else f"A power's {field} {cause}"
    )


def _items(field: str, value: object) -> list[str]:
    text = spelt(value)
    if text is None:
        raise _BadField(field, "must be text, a whole number or a list of those.")
    return [tidy(item) for item in re.split("[,，、]", text) if item.strip()]


def _one_of(field: str, text: str, choices: Collection[str]) -> str:
    if choice := next((choice for choice in choices if bare(text) in (bare(choice), bare(choice)[:-1])), None):
        return choice
    raise _BadField(field, f"cannot be {quoted(text)}.{did_you_mean(text, choices)} Choose {listing(choices, 'or')}.")


def _choice(field: str, value: object, choices: Collection[str]) -> str:
    return _one_of(field, ",".join(_items(field, value)), choices)


def _card(field: str, item: str) -> str:
    if fold(item) in ("top", JOKER, "jokers"):
        return fold(item).removesuffix("s")
    colour, _, rest = fold(item).partition(" ")
    colour, text = (colour, rest) if colour in COLOURS else ("", item)
    # After a colour, a final s can only be a plural.
    text = re.sub(r"(?<=\w)'?s$", "", text) if colour and text not in PLURAL_WORDS else text
    try:
        (card,) = (Card(PLURAL_WORDS[fold(text)]),) if fold(text) in PLURAL_WORDS else read_cards(text)
        if not colour or not (card.suit or card.rank == JOKER):
            return f"{colour} {card.rank}{card.suit}".strip()
    except (Refusal, ValueError):
        pass
    kinds = "ranks such as 9, cards such as 3S, red 3, black 7, top or joker"
    raise _BadField(field, f"cannot hold {quoted(item)}. Give a list with commas of {kinds}.")


def _cards(value: object, field: str = "cards") -> tuple[str, ...]:
    items = _items(field, value)
    if [fold(item) for item in items] in (["any"], ["anything"]):
        return ()
    return tuple(dict.fromkeys(_card(field, item) for item in items))


def _on(value: object) -> tuple[str, ...]:
    word = bare(",".join(_items("on", value)))
    return {"lead": ("lead",), "samerank": ("same-rank",)}.get(word) or _cards(value, "on")


def _count(value: object) -> str:
    text = bare(",".join(_items("count", value))) if "-" not in str(value) else str(value)
    if text in ("any", "1+"):
        return ""
    match = re.fullmatch(r"([0-9]{1,2})(\+?)", text)
    if not match or not 1 <= int(match[1]) <= _MOST_CARDS:
        raise _BadField("count", f"cannot be {quoted(text)}. Give 1 to {_MOST_CARDS}, or a least number such as 4+.")
    return f"{int(match[1])}{match[2]}"


def _on_count(value: object) -> str:
    text = "".join(",".join(_items("on-count", value)).split()).replace("–", "-")
    if text.lower() == "any":
        return ""
    match = re.fullmatch(r"([0-9]{1,2})(?:(\+)|-([0-9]{1,2}))?", text)
    least, most = (int(match[1]), int(match[3] or match[1])) if match else (0, 0)
    if not match or not 1 <= least <= most <= _MOST_CARDS:
        raise _BadField("on-count", f"cannot be {quoted(text)}. Give 1 to {_MOST_CARDS} cards, as in 2, 1-3 or 4+.")
    return f"{least}-{most}" if most > least else f"{least}{match[2] or ''}"


def _flag(field: str, value: object) -> bool:
    return _choice(field, value, ("true", "false", "on", "off", "yes", "no")) in ("true", "on", "yes")


def _does(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_one_of("does", item, DEEDS) for item in _items("does", value)))


def _say(value: object) -> str:
    if not isinstance(value, str):
        raise _BadField("say", "must be text.")
    return checked_text(value, "power's say", MAX_TEXT)


_READERS: dict[str, Callable[[object], Any]] = {
    "cards": _cards,
    "count": _count,
    "shape": lambda value: _choice("shape", value, ("set", "run")),
    "on": _on,
    "on-count": _on_count,
    "last": lambda value: _flag("last", value),
    "first-out": lambda value: _flag("first-out", value),
    "beats": lambda value: _choice("beats", value, BEATS),
    "does": _does,
    "say": _say,
}


def _contradiction(power: Power) -> tuple[str, str] | None:
    """The field and the cause, if the power can do nothing or undoes itself."""
    if not (power.beats or power.does or power.say or power.on == ("same-rank",)):
        return "does", "is missing, so it would do nothing. Give does, beats or say."
    for first, second in _CLASHES:
        if first in power.does and second in power.does:
            return "does", f"has both {first} and {second}, which cannot both happen. Keep one."
    if "forbidden" in power.does and (power.beats or power.does[1:] or power.say):
        return "does", "has forbidden, and a play that is not legal does nothing else. Leave the rest out."
    if power == Power(power.name, does=("forbidden",)):
        return "cards", "is missing, so every card and set would be forbidden. Say which plays it is about."
    if power.on_count and (power.on == ("lead",) or "no-lead" in power.does):
        return "on-count", "cannot be about a lead, which has no play beneath it. Leave on-count out."
    if power.beats == "same-count" and power.count.isdigit() and not power.fits_beneath(power.least):
        return "on-count", f"cannot be {power.on_count} where it beats only a set of {power.count}. Change one."
    if power.on == ("lead",) and power.beats:
        return "beats", "cannot go with on = lead, since a lead has nothing to beat. Leave one out."
    if power.on and "no-lead" in power.does:
        return "on", "cannot go with no-lead, which is about every lead and nothing else. Leave on out."
    if "wild" in power.does and (not power.cards or JOKER in power.cards):
        return "cards", "must name the natural cards that are wild. For jokers, set joker-power=wild."
    return _contradiction_in_run(power) if power.shape == "run" else None


def _contradiction_in_run(power: Power) -> tuple[str, str] | None:
    if power.count and not (power.least <= len(RANKS) and (power.least >= 3 or power.count.endswith("+"))):
        return "count", f"cannot be {power.count} for shape = run, which has 3 to 13 cards. Change one."
    if "wild" in power.does:
        return "shape", "cannot be run for wild cards, which fill sets and runs alike. Leave shape out."
    if power.cards == (JOKER,):
        return "cards", "cannot be joker for shape = run, since jokers alone are a set. Change one."
    if power.on == ("same-rank",):
        return "on", "cannot be same-rank for shape = run, since a run has no one rank. Change one."
    return None
