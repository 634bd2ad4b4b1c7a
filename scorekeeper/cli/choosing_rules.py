"""1.0.0's names for `api/referee.py`."""

from collections.abc import Sequence

from scorekeeper.api.referee import Chosen as Chosen
from scorekeeper.api.referee import rules_in_force, starting_rules
from scorekeeper.cli.desk import Desk
from scorekeeper.rules.house import Rules


def for_new_session(desk: Desk, name: str | None, settings: Sequence[str] | None, base: Rules | None = None) -> Rules:
    return starting_rules(desk.access, name, settings, base)


def in_force(desk: Desk, name: str | None, settings: Sequence[str] | None) -> Chosen:
    return rules_in_force(desk.access, name, settings)
