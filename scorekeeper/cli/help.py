"""A command's help page, from its record and its parameters."""

from functools import partial

from scorekeeper.cli import registry
from scorekeeper.cli.desk import Desk
from scorekeeper.command_list import RECORDS
from scorekeeper.views.help import first_page, help_page


def show_help(desk: Desk, name: str, in_full: bool) -> None:
    """The page of the command of this name, or with no name the whole program's."""
    prefix = f"{name} " if name else ""
    commands = {other: record.summary for other, record in RECORDS.items() if other.startswith(prefix)}
    sections: dict[str, list[tuple[str, str]]] = {}
    for other, summary in commands.items():
        title = "Commands" if name else RECORDS[other].group
        sections.setdefault(title, []).append((other.removeprefix(prefix), summary))
    words = ["scorekeeper", *name.split(), *(["[COMMAND]"] if sections else [])]
    for parameter in registry.parameters(name):
        if not parameter.flags:
            words.append(parameter.label if parameter.is_required else f"[{parameter.label}]")
        if parameter.help:
            sections.setdefault("Arguments and flags", []).append((parameter.label, parameter.help))
    usage, description = " ".join(words), _description(name)
    page = partial(help_page, usage, description, sections) if in_full else first_page
    desk.reply(lambda: {"usage": usage, "help": description, "commands": commands}, page)


def _description(name: str) -> str:
    if not name:
        return str(registry.program.__doc__)
    examples = "\n".join(f"scorekeeper {example}" for example in RECORDS[name].examples)
    return f"{RECORDS[name].summary}\n\n{examples}".strip()
