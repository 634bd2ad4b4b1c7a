"""A hand's set-up in sentences with names. The screen after a hand and `ask` both say these."""

from scorekeeper.phrasing import agreeing, counted, listing, ordinal
from scorekeeper.rules.dealing import decks, set_aside
from scorekeeper.rules.house import Rules
from scorekeeper.session.names import as_typed
from scorekeeper.session.next_hand import SetUp, Swap
from scorekeeper.session.state import Session


def titles(set_up: SetUp) -> list[str]:
    """Those who share places are named together, so that no order is suggested."""
    sharers = " = ".join(set_up.unranked)
    named = (f"{title} {sharers if name in set_up.unranked else name}" for name, title in set_up.titles.items())
    return list(dict.fromkeys(named))


def deal(set_up: SetUp, rules: Rules) -> str:
    deck_count = decks(rules, len(set_up.seats))
    source = f" from {deck_count} decks" if deck_count > 1 else ""
    extra = f"; {agreeing(set_up.extra_card, 'gets', 'get')} {set_up.cards_each + 1}" if set_up.extra_card else ""
    if aside := set_aside(rules, len(set_up.seats)):
        extra = f", and sets {aside} aside"
    return f"{set_up.dealer} deals {set_up.cards_each} cards each{source}{extra}."


def swap_halves(trade: Swap, rules: Rules) -> tuple[str, str]:
    """What goes up, and what comes back."""
    best, lowest = (f"their {trade.cards} {kind} cards" for kind in ("best", "lowest"))
    if trade.cards == 1:
        best, lowest = "their best card", "their lowest card"
    back = lowest if rules.on("swap-return") else f"any {counted(trade.cards, 'card')}"
    if rules.on("swap-pick"):
        best = f"{counted(trade.cards, 'card')} that {trade.taker} asks for"
    return best, back


def swap(trade: Swap, rules: Rules) -> str:
    best, back = swap_halves(trade, rules)
    return f"{trade.giver} gives {trade.taker} {best}; {trade.taker} gives back {back}."


def why_no_swap(set_up: SetUp) -> str:
    """For where some swaps wait for a shared place."""
    pairs = listing((f"{lower} and {higher}" for lower, higher in set_up.unmade_swaps), "or")
    return f"between {pairs}, as {listing(set_up.unranked)} share places."


def unmade_swaps(set_up: SetUp, session: Session) -> str:
    """Which swaps wait for a shared place, and the line that settles it."""
    if not set_up.unmade_swaps:
        return ""
    line = " ".join(["fix", str(len(session.hands)), *_to_fill_in(session, set_up)])
    return f"None {why_no_swap(set_up)} To settle it, fill in `{line}`."


def _to_fill_in(session: Session, set_up: SetUp) -> list[str]:
    """The last hand as it would be typed, with a blank for each shared place that matters: `Ana 2ND ... 5TH Eli`."""
    hand = session.hands[-1]
    may_stay_shared = _places_without_a_swap(session, set_up)
    words: list[str] = []
    for place, player in enumerate(hand.order, 1):
        if player in hand.fouls or player in hand.left:
            continue
        if player not in hand.sharers:
            words.append(as_typed(session.names[player]))
        elif place not in may_stay_shared:
            words.append(ordinal(place).upper())
        elif words[-1] != "...":
            words.append("...")
    # Fouls are typed last, in the order in which they happened, and whoever left is not typed at all.
    return [*words, *(as_typed(name) + "!" for name in session.named(hand.fouls))]


def _places_without_a_swap(session: Session, set_up: SetUp) -> range:
    """The middle of the last hand. Empty if the table has changed since, or one `...` could not stand for them."""
    hand = session.hands[-1]
    if set(set_up.titles) != set(session.named(hand.order)) or len(hand.shared) > 1:
        return range(0)
    pairs = len(set_up.swaps) + len(set_up.unmade_swaps)
    return range(pairs + 1, len(hand.order) - pairs + 1)


def lead(set_up: SetUp, rules: Rules) -> str:
    if set_up.leader:
        return f"{set_up.leader} leads."
    if rules.leading_card is None:
        return "The table draws lots for the lead."
    side = rules.get("direction")
    tie = f" (if several do, the first from {set_up.dealer}'s {side})" if decks(rules, len(set_up.seats)) > 1 else ""
    required = ", and must play it" if rules.on("opening-card") else ""
    sentence = f"Whoever holds the {rules.leading_card.spoken} leads{tie}{required}."
    if set_aside(rules, len(set_up.seats)):
        return f"{sentence[:-1]}; if it was set aside, {neighbour(set_up, set_up.dealer, rules)} leads."
    return sentence


def neighbour(set_up: SetUp, name: str, rules: Rules, steps: int = 1) -> str:
    """Who plays after this player; with `steps` of -1, before them."""
    clockwise = -steps if rules.on("direction") else steps
    return set_up.seats[(set_up.seats.index(name) + clockwise) % len(set_up.seats)]


def seats(set_up: SetUp) -> str:
    order = ", ".join(set_up.seats)
    if set_up.movers is not None and set_up.unranked:
        order += f" ({listing(set_up.unranked)} share a place, so they sit in the order that they sat in)"
    if set_up.movers is None:
        return f"Clockwise: {order}."
    stay = [player for player in set_up.seats if player not in set_up.movers]
    if not set_up.movers:
        who = "Nobody moves"
    elif len(stay) < len(set_up.movers):
        who = f"All but {listing(stay)} move" if stay else "Everyone moves"
    else:
        who = agreeing(set_up.movers, "moves", "move")
    return f"{who}. Clockwise from the best chair: {order}."
