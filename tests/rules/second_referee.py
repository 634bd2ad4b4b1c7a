"""A second referee, model-written from the rules alone and without sight of the package, to compare rulings with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

JOKER = "JK"
COLOURS = {"H": "red", "D": "red", "S": "black", "C": "black"}
PACKS = {"52": "23456789TJQKA", "40": "234567JQKA", "36": "6789TJQKA", "32": "789TJQKA"}

Power = Mapping[str, Any]

CATALOGUE: dict[str, Power] = {
    "nine-reverse": {"cards": "9", "does": ["reverses"]},
    "king-skip": {"cards": "K", "does": ["skips-each"]},
    "queen-bomber": {"cards": "Q", "say": "Name a rank per queen, and everyone discards it"},
    "ten-clears": {"cards": "10", "does": ["clears"]},
    "twos-cut": {"cards": "top", "does": ["clears"]},
    "seven-lower": {"cards": "7", "does": ["next-lower"]},
    "social": {"cards": "4", "beats": "anything", "does": ["transparent"]},
    "transparent-threes": {"cards": "3", "beats": "same-count", "does": ["transparent"]},
    "wild-threes": {"cards": "3", "does": ["wild"]},
    "red-threes": {"cards": "red 3", "count": "1", "beats": "same-count"},
    "burn": {"on": "same-rank", "does": ["clears"]},
    "ou-rien": {"on": "same-rank", "does": ["next-equal"]},
    "out-clears": {"last": True, "does": ["clears"]},
    "run-revolution": {"shape": "run", "count": "4+", "does": ["revolution"]},
    "coup": {"cards": "9", "count": "3", "does": ["revolution"]},
    "ambulance": {"cards": "9", "count": "2", "does": ["clears"]},
    "rokurokubi": {"cards": "6", "count": "2", "does": ["clears"]},
    "sandstorm": {"cards": "3", "count": "3", "beats": "anything", "does": ["clears"]},
}


def items(listed: str) -> set[str]:
    """The items of a `cards` or `on` list, with tens spelt as they are in plays."""
    return {item.strip().replace("10", "T") for item in listed.split(",")}


def doing(powers: Sequence[Power], action: str) -> list[Power]:
    return [power for power in powers if action in power.get("does", ())]


def ignores_rank(powers: Sequence[Power]) -> bool:
    return any(power.get("beats") in ("same-count", "anything") for power in powers)


def within(size: int, count: str) -> bool:
    """Whether a number of cards meets a count such as `any`, `2`, `1-3` or `4+`."""
    if count == "any":
        return True
    if count.endswith("+"):
        return size >= int(count[:-1])
    low, _, high = count.partition("-")
    return int(low) <= size <= int(high or low)


def pack_order(options: dict[str, str]) -> str:
    """The ranks in the pack, from low to high."""
    order = "23456789TJQKA" if options["top-card"] == "ace" else "3456789TJQKA2"
    return "".join(rank for rank in order if rank in PACKS[options.get("pack", "52")])


def deck_count(options: dict[str, str], players: int | None) -> int:
    """For `auto`, the fewest decks that give everyone six cards, not counting jokers."""
    if options["decks"] != "auto":
        return int(options["decks"])
    return next((decks for decks in (1, 2) if decks * int(options.get("pack", "52")) >= 6 * (players or 0)), 3)


def lead_card(options: dict[str, str]) -> str | None:
    """The card whose holder leads, if there is one."""
    card, order = options["first-lead"].replace("10", "T"), pack_order(options)
    if card in ("dealers-left", "lot"):
        return None
    if card == JOKER or card[0] in order:
        return card
    return order[0] + "C" if card == "3C" else None


class Play(NamedTuple):
    cards: list[str]
    naturals: list[str]  # the cards that stand for themselves: no jokers, and no wild cards that fill in
    kind: str  # "set" (a single is a set of one), "run" or "junk"
    rank: str | None  # of a set: its natural rank, or JOKER for jokers alone
    low: int = 0  # of a run: the place of its lowest card in the normal order, fixed when it is played
    raised: bool = False  # on the pile, `beats` ranks it above every natural rank

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def jokers(self) -> int:
        return self.cards.count(JOKER)

    @property
    def fillers(self) -> int:
        """Jokers, and wild cards that stand for another card."""
        return len(self.cards) - len(self.naturals)

    @property
    def suits(self) -> Counter[str]:
        return Counter(card[1] for card in self.naturals)


class Pile:
    """One trick, and what is in force on it."""

    def __init__(
        self,
        options: dict[str, str],
        players: int | None,
        revolution: bool,
        trick: list[list[str]],
        powers: Sequence[Power] = (),
    ):
        self.options, self.players, self.revolution = options, players, revolution
        self.powers = [*(power for name, power in CATALOGUE.items() if self.on(name)), *powers]
        self.order = pack_order(options)
        self.plays: list[Play] = []
        self.top: Play | None = None  # the play to beat: the latest that is not transparent
        self.lock: Counter[str] | None = None
        self.number_lock = self.flipped = self.next_lower = self.next_equal = False
        self.first_out = False  # nobody had gone out before the play in question
        self.cleared = self.closed = False  # closed: cleared, and not even the 3♠ may follow
        for cards in trick:
            self.add(cards)

    def add(self, cards: list[str]) -> None:
        """Take in an earlier play. It was legal, so it was its player's last cards if only that makes it so."""
        last = not self.allows(cards, False) and self.allows(cards, True)
        if not self.allows(cards, last):
            # Likewise, its player was the first out if only that makes it legal.
            self.first_out = True
            last = self.allows(cards, True)
        play = self.read(cards, last)
        fired, effects = self.fired(play, last), self.effects(play, last)
        self.revolution ^= bool(effects & {"revolution", "counter-revolution"})
        self.flipped |= bool(effects & {"jack-back", "flips"})
        self.next_lower, self.next_equal = "next-lower" in effects, "next-equal" in effects
        self.cleared = "clears" in effects
        self.closed = self.cleared and bool(fired) and not self.trump(play)
        if "suit-lock" in effects:
            self.lock = play.suits
        self.number_lock |= "number-lock" in effects
        if "transparent" not in effects:
            self.top = play = play._replace(raised=ignores_rank(fired))
        self.plays.append(play)
        self.first_out = False

    def allows(self, cards: list[str], last: bool) -> bool:
        return self.legal(self.read(cards, last), last)

    def on(self, option: str) -> bool:
        return self.options.get(option, "off") == "on"

    @property
    def highest(self) -> str:
        """The rank with the power of `twos` and the ban on `top`; only a revolution moves it."""
        return self.order[0 if self.revolution else -1]

    @property
    def backwards(self) -> bool:
        """Whether the next play is judged in the reverse order."""
        return self.revolution ^ self.flipped ^ self.next_lower

    @property
    def present_order(self) -> str:
        return self.order[::-1] if self.backwards else self.order

    def read(self, cards: list[str], last: bool) -> Play:
        """Read cards as a play, with the `wild` powers whose conditions it meets."""
        wild = doing(self.powers, "wild")
        play = self.read_wild(cards, wild)
        # A wild card fills both shapes, unless its power names one.
        fitting = [power for power in wild if power.get("shape", play.kind) == play.kind]
        return self.read_wild(cards, [power for power in fitting if self.occasion(power, play, last)])

    def read_wild(self, cards: list[str], wild: list[Power]) -> Play:
        faces = [card for card in cards if card != JOKER]
        if not faces:
            return Play(cards, [], "set" if cards else "junk", JOKER if cards else None)
        naturals = [card for card in faces if not any(self.among(card, power.get("cards", "any")) for power in wild)]
        if not naturals:
            # Wild cards alone have their own rank; of several ranks, the strongest.
            rank = max((card[0] for card in faces), key=self.present_order.index)
            naturals = [card for card in faces if card[0] == rank]
        places = {self.order.index(card[0]) for card in naturals}
        run = (
            3 <= len(cards) <= len(self.order)
            and len(places) == len(naturals)
            and len({card[1] for card in naturals}) == 1
            and max(places) - min(places) < len(cards)
        )
        if len(places) == 1 and not (run and self.top and self.top.kind == "run"):
            rank = naturals[0][0]
            return Play(cards, [card for card in faces if card[0] == rank], "set", rank)
        if not run:
            return Play(cards, naturals, "junk", None)
        # Fillers make the strongest run in the present order.
        if self.backwards:
            return Play(cards, naturals, "run", None, low=max(max(places) - len(cards) + 1, 0))
        return Play(cards, naturals, "run", None, low=min(min(places), len(self.order) - len(cards)))

    def among(self, card: str, listed: str) -> bool:
        """Whether a list names a natural card."""
        rank, suit = card
        names = {"any", rank, card, f"{COLOURS[suit]} {rank}"}
        if rank == self.highest:
            names.add("top")
        return bool(names & items(listed))

    def matches(self, play: Play, listed: str) -> bool:
        """Whether a list names a play: every natural card of a set, one card of a run, or jokers alone."""
        if play.rank == JOKER:
            return bool({"any", "joker"} & items(listed))
        named = [self.among(card, listed) for card in play.naturals]
        return any(named) if play.kind == "run" else all(named)

    def occasion(self, power: Power, play: Play, last: bool) -> bool:
        """Whether a power's `count`, `on-count`, `last`, `first-out` and `on` hold."""
        on_count, on = power.get("on-count", "any"), power.get("on", "anything")
        if not within(play.size, power.get("count", "any")):
            return False
        if on_count != "any" and not (self.top is not None and within(self.top.size, on_count)):
            return False
        if power.get("last") and not last:
            return False
        if power.get("first-out") and not (last and self.first_out):
            return False
        if on in ("anything", "any"):
            return True
        if on == "lead":
            return not self.plays
        if on == "same-rank":
            return self.same_rank(play)
        return self.top is not None and self.matches(self.top, on)

    def fired(self, play: Play, last: bool) -> list[Power]:
        """The powers whose conditions all hold."""
        return [
            power
            for power in self.powers
            if power.get("shape", "set") == play.kind
            and self.matches(play, power.get("cards", "any"))
            and self.occasion(power, play, last)
        ]

    def strength(self, play: Play) -> int:
        """Larger is stronger in the present order. A run goes by its start."""
        if play.rank == JOKER:
            return len(self.order) + 1
        if play.raised:
            return len(self.order)
        if play.kind == "run":
            return len(self.order) - play.size - play.low if self.backwards else play.low
        return self.present_order.index(play.naturals[0][0])

    def best_suit(self, play: Play) -> int:
        """The place in `suit-order` of the highest suit in a play. Fillers have no suit."""
        order = self.options.get("suit-order", "none")
        return -1 if order == "none" else max((order.index(suit) for suit in play.suits), default=-1)

    def one_apart(self, play: Play, before: Play) -> bool:
        """Whether two plays have neighbouring natural ranks, either way round."""
        if play.kind != before.kind or any(each.rank == JOKER or each.raised for each in (play, before)):
            return False
        return abs(self.strength(play) - self.strength(before)) == 1

    def one_on(self, play: Play, top: Play) -> bool:
        """Whether a play is one rank on in the present order. Jokers alone come after the last natural rank."""
        if play.rank == JOKER:
            return top.raised or self.strength(top) == len(self.order) - 1
        return self.strength(play) - self.strength(top) == 1

    def completes(self, play: Play) -> bool:
        if not self.on("completing") or play.kind != "set" or play.fillers:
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

    def same_rank(self, play: Play) -> bool:
        return self.top is not None and play.kind == "set" and play.rank == self.top.rank

    def equals(self, play: Play) -> bool:
        return self.top is not None and self.same_rank(play) and play.size == self.top.size

    def beats(self, power: Power, play: Play, top: Play) -> bool:
        """Whether a power that fires puts the play on the pile by its `beats`."""
        if top.rank == JOKER and "joker" not in items(power.get("on", "anything")):
            return False
        if power.get("beats") == "same-count":
            return top.kind == "set" and top.size == play.size
        return power.get("beats") == "anything"

    def legal(self, play: Play, last: bool, passed: bool = False, out_of_turn: bool = False) -> bool:
        options = self.options
        if play.kind == "junk" or (play.kind == "run" and not self.on("runs")):
            return False
        if play.jokers and play.naturals and options["joker-power"] != "wild":
            return False
        fired = self.fired(play, last)
        if doing(fired, "forbidden"):
            return False
        jumps = doing(fired, "out-of-turn")
        if not self.plays:
            # Only a power made for leads takes the lead from the player whose turn it is.
            may_lead = not out_of_turn or any(power.get("on") == "lead" for power in jumps)
            return may_lead and not doing(fired, "no-lead")
        if self.closed or (self.cleared and not self.spade_three(play)):
            return False
        if self.completes(play):
            return True
        if (out_of_turn and not jumps) or (passed and options["passing"] == "locked"):
            return False
        return self.follows(play, fired)

    def follows(self, play: Play, fired: list[Power]) -> bool:
        """Whether the cards may go on an open pile, given that their player may play."""
        options, top = self.options, self.top
        off_suit = bool(self.lock and play.suits - self.lock)
        if top is None:
            # Every play so far was transparent.
            return not off_suit or ignores_rank(fired)
        if any(self.beats(power, play, top) for power in fired):
            return True
        if self.next_equal and not self.same_rank(play):
            return False
        if self.spade_three(play):
            return True
        if top.rank != JOKER:
            twos = options["twos"] if play.rank == self.highest else "plain"
            bomb = twos == "bomb" and play.size == 1
            one_fewer = twos == "one-fewer" and top.kind == "set" and top.size - play.size in (0, 1)
            if bomb or one_fewer or self.trump(play):
                return True
        if play.kind != top.kind or off_suit or (self.number_lock and not self.one_on(play, top)):
            return False
        margin = self.strength(play) - self.strength(top)
        if play.size != top.size:
            if play.kind != "set" or play.size < top.size or self.lock:
                return False
            larger = options.get("larger", "no")
            return larger == "any" or (larger == "higher" and margin >= 0)
        if margin == 0 and self.best_suit(play) > self.best_suit(top):
            return True
        if margin == 0 and self.equals(play):
            return options["equal"] != "no" or self.next_equal or any(power.get("on") == "same-rank" for power in fired)
        return margin > 0

    def effects(self, play: Play, last: bool) -> set[str]:
        options, fired = self.options, self.fired(play, last)
        does = Counter(action for power in fired for action in set(power.get("does", ())))
        four = play.kind == "set" and play.size >= 4
        twos = options["twos"] if play.rank == self.highest else "plain"
        skips = int(options["equal"] == "skips" and self.equals(play))
        skips += does["skips"] + does["skips-each"] * play.size
        if self.on("five-skip") and play.rank == "5":
            skips += play.size
        clears = (
            "clears" in does
            or self.completes(play)
            or self.spade_three(play)
            or self.trump(play)
            or twos in ("bomb", "one-fewer")
            or (twos == "clears" and play.size == 1)
            or (self.on("four-clears") and four)
            or (self.on("eight-cut") and play.rank == "8")
            or (self.players is not None and skips >= max(self.players - 1, 1))
        )
        mode = options["revolution"]
        turns = ((four and mode != "off") or "revolution" in does) and not (mode == "trick" and clears)
        before = self.plays[-1] if self.plays else None
        same_suits = before is not None and not play.fillers and not before.fillers and play.suits == before.suits
        raised = ignores_rank(fired) and "transparent" not in does
        one_apart = before is not None and not raised and self.one_apart(play, before)
        banned = {
            "top": any(card != JOKER and card[0] == self.highest for card in play.cards),
            "joker": play.jokers > 0,
            "8": play.rank == "8",
            "3S": play.cards == ["3S"],
        }
        forbidden = any(banned.get(ban.strip()) for ban in options["forbidden-finish"].split(","))
        found = {
            "clears": clears,
            "skips": skips > 0 and not clears,
            "revolution": turns and not self.revolution,
            "counter-revolution": turns and self.revolution and mode != "hand",
            "jack-back": self.on("jack-back") and play.rank == "J" and not self.flipped and not clears,
            "suit-lock": self.on("suit-lock") and same_suits and self.lock is None and not clears,
            "number-lock": self.on("number-lock") and one_apart and not self.number_lock and not clears,
            "pass-cards": self.on("seven-pass") and play.rank == "7" and not last,
            "discard": self.on("ten-discard") and play.rank == "T" and not last,
            "foul": last and (forbidden or "foul" in does),
            "reverses": "reverses" in does,
            "flips": "flips" in does and not self.flipped and not clears,
            "transparent": "transparent" in does and not clears,
            "next-lower": "next-lower" in does and not clears,
            "next-equal": "next-equal" in does and not clears,
            "reminder": any(power.get("say") for power in fired),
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
    powers: Sequence[Power] = (),
    opening: bool = False,
    first_out: bool = False,
) -> tuple[bool, set[str]]:
    """Return whether the play is legal, and its effects (none if it is illegal).

    `powers` are `[[power]]` tables, added to the catalogue powers that `options` turns on. `opening` marks the first
    play of a hand that is led by the holder of the `first-lead` card. `first_out` means that nobody has gone out of
    this hand yet.
    """
    decks, order = deck_count(options, players), pack_order(options)
    seen = Counter(card for cards in (*trick, play) for card in cards)
    if any(card != JOKER and card[0] not in order for card in seen):
        return False, set()
    if any(seen[card] > decks * (int(options["jokers"]) if card == JOKER else 1) for card in play):
        return False, set()
    if opening and not trick and options.get("opening-card", "free") == "required":
        card = lead_card(options)
        if card is not None and card not in play:
            return False, set()
    pile = Pile(options, players, False, trick, powers)
    if revolution is not None and pile.revolution != revolution:
        # The trick alone doesn't explain the flag: try a revolution from before it, else take the flag at its word.
        earlier = Pile(options, players, True, trick, powers)
        if earlier.revolution == revolution:
            pile = earlier
        pile.revolution = revolution
    pile.first_out = first_out
    shape = pile.read(play, last)
    if not pile.legal(shape, last, passed, out_of_turn):
        return False, set()
    return True, pile.effects(shape, last)
