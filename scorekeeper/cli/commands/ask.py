"""Questions about the rules."""

import re
from typing import Annotated

import typer

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.errors import BadUsage
from scorekeeper.views import answers, objects

TYPER_SETTINGS = {"context_settings": {"ignore_unknown_options": True}}


def ask(
    context: typer.Context,
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION...")] = None,
    rules: RulesOption = None,
    settings: Settings = None,
) -> None:
    desk = desk_of(context)
    if flag := next((word for word in question or () if re.fullmatch(r"--[a-z][\w=-]*", word)), None):
        raise BadUsage(f"No such option: {flag}. `scorekeeper ask --help` shows how it is used.")
    referee = desk.referee(rules, settings)
    given = referee.ask(" ".join(question or ()))
    desk.reply(
        lambda: objects.answer(given, referee.source),
        lambda width: answers.answer_view(given, referee.unusual_source, width),
    )
