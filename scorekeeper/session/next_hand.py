"""How the table sets up for a hand: titles, deal, swaps, lead and seats."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rules.dealing import deal, swap_sizes
from scorekeeper.rules.places import titles
from scorekeeper.rules.situation import Situation
from scorekeeper.session.seating import from_the_left
from scorekeeper.session.state import Session


class Swap(NamedTuple):
    giver: str
    taker: str
    cards: int


class SetUp(NamedTuple):
    titles: dict[str, str]
    swaps: list[Swap]
    dealer: str
    cards_each: int
    extra_card: list[str]
    leader: str | None
    """None where a card decides."""
    seats: list[str]
    movers: list[str] | None
    """None unless seats go by rank."""


def set_up(session: Session, playing: Sequence[int]) -> SetUp:
    rules, seating = session.rules, session.seating
    pecking = session.named(seating.pecking_order(playing))
    seats, dealer = seating.seats(playing), seating.dealer(playing)
    dealt_to = session.named(from_the_left(seats, dealer))
    cards_each, extra = deal(rules, len(playing))

    lead = rules.get("later-lead") if pecking else "first-lead"
    if lead == "first-lead":
        lead = rules.get("first-lead")
    leaders = {"dealers-left": dealt_to[0]} | ({"president": pecking[0], "scum": pecking[-1]} if pecking else {})
    sizes = swap_sizes(rules, len(pecking)) if pecking else []
    moved = [player for chair, player in enumerate(seats) if seating.last_seats[chair : chair + 1] != [player]]
    return SetUp(
        titles=dict(zip(pecking, titles(rules, len(pecking)), strict=True)),
        swaps=[Swap(pecking[-1 - pair], pecking[pair], cards) for pair, cards in enumerate(sizes)],
        dealer=session.names[dealer],
        cards_each=cards_each,
        extra_card=dealt_to[:extra],
        leader=leaders.get(lead),
        seats=session.named(seats),
        movers=session.named(moved) if seating.is_by_rank else None,
    )


def situation_at(session: Session | None) -> Situation:
    """What a ruling can know from the open table."""
    if session is None:
        return Situation()
    return Situation(table_size=len(session.under_way.dealt), in_trick=len(session.under_way.holding))
