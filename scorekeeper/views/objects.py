"""The JSON objects of the table and the referee. Keys are never removed."""

from typing import TYPE_CHECKING, Any

from scorekeeper.rules.cards import show
from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import Option
from scorekeeper.rules.places import points, titles
from scorekeeper.session.next_hand import set_up
from scorekeeper.session.state import Session

if TYPE_CHECKING:
    from scorekeeper.rules.referee import Ruling

Json = dict[str, Any]


def _header(session: Session) -> Json:
    return {"id": session.number, "name": session.name, "date": session.date, "open": session.is_open}


def _hand(session: Session, number: int, hand: Hand) -> Json:
    return {
        "number": number,
        "order": session.named(hand.order),
        "titles": titles(session.rules, len(hand.order)),
        "points": points(session.rules, len(hand.order)),
        "fouls": session.named(hand.fouls),
        "bankrupt": session.names[hand.bankrupt] if hand.bankrupt else None,
    }


def table(session: Session) -> Json:
    upcoming = set_up(session, session.present)
    return {
        "session": _header(session),
        "players": session.named(sorted(session.present)) if session.is_open else list(session.numbers),
        "numbers": session.numbers,
        "rules": dict(session.rules.values),
        "notes": session.rules.notes,
        "hands": [_hand(session, number, hand) for number, hand in enumerate(session.hands, 1)],
        "out": session.named(session.under_way.who("out", "foul")),
        "next": {
            "titles": upcoming.titles,
            "swaps": [{"from": giver, "to": taker, "cards": cards} for giver, taker, cards in upcoming.swaps],
            "dealer": upcoming.dealer,
            "leader": upcoming.leader,
            "seats": upcoming.seats,
        },
        "standings": [row._asdict() for row in session.standings],
        "winners": session.winners,
    }


def summary(session: Session) -> Json:
    return _header(session) | {
        "players": list(session.numbers),
        "hands": len(session.hands),
        "winners": session.winners,
    }


def rules(agreed: Rules, source: str) -> Json:
    return {"rules": dict(agreed.values), "notes": agreed.notes, "source": source}


def option(declared: Option) -> Json:
    return {
        "key": declared.key,
        "other_names": declared.other_names,
        "default": declared.default,
        "values": list(declared.choices),
        "other_values": declared.free_form.description if declared.free_form else None,
        "meanings": declared.choices,
    }


def ruling(given: "Ruling", source: str) -> Json:
    return {
        "legal": given.legal,
        "reason": given.reason,
        "message": f"{given.message} (Read as {given.reading}.)",
        "effects": given.effects,
        "play": show(given.play),
        "on": [show(cards) for cards in given.trick],
        "decided_by": given.settings,
        "source": source,
    }
