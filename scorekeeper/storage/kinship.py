"""Whether two valid copies of a file are states of one thing, so that the older can be written over."""

from typing import Any

from scorekeeper.storage.envelope import Copy, Tables


def grew_into(older: Copy, newer: Copy) -> bool:
    if older.revision >= newer.revision:
        return False
    if "events" in older.tables or "events" in newer.tables:
        # A session's events are only ever added to.
        earlier = _happenings(older.tables)
        return earlier == _happenings(newer.tables)[: len(earlier)]
    was, now = _ledger(older.tables), _ledger(newer.tables)
    if was.get("league") not in (None, now.get("league")) or was.get("issued", 0) > now.get("issued", 0):
        return False
    return _player_ids(older.tables) <= {*_player_ids(newer.tables), *now.get("removed", ())}


def _happenings(tables: Tables) -> list[tuple[str, float, str | None]]:
    return [(event["type"], event["at"], event.get("uid")) for event in tables.get("events", {}).values()]


def _ledger(tables: Tables) -> dict[str, Any]:
    return next(iter(tables.get("ledger", {}).values()), {})


def _player_ids(tables: Tables) -> set[str]:
    return {player["id"] for player in tables.get("players", {}).values()}
