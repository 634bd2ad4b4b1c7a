"""Finding a club night, and one of its tables, among what is stored."""

from collections.abc import Sequence

from scorekeeper.club.finding import table_named
from scorekeeper.club.night import Night, nights_among, place_of
from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing
from scorekeeper.session.names import with_nicknames
from scorekeeper.session.state import Session
from scorekeeper.storage.store import Store


def no_night() -> Refusal:
    return Refusal("no-club-night", "No club night is open. `club start NAME...` draws one.")


def last_played_night(store: Store) -> Night | None:
    """The one in the roster's ledger, which can be read without going through the history."""
    rounds = store.catalog.night.rounds if store.catalog.night else []
    sessions = list(store.sessions(number for tables in rounds for number in tables))
    return Night(sessions) if sessions else None


def open_night(store: Store) -> Night:
    if not store.catalog.tables or not (night := last_played_night(store)):
        raise no_night()
    return night


def night_of(store: Store, session: Session) -> Night:
    """The night that this session is part of."""
    uid, last = place_of(session).uid, last_played_night(store)
    if last and last.uid == uid:
        return last
    return Night(each for each in store.sessions() if each.club and each.club.uid == uid)


def night_in_view(store: Store) -> Night | None:
    """The open night, or the latest evening if that was one."""
    session = store.in_view()
    is_alone = session and session.is_open and not store.catalog.tables
    return night_of(store, session) if session and session.club and not is_alone else None


def latest_night(store: Store) -> Night | None:
    return night_in_view(store) or next(reversed(nights_among(store.sessions())), None)


def session_at(store: Store, names: Sequence[str], table: int | None) -> int:
    """The session of the open night that has this table's number, or these players."""
    if not (tables := store.tables()):
        raise no_night()
    if table is not None and table not in tables:
        raise Refusal("no-such-table", f"There is no table {table} in this round. It has {listing(tables)}.")
    roster = store.catalog.roster
    return tables[table_named(tables, with_nicknames(names, roster.nicknames, roster.people), table)].number
