"""The CSV export: a row per player per hand, which `import` reads back."""

import csv
import io
import shlex
from collections.abc import Iterable

from scorekeeper.rules.places import points, titles
from scorekeeper.session.state import Session
from scorekeeper.sheets.cells import defused

_HEADER = "date,session,hand,player,place,title,points,remark,session_name,house_rules\r\n"


def _session_rows(session: Session) -> str:
    text, rules = io.StringIO(), session.rules
    writer = csv.writer(text)
    details = [session.name or "", shlex.join(map(rules.setting, rules.departures))]
    for number, hand in enumerate(session.hands, 1):
        remarks = dict.fromkeys(hand.left, "left") | dict.fromkeys(hand.fouls, "foul") | {hand.bankrupt: "bankrupt"}
        results = zip(hand.order, titles(rules, len(hand.order)), points(rules, len(hand.order)), strict=True)
        for place, (player, title, score) in enumerate(results, 1):
            where = [session.date, session.number, number]
            result = [defused(session.names[player]), place, defused(title), score, remarks.get(player, "")]
            writer.writerow([*where, *result, *map(defused, details)])
            details = ["", ""]
    return text.getvalue()


def write_spreadsheet(sessions: Iterable[Session]) -> str:
    """The byte-order mark is how Excel knows UTF-8."""
    parts = sorted((session.date, session.number, _session_rows(session)) for session in sessions)
    return "\ufeff" + _HEADER + "".join(rows for _, _, rows in parts)
