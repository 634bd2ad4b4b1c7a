"""The commands, loaded one at a time: building them all would slow every hand."""

from functools import cache, partial
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from scorekeeper import __version__
from scorekeeper.cli.desk import desk_of
from scorekeeper.errors import BadUsage
from scorekeeper.phrasing import quoted
from scorekeeper.spelling import did_you_mean
from scorekeeper.views.screen import line

_TABLE, _RULES, _LEAGUE = "At the table", "Rules", "Across sessions"
COMMANDS = {
    "play": (_TABLE, "live:play"),
    "start": (_TABLE, "sessions:start"),
    "hand": (_TABLE, "hands:hand"),
    "out": (_TABLE, "hands:out"),
    "redeal": (_TABLE, "hands:redeal"),
    "next": (_TABLE, "table:next_hand"),
    "standings": (_TABLE, "table:standings"),
    "undo": (_TABLE, "corrections:undo"),
    "redo": (_TABLE, "corrections:redo"),
    "fix": (_TABLE, "corrections:fix"),
    "join": (_TABLE, "line_up:join"),
    "leave": (_TABLE, "line_up:leave"),
    "edit": (_TABLE, "corrections:edit"),
    "end": (_TABLE, "sessions:end"),
    "resume": (_TABLE, "sessions:resume"),
    "rules": (_RULES, "rules:app"),
    "ask": (_RULES, "ask:app"),
    "judge": (_RULES, "judge:app"),
    "history": (_LEAGUE, "records:history"),
    "show": (_LEAGUE, "table:show"),
    "stats": (_LEAGUE, "records:stats"),
    "players": (_LEAGUE, "players:app"),
    "import": (_LEAGUE, "importing:import_file"),
    "export": (_LEAGUE, "exporting:export"),
    "delete": (_LEAGUE, "upkeep:delete"),
    "restore": (_LEAGUE, "upkeep:restore"),
    "doctor": (_LEAGUE, "upkeep:doctor"),
    "replay": (_LEAGUE, "live:replay"),
}


def _show_help(command: Any, context: typer.Context, _formatter: object) -> None:
    from scorekeeper.views.help import help_page

    sections: dict[str, list[tuple[str, str]]] = {}
    for name in command.list_commands(context) if isinstance(command, TyperGroup) else ():
        panel = "Commands" if context.parent else COMMANDS[name][0]
        sections.setdefault(panel, []).append((name, command.get_command(context, name).help.split("\n")[0]))
    usage = [context.command_path, *["[COMMAND]"] * bool(sections)]
    for parameter in command.get_params(context):
        if isinstance(parameter, TyperOption):
            value = parameter.metavar or "|".join(getattr(parameter.type, "choices", ()))
            label = f"{', '.join([*parameter.opts, *parameter.secondary_opts])} {value}".strip()
        else:
            label = parameter.metavar or parameter.name.upper()
            usage.append(label if parameter.required else f"[{label}]")
        if parameter.help:
            sections.setdefault("Arguments and flags", []).append((label, parameter.help))
    page = partial(help_page, " ".join(usage), command.help, sections)
    desk_of(context).reply(lambda: {"usage": " ".join(usage), "help": command.help}, page)
    raise typer.Exit


def _finished(command: Any) -> Any:
    """`runner` takes --json and --home out before Typer parses; they are declared for help and completion."""
    command.params += [
        TyperOption(param_decls=["--json"], is_flag=True, expose_value=False, help="Print one JSON object."),
        TyperOption(param_decls=["--home"], metavar="DIR", expose_value=False, help="The league's data folder."),
    ]
    command.format_help = partial(_show_help, command)
    for subcommand in getattr(command, "commands", {}).values():
        _finished(subcommand)
    return command


@cache
def load(name: str) -> Any:
    module, attribute = COMMANDS[name][1].split(":")
    app = getattr(import_module(f"scorekeeper.cli.commands.{module}"), attribute)
    if not isinstance(app, typer.Typer):
        function, app = app, typer.Typer(add_completion=False)
        app.command()(function)
    command = _finished(typer.main.get_command(app))
    command.name = name
    return command


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            return load(cmd_name)
        if ctx.resilient_parsing:
            return None
        hint = did_you_mean(cmd_name, COMMANDS)
        raise BadUsage(f"There is no command {quoted(cmd_name)}.{hint} `scorekeeper --help` lists them.")


def _scorekeeper(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Keep score and settle arguments in the card game President.

    scorekeeper play
    scorekeeper start Ana Ben Cy Dee
    scorekeeper hand cy ana dee
    scorekeeper ask can I play after passing
    scorekeeper judge 9 9 --on 7 7
    """
    if version:
        desk_of(context).reply(lambda: {"version": __version__}, lambda _: [line(f"scorekeeper {__version__}")])
        raise typer.Exit
    if context.invoked_subcommand is None:
        from scorekeeper.cli.commands.table import overview

        overview(desk_of(context))


@cache
def root(with_completion: bool = True) -> Any:
    app = typer.Typer(
        cls=_Commands, add_completion=with_completion, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback(invoke_without_command=True)(_scorekeeper)
    return _finished(typer.main.get_command(app))
