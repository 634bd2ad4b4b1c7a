"""The commands, loaded one at a time: building them all would slow every hand."""

from functools import cache, partial
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from scorekeeper import __version__
from scorekeeper.cli.command_list import COMMANDS as COMMANDS
from scorekeeper.cli.command_list import FLAG_COMPLETIONS, RECORDS, Source
from scorekeeper.cli.desk import Desk, desk_of
from scorekeeper.errors import BadUsage
from scorekeeper.phrasing import listing, quoted
from scorekeeper.spelling import did_you_mean
from scorekeeper.views.screen import line

HELP_FLAGS = ["-h", "--help"]


def _show_help(name: str, command: Any, context: typer.Context, _formatter: object) -> None:
    show_help(desk_of(context), name, command, in_full=bool(name))
    raise typer.Exit


def show_help(desk: Desk, name: str, command: Any, in_full: bool) -> None:
    """The page of the command of this name, or with no name the whole program's."""
    from scorekeeper.views.help import first_page, help_page

    prefix = f"{name} " if name else ""
    commands = {other: record.summary for other, record in RECORDS.items() if other.startswith(prefix)}
    sections: dict[str, list[tuple[str, str]]] = {}
    for other, summary in commands.items():
        title = "Commands" if name else RECORDS[other].group
        sections.setdefault(title, []).append((other.removeprefix(prefix), summary))
    usage = ["scorekeeper", *name.split(), *(["[COMMAND]"] if sections else [])]
    for parameter in command.params:
        if isinstance(parameter, TyperOption):
            value = parameter.metavar or "|".join(getattr(parameter.type, "choices", ()))
            label = f"{', '.join([*parameter.opts, *parameter.secondary_opts])} {value}".strip()
        else:
            label = parameter.metavar or parameter.name.upper()
            usage.append(label if parameter.required else f"[{label}]")
        if parameter.help:
            sections.setdefault("Arguments and flags", []).append((label, parameter.help))
    page = partial(help_page, " ".join(usage), command.help, sections) if in_full else first_page
    desk.reply(lambda: {"usage": " ".join(usage), "help": command.help, "commands": commands}, page)


def _complete(source: Source, _context: object, typed: str) -> list[Any]:
    from typer._click.shell_completion import CompletionItem

    from scorekeeper.cli import completion

    return list(map(CompletionItem, completion.for_shell(source, typed)))


def _finished(name: str, command: Any) -> Any:
    """Typer's command, with the help and completion of its record."""
    if record := RECORDS.get(name):
        examples = "\n".join(f"scorekeeper {example}" for example in record.examples)
        command.help = f"{record.summary}\n\n{examples}".strip()
        for parameter in command.params:
            is_flag = isinstance(parameter, TyperOption)
            if source := FLAG_COMPLETIONS.get(parameter.opts[0]) if is_flag else record.completes:
                parameter.shell_complete = partial(_complete, source)
    # `runner` takes these two out before Typer parses; they are declared for help and completion.
    command.params += [
        TyperOption(param_decls=["--json"], is_flag=True, expose_value=False, help="Print one JSON object."),
        TyperOption(param_decls=["--home"], metavar="DIR", expose_value=False, help="The league's data folder."),
    ]
    command.format_help = partial(_show_help, name, command)
    for word, subcommand in getattr(command, "commands", {}).items():
        _finished(f"{name} {word}", subcommand)
    return command


@cache
def load(name: str) -> Any:
    """Typer's command of this name."""
    module, attribute = COMMANDS[name].code.split(":")
    app = getattr(import_module(f"scorekeeper.cli.commands.{module}"), attribute)
    if not isinstance(app, typer.Typer):
        function, app = app, typer.Typer(add_completion=False)
        app.command()(function)
    command = _finished(name, typer.main.get_command(app))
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
        within = [name for name in RECORDS if name.endswith(f" {cmd_name}")]
        hint = f" Did you mean {listing(within, 'or')}?" if within else did_you_mean(cmd_name, COMMANDS)
        raise BadUsage(f"There is no command {quoted(cmd_name)}.{hint} `scorekeeper help all` lists them.")


def _scorekeeper(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Keep score and settle arguments in the card game President."""
    if version:
        desk_of(context).reply(lambda: {"version": __version__}, lambda _: [line(f"scorekeeper {__version__}")])
        raise typer.Exit
    if context.invoked_subcommand is None:
        from scorekeeper.cli.commands.table import overview

        overview(desk_of(context))


@cache
def root(with_completion: bool = True) -> Any:
    """Typer's command for the whole program."""
    app = typer.Typer(cls=_Commands, add_completion=with_completion, context_settings={"help_option_names": HELP_FLAGS})
    app.callback(invoke_without_command=True)(_scorekeeper)
    return _finished("", typer.main.get_command(app))
