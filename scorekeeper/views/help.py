"""Help pages. Typer's own cut flags short in a narrow terminal."""

from collections.abc import Mapping, Sequence

from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, line


def help_page(usage: str, description: str, sections: Mapping[str, Sequence[tuple[str, str]]], width: int) -> View:
    """`description` is a summary, then a blank line, then an example on each line."""
    summary, _, examples = description.partition("\n\n")
    view: View = [heading(f"Usage: {usage}"), line(summary)]
    if examples:
        view += [BLANK, heading("Examples"), *(line(f"  {example}", "cyan") for example in examples.splitlines())]
    for title, rows in sections.items():
        if rows:
            view += [BLANK, heading(title), *labelled([(f"  {name}", text) for name, text in rows], width)]
    return view
