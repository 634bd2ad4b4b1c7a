"""Putting text on a terminal. Nothing is read as markup, so whatever people typed stays text."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, AnyStr

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from scorekeeper.errors import StorageTrouble
from scorekeeper.spelling import is_control

View = list[Text]
BLANK = Text()
_STAND_INS = dict(zip("♣♦♥♠▁▂▃▄▅▆▇█…’", "CDHS__..--##.'", strict=True))


class OutputFailed(StorageTrouble):
    """The reply could not be written. That says nothing about the league's data."""

    def __init__(self, cause: str) -> None:
        super().__init__("write-failed", f"Could not write the output: {cause}. Send it somewhere else.")
        self.cause = cause


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """For a terminal that lacks a character: the nearest plain one, in as many cells."""
    assert isinstance(error, UnicodeEncodeError)
    replacements = []
    for character in error.object[error.start : error.end]:
        base = _STAND_INS.get(character) or unicodedata.normalize("NFD", character)[0]
        replacements.append(base if base.isascii() else "?" * cell_len(character))
    return "".join(replacements), error.end


codecs.register_error("stand-in", _stand_in)


def prepare_streams() -> None:
    """Make stdout and stderr safe to write to, however the program was started."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            # It was closed. Writing to this fails as writing to a full disk does, and is dealt with in the same way.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), "w"))
    tolerate_any_encoding()


def tolerate_any_encoding() -> None:
    """Print stand-ins, and do not fail, where the terminal lacks a character."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def printable(text: str) -> str:
    """The text with stand-ins for whatever the terminal cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "stand-in").decode(encoding)


def line(text: str, style: str = "") -> Text:
    """One line of a view. Control characters are shown as escapes, and `commands` are coloured."""
    if not text.isprintable():
        text = "".join(ascii(c)[1:-1] if is_control(c) else c for c in text)
    # A path that is broken over lines cannot be copied.
    has_long_path = any(len(word) > 30 and word.count("/") + word.count("\\") > 1 for word in text.split())
    result = Text(text, style, no_wrap=has_long_path)
    if "`" in text:
        result.highlight_regex("`[^`]+`", "cyan")
    return result


def heading(text: str) -> Text:
    return line(text, "bold")


def hint(text: str) -> Text:
    return line(text, "dim")


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(target: Console, view: View, spare_lines: int = 0) -> None:
    """Blank lines go first when a terminal would otherwise scroll the top away."""
    if target.legacy_windows and target.is_terminal:
        # The classic Windows console takes its colours through calls, and would show escape codes as text.
        for part in view:
            target.print(part, soft_wrap=bool(part.no_wrap))
        return
    parts = []
    for part in view:
        # Rich flushes the stream even when it only captures.
        with _writing_to(target.file), target.capture() as capture:
            target.print(part, soft_wrap=bool(part.no_wrap))
        parts.append("".join(row.rstrip(" ") + "\n" for row in capture.get().splitlines()))
    overflow = sum(part.count("\n") for part in parts) + spare_lines - target.height
    if target.is_terminal and 0 < overflow <= parts.count("\n"):
        parts = [part for part in parts if part != "\n"]
    write(target.file, "".join(parts))


def write(stream: IO[AnyStr], content: AnyStr) -> None:
    """Write and flush. A failure is `OutputFailed`, unless the reader has merely gone."""
    with _writing_to(stream):
        stream.write(content)
        stream.flush()


@contextmanager
def _writing_to(stream: IO[AnyStr]) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        if not stream.isatty():
            _give_up_on(stream)
        raise
    except OSError as error:
        _give_up_on(stream)
        # A reader that has seen enough, as `head` has, is no failure. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise OutputFailed(error.strerror or str(error)) from None


def _give_up_on(stream: IO[AnyStr]) -> None:
    """Or Python would try to flush the rest as it exits, and wait or fail there."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
