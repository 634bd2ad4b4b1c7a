"""Clauses that change the house rules."""

import re
from itertools import takewhile

from scorekeeper.rules.cards import JOKER, RANKS
from scorekeeper.rules.firing import known_powers
from scorekeeper.rules.powers import DEEDS, several_of
from scorekeeper.talk.clauses import Clause
from scorekeeper.talk.scene import Doubt, Meaning, Scene

_ABOUT_RULES = (
    "change", "new-rule", "on", "off", "deed", "bomb", "colour", "suit", "card", "number", "noun", "sentence",
    "four-of-a-kind", "about-play", "then",
)  # fmt: skip
_LIKE = {"skips": ("skips", "skips-each"), "reverses": ("reverses", "flips")}
"""A deed that was said → those of a known rule that it may be."""


def is_announced(whole: Clause) -> bool:
    """Whether the line says that a rule is being made."""
    return whole.has("new-rule") or any(tag.key != "now" for tag in whole.all("change"))


def rule_change(clause: Clause, whole: Clause, scene: Scene) -> Meaning | None:
    if clause.players or (clause.has("mine") and clause.tags[0].has("mine")):
        return None
    announced = is_announced(whole)
    if settings := _length(clause, whole, scene):
        explained = ("first-to", "hands", "more", "limit", "points", "place", "end", *_ABOUT_RULES)
        return Meaning([["rules", "set", *settings]], clause.doubt(*explained, sure=1 if announced else 0, likely=4))
    if whole.has("hand-number") and not announced:
        return None
    is_off = clause.has("off")
    if whole.has("deed") and not (clause.has("deed") or whole.has("off")) and len(whole.all("noun", "card")) == 1:
        # As in "the same card is allowed, and it skips".
        clause = clause._replace(tags=[*clause.tags, *whole.all("deed")])
    command = _card_rule(clause, is_off, scene) or _named_rule(clause, is_off, announced, scene)
    if command is None:
        return None
    doubt = clause.doubt(*_ABOUT_RULES, sure=1 if announced else 0, likely=6 if announced else 2)
    is_offhand = not announced and (clause.has("guess") or (command[1] == "add" and not clause.has("change")))
    return Meaning([command], doubt).doubted(Doubt.LIKELY if is_offhand else Doubt.SURE)


def _length(clause: Clause, whole: Clause, scene: Scene) -> list[str]:
    numbers = [value for value in clause.values("number") if value.isdigit()]
    if len(numbers) != 1:
        return []
    is_stopping = whole.has("limit", "end")
    if (
        clause.has("hands", "hand")
        and not clause.has("deed", "noun")
        and (is_stopping or is_announced(clause) or clause.has("first-to"))
    ):
        return [f"end=hands:{int(numbers[0]) + (scene.hands if clause.has('more') else 0)}"]
    if clause.has("first-to") or (clause.has("points") and clause.has("limit")):
        return ["winner=points", f"end=points:{numbers[0]}"]
    return []


def _named_rule(clause: Clause, is_off: bool, announced: bool, scene: Scene) -> list[str] | None:
    switches = clause.values("sentence")
    counts = [value for value in clause.values("number") if value in ("0", "1", "2", "3")]
    is_counted = bool(counts) and not clause.strays("number", "noun") and len(clause.tags) == 2
    is_switched = announced or is_off or clause.has("on", "change") or is_counted or clause.has("four-of-a-kind")
    if is_switched or clause.has("deed"):
        switches += [
            tag.meanings["noun"]
            for tag in clause.all("noun")
            if not (switches and tag.meanings["noun"].startswith("swap="))
        ]
    settings = {}
    for switch in switches:
        key, value = switch.split("|")[is_off].split("=")
        if key in ("jokers", "decks") and counts and not is_off:
            value = counts[0]
        elif key == "equal" and "skips" in clause.values("deed") and not is_off:
            value = "skips"
        elif key == "equal" and "clears" in clause.values("deed"):
            key, value = "burn", "off" if is_off else "on"
        elif key == "revolution" and not is_off and scene.rules.on(key):
            value = scene.rules.get(key)
        elif key == "forbidden-finish" and is_off and scene.rules.on(key):
            value = f"{scene.rules.get(key)},{value}"
        settings[key] = value
    return ["rules", "set", *(f"{key}={value}" for key, value in settings.items())] if settings else None


def _card_rule(clause: Clause, is_off: bool, scene: Scene) -> list[str] | None:
    """ "8s clear": the option or catalogue power that says so, else a new power of the table's own."""
    deeds = [tag.meanings["deed"] for tag in clause.all("deed")]
    if clause.has("four-of-a-kind") and deeds and not clause.has("noun"):
        key, value = ("four-clears", "on") if "clears" in deeds else ("revolution", "toggle")
        return ["rules", "set", f"{key}={'off' if is_off else value}"]
    numbers = [tag.text for tag in clause.all("number") if tag.text in RANKS]
    ranks = list(dict.fromkeys(clause.values("card") or numbers))
    if len(ranks) != 1 or ranks == [JOKER] or not (deeds or clause.has("bomb")) or clause.has("sentence"):
        return None
    colour, suit = "".join(clause.values("colour")[:1]), "".join(clause.values("suit")[:1])
    cards = f"{colour} {ranks[0]}{suit}".strip()
    if cards == "2" and (clause.has("bomb") or "clears" in deeds):
        return ["rules", "set", f"twos={'plain' if is_off else 'bomb' if clause.has('bomb') else 'clears'}"]
    for setting, power in known_powers() if deeds and not clause.has("bomb") else ():
        if (
            power.cards == (cards,)
            and not (power.count or power.beats)
            and set(power.does) & set(_LIKE.get(deeds[0], deeds[:1]))
        ):
            return ["rules", "set", f"{power.name}=off" if is_off else setting]
    name = several_of(cards).removeprefix("the ").replace(" ", "-")
    if is_off:
        return ["rules", "remove", name] if scene.rules.power_called(name) else None
    does = [deed for deed in dict.fromkeys(deeds) if deed in DEEDS]
    fields = [*(["--beats", "anything"] if clause.has("bomb") else []), *(["--does", ",".join(does)] if does else [])]
    return ["rules", "add", name, "--cards", cards, *fields] if fields else None


def _names_cards(clause: Clause) -> bool:
    """ "Three times" does not."""
    return any(not tag.has("number") for tag in clause.all("card"))


def new_note(whole: Clause) -> Meaning | None:
    """ "New rule: the Scum fetches the drinks"."""
    opening = list(takewhile(lambda tag: not tag.has("new-rule"), whole.tags))
    if len(opening) == len(whole.tags) or any(not tag.has("filler", "break", "change", "oops") for tag in opening):
        return None
    text = re.sub(
        r"^(?:[\s:,;.!-]|(?:please|is|that)\b)+", "", whole.line[whole.tags[len(opening)].end :], flags=re.IGNORECASE
    ).strip()
    # Where cards come into it, it may have been meant as a rule for the referee to apply.
    has_a_figure = any(tag.text.isdigit() for tag in whole.tags)
    doubt = Doubt.LIKELY if has_a_figure or whole.has("deed", "noun") or _names_cards(whole) else Doubt.SURE
    return Meaning([["rules", "note", text]], doubt) if len(text.split()) > 1 else None
