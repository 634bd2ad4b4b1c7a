"""Taking results out."""

import json
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import PurePath
from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import SessionArgument
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.session.state import Session
from scorekeeper.sheets.files import write_file
from scorekeeper.storage.store import Store, recency
from scorekeeper.views.screen import line, write


class Format(StrEnum):
    json = "json"
    csv = "csv"
    text = "text"
    html = "html"


_ENDINGS = {".json": Format.json, ".csv": Format.csv, ".txt": Format.text, ".html": Format.html, ".htm": Format.html}


def _content(form: Format, sessions: Iterable[Session], store: Store, is_league: bool) -> str:
    if form == Format.json:
        from scorekeeper.sheets.archive import write_archive

        return write_archive(
            sessions, store.catalog.saved_rules if is_league else {}, store.catalog.roster.other_names()
        )
    if form == Format.csv:
        from scorekeeper.sheets.spreadsheet import write_spreadsheet

        return write_spreadsheet(sessions)
    listed = sorted(sessions, key=recency)
    if form == Format.text:
        from scorekeeper.views import recap

        return recap.of_league(listed) if is_league else recap.of_session(listed[0])
    from scorekeeper.views import page

    return page.of_league(listed) if is_league else page.of_session(listed[0])


def export(
    context: typer.Context,
    session: SessionArgument = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole league.")] = False,
    form: Annotated[Format | None, typer.Option("--format", help="If -o's ending doesn't say; else json.")] = None,
    output: Annotated[str | None, typer.Option("-o", "--output", metavar="FILE", help="Where to save it.")] = None,
) -> None:
    """Data out, a recap for the group chat, or a page to share.

    scorekeeper export --format text
    scorekeeper export last -o friday.html
    scorekeeper export --all -o league.json
    """
    desk = desk_of(context)
    if everything and session is not None:
        raise BadUsage("Name a session or give --all, not both.")
    form = form or (_ENDINGS.get(PurePath(output).suffix.lower()) if output and output != "-" else Format.json)
    if form is None:
        raise BadUsage(f"End the file's name in {', '.join(_ENDINGS)}, or give --format.")
    path, store = desk.file(output) if output and output != "-" else None, desk.store()
    if path and path.resolve().parent in (side.resolve() for side in desk.folder.sides):
        raise Refusal("unwritable-file", f"{path} is among the league's own files. Choose another folder.")
    if everything:
        sessions: Iterable[Session] = desk.sessions(store)
    else:
        sessions = [store.shown(session)]
    content = _content(form, sessions, store, everything)
    if path:
        replaced = ", in place of the old file" * path.is_file()
        write_file(path, content.encode())
        desk.reply(lambda: {"format": form, "file": str(path)}, lambda _: [line(f"Saved {path} ({form}){replaced}.")])
    elif desk.as_json or desk.is_silent:
        wrapped = {"format": form, "content": content}
        desk.reply(lambda: json.loads(content) if form == Format.json else wrapped, lambda _: [])
    elif sys.stdout.isatty():
        write(sys.stdout, content.removeprefix("\ufeff"))
    else:
        # Redirected, it is a file: UTF-8, whatever the locale.
        write(sys.stdout.buffer, content.encode())
