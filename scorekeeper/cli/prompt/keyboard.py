"""Reading a line from a person: Tab, the up arrow, and the bar above the cursor."""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle

from scorekeeper.cli import completion, registry
from scorekeeper.cli.command_list import COMMANDS, FLAG_COMPLETIONS, RECORDS, command_named
from scorekeeper.cli.desk import Desk
from scorekeeper.spelling import fold
from scorekeeper.views.screen import printable


def line_completions(desk: Desk, words: Sequence[str], typed: str) -> list[str]:
    """What Tab offers for the word being `typed`, after these `words`."""

    def starting(options: Iterable[str]) -> list[str]:
        return [option for option in options if fold(option).startswith(fold(typed))]

    commands = [name for name, record in COMMANDS.items() if record.at_prompt]
    if not words:
        return [*completion.matches(desk, "seated", typed), *starting([*commands, "help", "quit"])]
    if list(words) == ["help"]:
        return starting(commands)
    name = command_named(words)
    if name is None:
        return completion.matches(desk, "seated", typed)
    command = registry.load(words[0])
    subcommands = getattr(command, "commands", {})
    command = subcommands.get(name.partition(" ")[2], command)
    flags = {flag: parameter for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    if typed.startswith("-"):
        return starting(flag for flag in flags if flag.startswith("--") and flag != "--home")
    if words[-1] in flags and words[-1].startswith("-") and not flags[words[-1]].is_flag:
        source = FLAG_COMPLETIONS.get(words[-1])
        choices = getattr(flags[words[-1]].type, "choices", ())
        return completion.matches(desk, source, typed) if source else starting(map(str, choices))
    if subcommands and len(words) == 1:
        return starting(subcommands)
    source = RECORDS[name].completes
    return completion.matches(desk, source, typed) if source else []


class _Completer(Completer):
    def __init__(self, complete: Callable[[Sequence[str], str], list[str]]) -> None:
        self.complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        *words, typed = (document.text_before_cursor.replace(",", " ") + "\0").split()
        for word in self.complete(words, typed[:-1]):
            yield Completion(f'"{word}"' if " " in word else word, 1 - len(typed), display=word)


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        # Asking the terminal where its cursor is costs a round trip a line, and the bar doesn't need it.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        # Keys typed ahead are in prompt_toolkit's buffer, where `input` would not find them.
        desk.read_answer = self.answer
        self.depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self.session: PromptSession[str] = PromptSession(
            history=InMemoryHistory(),
            completer=_Completer(lambda words, typed: line_completions(desk, words, typed)),
            complete_style=CompleteStyle.READLINE_LIKE,
            color_depth=self.depth,
            erase_when_done=True,
            refresh_interval=1,
        )

    def line(self, bar: Callable[[], list[str]]) -> str:
        """The bar is drawn with the prompt and erased with it, so only the typed line stays behind."""

        def message() -> StyleAndTextTuples:
            rows: StyleAndTextTuples = [p for row in bar() for p in (("reverse", printable(row)), ("", "\n"))]
            return [*rows, ("bold", "> ")]

        text = self.session.prompt(message)
        sys.stdout.write(f"> {' '.join(text.split())}\n")
        return text

    def answer(self, question: str, complete: Callable[[str], list[str]] = lambda _: []) -> str:
        asking: PromptSession[str] = PromptSession(
            history=DummyHistory(),
            completer=_Completer(lambda _, typed: complete(typed)),
            complete_style=CompleteStyle.READLINE_LIKE,
            color_depth=self.depth,
        )
        lines = textwrap.wrap(question, max(shutil.get_terminal_size().columns - 4, 20))
        return asking.prompt([("bold", printable("\n".join(lines)) + " ")]).strip()
