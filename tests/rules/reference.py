"""A second referee, model-written from the rules alone and without sight of the package, to compare rulings with."""

from collections import Counter
from typing import NamedTuple

JOKER = "JK"


class Play(NamedTuple):
    cards: list[str]
    naturals: list[str]
    kind: str  # "set" (a single is a set of one), "run" or "junk"
    rank: str | None  # of a set: its natural rank, or JOKER for jokers alone

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def jokers(self) -> int:
        return len(self.cards) - len(self.naturals)

    @property
    def suits(self) -> Counter[str]:
        return Counter(card[1] for card in self.naturals)


class Pile:
    """One trick, and what is in force on it."""

    def __init__(self, options: dict[str, str], players: int | None, revolution: bool, trick: list[list[str]]):
        self.options, self.players, self.revolution = options, players, revolution
        self.order = "23456789TJQKA" if options["top-card"] == "ace" else "3456789TJQKA2"
        self.plays: list[Play] = []
        self.lock: Counter[str] | None = None
        self.jack_back = self.cleared = False
        for cards in trick:
            play = self.read(cards)
            effects = self.effects(play, last=False)
            self.revolution ^= bool(effects & {"revolution", "counter-revolution"})
            self.jack_back |= "jack-back" in effects
            self.cleared = "clears" in effects
            if "suit-lock" in effects:
                self.lock = play.suits
            self.plays.append(play)

    def on(self, option: str) -> bool:
        return self.options[option] == "on"

    @property
    def top(self) -> Play | None:
        return self.plays[-1] if self.plays else None

    @property
    def highest(self) -> str:
        """The rank with the power of `twos` and the ban on `top`; jack-back never moves it."""
        return self.order[0 if self.revolution else -1]

    def read(self, cards: list[str]) -> Play:
        naturals = [card for card in cards if card != JOKER]
        if not naturals:
            return Play(cards, naturals, "set" if cards else "junk", JOKER if cards else None)
        places = {self.order.index(card[0]) for card in naturals}
        run = (
            3 <= len(cards) <= len(self.order)
            and len(places) == len(naturals)
            and len({card[1] for card in naturals}) == 1
            and max(places) - min(places) < len(cards)
        )
        if len(places) == 1 and not (run and self.top and self.top.kind == "run"):
            return Play(cards, naturals, "set", naturals[0][0])
        return Play(cards, naturals, "run" if run else "junk", None)

    def strength(self, play: Play) -> int:
        """Larger is stronger in the present order. A run goes by its start, jokers placed to its best advantage."""
        if play.rank == JOKER:
            return len(self.order)
        order = self.order[::-1] if self.revolution != self.jack_back else self.order
        weakest = min(order.index(card[0]) for card in play.naturals)
        return min(weakest, len(order) - play.size) if play.kind == "run" else weakest

    def completes(self, play: Play) -> bool:
        if not self.on("completing") or play.kind != "set" or play.jokers:
            return False
        count = 0
        for earlier in reversed(self.plays):
            if earlier.rank != play.rank:
                break
            count += earlier.size
        return count > 0 and count + play.size == 4

    def spade_three(self, play: Play) -> bool:
        return self.on("spade-three") and play.cards == ["3S"] and self.top is not None and self.top.cards == [JOKER]

    def trump(self, play: Play) -> bool:
        return self.options["joker-power"] == "trump" and play.cards == [JOKER]

    def equals(self, play: Play) -> bool:
        top = self.top
        return top is not None and play.kind == "set" and (play.rank, play.size) == (top.rank, top.size)

    def legal(self, play: Play, passed: bool, out_of_turn: bool) -> bool:
        options, top = self.options, self.top
        if play.kind == "junk" or (play.kind == "run" and not self.on("runs")):
            return False
        if play.jokers and play.naturals and options["joker-power"] != "wild":
            return False
        if top is None:
            return not out_of_turn
        if self.cleared and not self.spade_three(play):
            return False
        if self.completes(play):
            return True
        if out_of_turn or (passed and options["passing"] == "locked"):
            return False
        if self.spade_three(play):
            return True
        if top.rank != JOKER:
            twos = options["twos"] if play.rank == self.highest else "plain"
            bomb = twos == "bomb" and play.size == 1
            one_fewer = twos == "one-fewer" and top.kind == "set" and top.size - play.size in (0, 1)
            if bomb or one_fewer or self.trump(play):
                return True
        if (play.kind, play.size) != (top.kind, top.size) or (self.lock and play.suits - self.lock):
            return False
        return self.strength(play) > self.strength(top) or (self.equals(play) and options["equal"] != "no")

    def effects(self, play: Play, last: bool) -> set[str]:
        options, top = self.options, self.top
        four = play.kind == "set" and play.size >= 4
        twos = options["twos"] if play.rank == self.highest else "plain"
        skips = int(options["equal"] == "skips" and self.equals(play))
        if self.on("five-skip") and play.rank == "5":
            skips += play.size
        clears = (
            self.completes(play)
            or self.spade_three(play)
            or self.trump(play)
            or twos in ("bomb", "one-fewer")
            or (twos == "clears" and play.size == 1)
            or (self.on("four-clears") and four)
            or (self.on("eight-cut") and play.rank == "8")
            or (self.players is not None and skips >= max(self.players - 1, 1))
        )
        mode = options["revolution"]
        turns = four and mode != "off" and not (mode == "trick" and clears)
        same_suits = top is not None and not play.jokers and not top.jokers and play.suits == top.suits
        banned = {
            "top": any(card[0] == self.highest for card in play.naturals),
            "joker": play.jokers > 0,
            "8": play.rank == "8",
            "3S": play.cards == ["3S"],
        }
        found = {
            "clears": clears,
            "skips": skips > 0 and not clears,
            "revolution": turns and not self.revolution,
            "counter-revolution": turns and self.revolution and mode != "hand",
            "jack-back": self.on("jack-back") and play.rank == "J" and not self.jack_back and not clears,
            "suit-lock": self.on("suit-lock") and same_suits and self.lock is None and not clears,
            "pass-cards": self.on("seven-pass") and play.rank == "7" and not last,
            "discard": self.on("ten-discard") and play.rank == "T" and not last,
            "foul": last and any(banned.get(ban.strip()) for ban in options["forbidden-finish"].split(",")),
        }
        return {name for name, holds in found.items() if holds}


def judge(
    options: dict[str, str],
    play: list[str],
    trick: list[list[str]],
    revolution: bool | None,
    last: bool,
    passed: bool,
    out_of_turn: bool,
    players: int | None = None,
) -> tuple[bool, set[str]]:
    """Return whether the play is legal, and its effects (none if it is illegal)."""
    decks = (2 if players and players > 8 else 1) if options["decks"] == "auto" else int(options["decks"])
    seen = Counter(card for cards in (*trick, play) for card in cards)
    if any(seen[card] > decks * (int(options["jokers"]) if card == JOKER else 1) for card in play):
        return False, set()
    pile = Pile(options, players, False, trick)
    if revolution is not None and pile.revolution != revolution:
        # The trick alone doesn't explain the flag: try a revolution from before it, else take the flag at its word.
        earlier = Pile(options, players, True, trick)
        if earlier.revolution == revolution:
            pile = earlier
        pile.revolution = revolution
    shape = pile.read(play)
    if not pile.legal(shape, passed, out_of_turn):
        return False, set()
    return True, pile.effects(shape, last)
