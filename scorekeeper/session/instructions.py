"""A hand's set-up in sentences with names. The screen after a hand and `ask` both say these."""

from scorekeeper.phrasing import agreeing, counted, listing
from scorekeeper.rules.dealing import decks
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import stored_card
from scorekeeper.session.next_hand import SetUp, Swap


def titles(set_up: SetUp) -> list[str]:
    return [f"{title} {player}" for player, title in set_up.titles.items()]


def deal(set_up: SetUp, rules: Rules) -> str:
    deck_count = decks(rules, len(set_up.seats))
    source = f" from {deck_count} decks" if deck_count > 1 else ""
    extra = f"; {agreeing(set_up.extra_card, 'gets', 'get')} {set_up.cards_each + 1}" if set_up.extra_card else ""
    return f"{set_up.dealer} deals {set_up.cards_each} cards each{source}{extra}."


def swap(trade: Swap, rules: Rules) -> str:
    best, lowest = (f"their {trade.cards} {kind} cards" for kind in ("best", "lowest"))
    if trade.cards == 1:
        best, lowest = "their best card", "their lowest card"
    back = lowest if rules.on("swap-return") else f"any {counted(trade.cards, 'card')}"
    return f"{trade.giver} gives {trade.taker} {best}; {trade.taker} gives back {back}."


def lead(set_up: SetUp, rules: Rules) -> str:
    if set_up.leader:
        return f"{set_up.leader} leads."
    tie = f" (if several do, the first from {set_up.dealer}'s left)" if decks(rules, len(set_up.seats)) > 1 else ""
    return f"Whoever holds the {stored_card(rules.get('first-lead')).spoken} leads{tie}."


def seats(set_up: SetUp) -> str:
    order = ", ".join(set_up.seats)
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
