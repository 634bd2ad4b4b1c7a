"""Questions about the rules."""

import re
from typing import Annotated

import typer

from scorekeeper.cli.choosing_rules import in_force
from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings, complete_topics
from scorekeeper.errors import BadUsage
from scorekeeper.rulebook.answers import answer
from scorekeeper.views import answers

app = typer.Typer(add_completion=False)


@app.command(context_settings={"ignore_unknown_options": True})
def ask(
    context: typer.Context,
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION...", autocompletion=complete_topics)] = None,
    rules: RulesOption = None,
    settings: Settings = None,
) -> None:
    """Ask anything about the rules, and get this table's answer.

    scorekeeper ask i passed can i get back in
    scorekeeper ask "two 9s on two 7s?"
    scorekeeper ask
    """
    desk = desk_of(context)
    if flag := next((word for word in question or () if re.fullmatch(r"--[a-z][\w=-]*", word)), None):
        raise BadUsage(f"No such option: {flag}. `scorekeeper ask --help` shows how it is used.")
    chosen = in_force(desk, rules, settings)
    given = answer(" ".join(question or ()), chosen.rules, chosen.table)
    desk.reply(
        lambda: answers.answer_object(given, chosen.source),
        lambda width: answers.answer_view(given, chosen.source, width),
    )
