"""The steps of an export."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from scorekeeper.api.access import Access
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.phrasing import listing
from scorekeeper.session.state import Session
from scorekeeper.sheets.files import write_file
from scorekeeper.storage.store import Store, recency
from scorekeeper.storage.strays import lost_sessions

_ENDINGS = {".json": "json", ".csv": "csv", ".txt": "text", ".html": "html", ".htm": "html"}


class Export(NamedTuple):
    """What was exported, and where to."""

    format: str
    content: str
    file: Path | None = None
    replaced: bool = False
    """Whether it took the place of a file."""


def export(access: Access, path: Path | None, session: str | None, everything: bool, form: str | None) -> Export:
    """One session, or the league. An incomplete export never replaces a file."""
    form = form or (_ENDINGS.get(path.suffix.lower()) if path else "json")
    if form is None or form not in _ENDINGS.values():
        raise BadUsage(f"End the file's name in {', '.join(_ENDINGS)}, or give --format as json, csv, text or html.")
    if path and path.resolve().parent in (side.resolve() for side in access.folder.sides):
        raise Refusal("unwritable-file", f"{path} is among the league's own files. Choose another folder.")
    store, hands = access.store(), dict[int, int]()

    def counting(sessions: Iterable[Session]) -> Iterator[Session]:
        for each in sessions:
            hands[each.number] = len(each.hands)
            yield each

    content = _content(
        form, counting(access.sessions(store) if everything else [store.shown(session)]), store, everything
    )
    replaces = path is not None and path.is_file()
    if gap := _what_is_missing(store, hands, form, everything):
        if path and replaces:
            other = path.with_name(f"{path.stem}-partial{path.suffix}")
            rest = f" To save what there is, export with `-o {other}`." if hands else ""
            raise Refusal("incomplete-export", f"{path} was left as it is, since {gap}{rest}")
        access.listener.warn(f"This export is no whole backup, since {gap}")
    if path:
        write_file(path, content.encode())
        access.listener.saved()
    return Export(form, content, path, replaces)


def _what_is_missing(store: Store, hands: Mapping[int, int], form: str, everything: bool) -> str | None:
    """`hands` counts those of each session that went in."""
    if everything:
        if ruined := [number for number in store.catalog.numbers() if number not in hands]:
            return f"session {listing(ruined)} cannot be read. `doctor` says more."
        if lost := lost_sessions(store):
            return f"session {listing(lost)} is on disk but not in the roster. `doctor --repair` mends that."
    if not hands:
        return f"there are no sessions in {store.folder.home}. Check --home and SCOREKEEPER_HOME."
    if form == "csv" and not any(hands.values()):
        return "there are no hands to put in it. Record one first."
    return None


def _content(form: str, sessions: Iterable[Session], store: Store, is_league: bool) -> str:
    if form == "json":
        from scorekeeper.sheets.archive import write_archive

        catalog, roster = store.catalog, store.catalog.roster
        saved = catalog.saved_rules if is_league else {}
        return write_archive(sessions, saved, roster.other_names(), roster.members.values(), catalog.earlier_rules)
    if form == "csv":
        from scorekeeper.sheets.spreadsheet import write_spreadsheet

        return write_spreadsheet(sessions)
    listed = sorted(sessions, key=recency)
    if form == "text":
        from scorekeeper.views import recap

        return recap.of_league(listed) if is_league else recap.of_session(listed[0])
    from scorekeeper.views import page

    return page.of_league(listed) if is_league else page.of_session(listed[0])
