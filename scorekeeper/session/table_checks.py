"""Checks on who is at the table, and on the session's details and rules."""

import datetime
import re
from collections.abc import Mapping, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import counted, listing, quoted
from scorekeeper.rules.finishing import Step
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.session import events as ev
from scorekeeper.session.names import NameReader, refuse_repeats
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_NAME, MAX_TEXT, checked_text, fold

Person = tuple[str, str]
"""An id and a name from the roster."""


def check_table_size(size: int, remedy: str = "") -> None:
    if not MIN_PLAYERS <= size <= MAX_PLAYERS:
        remedy = remedy or ("Name more players." if size < MIN_PLAYERS else "Split into two tables.")
        raise Refusal("limit", f"A table has {MIN_PLAYERS} to {MAX_PLAYERS} players, and that makes {size}. {remedy}")


def check_line_up(names: Sequence[str]) -> None:
    few = 0 < len(names) < MIN_PLAYERS
    check_table_size(len(names), f"That reads as {listing(map(quoted, names))}; name more players." * few)
    refuse_repeats(names, "If two players share a name, add an initial.")


def not_ended(session: Session) -> Session:
    """One that has only reached its limit passes, since a longer limit reopens it."""
    if session.ended or not session.at_table:
        raise Refusal(
            "no-open-session",
            f"No session is open. `start NAME...` begins one, and `resume {session.number}` reopens {session.label}.",
        )
    return session


def in_play(session: Session) -> Session:
    if not_ended(session).reached_end:
        raise reached_end(session)
    return session


def reached_end(session: Session) -> Refusal:
    kind, _, limit = session.rules.get("end").partition(":")
    longer = max(int(limit), len(session.hands) if kind == "hands" else session.standings[0].points)
    return Refusal(
        "session-finished",
        f"Session {session.number} has reached its limit, {session.rules.setting('end')}. To play on, set a longer "
        f"one with `rules set end={kind}:{longer + (1 if kind == 'hands' else 5)}`; `undo` or `fix` puts a hand "
        "right, and `start --again` is a rematch.",
    )


def checked_session_name(text: str) -> str:
    name = checked_text(text, "session name", MAX_NAME)
    if fold(name).isdigit() or fold(name) == "last":
        raise Refusal("bad-name", f'{quoted(name)} cannot name a session: numbers and "last" pick one. Add a word.')
    return name


def checked_date(text: str, today: datetime.date) -> str:
    key = fold(text)
    if key in ("today", "yesterday"):
        return (today - datetime.timedelta(days=key == "yesterday")).isoformat()
    try:
        if match := re.fullmatch(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", key):
            return datetime.date(*map(int, match.groups())).isoformat()
    except ValueError:
        pass
    raise Refusal("bad-date", f"{quoted(text)} is not a date. Write year-month-day, as in {today}, or yesterday.")


def table_reader(session: Session) -> NameReader:
    return NameReader(session.names, session.present, "NAME is not at the table now. `join NAME` brings them back.")


def join(session: Session, people: Sequence[Person], after: str | None, mid_hand: bool) -> ev.Joined:
    if not people:
        raise Refusal("missing-name", "Name who is joining, as in `join Fay`.")
    refuse_repeats([name for _, name in people])
    known = {fold(name): number for name, number in session.numbers.items()}
    players: list[ev.Player] = []
    for player_id, name in people:
        number = known.get(fold(name))
        if number in session.present:
            raise Refusal("repeated-name", f"{name} is already at the table. If this is someone else, add an initial.")
        fresh = 1 + max([*session.players, *(player.number for player in players)])
        players.append(session.players[number] if number else ev.Player(fresh, player_id, name))
    check_table_size(len(session.present) + len(players), "Someone must `leave` first.")
    return ev.Joined(players, None if after is None else table_reader(session).one(after), mid_hand)


def leave(session: Session, words: Sequence[str], mid_hand: bool) -> ev.Left:
    players = table_reader(session).players(words)
    if not players:
        raise Refusal("missing-name", "Name who is leaving, as in `leave Ben`.")
    check_table_size(len(session.present) - len(players), "Let someone `join` first, or `end` the session.")
    if not (session.progress or mid_hand):
        return ev.Left(players, (), None)
    steps = [Step(player, "left") for player in players if player in session.under_way.holding]
    return ev.Left(players, steps, session.under_way.then(*steps).hand)


def edit(session: Session, name: str | None, date: str | None, seats: str | None, dealer: str | None) -> ev.Edited:
    reader = table_reader(session)
    seated = None if seats is None else reader.players([seats])
    if seated is not None:
        unseated = [player for player in session.present if player not in seated]
        if len(unseated) > 1:
            raise Refusal("missing-name", f"{listing(session.named(unseated))} have no seat. Name everyone, clockwise.")
        seated += unseated
    return ev.Edited(name and checked_session_name(name), date, seated, None if dealer is None else reader.one(dealer))


def set_rules(session: Session, changes: Mapping[str, str]) -> ev.RulesSet:
    session.rules.changed(changes)
    return ev.RulesSet({key: value for key, value in changes.items() if value != session.rules.get(key)})


def add_note(text: str) -> ev.NoteAdded:
    return ev.NoteAdded(checked_text(text, "note", MAX_TEXT))


def remove_note(session: Session, number: int) -> ev.NoteRemoved:
    if not 1 <= number <= len(session.rules.notes):
        raise Refusal(
            "no-such-note",
            f"There is no note {number}: this table has {counted(len(session.rules.notes), 'note')}. "
            "`rules` lists them.",
        )
    return ev.NoteRemoved(number)


def undo(session: Session) -> ev.Undone:
    if len(session.done) == 1:
        raise Refusal(
            "nothing-to-undo",
            f"There is nothing to undo: {session.label} is as it started. `delete {session.number}` removes it.",
        )
    if isinstance(session.done[-1].event, ev.Ended | ev.Resumed) and not session.at_table:
        raise Refusal("nothing-to-undo", f"Another session has come since. `resume {session.number}` reopens this one.")
    return ev.Undone()


def redo(session: Session) -> ev.Redone:
    if not session.undone:
        raise Refusal("nothing-to-redo", "There is nothing to redo: `redo` only follows `undo`.")
    return ev.Redone()


def undoes_first(corrected: Session, at_table: Session) -> bool:
    """Whether a correction to an earlier session is the latest change."""
    return len(corrected.done) > 1 and corrected.done[-1].at > at_table.done[-1].at


def redoes_first(corrected: Session, at_table: Session) -> bool:
    if not corrected.undone or corrected.undone[-1].at < at_table.done[-1].at:
        return False
    return not at_table.undone or corrected.undone[-1].at < at_table.undone[-1].at


def doubled_player(session: Session) -> str | None:
    """A name that a merge has put twice into one hand, or twice at the table."""
    if len(set(session.names.values())) == len(session.names):
        return None
    for players in (session.present, session.under_way.dealt, *(hand.order for hand in session.hands)):
        names = session.named(players)
        if doubled := [name for name in names if names.count(name) > 1]:
            return doubled[0]
    return None
