"""People leave suits out. These are the suits that their cards could have had.

Suits matter in two ways only: a power may name them, and two plays may match for a lock. So suitings that are alike
in those ways are played through once, however many of them there are.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from scorekeeper.errors import Refusal
from scorekeeper.rules.cards import JOKER, SUITS, THREE_OF_SPADES, Card, Cards, show
from scorekeeper.rules.firing import in_force
from scorekeeper.rules.house import Rules
from scorekeeper.rules.option_values import stored_card
from scorekeeper.rules.pile import Pile, lay, lay_uncleared
from scorekeeper.rules.plays import Play
from scorekeeper.rules.verdict import follows_lock

World = tuple[Pile, Cards]
"""A pile as it may be, and the cards whose suits were supposed for its top play."""
Filling = tuple[Cards, Cards]
"""All of a play's cards with suits, and those of them that were filled in."""


class Pack:
    """The decks in use, less the cards that were named with their suits."""

    def __init__(self, decks: int, plays: Sequence[Cards], wild_ranks: Collection[str] = ()) -> None:
        self.decks = decks
        self.named = Counter(card for cards in plays for card in cards if card.suit)
        self.wild_ranks = wild_ranks
        self._fillings: dict[tuple[Cards, Cards], list[Filling]] = {}

    def fillings(self, cards: Cards, taken: Cards) -> list[Filling]:
        """Each way that matters to fill in the suits, with the `taken` cards out of the pack too."""
        ranks = {card.rank for card in cards}
        key = cards, tuple(card for card in taken if card.rank in ranks)
        if key not in self._fillings:
            self._fillings[key] = self._filled(*key)
        return self._fillings[key]

    def _filled(self, cards: Cards, taken: Cards) -> list[Filling]:
        blanks = [card for card in cards if not card.suit and card.rank != JOKER]
        given = tuple(card for card in cards if card not in blanks)
        ranks = {card.rank for card in cards} - {JOKER}
        wild = ranks.intersection(self.wild_ranks) if len(ranks) > 1 else set()
        mine = [card for card in blanks if card.rank not in wild]
        ways = product(
            self._in_any_suits(mine, taken) if len(ranks - wild) == 1 else _in_one_suit_or_mixed(mine),
            _in_one_suit_or_mixed([card for card in blanks if card.rank in wild]),
        )
        whole = [natural + filler for natural, filler in ways]
        if len(ranks) > 1:
            whole = [way for way in whole if all(self.named[c] + (way + taken).count(c) <= self.decks for c in way)]
        return [(given + way, way) for way in dict.fromkeys(whole or _in_one_suit_or_mixed(blanks)[:1])]

    def _in_any_suits(self, blanks: Sequence[Card], taken: Cards) -> list[Cards]:
        """Cards of one rank, in every mixture of suits that the pack still holds."""
        if not blanks:
            return [()]
        suited = [Card(blanks[0].rank, suit) for suit in SUITS]
        left = [max(self.decks - self.named[card] - taken.count(card), 0) for card in suited]
        mixtures = (counts for counts in product(*(range(most, -1, -1) for most in left)) if sum(counts) == len(blanks))
        return [
            tuple(card for card, count in zip(suited, counts, strict=True) for _ in range(count)) for counts in mixtures
        ]


def _in_one_suit_or_mixed(blanks: Sequence[Card]) -> list[Cards]:
    """Mixed ranks are a run or nothing, so each suit throughout and one mixture stand for all."""
    choices = [suit * len(blanks) for suit in SUITS] + [(SUITS * len(blanks))[: len(blanks)]]
    return [
        tuple(Card(c.rank, suit) for c, suit in zip(blanks, suits, strict=True)) for suits in dict.fromkeys(choices)
    ]


def likeness(play: Play | None, rules: Rules) -> Hashable:
    """Equal for two suitings of a play that no power can tell apart."""
    if play is None:
        return None
    suited = in_force(rules).suited
    held = frozenset(card for card in play.cards if card.rank in suited)
    return play.rank, play.size, play.is_run, len(play.wild), held


def pile_likeness(pile: Pile, rules: Rules) -> Hashable:
    """Equal for two piles that differ only in which suits are locked, or could come to be."""
    bare = pile._replace(top=None, veil=None, lock="locked" if pile.lock else "")
    return bare, likeness(pile.top, rules), likeness(pile.veil, rules)


@dataclass
class _Alike:
    """Piles of one likeness: one of them, and the suits by which they differ."""

    pile: Pile
    locks: dict[str, None] = field(default_factory=dict)
    last_plays: dict[str, tuple[Play, Cards]] = field(default_factory=dict)
    """By their suits, while a lock may yet start; each with the cards that were supposed for it."""

    def with_last(self, play: Play) -> Pile:
        return self.pile._replace(veil=play) if self.pile.veil else self.pile._replace(top=play)

    def worlds(self) -> list[World]:
        if self.locks:
            return [(self.pile._replace(lock=lock), ()) for lock in self.locks]
        return [(self.with_last(play), supposed) for play, supposed in self.last_plays.values()] or [(self.pile, ())]


def possible_piles(trick: Sequence[Cards], rules: Rules, pack: Pack, revolution: bool) -> list[World]:
    """The trick, taken as played, from a start with or without a revolution."""
    groups = [_Alike(Pile(revolution=revolution))]
    for number, cards in enumerate(trick, 1):
        # A play that was played on cannot have cleared the pile, whatever the rules say.
        put = lay if number == len(trick) else lay_uncleared
        following: dict[Hashable, _Alike] = {}
        for group in groups:
            _play_on(group, cards, put, rules, pack, following)
        if not following:
            raise Refusal(
                "bad-trick",
                f"{show(cards)} on the pile is neither a set nor a run. Give each play its own --on, oldest first.",
            )
        groups = list(following.values())
    return [world for group in groups for world in group.worlds()]


def _play_on(
    group: _Alike,
    cards: Cards,
    put: Callable[[Pile, Play, Rules], Pile],
    rules: Rules,
    pack: Pack,
    following: dict[Hashable, _Alike],
) -> None:
    """Adds to `following` the piles that these cards can leave on a group's."""
    top = group.pile.top
    if cards == (Card("3"),) and rules.on("spade-three") and top and top.is_lone(JOKER):
        cards = (THREE_OF_SPADES,)
    outcomes: dict[Hashable, _Alike] = {}
    for play, supposed, beneath in _meetings(group, cards, rules, pack):
        key = likeness(play, rules), beneath is not None and beneath.suits == play.suits
        if key not in outcomes:
            after = put(group.with_last(beneath) if beneath else group.pile, play, rules)
            outcomes[key] = following.setdefault(pile_likeness(after, rules), _Alike(after))
        outcome = outcomes[key]
        if outcome.pile.lock:
            outcome.locks.update(group.locks or {play.suits: None})
        elif rules.on("suit-lock") and not outcome.pile.cleared_by:
            outcome.last_plays.setdefault(play.suits, (play, supposed))


def _meetings(group: _Alike, cards: Cards, rules: Rules, pack: Pack) -> Iterator[tuple[Play, Cards, Play | None]]:
    """Each suiting of the cards: once on a play of the same suits, and once on one of others, where those can be."""
    ranks = {card.rank for card in cards}
    by_taken: dict[Cards, dict[str, Play]] = {}
    for suits, (earlier, supposed) in group.last_plays.items():
        by_taken.setdefault(tuple(card for card in supposed if card.rank in ranks), {})[suits] = earlier
    plays: dict[Cards, Play | None] = {}
    seen: set[tuple[Cards, bool]] = set()
    for taken, beneath in (by_taken or {(): {}}).items():
        for filled, supposed in pack.fillings(cards, taken):
            if filled not in plays:
                plays[filled] = group.pile.read(filled, rules)
            if (play := plays[filled]) is None:
                continue
            same = beneath.get(play.suits)
            other = next((each for each in beneath.values() if each is not same), None)
            for under in (same, other):
                if (under or not beneath) and (filled, under is other) not in seen:
                    seen.add((filled, under is other))
                    yield play, supposed, under


def possible_plays(
    cards: Cards, worlds: Sequence[World], rules: Rules, pack: Pack, last: bool
) -> list[tuple[Cards, Pile]]:
    """The cards with suits, each on a pile: one pair for every way in which a verdict could differ."""
    found: dict[Hashable, tuple[Cards, Pile]] = {}
    kinds: dict[Hashable, int] = {}
    read: dict[Hashable, tuple[Play | None, str, Hashable]] = {}
    for pile, taken in worlds:
        kind = kinds.setdefault(pile_likeness(pile, rules), len(kinds))
        beneath = pile.last_play and pile.last_play.suits
        for filled, _ in pack.fillings(cards, taken):
            if (kind, filled) not in read:
                play = pile.read(filled, rules, last)
                opens = stored_card(rules.get("first-lead")) in filled
                read[kind, filled] = (
                    play,
                    play.suits if play else "",
                    (likeness(play, rules), opens, filled == (THREE_OF_SPADES,)),
                )
            play, suits, alike = read[kind, filled]
            is_same_size = len(suits) == len(pile.lock)
            follows = suits == pile.lock if is_same_size else bool(play and follows_lock(play, pile.lock))
            found.setdefault((kind, alike, follows, suits == beneath), (filled, pile))
    return list(found.values())
