"""Help pages. Typer's own cut flags short in a narrow terminal."""

from collections.abc import Mapping, Sequence

from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, line


def first_page(width: int) -> View:
    """All that an ordinary evening needs, on one screen."""
    spoken = ["cy won, then ana and dee", "ben has to go home", "2s clear from now on", "can i play two 9s on two 7s?"]
    commands = [
        ("start Ana Ben Cy Dee", "Begin, with the names clockwise"),
        ("hand cy ana dee", "Record a hand, first out first"),
        ("next, standings", "Who swaps, deals and leads; the score"),
        ("undo, fix", "Take back a slip; put an earlier hand right"),
        ("join Fay, leave ben", "Someone arrives, or goes"),
        ("ask who deals, rules", "Settle an argument; see the house rules"),
        ("board", "Show the score on a TV or on phones"),
        ("end", "Name the winner"),
        ("club start NAME...", "A club night: several tables, in rounds"),
        ("history, stats", "Earlier evenings; the league table"),
    ]
    return [
        heading("Usage: scorekeeper [COMMAND]"),
        line("Keep score and settle arguments in the card game President."),
        BLANK,
        line("Start with `scorekeeper play`. It stays open all evening. Just tell it, or ask:"),
        *(line(f"  {words}", "cyan") for words in spoken),
        BLANK,
        line("Or run one command at a time, after `scorekeeper`:"),
        *labelled([(f"  {typed}", meaning) for typed, meaning in commands], width),
        BLANK,
        line("`scorekeeper help all` lists the rest; `scorekeeper help COMMAND` explains one."),
    ]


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
