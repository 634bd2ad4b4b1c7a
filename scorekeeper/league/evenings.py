"""A session as it travels between leagues: names instead of numbers, and results instead of events."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.house import Rules
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import Person


class Result(NamedTuple):
    order: tuple[str, ...]
    fouls: tuple[str, ...] = ()
    bankrupt: str | None = None
    left: tuple[str, ...] = ()

    def renamed(self, name: Callable[[str], str]) -> "Result":
        order, fouls, left = (tuple(map(name, names)) for names in (self.order, self.fouls, self.left))
        return Result(order, fouls, self.bankrupt and name(self.bankrupt), left)

    def numbered(self, numbers: Mapping[str, int]) -> Hand:
        order, fouls, left = ([numbers[name] for name in names] for names in (self.order, self.fouls, self.left))
        return Hand(order, fouls, numbers[self.bankrupt] if self.bankrupt else None, left)


class Evening(NamedTuple):
    date: str | None
    hands: Sequence[Result]
    origin: str
    name: str | None = None
    rules: Rules | None = None
    uid: str | None = None
    players: Sequence[str] = ()
    seats: Sequence[str] = ()
    was_cut: bool = False
    """Whether it once had more hands, which an older copy would seem to add."""
    first_date: str | None = None
    """Its date before any `edit`."""

    @property
    def orders(self) -> list[tuple[str, ...]]:
        return [hand.order for hand in self.hands]

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys([*self.players, *self.seats, *(name for order in self.orders for name in order)]))

    @property
    def last_line_up(self) -> Sequence[str]:
        return self.seats or [name for name in self.everyone if name in self.hands[-1].order]

    def renamed(self, name: Callable[[str], str]) -> "Evening":
        return self._replace(
            hands=[hand.renamed(name) for hand in self.hands],
            players=list(map(name, self.players)),
            seats=list(map(name, self.seats)),
        )


def evening_of(session: Session) -> Evening:
    def named(players: Sequence[int]) -> tuple[str, ...]:
        return tuple(session.named(players))

    hands = [
        Result(named(order), named(fouls), session.names[bankrupt] if bankrupt else None, named(left))
        for order, fouls, bankrupt, left in session.hands
    ]
    details = session.origin, session.name, session.rules, session.uid, list(session.numbers)
    return Evening(
        session.date, hands, *details, was_cut=session.most_hands > len(hands), first_date=session.first_date
    )


def as_session(evening: Evening, people: Mapping[str, Person], uid: str, date: str, rules: Rules) -> ev.Started:
    players = [ev.Player(number, *people[name]) for number, name in enumerate(evening.everyone, 1)]
    numbers = {player.name: player.number for player in players}
    seats = [numbers[name] for name in evening.last_line_up]
    hands = [hand.numbered(numbers) for hand in evening.hands]
    return ev.Started(uid, evening.name, date, players, seats, rules.values, rules.notes, evening.origin, True, hands)


def as_extension(evening: Evening, people: Mapping[str, Person], session: Session) -> ev.Extended:
    newcomers = [name for name in evening.everyone if name not in session.numbers]
    players = [ev.Player(number, *people[name]) for number, name in enumerate(newcomers, max(session.players) + 1)]
    numbers = session.numbers | {player.name: player.number for player in players}
    hands = [hand.numbered(numbers) for hand in evening.hands[len(session.hands) :]]
    return ev.Extended(players, hands, [numbers[name] for name in evening.last_line_up])
