"""Reading a line from a person: Tab, the up arrow, and the bar above the cursor."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.utils import is_dumb_terminal

from scorekeeper.cli.completion import line_completions
from scorekeeper.cli.console import wrapped
from scorekeeper.cli.desk import Desk
from scorekeeper.views.screen import printable


class _Completer(Completer):
    def __init__(self, complete: Callable[[Sequence[str], str], list[str]]) -> None:
        self.complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        *words, typed = (document.text_before_cursor.replace(",", " ") + "\0").split()
        for word in self.complete(words, typed[:-1]):
            yield Completion(f'"{word}"' if " " in word else word, 1 - len(typed), display=word)


def _plain_input(prompt: str) -> str:
    sys.stdout.write(printable(prompt))
    return input()


class Keyboard:
    """The prompt's line, and the answers to its questions."""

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

        if is_dumb_terminal():
            # It can erase nothing, so it is left to echo the line itself.
            return _plain_input("".join(f"{row.rstrip()}\n" for row in bar()) + "> ")

        def message() -> StyleAndTextTuples:
            rows: StyleAndTextTuples = [p for row in bar() for p in (("reverse", printable(row)), ("", "\n"))]
            return [*rows, ("bold", "> ")]

        text = self.session.prompt(message)
        sys.stdout.write(f"> {' '.join(text.split())}\n")
        return text

    def answer(self, question: str, complete: Callable[[str], list[str]] = lambda _: []) -> str:
        if is_dumb_terminal():
            return _plain_input(f"{question.rstrip()} ").strip()
        asking: PromptSession[str] = PromptSession(
            history=DummyHistory(),
            completer=_Completer(lambda _, typed: complete(typed)),
            complete_style=CompleteStyle.READLINE_LIKE,
            color_depth=self.depth,
        )
        return asking.prompt([("bold", printable(wrapped(question)))]).strip()
