"""Putting text on a terminal. Nothing is read as markup, so whatever people typed stays text."""

import codecs
import errno
import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import IO, TYPE_CHECKING, Any, AnyStr

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style
from rich.text import Text

from scorekeeper.errors import StorageTrouble
from scorekeeper.spelling import is_control

if TYPE_CHECKING:
    from rich.console import Console

View = list[Text]
BLANK = Text()
_USUAL_HEIGHT = 24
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


class Heading(Text):
    """The news of a reply, or the title of a part of it."""


def heading(text: str) -> Text:
    plain = line(text)
    return Heading(plain.plain, "bold", no_wrap=plain.no_wrap, spans=plain.spans)


def hint(text: str) -> Text:
    return line(text, "dim")


class _Roomy(Text):
    shorter: Callable[[], View]
    turn: int


def or_shorter(full: View, shorter: Callable[[], View], turn: int = 1) -> View:
    """`full`, unless only `shorter` lets the reply fit on one screen. Those of turn 1 give way before those of 2."""
    parts: View = []
    for part in full:
        roomy = _Roomy(no_wrap=part.no_wrap).append_text(part)
        assert isinstance(roomy, _Roomy)
        roomy.shorter, roomy.turn = list if parts else cache(shorter), turn
        parts.append(roomy)
    return parts


def if_there_is_room(view: View) -> View:
    """Left out, where only that lets the reply fit on one screen."""
    return or_shorter(view, list)


def _ever_tighter(view: View) -> Iterator[View]:
    yield view
    yield [part for part in view if part.plain]
    for turn in (1, 2):
        forms = (part.shorter() if isinstance(part, _Roomy) and part.turn <= turn else [part] for part in view)
        yield [part for form in forms for part in form if part.plain]


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


class Screen:
    """The little of Rich's console that a view needs. Loading the whole of it would be a twelfth of a hand's wait."""

    def __init__(self, stderr: bool = False) -> None:
        self.file: IO[str] = sys.stderr if stderr else sys.stdout
        self.width, self.height = shutil.get_terminal_size()
        self.is_terminal = bool(os.environ.get("FORCE_COLOR")) or self.file.isatty()
        self.is_dumb_terminal = os.environ.get("TERM") in ("dumb", "unknown")
        self.no_color = bool(os.environ.get("NO_COLOR"))

    def get_style(self, name: str | Style, default: object = None) -> Style:
        return Style.parse(name) if isinstance(name, str) else name


def screen_for(stderr: bool = False) -> "Screen | Console":
    """On Windows only Rich's own console can tell whether escape codes will work."""
    return console(stderr) if sys.platform == "win32" else Screen(stderr)


def wrapped(text: Text, width: int) -> list[Text]:
    """Its lines, without spaces at their ends."""
    # Rich asks for a console, but uses it only to justify.
    unused: Any = None
    lines = list(text.wrap(unused, width, overflow="fold", no_wrap=False))
    for part in lines:
        part.rstrip()
    return lines


def _drawn(part: Text, target: Any) -> str:
    fits = part.no_wrap or (part.cell_len <= target.width and "\n" not in part.plain)
    if not target.is_terminal or target.is_dumb_terminal:
        texts = part.plain.split("\n") if fits else [row.plain for row in wrapped(part, target.width)]
        return "".join(text.rstrip(" ") + "\n" for text in texts)
    drawn = []
    for row in part.split(allow_blank=True) if fits else wrapped(part, target.width):
        row.rstrip()
        row.stylize_before(row.style)
        for text, style, _ in row.render(target, end="\n"):
            style = style.without_color if style and target.no_color else style
            drawn.append(style.render(text, color_system=ColorSystem.STANDARD) if style else text)
    return "".join(drawn)


def show(target: "Screen | Console", view: View, spare_lines: int = 0) -> None:
    """Where the top would scroll away, blank lines go, and then parts take their shorter forms, if that is enough."""
    drawn: dict[int, str] = {}

    def text_of(parts: View) -> str:
        for part in parts:
            if id(part) not in drawn:
                drawn[id(part)] = _drawn(part, target)
        return "".join(drawn[id(part)] for part in parts)

    room = (target.height if target.is_terminal else _USUAL_HEIGHT) - spare_lines
    view = next((form for form in _ever_tighter(view) if text_of(form).count("\n") <= room), view)
    if not isinstance(target, Screen) and target.legacy_windows and target.is_terminal:
        # The classic Windows console takes its colours through calls, and would show escape codes as text.
        for part in view:
            target.print(part, soft_wrap=bool(part.no_wrap))
    else:
        write(target.file, text_of(view))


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
