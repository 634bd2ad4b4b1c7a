"""The CSV export: a row per player per hand, and one per bonus or penalty, which `import` reads back."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator

from scorekeeper.rules.places import hand_tiers, scores
from scorekeeper.session.state import Session
from scorekeeper.sheets.cells import defused

_HEADER = "date,session,hand,player,place,title,points,remark,session_name,house_rules,why\r\n"
POWER = "power="
"""In the column of house rules, what comes before a power's JSON."""
ADJUSTMENTS = ("bonus", "penalty")
"""The remarks of the rows that are no part of a hand."""


def _cell(text: str) -> str:
    """Quoted for a semicolon too, which many spreadsheets split on. The csv module quotes only its own separator."""
    text = defused(text)
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text


def _results(session: Session) -> Iterator[tuple[str, str]]:
    """Each row from `hand` to `remark`, and its `why`."""
    names = {number: _cell(name) for number, name in session.names.items()}
    titles = [_cell(title) for title in session.rules.title_names]
    for number, (hand, points) in enumerate(zip(session.hands, scores(session.rules, session.hands), strict=True), 1):
        remarks = dict.fromkeys(hand.left, "left") | dict.fromkeys(hand.fouls, "foul") | {hand.bankrupt: "bankrupt"}
        for player, place, tier, score in zip(hand.order, hand.places, hand_tiers(hand), points, strict=True):
            yield f"{number},{names[player]},{place},{titles[tier]},{score},{remarks.get(player, '')}", ""
    for player, amount, why, _ in session.adjustments:
        yield f",{names[player]},,,{amount},{'bonus' if amount > 0 else 'penalty'}", _cell(why or "")


def _session_rows(session: Session) -> str:
    rules = session.rules
    powers = [POWER + json.dumps(declaration, ensure_ascii=False) for declaration in rules.declarations]
    details = f"{_cell(session.name or '')},{_cell(shlex.join([*map(rules.setting, rules.departures), *powers]))}"
    return "".join(
        f"{session.date},{session.number},{result},{',' if index else details},{why}\r\n"
        for index, (result, why) in enumerate(_results(session))
    )


def write_spreadsheet(sessions: Iterable[Session]) -> str:
    """The byte-order mark is how Excel knows UTF-8."""
    parts = sorted((session.date, session.number, _session_rows(session)) for session in sessions)
    return "\ufeff" + _HEADER + "".join(rows for _, _, rows in parts)
