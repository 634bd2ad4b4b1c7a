"""The commands, loaded one at a time: building them all would slow every hand."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from scorekeeper import __version__
from scorekeeper.cli.desk import desk_of
from scorekeeper.command_list import COMMANDS, RECORDS, subcommands_of
from scorekeeper.errors import BadUsage
from scorekeeper.phrasing import listing, quoted
from scorekeeper.spelling import did_you_mean

if TYPE_CHECKING:
    from scorekeeper.cli.signatures import Parameter


def _module_of(name: str) -> ModuleType:
    return import_module(f"scorekeeper.cli.commands.{RECORDS[name].code.partition(':')[0]}")


def function_of(name: str) -> Callable[..., None]:
    """What runs the command of this name, or with no name the program itself."""
    function: Callable[..., None] = getattr(_module_of(name), RECORDS[name].code.partition(":")[2]) if name else program
    return function


def parameters(name: str) -> "list[Parameter]":
    """A command's own arguments and flags, and then those that Typer or `runner.py` take for it."""
    from scorekeeper.cli.signatures import Parameter, parameters_of

    completion = [
        Parameter(["--install-completion"], "", "Install completion for the current shell."),
        Parameter(["--show-completion"], "", "Show completion for the current shell, to copy it or customize it."),
    ]
    shared = [
        Parameter(["--json"], "", "Print one JSON object."),
        Parameter(["--home"], "DIR", "The league's data folder."),
    ]
    return [*parameters_of(function_of(name)), *([] if name else completion), *shared]


@cache
def load(name: str) -> Any:
    """Typer's command of this name. A command's module may have `TYPER_SETTINGS` for it."""
    app = typer.Typer(name=name, add_completion=False)
    if subcommands := subcommands_of(name):
        app.callback(invoke_without_command=True)(function_of(name))
        for word in subcommands:
            app.command(word)(function_of(f"{name} {word}"))
    else:
        app.command(name, **vars(_module_of(name)).get("TYPER_SETTINGS", {}))(function_of(name))
    return typer.main.get_command(app)


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            return load(cmd_name)
        within = [name for name in RECORDS if name.endswith(f" {cmd_name}")]
        hint = f" Did you mean {listing(within, 'or')}?" if within else did_you_mean(cmd_name, COMMANDS)
        raise BadUsage(f"There is no command {quoted(cmd_name)}.{hint} `scorekeeper help all` lists them.")


def program(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Keep score and settle arguments in the card game President."""
    if version:
        desk_of(context).say({"version": __version__}, f"scorekeeper {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from scorekeeper.cli.overview import overview

        overview(desk_of(context))


@cache
def root(with_completion: bool = True) -> Any:
    """Typer's command for the whole program."""
    app = typer.Typer(cls=_Commands, add_completion=with_completion)
    app.callback(invoke_without_command=True)(program)
    return typer.main.get_command(app)
