"""What Tab offers, in the shell and at the prompt."""

from collections.abc import Iterable, Sequence

from scorekeeper.api.keeper import Scorekeeper
from scorekeeper.cli import registry
from scorekeeper.cli.desk import Desk
from scorekeeper.command_list import COMMANDS, FLAG_COMPLETIONS, RECORDS, command_named, subcommands_of
from scorekeeper.errors import ScorekeeperError
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.house import option_called
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.powers import DEEDS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.spelling import fold


def _candidates(keeper: Scorekeeper, source: str, typed: str) -> list[str]:
    match source:
        case "settings":
            name, equals, _ = typed.partition("=")
            option = option_called(name) if equals else None
            return [f"{name}={value}" for value in option.examples] if option else [f"{key}=" for key in OPTIONS]
        case "options":
            return list(OPTIONS)
        case "powers":
            rules = keeper.referee().rules
            return [*(power.name for power in rules.powers), *filter(rules.on, CATALOGUE)]
        case "deeds":
            return list(DEEDS)
        case "topics":
            from scorekeeper.rulebook.facts.store import topics

            return sorted(topics())
        case "presets":
            return [*PRESETS, *keeper.saved_rules()]
        case "known":
            return keeper.players.names()
        case "sessions" | "deleted":
            return ["last", *keeper.session_names(deleted=source == "deleted")]
    if keeper.is_club_night:
        return list(keeper.club.night().playing)
    session = keeper.last_played().session
    return session.named(session.present)


def matches(desk: Desk, source: str, typed: str) -> list[str]:
    """The words of a `command_list.Source` that start with what was typed."""
    try:
        return [word for word in _candidates(desk.keeper, source, typed) if fold(word).startswith(fold(typed))]
    except (ScorekeeperError, OSError):
        return []
    finally:
        desk.warnings.clear()


def line_completions(desk: Desk, words: Sequence[str], typed: str) -> list[str]:
    """What Tab offers for the word being `typed`, after these `words`."""

    def starting(options: Iterable[str]) -> list[str]:
        return [option for option in options if fold(option).startswith(fold(typed))]

    in_shell = desk.place == "shell"
    commands = [name for name, record in COMMANDS.items() if record.at_prompt or in_shell]
    name = command_named(words)
    if list(words) == ["help"] or (in_shell and not words and not typed.startswith("-")):
        return starting([*commands, "all" if words else "help"])
    if name is None and not in_shell:
        return [*matches(desk, "seated", typed), *starting([] if words else [*commands, "help", "quit"])]
    flags = {flag: parameter for parameter in registry.parameters(name or "") for flag in parameter.flags}
    if typed.startswith("-"):
        return starting(flag for flag in [*flags, "--help"] if flag.startswith("--") and (in_shell or flag != "--home"))
    if words[-1] in flags and flags[words[-1]].value:
        source = FLAG_COMPLETIONS.get(words[-1])
        return matches(desk, source, typed) if source else starting(flags[words[-1]].choices)
    if len(words) == 1 and (subcommands := subcommands_of(words[0])):
        return starting(subcommands)
    source = RECORDS[name].completes if name else None
    if source is None:
        return []
    # `Mary J` may be the start of one name, typed without quotes.
    second_words = [whole.partition(" ")[2] for whole in matches(desk, source, f"{words[-1]} {typed}") if typed]
    return second_words or matches(desk, source, typed)
