"""The agreed rules in plain words, and what can be chosen."""

from collections.abc import Mapping

from scorekeeper.phrasing import counted, listing
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import COMMON_HOUSE_RULES, FINE_POINTS, GROUPS, OPTIONS, SCORING_OPTIONS, Option
from scorekeeper.rules.presets import PRESETS
from scorekeeper.session.state import Session
from scorekeeper.views import rules_card, table
from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, hint, line, or_shorter

_BASICS = {
    "Play": "Beat the pile with as many cards of a higher rank, or pass; the last to play leads next.",
}


def _says_something(rules: Rules, key: str) -> bool:
    if key in FINE_POINTS:
        return False
    if key == "joker-power":
        return rules.on("jokers")
    return key != "swap-return" or rules.get("swap") != "none"


def _notes(rules: Rules) -> list[tuple[str, str]]:
    """What the table has made up for itself."""
    powers = [
        ("" if index else "Our own", f"{power.name}: {power.sentence}") for index, power in enumerate(rules.powers)
    ]
    return powers + [(f"Note {number}", note) for number, note in enumerate(rules.notes, 1)]


def essentials(rules: Rules) -> list[tuple[str, str]]:
    """What to agree on before the first deal."""
    winning = ("winner", "end", "points")
    house = [key for key in rules.departures if key not in winning]
    usual = [key for key in ("passing", *COMMON_HOUSE_RULES) if key not in house]
    rows = [("House", house), ("Play", usual), ("To win", list(winning))]
    return [(label, " ".join(map(rules.sentence, keys))) for label, keys in rows if keys] + _notes(rules)


def agreed(rules: Rules, source: str, width: int) -> View:
    """All of a table's rules, with those that differ from the base game first."""
    rows = [("House", " ".join(map(rules.sentence, rules.departures)))] if rules.departures else []
    rows += _notes(rules)
    own = list(rows)
    usual = [o for o in OPTIONS.values() if not rules.on(o.key) and _says_something(rules, o.key)]
    for group in ("Cards", "Deal", "Swap", "Play", "Score"):
        sentences = [rules.sentence(option.key) for option in usual if option.group == group]
        if text := " ".join([_BASICS.get(group, ""), *sentences]).strip():
            rows.append((group, text))
    if unused := [option.key for option in usual if option.group == "Extras"]:
        rows.append(("Off", ", ".join(unused) + "."))
    rest = " ".join(rules.sentence(key) for key in ("passing", *COMMON_HOUSE_RULES) if not rules.on(key))
    shorter = [*own, ("Else", f"{rest} `rules card` has the rest.".strip())]
    return [heading(f"Rules: {source}"), *or_shorter(labelled(rows, width), lambda: labelled(shorter, width))]


def preview(rules: Rules, source: str, width: int) -> View:
    warning = hint("This is only a preview, and nothing was saved. `rules set` changes the open session.")
    return [*agreed(rules, source, width), warning]


def _option(option: Option, width: int) -> View:
    rows = [("on", option.choices["on"])] if option.key in CATALOGUE else list(option.choices.items())
    if free := option.free_form:
        rows.append((free.example if len(free.example) < 14 else "...", f"Or {free.description}."))
    return [
        line(option.key, "bold cyan") + hint(f"  also {', '.join(option.other_names)}" if option.other_names else ""),
        *labelled([(f"  {value}", sentence) for value, sentence in rows], width),
    ]


def options(shown: list[Option], width: int) -> View:
    view = [part for option in shown for part in _option(option, width)]
    return [
        *view,
        BLANK,
        hint("The first value is the default; a power is off. Choose with `--set twos=clears` or `rules set`."),
    ]


def option_groups(width: int) -> View:
    """Every option's name, on one screen."""
    rows = [(group, [o.key for o in OPTIONS.values() if o.group == group]) for group in GROUPS]
    return [
        heading("What a table can agree on"),
        *labelled(rows, width),
        BLANK,
        hint("`rules options twos` explains one, `rules options powers` a group, and `--all` every one."),
        hint("`rules set twos=clears` changes one, and `rules add` declares a power of your own."),
    ]


def card(rules: Rules, width: int) -> View:
    """The rules card, as text."""
    rows = [
        (title if index == 0 else "", text)
        for title, part in rules_card.sections(rules)
        for index, text in enumerate(part)
    ]
    return [
        *labelled([("Cards", " ".join(rules_card.card_order(rules))), *rows], width),
        hint("`rules card -o rules.html` makes a page to print."),
    ]


def _settings(rules: Rules) -> str:
    return ", ".join([*map(rules.setting, rules.departures), *(power.name for power in rules.powers)])


def presets(saved: Mapping[str, Rules], width: int) -> View:
    rows = [(name, f"{preset.summary} {_settings(preset.rules)}") for name, preset in PRESETS.items()]
    rows += [(name, f"Saved here. {_settings(rules)}") for name, rules in saved.items()]
    common = listing(("twos=clears", "equal=skips", "revolution=hand"))
    return [
        *labelled(rows, width),
        BLANK,
        hint(f"`rules --rules party` puts one in plain words. The commonest house rules on top are {common}."),
    ]


def changed(before: Session, after: Session, keys: list[str], width: int) -> View:
    differing = [key for key in keys if before.rules.get(key) != after.rules.get(key)]
    view: View = [
        line(f"{after.rules.setting(key)}{'' if key in differing else ' already'}: {after.rules.sentence(key)}")
        for key in keys
    ]
    if after.hands and any(key in SCORING_OPTIONS for key in differing):
        view.append(line(f"The whole session is rescored under this: {counted(len(after.hands), 'hand')} so far."))
        if after.is_open and not before.is_open:
            view.append(line("The session is open again."))
        return [*view, BLANK, *table.state(after, width)]
    if after.is_open and not after.progress and any(OPTIONS[key].group in ("Deal", "Swap") for key in differing):
        return [*view, BLANK, *table.preparation(after, width)]
    return view
