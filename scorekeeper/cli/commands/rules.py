"""Showing, changing and keeping a table's rules."""

from functools import partial
from typing import Annotated

import typer

from scorekeeper.api.keeper import is_rules_file
from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.errors import BadUsage
from scorekeeper.rules.house import find_option
from scorekeeper.rules.options import OPTIONS
from scorekeeper.session.state import Session
from scorekeeper.views import house_rules, objects

app = typer.Typer(add_completion=False)


@app.callback(invoke_without_command=True)
def show_rules(context: typer.Context, rules: RulesOption = None, settings: Settings = None) -> None:
    if context.invoked_subcommand:
        if rules or settings:
            raise BadUsage(f"--rules and --set cannot come before `{context.invoked_subcommand}`.")
        return
    desk = desk_of(context)
    referee = desk.referee(rules, settings)
    view = house_rules.preview if settings else house_rules.agreed
    desk.reply(lambda: objects.rules(referee.rules, referee.source), partial(view, referee.rules, referee.source))


def _rules_object(session: Session) -> objects.Json:
    return objects.rules(session.rules, session.label)


@app.command("set")
def set_rules(context: typer.Context, settings: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...")]) -> None:
    desk = desk_of(context)
    before, after, event = desk.table().set_rules(settings)
    desk.reply(lambda: _rules_object(after), partial(house_rules.changed, before, after, list(event.changes)))


@app.command()
def note(
    context: typer.Context,
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT")] = None,
    remove: Annotated[int | None, typer.Option(metavar="NUMBER", help="Remove this note.")] = None,
) -> None:
    desk = desk_of(context)
    if (remove is None) == (not text):
        raise BadUsage("Give the note's text, or --remove and its number.")
    if remove is None:
        _, after, added = desk.table().add_note(" ".join(text or ()))
        desk.say(_rules_object(after), f"Note {len(after.rules.notes)}: {added.text}")
    else:
        before, after, _ = desk.table().remove_note(remove)
        desk.say(_rules_object(after), f"Removed note {remove}: {before.rules.notes[remove - 1]}")


@app.command()
def options(
    context: typer.Context, names: Annotated[list[str] | None, typer.Argument(metavar="KEY...")] = None
) -> None:
    shown = [find_option(name) for name in names] if names else list(OPTIONS.values())
    desk_of(context).reply(lambda: {"options": list(map(objects.option, shown))}, partial(house_rules.options, shown))


@app.command()
def presets(context: typer.Context) -> None:
    desk = desk_of(context)
    saved = desk.keeper.saved_rules()
    desk.reply(lambda: objects.presets(saved), partial(house_rules.presets, saved))


@app.command()
def save(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME|FILE.toml")],
    rules: RulesOption = None,
    settings: Settings = None,
) -> None:
    desk = desk_of(context)
    if is_rules_file(name):
        desk.file(name)
    saved = desk.keeper.save_rules(name, rules, settings)
    replaced = ", in place of the old ones" if saved.replaced else ""
    desk.say(
        objects.rules(saved.rules, saved.source) | {"saved": saved.name},
        f"Saved the rules ({saved.source}) as {saved.name}{replaced}. Use them with `--rules {saved.name}`.",
    )
