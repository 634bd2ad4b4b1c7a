"""What goes on the card that is laid on the table."""

from scorekeeper.rules.firing import in_force, is_option
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import COMMON_HOUSE_RULES
from scorekeeper.rules.plays import ladder

_ABOUT_SINGLE_CARDS = (
    "twos", "joker-power", "spade-three", "five-skip", "seven-pass", "eight-cut", "ten-discard", "jack-back",
    "revolution", "four-clears", "completing",
)  # fmt: skip
_SEEN_ON_THE_BOARD = ("decks", "dealer", "leftovers", "later-lead", "first-lead", "seats", "swap", "swap-return",
                      "swap-pick", "titles", "winner", "end")  # fmt: skip


def card_order(rules: Rules) -> list[str]:
    """Lowest first."""
    return [*ladder(rules), "Joker"] if rules.on("jokers") else list(ladder(rules))


def special_cards(rules: Rules) -> list[str]:
    keys = [key for key in _ABOUT_SINGLE_CARDS if rules.on("jokers" if key == "joker-power" else key)]
    powers = [power for power in in_force(rules).all if not is_option(power)]
    return [*map(rules.sentence, keys), *(f"{power.sentence[:-1]} ({power.name})." for power in powers)]


def in_brief(rules: Rules) -> list[tuple[str, bool]]:
    """What is this table's own, and then what tables most often differ on.

    With each sentence goes whether the board can spare it, since its other panels show that rule at work.
    """
    keys = dict.fromkeys([*rules.departures, "passing", *COMMON_HOUSE_RULES, "swap", "points", "winner"])
    own = [*rules.notes, *(f"{power.name}: {power.sentence}" for power in rules.powers)]
    return [*((text, False) for text in own), *((rules.sentence(key), key in _SEEN_ON_THE_BOARD) for key in keys)]


def sections(rules: Rules) -> list[tuple[str, list[str]]]:
    """Each heading, with its sentences. Whatever departs from the base game is in one of them."""

    def said(always: str, if_changed: str = "") -> list[str]:
        return [rules.sentence(key) for key in (*always.split(), *filter(rules.on, if_changed.split()))]

    swap = ["Nobody swaps in the first hand.", *said("swap swap-return", "swap-pick")]
    count = "at least as many cards" if rules.on("larger") else "as many cards"
    play = (
        f"Lead one card or a set of one rank. Going left, beat it with {count}, or pass. The last to play leads next."
    )
    found = [
        ("Special cards", special_cards(rules) or ["No card has any special power."]),
        ("Playing", [play, *said("equal passing", "larger runs suit-lock")]),
        ("The swap", said("swap") if rules.get("swap") == "none" else swap),
        ("The deal", said("dealer first-lead later-lead", "decks jokers leftovers opening-card seats newcomer")),
        ("Going out", said("titles", "forbidden-finish foul-order bankruptcy")),
        ("Winning", said("points winner", "first-hand end")),
        ("Our own notes", list(rules.notes)),
    ]
    return [(title, sentences) for title, sentences in found if sentences]
