"""The JSON export, out and back in."""

import datetime
import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Evening, Result, evening_of
from scorekeeper.league.reconcile import UNDATED
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.rules.places import points
from scorekeeper.session.names import checked_name, refuse_repeats
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import check_table_size, checked_session_name
from scorekeeper.sheets.rules_file import from_mapping
from scorekeeper.sheets.tally import Reading
from scorekeeper.spelling import MAX_NAME, checked_text, fold

EXPORT_FORMAT = 1
_Kind = TypeVar("_Kind")


def _session_object(session: Session) -> dict[str, Any]:
    evening = evening_of(session)
    return {
        "uid": session.uid,
        "id": session.number,
        "name": session.name,
        "date": session.date,
        "open": session.is_open,
        "origin": session.origin,
        "players": list(session.numbers),
        "seats": session.named(session.seating.seats(session.present)),
        "rules": dict(session.rules.values),
        "notes": session.rules.notes,
        "hands": [{**hand._asdict(), "points": points(session.rules, len(hand.order))} for hand in evening.hands],
        "was_cut": evening.was_cut,
        "out": session.named(session.under_way.who("out", "foul")),
        "winners": session.winners,
    }


def write_archive(
    sessions: Iterable[Session], saved_rules: Mapping[str, Rules], other_names: Mapping[str, list[str]]
) -> str:
    """A session to a line, oldest first."""
    lines = sorted((s.date, s.number, json.dumps(_session_object(s), ensure_ascii=False)) for s in sessions)
    saved = {name: {"rules": dict(rules.values), "notes": rules.notes} for name, rules in saved_rules.items()}
    league = {"scorekeeper_export": EXPORT_FORMAT, "saved_rules": saved, "other_names": other_names}
    head = json.dumps(league, ensure_ascii=False)
    return head[:-1] + ', "sessions": [\n' + ",\n".join(line for _, _, line in lines) + "\n]}\n"


def _as(kind: type[_Kind], value: object, what: str) -> _Kind:
    if not isinstance(value, kind):
        raise Refusal("bad-sheet", f'"{what}" is missing or of the wrong kind. Export the file again.')
    return value


class _Names(dict[str, str]):
    """Each spelling → the first spelling of that name, checked once."""

    def __missing__(self, name: str) -> str:
        checked = checked_name(name)
        self[name] = self.setdefault("\0" + fold(checked), checked)
        return self[name]

    def of(self, document: Mapping[str, Any], key: str) -> tuple[str, ...]:
        names = tuple(self[_as(str, name, key)] for name in _as(list, document.get(key) or [], key))
        if len(set(names)) < len(names):
            refuse_repeats(names)
        return names


def _result(document: object, names: _Names) -> Result:
    hand = _as(dict, document, "hands")
    order, fouls, left = (names.of(hand, key) for key in ("order", "fouls", "left"))
    bankrupt = names[_as(str, hand["bankrupt"], "bankrupt")] if hand.get("bankrupt") else None
    check_table_size(len(order), "Export the file again.")
    if not {*fouls, *left, bankrupt or order[0]} <= set(order):
        raise Refusal("bad-sheet", "A hand marks someone who is not in its order. Export the file again.")
    return Result(order, fouls, bankrupt, left)


def _rules(document: Mapping[str, Any]) -> Rules:
    return from_mapping({"rules": _as(dict, document.get("rules"), "rules"), "notes": document.get("notes") or []})


def _evening(document: object, names: _Names) -> Evening:
    session = _as(dict, document, "sessions")
    hands, seats = _as(list, session.get("hands"), "hands"), names.of(session, "seats")
    if len(hands) > MAX_HANDS:
        raise Refusal("limit", f"A session holds at most {MAX_HANDS:,} hands. Split it.")
    if seats or not hands:
        check_table_size(len(seats), "Export the file again.")
    try:
        date = datetime.date.fromisoformat(_as(str, session.get("date"), "date")).isoformat()
    except ValueError:
        raise Refusal("bad-sheet", "Its date is not year-month-day. Export the file again.") from None
    return Evening(
        date,
        [_result(hand, names) for hand in hands],
        session["origin"] if session.get("origin") in ("sheet", UNDATED) else "played",
        checked_session_name(_as(str, session["name"], "name")) if session.get("name") else None,
        _rules(session),
        checked_text(_as(str, session.get("uid"), "uid"), "uid", 64),
        names.of(session, "players"),
        seats,
        session.get("was_cut") is True,
    )


def read_archive(text: str, name: str) -> Reading:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad-sheet", f"{name} is not whole JSON ({error}). Export or copy it again.") from None
    version = document.get("scorekeeper_export") if isinstance(document, dict) else None
    if not isinstance(version, int | float):
        raise Refusal(
            "bad-sheet", f"{name} is JSON, but not a scorekeeper export. Make one with `export -o FILE.json`."
        )
    if version > EXPORT_FORMAT:
        raise Refusal("newer-export", f"{name} comes from a newer scorekeeper. Upgrade this one to import it.")
    names, evenings = _Names(), dict[str | None, Evening]()
    sessions = _as(list, document.get("sessions"), "sessions")
    for index in range(len(sessions)):
        try:
            evening, sessions[index] = _evening(sessions[index], names), None
            if evenings.setdefault(evening.uid, evening) != evening:
                raise Refusal("bad-sheet", "Another session has the same uid. Export the file again.")
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Session {index + 1} of {name}: {refusal.message}") from None
    saved = tuple(
        (checked_text(label, "name", MAX_NAME), _rules(_as(dict, rules, "saved_rules")))
        for label, rules in _as(dict, document.get("saved_rules") or {}, "saved_rules").items()
    )
    others = _as(dict, document.get("other_names") or {}, "other_names")
    other_names = [(name, other) for name in others for other in names.of(others, name)]
    return Reading("a scorekeeper export", list(evenings.values()), [], saved, other_names)
