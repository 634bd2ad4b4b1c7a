"""Saving what an import brings: every session is written first, and one roster write publishes them."""

from collections.abc import Iterable

from scorekeeper.league.evenings import as_extension, as_session
from scorekeeper.league.reconcile import Match
from scorekeeper.rules.house import Rules
from scorekeeper.storage.change import Change, unique_id
from scorekeeper.storage.store import recency


def save_matches(change: Change, matches: Iterable[Match], rules: Rules | None, today: str) -> list[int]:
    """New, grown and (to be replaced) differing sessions. `rules` overrule a sheet's own. Gives the new numbers."""
    latest = change.readable(change.catalog.latest)
    newest, created = recency(latest) if latest else ("", 0), []
    for evening, standing, number, _, _ in matches:
        people = dict(zip(evening.everyone, change.enrol(evening.everyone), strict=True))
        own_rules = evening.rules if evening.uid else rules or evening.rules
        if number is None:
            uid, date = evening.uid or unique_id(), evening.date or today
            session = change.create(as_session(evening, people, uid, date, own_rules or Rules()))
            newest = max(newest, recency(session))
            created.append(session.number)
            continue
        stored = change.session(number)
        if standing == "grown":
            change.record_in_batch(stored, as_extension(evening, people, stored))
        else:
            evening = evening._replace(
                origin=stored.origin, name=evening.name or (None if evening.uid else stored.name)
            )
            date = evening.date or stored.date
            change.record_in_batch(stored, as_session(evening, people, stored.uid, date, own_rules or stored.rules))
    change.catalog.latest = newest[1] or None
    return created
