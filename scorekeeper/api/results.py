"""What the use cases at the table give back."""

from typing import Generic, NamedTuple, TypeVar

from scorekeeper.rules.house import Rules
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session

Happened = TypeVar("Happened", covariant=True)


class Saved(NamedTuple, Generic[Happened]):
    """One change: the session on either side of it, and what happened."""

    before: Session
    after: Session
    event: Happened


class Joining(NamedTuple):
    """As `Saved`, with remarks on who is new here."""

    before: Session
    after: Session
    event: ev.Joined
    remarks: list[str]


class AlreadyPlaced(NamedTuple):
    """Nothing was saved: these players were named just after the close of a hand had placed them."""

    session: Session
    players: list[int]


class Arrivals(NamedTuple):
    """Names given to `start` or `join`, as the roster knows them."""

    names: list[str]
    remarks: list[str]
    """Who is new, and who was taken for whom."""


class Opening(NamedTuple):
    """What starting or resuming a session did."""

    session: Session
    ended: Session | None
    """The session that was open until then."""
    remarks: list[str]


class SavedRules(NamedTuple):
    """What `save_rules` kept, and under which name."""

    name: str
    rules: Rules
    source: str
    replaced: bool
    """Whether something was there under that name already."""
