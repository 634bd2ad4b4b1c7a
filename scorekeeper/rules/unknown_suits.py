"""People leave suits out. These are the suits that their cards could have had.

Suits matter in three ways only: a power may name them, they may have an order, and two plays may match for a lock. So
suitings that are alike in those ways are played through once, however many of them there are.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.rules.cards import JOKER, SUITS, THREE_OF_SPADES, Card, Cards, show
from scorekeeper.rules.firing import in_force, is_among
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile, lay, lay_uncleared
from scorekeeper.rules.plays import Play, best_suit, top_rank
from scorekeeper.rules.verdict import follows_lock

World = tuple[Pile, Cards]
"""A pile as it may be, and the cards whose suits were supposed for its top play."""
Filling = tuple[Cards, Cards]
"""All of a play's cards with suits, and those of them that were filled in."""


class Suiting(NamedTuple):
    """One filling, and what it makes on a pile."""

    cards: Cards
    supposed: Cards
    play: Play | None
    suits: str
    likeness: Hashable


class Pack:
    """The decks in use, less the cards that were named with their suits."""

    def __init__(self, decks: int, plays: Sequence[Cards], wild_ranks: Collection[str] = ()) -> None:
        self.decks = decks
        self.named = Counter(card for cards in plays for card in cards if card.suit)
        self.wild_ranks = wild_ranks
        self._fillings: dict[tuple[Cards, Cards], list[Filling]] = {}
        self._suitings: dict[Hashable, list[Suiting]] = {}

    def fillings(self, cards: Cards, taken: Cards) -> list[Filling]:
        """Each way that matters to fill in the suits, with the `taken` cards out of the pack too."""
        ranks = {card.rank for card in cards}
        key = cards, tuple(card for card in taken if card.rank in ranks)
        if key not in self._fillings:
            self._fillings[key] = self._filled(*key)
        return self._fillings[key]

    def suitings(self, cards: Cards, taken: Cards, pile: Pile, rules: Rules, last: bool = False) -> list[Suiting]:
        """The fillings, read on this pile. Cards of one rank read the same on any."""
        ranks = {card.rank for card in cards}
        setting = (pile_likeness(pile, rules), last) if len(ranks) > 1 else None
        key = cards, tuple(card for card in taken if card.rank in ranks), setting
        if key not in self._suitings:
            read = ((*filling, pile.read(filling[0], rules, last)) for filling in self.fillings(cards, taken))
            self._suitings[key] = [
                Suiting(filled, supposed, play, play.suits if play else "", likeness(play, rules))
                for filled, supposed, play in read
            ]
        return self._suitings[key]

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


def likeness(play: Play | None, rules: Rules, is_beneath: bool = False) -> Hashable:
    """Equal for two suitings of a play that no rule can tell apart. Once it lies beneath, only an `on` can."""
    if play is None:
        return None
    suited = in_force(rules).suited_beneath if is_beneath else in_force(rules).suited
    lists = [items for rank in sorted({card.rank for card in play.cards}) for items in suited.get(rank, ())]
    tops = top_rank(rules, False), top_rank(rules, True)
    named = tuple(is_among(play, items, top) for items in lists for top in (tops if "top" in items else tops[:1]))
    wild = frozenset(card for card in play.wild if card.rank in suited)
    return play.rank, play.size, play.is_run, len(play.wild), named, wild, best_suit(play, rules)


def pile_likeness(pile: Pile, rules: Rules) -> Hashable:
    """Equal for two piles that differ only in which suits are locked or could be, or in which power did a thing."""
    states = map(bool, (pile.lock, pile.is_number_locked, pile.raised_by, pile.lower_by, pile.equal_by))
    facts = pile.in_a_row, pile.revolution, pile.jack_back, pile.cleared_by, pile.is_skipped_round, *states
    return facts, likeness(pile.top, rules, is_beneath=True), likeness(pile.veil, rules, is_beneath=True)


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
    may_lock = rules.on("suit-lock")
    for (_, supposed, play, suits, alike), beneath, is_matched in _meetings(group, cards, rules, pack):
        if play is None:
            continue
        if (outcome := outcomes.get((alike, is_matched))) is None:
            after = put(group.with_last(beneath) if beneath else group.pile, play, rules)
            outcome = outcomes[alike, is_matched] = following.setdefault(pile_likeness(after, rules), _Alike(after))
            outcome.locks.update(group.locks if after.lock else {})
        if outcome.pile.lock and not group.locks:
            outcome.locks[suits] = None
        elif may_lock and not (outcome.pile.lock or outcome.pile.cleared_by):
            outcome.last_plays.setdefault(suits, (play, supposed))


def _meetings(group: _Alike, cards: Cards, rules: Rules, pack: Pack) -> Iterator[tuple[Suiting, Play | None, bool]]:
    """Each suiting of the cards: once on a play of the same suits, and once on one of others, where those can be."""
    ranks = {card.rank for card in cards}
    by_taken: dict[Cards, dict[str, Play]] = {}
    for suits, (earlier, supposed) in group.last_plays.items():
        by_taken.setdefault(tuple(card for card in supposed if card.rank in ranks), {})[suits] = earlier
    unmatched: set[Cards] = set()
    for taken, beneath in (by_taken or {(): {}}).items():
        first_two = list(islice(beneath.items(), 2))
        for suiting in pack.suitings(cards, taken, group.pile, rules):
            if same := beneath.get(suiting.suits):
                yield suiting, same, True
            others = [play for suits, play in first_two if suits != suiting.suits]
            if (others or not beneath) and suiting.cards not in unmatched:
                unmatched.add(suiting.cards)
                yield suiting, others[0] if others else None, False


def possible_plays(
    cards: Cards, worlds: Sequence[World], rules: Rules, pack: Pack, last: bool
) -> list[tuple[Cards, Pile]]:
    """The cards with suits, each on a pile: one pair for every way in which a verdict could differ."""
    found: dict[Hashable, tuple[Cards, Pile]] = {}
    kinds: dict[Hashable, int] = {}
    opening = rules.leading_card
    for pile, taken in worlds:
        kind = kinds.setdefault(pile_likeness(pile, rules), len(kinds))
        beneath, lock = pile.last_play and pile.last_play.suits, pile.lock
        for filled, _, play, suits, alike in pack.suitings(cards, taken, pile, rules, last):
            is_same_size = len(suits) == len(lock)
            follows = suits == lock if is_same_size else bool(play and follows_lock(play, lock))
            key = kind, alike, follows, suits == beneath, opening in filled, filled == (THREE_OF_SPADES,)
            if key not in found:
                found[key] = filled, pile
    return list(found.values())
