"""Showing, changing and keeping a table's rules."""

from typing import Annotated

import typer

from scorekeeper.cli.choosing_rules import in_force
from scorekeeper.cli.commands.line_up import warn_of_points
from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings, complete_settings
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.rules.house import bare, find_option, read_settings
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.presets import PRESETS, find_preset
from scorekeeper.session import table_checks
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_NAME, checked_text
from scorekeeper.views import house_rules, objects
from scorekeeper.views.screen import View, hint, line

app = typer.Typer(add_completion=False)


@app.callback(invoke_without_command=True)
def show_rules(context: typer.Context, rules: RulesOption = None, settings: Settings = None) -> None:
    """The agreed rules in plain words; change, list or save them.

    scorekeeper rules
    scorekeeper rules --rules tycoon
    scorekeeper rules set twos=clears equal=skips
    """
    if context.invoked_subcommand:
        if rules or settings:
            raise BadUsage(f"--rules and --set cannot come before `{context.invoked_subcommand}`.")
        return
    desk = desk_of(context)
    chosen = in_force(desk, rules, settings)
    preview: View = [hint("This is only a preview, and nothing was saved. `rules set` changes the open session.")]
    desk.reply(
        lambda: objects.rules(chosen.rules, chosen.source),
        lambda width: house_rules.agreed(chosen.rules, chosen.source, width) + preview * bool(settings),
    )


def _rules_object(session: Session) -> objects.Json:
    return objects.rules(session.rules, session.label)


@app.command("set")
def set_rules(
    context: typer.Context,
    settings: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...", autocompletion=complete_settings)],
) -> None:
    """Change the open session's rules.

    scorekeeper rules set twos=clears 8-giri=on
    """
    desk, wanted = desk_of(context), read_settings(settings)
    with desk.changing() as change:
        before = table_checks.not_ended(change.at_table())
        event = table_checks.set_rules(before, wanted)
        after = change.record(before, event) if event.changes else before
    if "points" in wanted:
        warn_of_points(desk, after)
    desk.reply(lambda: _rules_object(after), lambda width: house_rules.changed(before, after, list(wanted), width))


@app.command()
def note(
    context: typer.Context,
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT")] = None,
    remove: Annotated[int | None, typer.Option(metavar="NUMBER", help="Remove this note.")] = None,
) -> None:
    """Keep one of the table's own inventions with its rules.

    scorekeeper rules note The Scum fetches the drinks
    """
    desk = desk_of(context)
    if (remove is None) == (not text):
        raise BadUsage("Give the note's text, or --remove and its number.")
    with desk.changing() as change:
        before = table_checks.not_ended(change.at_table())
        if remove is None:
            after = change.record(before, table_checks.add_note(" ".join(text or ())))
            news = f"Note {len(after.rules.notes)}: {after.rules.notes[-1]}"
        else:
            after = change.record(before, table_checks.remove_note(before, remove))
            news = f"Removed note {remove}: {before.rules.notes[remove - 1]}"
    desk.reply(lambda: _rules_object(after), lambda _: [line(news)])


@app.command()
def options(
    context: typer.Context, names: Annotated[list[str] | None, typer.Argument(metavar="KEY...")] = None
) -> None:
    """Every option and its values, or just those named."""
    shown = [find_option(name) for name in names] if names else list(OPTIONS.values())
    desk_of(context).reply(
        lambda: {"options": [objects.option(option) for option in shown]},
        lambda width: house_rules.options(shown, width),
    )


@app.command()
def presets(context: typer.Context) -> None:
    """The sets of rules that --rules can name."""
    desk = desk_of(context)
    saved = desk.store().catalog.saved_rules
    listed = [(name, preset.rules, "preset") for name, preset in PRESETS.items()]
    listed += [(name, rules, "saved") for name, rules in saved.items()]
    desk.reply(
        lambda: {"presets": [{"name": name, **objects.rules(rules, source)} for name, rules, source in listed]},
        lambda width: house_rules.presets(saved, width),
    )


@app.command()
def save(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME|FILE.toml")],
    rules: RulesOption = None,
    settings: Settings = None,
) -> None:
    """Keep the table's rules, for --rules.

    scorekeeper rules save friday
    scorekeeper rules save friday.toml
    """
    desk = desk_of(context)
    chosen = in_force(desk, rules, settings)
    if name.lower().endswith(".toml"):
        from scorekeeper.sheets import rules_file

        replaced = desk.file(name).exists()
        rules_file.save(chosen.rules, desk.file(name))
    else:
        name = checked_text(name, "name", MAX_NAME)
        if find_preset(name):
            raise Refusal("name-taken", f"{name} is a built-in preset. Choose another name.")
        with desk.changing(needs_session=False) as change:
            saved = change.catalog.saved_rules
            replaced = any(saved.pop(known) for known in list(saved) if bare(known) == bare(name))
            saved[name] = chosen.rules
    news = f"Saved the rules ({chosen.source}) as {name}{', in place of the old ones' * replaced}."
    desk.reply(
        lambda: objects.rules(chosen.rules, chosen.source) | {"saved": name},
        lambda _: [line(f"{news} Use them with `--rules {name}`.")],
    )
