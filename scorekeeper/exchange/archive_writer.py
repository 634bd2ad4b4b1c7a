"""Writing the JSON export."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scorekeeper.league.evenings import evening_of
from scorekeeper.league.roster import Member
from scorekeeper.rules.house import Rules
from scorekeeper.rules.places import scores
from scorekeeper.session.state import Session

EXPORT_FORMAT = 1.2
"""An export is marked for the earliest release that reads it whole, so that a host who has not upgraded can."""
_OPTIONS_OF_1_2_0 = ("pack", "suit-order", "number-lock", "direction", "after-out")
_OPTIONS_OF_1_0_0 = (
    "decks", "jokers", "joker-power", "top-card", "dealer", "first-lead", "later-lead", "seats", "swap", "swap-return",
    "newcomer", "passing", "equal", "twos", "revolution", "four-clears", "completing", "eight-cut", "jack-back",
    "spade-three", "five-skip", "seven-pass", "ten-discard", "runs", "suit-lock", "forbidden-finish", "bankruptcy",
    "points", "winner", "end", "titles",
)  # fmt: skip


def _is_new(key: str) -> bool:
    return key not in _OPTIONS_OF_1_0_0


def _rules_object(rules: Rules) -> dict[str, Any]:
    """An option that 1.0.0 does not know goes in only if it is set."""
    values = {key: value for key, value in rules.values.items() if rules.on(key) or not _is_new(key)}
    return {"rules": values, "notes": rules.notes, "powers": rules.declarations}


def _format_for_rules(rules: Rules) -> float:
    has_new_powers = any(power.on_count or power.first_out or "forbidden" in power.does for power in rules.powers)
    if has_new_powers or any(map(rules.on, _OPTIONS_OF_1_2_0)) or rules.get("first-lead") == "lot":
        return 1.2
    has_new_titles = rules.get("titles") in ("french", "asshole")
    return 1.1 if rules.powers or has_new_titles or any(map(_is_new, rules.departures)) else 1


def _session_object(session: Session) -> dict[str, Any]:
    evening = evening_of(session)
    hands = zip(evening.hands, session.hands, scores(session.rules, session.hands), strict=True)
    return {
        "uid": session.uid,
        "id": session.number,
        "name": session.name,
        "date": session.date,
        "first_date": session.first_date,
        "open": session.is_open,
        "origin": session.origin,
        "players": evening.players,
        "player_ids": evening.ids,
        "seats": session.line_up,
        **_rules_object(session.rules),
        "hands": [{**result._asdict(), "places": hand.places, "points": points} for result, hand, points in hands],
        "adjustments": [extra._asdict() for extra in evening.adjustments],
        "comments": [comment._asdict() for comment in session.comments],
        "was_cut": evening.was_cut,
        "history": evening.history,
        "out": session.named(session.under_way.who("out", "foul")),
        "winners": session.winners,
        "club": session.club and session.club._asdict() | {"draw": session.club.draw._asdict()},
        "ranked": evening.ranked,
    }


def _format_for(session: Session) -> float:
    if session.club or session.ranked:
        return 1.2
    has_more = session.adjustments or session.comments or any(hand.shared for hand in session.hands)
    return max(1.1 if has_more else 1, _format_for_rules(session.rules))


def write_archive(
    sessions: Iterable[Session],
    saved_rules: Mapping[str, Rules],
    other_names: Mapping[str, list[str]],
    people: Iterable[Member] = (),
    earlier_rules: Mapping[str, Sequence[str]] | None = None,
) -> str:
    """A session to a line, oldest first. Of the `people`, those go in who played or whose names have changed."""
    lines, played, version = [], set[str](), max(map(_format_for_rules, saved_rules.values()), default=1)
    for session in sessions:
        lines.append((session.date, session.number, json.dumps(_session_object(session), ensure_ascii=False)))
        played.update(player.id for player in session.players.values())
        version = max(version, _format_for(session))
    league = {
        "scorekeeper_export": version,
        "saved_rules": {
            name: _rules_object(rules) | {"earlier": (earlier_rules or {}).get(name, [])}
            for name, rules in saved_rules.items()
        },
        "other_names": other_names,
        "people": [
            member._asdict()
            for member in people
            if member.id in played or member.changed_at or member.name in other_names
        ],
    }
    head = json.dumps(league, ensure_ascii=False)
    return head[:-1] + ', "sessions": [\n' + ",\n".join(line for _, _, line in sorted(lines)) + "\n]}\n"
