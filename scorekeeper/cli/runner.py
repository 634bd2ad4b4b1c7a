"""Runs one command, from the shell, the prompt or a replay. The one place where errors become exit codes."""

import re
from collections.abc import Callable, Sequence

import typer

from scorekeeper.cli.desk import Desk
from scorekeeper.cli.registry import COMMANDS, root
from scorekeeper.errors import BadUsage, Refusal, ScorekeeperError, StorageTrouble

_SAVING = re.compile(
    r"(start|hand|out|fix|join|leave|edit|import|delete|restore|rules (set|note|save)|players (rename|\w*merge))\b"
)


def run(desk: Desk, arguments: Sequence[str]) -> int:
    failure = attempt(desk, lambda: dispatch(desk, arguments))
    return failure.exit_code if failure else 0


def attempt(desk: Desk, action: Callable[[], None]) -> ScorekeeperError | None:
    """Do something, and report its warnings and its failure."""
    failure = None
    try:
        action()
    except ScorekeeperError as error:
        failure = error
    except OSError as error:
        where = error.filename or desk.folder.home
        failure = StorageTrouble("read-failed", f"Could not use {where}: {error.strerror}. Check it, and try again.")
    except EOFError:
        raise
    except Exception as error:  # A bug must not end the evening's prompt, or show a traceback.
        remedy = "`next` shows what is saved, and `doctor` checks it."
        failure = StorageTrouble("internal", f"Something unexpected went wrong ({error!r}). {remedy}")
    report_warnings(desk)
    if failure:
        _report(desk, failure)
    return failure


def report_warnings(desk: Desk) -> None:
    for warning in desk.warnings:
        desk.complain(f"Warning: {warning}", "yellow")
    desk.warnings.clear()


def _report(desk: Desk, failure: ScorekeeperError) -> None:
    if desk.as_json and not desk.is_silent:
        desk.reply(lambda: {**failure.facts, "error": {"code": failure.code, "message": failure.message}}, lambda _: [])
    else:
        desk.complain(failure.message, "red")


def dispatch(desk: Desk, arguments: Sequence[str]) -> None:
    words = _take_shared_options(desk, arguments)
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    command = root(with_completion=not words or words[0] not in COMMANDS)
    try:
        code = command.main(words, "scorekeeper", standalone_mode=False, obj=desk)
    except typer.Abort:
        code = 130
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "scorekeeper")
        raise BadUsage(f"{error.format_message().rstrip('.')}. `{path} --help` shows how it is used.") from None
    except (Refusal, StorageTrouble) as error:
        if _SAVING.match(" ".join(words[:2])):
            error.message += " Nothing was saved."
        raise
    if code:
        raise Refusal("interrupted", "Interrupted.")


def _take_shared_options(desk: Desk, arguments: Sequence[str]) -> list[str]:
    """`--json` and `--home` may stand anywhere, and must be known before anything else can fail."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    desk.as_json = "--json" in arguments[:end]
    words, remaining = [], (word for word in arguments[:end] if word != "--json")
    for word in remaining:
        flag, equals, value = word.partition("=")
        if flag != "--home":
            words.append(word)
        elif desk.place != "shell":
            raise BadUsage("--home is for the shell. To change league, `quit` and start again with it.")
        elif not (home := value if equals else next(remaining, "")) or home.startswith("--"):
            raise BadUsage("--home needs a folder, as in --home ~/friday-league.")
        else:
            desk.home = home
    return [*words, *arguments[end:]]
