"""Who sits where and who deals, followed through a session so that corrections move them too."""

from collections.abc import Sequence

from scorekeeper.rules.finishing import Hand, pecking_order, unranked
from scorekeeper.rules.house import Rules
from scorekeeper.rules.options import DEFAULTS
from scorekeeper.session import events as ev

Moment = Hand | ev.Started | ev.Joined | ev.Edited | ev.RulesSet | ev.Removed


def from_the_left(ring: Sequence[int], player: int) -> list[int]:
    """Everyone clockwise, starting on this player's left."""
    index = ring.index(player) + 1
    return [*ring[index:], *ring[:index]]


def in_turn_after(ring: Sequence[int], player: int, rules: Rules) -> list[int]:
    """Everyone in the order of play, starting with whoever follows this player. The ring is clockwise."""
    return from_the_left(ring[::-1] if rules.on("direction") else ring, player)


class Seating:
    """The chairs, the deal and the pecking order at the end of a session's timeline."""

    def __init__(self, timeline: Sequence[Moment]) -> None:
        self.rules = Rules()
        self.ring: list[int] = []
        """Clockwise. Those who are away keep their chair."""
        self.arrivals: list[int] = []
        self.last_order: Sequence[int] = ()
        self.last_shared: Sequence[Sequence[int]] = ()
        self.last_seats: list[int] = []
        self.last_dealer: int | None = None
        self.chosen_dealer: int | None = None
        self.seats_chosen = False
        for moment in timeline:
            self._pass(moment)

    @property
    def is_by_rank(self) -> bool:
        return self.rules.on("seats") and bool(self.last_order) and not self.seats_chosen

    def pecking_order(self, playing: Sequence[int]) -> list[int]:
        return pecking_order(self.rules, self.last_order, [player for player in self.arrivals if player in playing])

    def unranked(self, playing: Sequence[int]) -> set[int]:
        """Those whose place in the pecking order is unknown, since they shared it with another who is still here."""
        return unranked(self.last_shared, playing)

    def ranked(self, playing: Sequence[int], place: int) -> int | None:
        """Who holds a place in the pecking order (0 the top, -1 the bottom), if anyone holds it alone."""
        player = self.pecking_order(playing)[place]
        return None if player in self.unranked(playing) else player

    def seats(self, playing: Sequence[int]) -> list[int]:
        if self.is_by_rank:
            return self.pecking_order(playing)
        return [player for player in self.ring if player in playing]

    def dealer(self, playing: Sequence[int]) -> int:
        if self.chosen_dealer is not None and self.chosen_dealer in playing:
            return self.chosen_dealer
        rule = self.rules.get("dealer")
        if self.last_order and rule != "rotate" and (by_rank := self.ranked(playing, -1 if rule == "scum" else 0)):
            return by_rank
        if self.last_dealer is None:
            return next(player for player in self.arrivals if player in playing)
        ring = self.seats(playing) if self.last_dealer in playing else self.ring
        return next(player for player in in_turn_after(ring, self.last_dealer, self.rules) if player in playing)

    def _pass(self, moment: Moment) -> None:
        match moment:
            case Hand(order):
                self.last_dealer, self.last_seats = self.dealer(order), self.seats(order)
                self.last_order, self.last_shared = self._as_seated(moment), moment.shared
                self.chosen_dealer, self.seats_chosen = None, False
                if self.rules.on("seats"):
                    self._sit(self.last_order)
            case ev.Removed(numbers):
                self.ring = [player for player in self.ring if player not in numbers]
                self.chosen_dealer = None if self.chosen_dealer in numbers else self.chosen_dealer
            case ev.Started():
                self.rules = Rules({**DEFAULTS, **moment.rules})
                self.arrivals = [player.number for player in moment.players]
                self.ring = list(self.arrivals)
                self._sit(moment.seats)
                if moment.ranked:
                    self.last_order, self.last_seats = moment.ranked, list(moment.ranked)
            case ev.Joined(players, after):
                self._join([player.number for player in players], after)
            case ev.Edited(_, _, seats, dealer):
                self.chosen_dealer = dealer or self.chosen_dealer
                if seats:
                    self._sit(seats)
                    self.seats_chosen = True
            case ev.RulesSet(changes):
                self.rules = Rules({**self.rules.values, **changes})

    def _as_seated(self, hand: Hand) -> Sequence[int]:
        """The order, with those who share a place as they sit, going left from the winner."""
        if not hand.shared:
            return hand.order
        ring = from_the_left(self.ring, hand.order[0])
        return [player for group in hand.groups for player in sorted(group, key=ring.index)]

    def _sit(self, seats: Sequence[int]) -> None:
        self.ring = [*seats, *(player for player in self.ring if player not in seats)]

    def _join(self, numbers: list[int], after: int | None) -> None:
        self.arrivals = [player for player in self.arrivals if player not in numbers] + numbers
        if after is None:
            self.ring += [player for player in numbers if player not in self.ring]
        else:
            self.ring = [player for player in self.ring if player not in numbers]
            index = self.ring.index(after) + 1
            self.ring[index:index] = numbers
