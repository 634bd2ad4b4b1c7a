"""The columns that only our own CSV exports have: a session's name and rules, and its bonuses and penalties."""

import json
import shlex
from collections.abc import Sequence

from scorekeeper.errors import Refusal
from scorekeeper.exchange.csv_writer import POWER
from scorekeeper.exchange.rules_file import from_mapping
from scorekeeper.league.evenings import Extra
from scorekeeper.rules.house import Rules, read_settings
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.session.guards import checked_points
from scorekeeper.session.table_checks import checked_session_name
from scorekeeper.sheets.cells import Row, fault, number
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import MAX_TEXT, checked_text, fold


def note_adjustment(row: Row, roles: dict[str, int], where: Where, tally: Tally) -> None:
    points, why = number(row.at(roles.get("score"))) or 0, row.at(roles.get("why"))
    try:
        size, reason = checked_points(abs(points)), checked_text(why, "reason", MAX_TEXT) if why else None
    except Refusal as refusal:
        raise fault(row.line, refusal.message) from None
    player, is_bonus = tally.player(row.at(roles["player"]), row.line), fold(row.at(roles["remark"])) == "bonus"
    extra = Extra(player, size if is_bonus else -size, reason, MAX_HANDS)
    tally.adjustments.setdefault((where.date, where.session), []).append(extra)


def note_details(row: Row, roles: dict[str, int], where: Where, tally: Tally) -> None:
    """The two columns that `export` adds, so that a session comes back with its name and its scoring."""
    if (where.date, where.session) not in tally.details:
        name, settings = row.at(roles.get("session name")), row.at(roles.get("rules"))
        try:
            rules = _house_rules(shlex.split(settings)) if "=" in settings else None
            tally.details[where.date, where.session] = (checked_session_name(name) if name else None, rules)
        except (Refusal, ValueError, RecursionError) as error:
            raise fault(row.line, f"the session's name or rules cannot be read. {error}") from None


def _house_rules(words: Sequence[str]) -> Rules:
    options = read_settings(word for word in words if not word.startswith(POWER))
    return from_mapping(
        {"rules": options, "power": [json.loads(w.removeprefix(POWER)) for w in words if w.startswith(POWER)]}
    )
