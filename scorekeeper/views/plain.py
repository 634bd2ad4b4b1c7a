"""A table in plain lines, for a front end that is no terminal."""

from scorekeeper.phrasing import figure, listing
from scorekeeper.rules.statements import house_sentences
from scorekeeper.session import instructions
from scorekeeper.session.next_hand import set_up
from scorekeeper.session.state import Session
from scorekeeper.views import sentences


def what_next(session: Session) -> list[str]:
    """What the table needs after a change."""
    if not session.is_open:
        return [sentences.outcome(session)]
    if session.progress:
        return [f"Still holding cards: {listing(session.named(session.progress.holding))}."]
    upcoming, rules = set_up(session, session.present), session.rules
    swaps = (instructions.swap(swap, rules) for swap in upcoming.swaps)
    return [instructions.deal(upcoming, rules), *swaps, instructions.lead(upcoming, rules)]


def standings(session: Session) -> list[str]:
    return [
        *(f"{row.rank}. {row.player} {figure(row.points)}" for row in session.standings),
        sentences.outcome(session),
    ]


def hand_by_hand(session: Session) -> list[str]:
    hands = enumerate(session.hands, 1)
    return [f"Hand {number}: {sentences.finishing_order(session, hand)}" for number, hand in hands] or ["No hands yet."]


def house_rules(session: Session) -> list[str]:
    return [*house_sentences(session.rules), *session.rules.notes] or ["The base game, with no house rules."]
