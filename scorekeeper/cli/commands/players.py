"""One person, one record."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.cli.parameters import complete_known
from scorekeeper.errors import Refusal
from scorekeeper.league.roster import Member, pick_name
from scorekeeper.session.names import checked_name
from scorekeeper.session.state import Session
from scorekeeper.session.table_checks import doubled_player
from scorekeeper.spelling import fold
from scorekeeper.storage.change import Change
from scorekeeper.views import league
from scorekeeper.views.screen import line

app = typer.Typer(add_completion=False)
Name = Annotated[str, typer.Argument(autocompletion=complete_known)]


@app.callback(invoke_without_command=True)
def players(context: typer.Context) -> None:
    """Everyone who has played; rename or merge them.

    scorekeeper players
    scorekeeper players merge Bobby Bob
    """
    if context.invoked_subcommand:
        return
    desk = desk_of(context)
    store = desk.store()
    sessions: Counter[str] = Counter()
    hands: Counter[str] = Counter()
    last: dict[str, str] = {}
    for session in desk.sessions(store):
        for row in session.standings:
            sessions[row.player] += 1
            hands[row.player] += row.hands
            last[row.player] = max(session.date, last.get(row.player, ""))
    rows = [
        {
            "player": name,
            "sessions": sessions[name],
            "hands": hands[name],
            "last_played": last[name],
            "merged": store.catalog.roster.merged_with(name),
        }
        for name in sorted(sessions, key=fold)
    ]
    desk.reply(lambda: {"players": rows}, lambda width: league.players(rows, width))


def _member(change: Change, typed: str) -> Member:
    roster = change.catalog.roster
    member = roster.find(typed) or roster.find(pick_name(typed, roster.people))
    assert member
    return member


def _every_session(desk: Desk, change: Change) -> Iterator[Session]:
    yield from desk.sessions(change)
    yield from filter(None, map(change.salvageable, change.catalog.deleted))


@app.command()
def rename(context: typer.Context, old: Name, new: str) -> None:
    """Change a name in every session."""
    desk, name = desk_of(context), checked_name(new)
    with desk.changing(needs_session=False) as change:
        roster, member = change.catalog.roster, _member(change, old)
        holder = roster.find(name)
        if holder and holder != member and not any(holder.name in s.numbers for s in _every_session(desk, change)):
            # Only a `join` that was undone ever used the name.
            roster.merge(holder, member)
        roster.rename(member, name)
    news = f"{member.name} is now {name}, in every session. Renaming again takes it back."
    desk.reply(lambda: {"old": member.name, "new": name}, lambda _: [line(news)])


@app.command()
def merge(
    context: typer.Context,
    source: Annotated[str, typer.Argument(metavar="FROM", autocompletion=complete_known)],
    into: Name,
) -> None:
    """Count two names as one person, in every session."""
    desk = desk_of(context)
    with desk.changing(needs_session=False) as change:
        merged, target = _member(change, source), _member(change, into)
        change.catalog.roster.merge(merged, target)
        change.names = change.catalog.roster.names
        for session in desk.sessions(change):
            if doubled_player(session):
                raise Refusal(
                    "merge-conflict",
                    f"{merged.name} and {target.name} played together in {session.label}, so they are two people. "
                    f"If that is a mistake, `show {session.number}` and `fix` it first.",
                )
    news = f"{merged.name} now counts as {target.name}. `players unmerge {merged.name}` takes it back."
    desk.reply(lambda: {"from": merged.name, "into": target.name}, lambda _: [line(news)])


@app.command()
def unmerge(context: typer.Context, name: Name) -> None:
    """Take a merge back."""
    desk = desk_of(context)
    with desk.changing(needs_session=False) as change:
        parted, target = change.catalog.roster.unmerge(name)
    news = f"{parted.name} and {target.name} are two players again."
    desk.reply(lambda: {"player": parted.name, "from": target.name}, lambda _: [line(news)])
