"""Which powers are in force at a table, and which of them a play fires. Options that are powers are declared here."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rules.cards import JOKER, RANKS, Card, Cards
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.plays import Play, top_rank
from scorekeeper.rules.powers import Power, rank_and_suits

_TOP, _ONE = ("top",), "1"
EQUAL = "same-rank-and-count"
OPTION_POWERS: dict[str, tuple[Power, ...]] = {
    "spade-three=on": (Power("spade-three", ("3S",), _ONE, on=(JOKER,), beats="same-count", does=("clears",)),),
    "joker-power=trump": (Power("joker-power", (JOKER,), _ONE, beats="anything", does=("clears",)),),
    "twos=clears": (Power("twos", _TOP, _ONE, does=("clears",)),),
    "twos=bomb": (Power("twos", _TOP, _ONE, beats="anything"), Power("twos", _TOP, does=("clears",))),
    "twos=one-fewer": (Power("twos", _TOP, beats="one-fewer", does=("clears",)),),
    "eight-cut=on": (Power("eight-cut", ("8",), does=("clears",)),),
    "four-clears=on": (Power("four-clears", count="4+", does=("clears",)),),
    "five-skip=on": (Power("five-skip", ("5",), does=("skips-each",)),),
    "equal=allowed": (Power("equal", on=(EQUAL,)),),
    "equal=skips": (Power("equal", on=(EQUAL,), does=("skips",)),),
    "jack-back=on": (Power("jack-back", ("J",), does=("flips",)),),
    "seven-pass=on": (Power("seven-pass", ("7",), does=("pass-cards",)),),
    "ten-discard=on": (Power("ten-discard", ("10",), does=("discard",)),),
    **{
        f"revolution={mode}": (Power("revolution", count="4+", does=("revolution",)),)
        for mode in ("hand", "toggle", "trick")
    },
}
"""A setting → its powers, each named after the option. They have a few values that tables cannot declare."""


class Occasion(NamedTuple):
    """What a power's conditions can ask of the pile."""

    top: Play | None
    """The play to beat."""
    is_lead: bool
    top_rank: str
    last: bool = False
    first_out: bool = False


class InForce:
    """A table's powers, sorted by the ranks that can fire them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        departures = rules.departures
        settings = set(map(rules.setting, departures))
        self.all = [power for setting, powers in OPTION_POWERS.items() if setting in settings for power in powers]
        self.all += [CATALOGUE[key] for key in departures if key in CATALOGUE]
        self.all += rules.powers
        self.wild = [power for power in self.all if "wild" in power.does]
        self.by_rank: dict[str, list[Power]] = {rank: [] for rank in (*RANKS, JOKER)}
        self.suited: dict[str, list[Sequence[str]]] = {}
        """A rank → each `cards` or `on` that tells one of its suits from another."""
        self.suited_beneath: dict[str, list[Sequence[str]]] = {}
        """The same, of `on` alone."""
        for power in self.all:
            named = {rank_and_suits(item)[0] for item in power.cards}
            for rank in self.by_rank if not named or "top" in named else named:
                self.by_rank[rank].append(power)
            for items, lists in ((power.cards, self.suited), (power.on, self.suited), (power.on, self.suited_beneath)):
                for rank in {rank for rank, suits in map(rank_and_suits, items) if suits}:
                    lists.setdefault(rank, []).append(items)

    def fired(self, play: Play, occasion: Occasion) -> list[Power]:
        return [
            power
            for power in (self.all if play.is_run else self.by_rank[play.rank])
            if (power.shape == "run") == play.is_run
            and is_among(play, power.cards, occasion.top_rank)
            and _has_its_occasion(power, play.size, bool(occasion.top and play.is_set_of(occasion.top.rank)), occasion)
        ]

    def wild_powers(self, card: Card, cards: Cards, occasion: Occasion) -> list[Power]:
        """Those under which this card may fill a play of these cards."""
        top = occasion.top
        is_same_rank = bool(top and top.rank != card.rank and any(other.rank == top.rank for other in cards))
        return [
            power
            for power in self.wild
            if _is_named(card, power.cards, occasion.top_rank)
            and _has_its_occasion(power, len(cards), is_same_rank, occasion)
        ]

    @property
    def wild_ranks(self) -> set[str]:
        """Those of which some card may be wild."""
        ranks = {rank_and_suits(item)[0] for power in self.wild for item in power.cards}
        return ranks | {top_rank(self.rules, False), top_rank(self.rules, True)} if "top" in ranks else ranks

    def any_does(self, deed: str) -> bool:
        return any(deed in power.does for power in self.all)


_latest: list[InForce] = []


def in_force(rules: Rules) -> InForce:
    """A ruling asks this of the same rules hundreds of times, so the last answer is kept."""
    found = _latest[0] if _latest else None
    if found is None or found.rules is not rules:
        found = InForce(rules)
        _latest[:] = [found]
    return found


def is_option(power: Power) -> bool:
    """Whether it is one of `OPTION_POWERS`, whose rulings have words of their own."""
    return power.name in OPTIONS and power.name not in CATALOGUE


def doing(deed: str, powers: Sequence[Power]) -> list[Power]:
    """Those of the powers whose `does` has this."""
    return [power for power in powers if deed in power.does]


def is_among(play: Play, items: Sequence[str], top_rank: str) -> bool:
    """Every natural card of a set is named, or one card of a run. No items at all name any play."""
    if not items or play.rank == JOKER:
        return not items or JOKER in items
    return (any if play.is_run else all)(_is_named(card, items, top_rank) for card in play.naturals)


def _is_named(card: Card, items: Sequence[str], top_rank: str) -> bool:
    return any(
        card.rank == (top_rank if rank == "top" else rank) and (not suits or (card.suit and card.suit in suits))
        for rank, suits in map(rank_and_suits, items)
    )


def _has_its_occasion(power: Power, size: int, is_same_rank: bool, occasion: Occasion) -> bool:
    """The conditions besides the cards themselves."""
    if not power.fits_size(size) or (power.last and not occasion.last) or (power.first_out and not occasion.first_out):
        return False
    if not power.fits_beneath(occasion.top.size if occasion.top else 0):
        return False
    if power.on in ((), ("lead",)):
        return not power.on or occasion.is_lead
    if occasion.top is None:
        return False
    if power.on == (EQUAL,) and size != occasion.top.size:
        return False
    if power.on in (("same-rank",), (EQUAL,)):
        return not occasion.top.is_run and is_same_rank
    return is_among(occasion.top, power.on, occasion.top_rank)


def known_powers() -> list[tuple[str, Power]]:
    """Every power that needs no declaring, with the setting that turns it on."""
    of_options = [(setting, powers[0]) for setting, powers in OPTION_POWERS.items()]
    return [*of_options, *((f"{name}=on", power) for name, power in CATALOGUE.items())]
