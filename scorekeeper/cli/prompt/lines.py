"""One typed line → the command that it stands for."""

import re

from scorekeeper.cli.desk import Desk
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.cli.runner import attempt, dispatch
from scorekeeper.errors import Refusal, ScorekeeperError
from scorekeeper.phrasing import quoted
from scorekeeper.session.hand_checks import hand_reader
from scorekeeper.session.names import split_names
from scorekeeper.spelling import MAX_TEXT, fold, nearest
from scorekeeper.views.live import prompt_help

_QUOTED_OR_BARE = re.compile(r"""(?:"[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,])|\S)+""")
_QUOTES = re.compile(r""""([^"]*)"|“([^”]*)”|(?<![^\s=,])'([^']*)'(?![^\s,])""")
_QUESTION_WORDS = frozenset(
    [
        "who",
        "what",
        "when",
        "where",
        "why",
        "how",
        "which",
        "can",
        "could",
        "may",
        "do",
        "does",
        "did",
        "is",
        "are",
        "am",
        "was",
        "should",
        "must",
        "will",
        "would",
        "if",
        "whos",
        "whats",
        "hows",
        "whens",
        "cant",
        "dont",
        "doesnt",
        "isnt",
        "explain",
    ]
)
_LEAVING = ("quit", "exit")


class Quit(Exception):
    pass


def split(text: str) -> list[str]:
    """Quotes group words. An apostrophe inside a word, or a backslash, is just a character."""
    return [_QUOTES.sub(lambda m: m[1] or m[2] or m[3] or "", word) for word in _QUOTED_OR_BARE.findall(text)]


def run_line(desk: Desk, line: str) -> ScorekeeperError | None:
    """Any failure has been reported when this returns."""

    def act() -> None:
        if arguments := _command_for(desk, line.strip()):
            dispatch(desk, arguments)

    was_json, desk.as_json = desk.as_json, False
    try:
        return attempt(desk, act)
    finally:
        desk.as_json = was_json


def _command_for(desk: Desk, line: str) -> list[str] | None:
    if len(line) > 4 * MAX_TEXT:
        raise Refusal("limit", f"That line is too long: a question or a note has at most {MAX_TEXT} characters.")
    if note := re.fullmatch(r"(?:scorekeeper\s+)?rules\s+note\s+([^-\s].*)", line, re.IGNORECASE):
        words = split(note[1])
        return ["rules", "note", words[0] if len(words) == 1 else note[1]]
    words = split(re.sub(r"(^|\s)#(\s.*|$)|^#.*", "", line))
    words = words[1:] if words[:1] == ["scorekeeper"] and len(words) > 1 else words
    if not words:
        return None
    first = words[0].lower()
    if len(words) == 1 and first in _LEAVING:
        raise Quit
    if words == ["?"] or (first == "help" and len(words) == 1):
        desk.show(prompt_help)
        return None
    if first == "help":
        return ["help", *words[1:]] if words[1] in COMMANDS else ["ask", *words[1:]]
    is_question = line.endswith(("?", "？"))
    if first in ("play", "replay") and not is_question:
        if first == "replay" or len(words) == 1:
            raise Refusal("not-here", f"`{first}` is for the shell. `next` shows where things stand.")
        return ["start", *words[1:]]
    if first in COMMANDS and (first in ("ask", "judge") or not is_question):
        return [first, *(word.rstrip("?") if first == "judge" else word for word in words[1:])]
    return ["ask", "--", line] if is_question else _names_or_question(desk, line, words)


def _names_or_question(desk: Desk, line: str, words: list[str]) -> list[str]:
    store = desk.store()
    session = store.readable(store.catalog.current)
    typed = [word for name in split_names(words) for word in name.split() if not word.startswith("--")]
    reader = hand_reader(session) if session else None
    fitting = sum(map(reader.recognises, typed)) if reader else sum(word.isdigit() for word in typed)
    if typed and fitting == len(typed):
        return ["out", *words]
    if len(words) > 1 and fold(words[0]).replace("'", "") in _QUESTION_WORDS and 3 * fitting < 2 * len(typed):
        return ["ask", "--", line]
    command = nearest(words[0], [*COMMANDS, "help", "quit"])
    if fitting and 2 * fitting >= len(typed) and not (command and reader and not reader.recognises(words[0])):
        return ["out", *words]

    from scorekeeper.rulebook.matching import is_about_the_game

    player = nearest(words[0], session.names.values()) if session and len(words) == 1 else None
    is_slip = (command and (len(words) == 1 or fitting)) or player
    if is_about_the_game(line[:MAX_TEXT], exactly=bool(is_slip)):
        return ["ask", "--", line]
    guess = player or (command and f"`{' '.join([command, *words[1:]])}`")
    hint = f"Did you mean {guess}?" if guess else "Type names or numbers, a command, or a question; `help` shows how."
    raise Refusal(
        "not-understood", f"{quoted(line)} is not a player, a command or a question. {hint} Nothing was saved."
    )
