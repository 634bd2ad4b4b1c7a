"""How many cards are dealt, and how many change hands."""

from scorekeeper.rules.house import Rules

_SMALLEST_HAND = 6
"""What eight players get from 52 cards. With fewer than that, `decks=auto` adds a deck."""


def decks(rules: Rules, players: int | None) -> int:
    """How many decks are used. With no table, `auto` is one."""
    if rules.get("decks") != "auto":
        return int(rules.get("decks"))
    return next((count for count in (1, 2) if (players or 0) <= most_players(rules, count)), 3)


def most_players(rules: Rules, deck_count: int) -> int:
    """For whom this many decks are enough."""
    return deck_count * int(rules.get("pack")) // _SMALLEST_HAND


def cards_in_play(rules: Rules, players: int | None) -> int:
    return decks(rules, players) * (int(rules.get("pack")) + int(rules.get("jokers")))


def deal(rules: Rules, players: int) -> tuple[int, int]:
    """The cards that everyone gets, and how many players from the dealer's left get one more."""
    each, over = divmod(cards_in_play(rules, players), players)
    return each, 0 if rules.on("leftovers") else over


def set_aside(rules: Rules, players: int) -> int:
    """The cards that nobody is dealt."""
    return cards_in_play(rules, players) % players if rules.on("leftovers") else 0


def swap_sizes(rules: Rules, players: int) -> list[int]:
    """Cards per pair, outermost pair first."""
    if rules.get("swap") == "none":
        return []
    smallest_hand, _ = deal(rules, players)
    return [min(int(cards), smallest_hand) for cards in rules.get("swap").split(",")][: players // 2]
