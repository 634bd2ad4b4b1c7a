"""Which rules a command works under: `--rules`, `--set`, or the session's."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.cli.desk import Desk, path_of
from scorekeeper.errors import Refusal
from scorekeeper.phrasing import quoted
from scorekeeper.rules.house import Rules, bare, read_settings
from scorekeeper.rules.presets import PRESETS, find_preset
from scorekeeper.session.state import Session
from scorekeeper.spelling import did_you_mean


class Chosen(NamedTuple):
    rules: Rules
    source: str
    table: Session | None = None
    """The open session."""


def _named(desk: Desk, name: str) -> tuple[Rules, str]:
    if preset := find_preset(name):
        return PRESETS[preset].rules, f"the {preset} preset"
    saved = desk.store().catalog.saved_rules
    if match := next((known for known in saved if bare(known) == bare(name)), None):
        return saved[match], f"saved as {match}"
    if path_of(name).suffix.lower() == ".toml" or (len(name) < 200 and path_of(name).is_file()):
        from scorekeeper.sheets import rules_file

        return rules_file.load(path_of(name)), f"the file {name}"
    raise Refusal(
        "unknown-rules",
        f"{quoted(name)} is not a preset, a saved name or a file.{did_you_mean(name, [*PRESETS, *saved])} "
        "`rules presets` lists them.",
    )


def for_new_session(desk: Desk, name: str | None, settings: Sequence[str] | None, base: Rules | None = None) -> Rules:
    rules = _named(desk, name)[0] if name is not None else base or Rules()
    return rules.changed(read_settings(settings or ()))


def in_force(desk: Desk, name: str | None, settings: Sequence[str] | None) -> Chosen:
    session = desk.store().in_view()
    if name is not None:
        rules, source = _named(desk, name)
    elif session:
        rules, source = session.rules, f"{'the open' if session.is_open else 'the latest'} {session.label}"
    else:
        rules, source = _named(desk, "classic")
    changes = read_settings(settings or ())
    rules = rules.changed(changes)
    if changes:
        source += f", with {', '.join(map(rules.setting, changes))}"
    return Chosen(rules, source, session if session and session.is_open else None)
