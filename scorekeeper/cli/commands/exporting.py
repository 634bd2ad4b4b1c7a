"""Taking results out."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import SessionArgument
from scorekeeper.views.screen import write


class Format(StrEnum):
    json = "json"
    csv = "csv"
    text = "text"
    html = "html"


def export(
    context: typer.Context,
    session: SessionArgument = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole league.")] = False,
    form: Annotated[Format | None, typer.Option("--format", help="If -o's ending doesn't say; else json.")] = None,
    output: Annotated[str | None, typer.Option("-o", "--output", metavar="FILE", help="Where to save it.")] = None,
) -> None:
    desk = desk_of(context)
    path = desk.file(output) if output and output != "-" else None
    session = session if everything else desk.or_own(session)
    made = desk.keeper.export(path, session=session, everything=everything, format=form)
    if path:
        replaced = ", in place of the old file" if made.replaced else ""
        desk.say({"format": made.format, "file": str(path)}, f"Saved {path} ({made.format}){replaced}.")
    elif desk.as_json or desk.is_silent:
        desk.say(
            json.loads(made.content) if made.format == "json" else {"format": made.format, "content": made.content}
        )
    elif sys.stdout.isatty():
        write(sys.stdout, made.content.removeprefix("\ufeff"))
    else:
        # Redirected, it is a file: UTF-8, whatever the locale.
        write(sys.stdout.buffer, made.content.encode())
