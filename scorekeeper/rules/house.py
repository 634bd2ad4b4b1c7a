"""The rules that one table agreed, and the checks on changing them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import quoted
from scorekeeper.rules.option_values import TITLE_SETS
from scorekeeper.rules.options import DEFAULTS, OPTIONS, Option
from scorekeeper.spelling import did_you_mean, fold

Setting = str | int | bool | Sequence[str | int]
"""An option's value as Python or TOML gives it."""

_YES_AND_NO = {"yes": "on", "true": "on", "no": "off", "false": "off"}


class Rules(NamedTuple):
    """A value for every option, spelt as `--set` spells it, and the table's own notes."""

    values: Mapping[str, str] = DEFAULTS
    notes: tuple[str, ...] = ()

    def get(self, key: str) -> str:
        return self.values[key]

    def on(self, key: str) -> bool:
        """Whether an option departs from the base game."""
        return self.values[key] != DEFAULTS[key]

    def sentence(self, key: str) -> str:
        """An option's value here, in plain words."""
        sentence = OPTIONS[key].sentence(self.values[key])
        return sentence if key == "titles" else self.in_own_titles(sentence)

    @property
    def title_names(self) -> tuple[str, ...]:
        return TITLE_SETS.get(self.get("titles")) or tuple(self.get("titles").split(","))

    def in_own_titles(self, text: str) -> str:
        """The text with this table's names for President, Scum and the rest."""
        own = dict(zip(TITLE_SETS["english"], self.title_names, strict=True))
        return re.sub(r"\b(Vice (President|Scum)|President|Scum|Citizen)\b", lambda title: own[title[0]], text)

    def setting(self, key: str) -> str:
        """As in `twos=clears`."""
        return f"{key}={self.values[key]}"

    @property
    def departures(self) -> list[str]:
        """The options that differ from the base game."""
        return [key for key in OPTIONS if self.on(key)]

    def changed(self, changes: Mapping[str, Setting]) -> "Rules":
        """These rules with some options set, under any of their names. A value that does not fit is refused."""
        rules = self._replace(values={**self.values, **read_options(changes)})
        if rules.on("top-card") and rules.on("twos"):
            raise Refusal(
                "contradictory-options",
                f"top-card=ace makes the 2 the lowest card, so it cannot go with {rules.setting('twos')}. "
                "Set twos=plain or top-card=2.",
            )
        if rules.get("end").startswith("points:") and not rules.on("winner"):
            raise Refusal(
                "contradictory-options",
                f"{rules.setting('end')} cannot go with winner=president. Set winner=points, or choose another end.",
            )
        return rules


def bare(name: str) -> str:
    """A key or value without what people vary: case, hyphens, spaces and apostrophes."""
    return re.sub(r"[-_ ']", "", fold(name))


def option_called(name: str) -> Option | None:
    wanted = bare(name)
    return next((o for o in OPTIONS.values() if wanted in map(bare, (o.key, *o.other_names))), None)


def find_option(name: str) -> Option:
    if option := OPTIONS.get(name) or option_called(name):
        return option
    names = [known for option in OPTIONS.values() for known in (option.key, *option.other_names)]
    raise Refusal(
        "unknown-option",
        f"There is no option called {quoted(name)}.{did_you_mean(name, names)} `rules options` lists them all.",
    )


def read_value(option: Option, text: str) -> str:
    """The stored spelling of a value."""
    if text in option.choices:
        return text
    spellings = {bare(choice): choice for choice in option.choices if not choice[0].isdigit()}
    if option.default in ("no", "plain", "0") or "none" in option.choices:
        spellings["off"] = "none" if "none" in option.choices else option.default
    if value := spellings.get(bare(text)) or spellings.get(_YES_AND_NO.get(fold(text), "")):
        return value
    if fold(text) in option.choices:
        return fold(text)
    if option.free_form and (value := option.free_form.read(text)):
        return value
    raise Refusal(
        "bad-value",
        f"{option.key} cannot be {quoted(text)}.{did_you_mean(text, option.choices)} Choose {option.allowed}.",
    )


def read_pairs(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Names and values as people spell them → changes."""
    changes: dict[str, str] = {}
    for name, text in pairs:
        option = find_option(name)
        value = read_value(option, text)
        if changes.setdefault(option.key, value) != value:
            raise Refusal(
                "contradictory-options", f"{option.key} is set to both {changes[option.key]} and {value}. Keep one."
            )
    return changes


def spelt(value: object) -> str | None:
    """A setting as `--set` would spell it, or None if it is of no kind that an option takes."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple) and all(isinstance(item, str | int) for item in value):
        return ",".join(map(str, value)) or "none"
    return str(value) if isinstance(value, str | int) else None


def read_options(options: Mapping[str, Setting] | Iterable[str]) -> dict[str, str]:
    """A mapping, or `KEY=VALUE` texts → changes."""
    if isinstance(options, Mapping):
        return read_pairs((name, spelt(value) or repr(value)) for name, value in options.items())
    return read_settings([options] if isinstance(options, str) else options)


def read_settings(settings: Iterable[str]) -> dict[str, str]:
    """`KEY=VALUE` texts → changes."""
    pairs = []
    for setting in settings:
        name, equals, text = setting.replace("＝", "=").partition("=")
        if not equals:
            option = find_option(name)
            raise Refusal("bad-value", f"{option.key} needs a value, as in {option.key}={option.examples[1]}.")
        pairs.append((name, text))
    return read_pairs(pairs)
