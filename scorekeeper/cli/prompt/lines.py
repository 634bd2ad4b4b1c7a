"""One typed line → the command that it stands for."""

import re
from contextlib import suppress

from scorekeeper.cli.desk import Desk
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.cli.runner import attempt, dispatch
from scorekeeper.errors import Refusal, ScorekeeperError, StorageTrouble
from scorekeeper.phrasing import quoted
from scorekeeper.session.hand_checks import hand_reader
from scorekeeper.session.names import split_names
from scorekeeper.spelling import MAX_TEXT, fold, nearest
from scorekeeper.views import sentences
from scorekeeper.views.live import prompt_help

_QUOTED_OR_BARE = re.compile(r"""(?:"[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,])|\S)+""")
_QUOTES = re.compile(r""""([^"]*)"|“([^”]*)”|(?<![^\s=,])'([^']*)'(?![^\s,])""")
_QUESTION_WORD = re.compile(
    r"(who|what|when|where|how)s?|why|which|(can|do|does|is)(n?t)?|could|may|did|are|am|was|should|must|will|would|if"
)
_PROSE_WORD = re.compile(r"the|of|on|with|what|my|to|is|are|can|or|if|when|for|in|it|we|you|cards?|players?|rules?")
# A note or a comment is kept as it was typed, whatever it looks like.
_FREE_TEXT = re.compile(
    r"(?:scorekeeper\s+)?(?P<command>rules\s+note|comment)\s+(?P<text>[^-\s].*?)"
    r"(?P<flags>(?:\s+--(?:(?:hand|session)[\s=]+\w+|json))*)",
    re.IGNORECASE,
)
_LEAVING = ("quit", "exit")


def split(text: str) -> list[str]:
    """Quotes group words. An apostrophe inside a word, or a backslash, is just a character."""
    return [_QUOTES.sub(lambda m: m[1] or m[2] or m[3] or "", word) for word in _QUOTED_OR_BARE.findall(text)]


def take_seat(desk: Desk) -> None:
    """A prompt with no session yet takes the open one. Where the league cannot be read, the command will say so."""
    if desk.own_session is None:
        with suppress(StorageTrouble, OSError):
            session = desk.keeper.current()
            desk.stay_with(session if session and session.is_open else None)


def run_line(desk: Desk, line: str) -> ScorekeeperError | None:
    """Any failure has been reported when this returns. `quit` is the end of input, like Ctrl-D."""

    def act() -> None:
        take_seat(desk)
        if arguments := _command_for(desk, line.strip()):
            dispatch(desk, arguments)

    with desk.one_line():
        return attempt(desk, act)


def _command_for(desk: Desk, line: str) -> list[str] | None:
    if len(line) > 4 * MAX_TEXT:
        raise Refusal("limit", f"That line is too long: a question or a note has at most {MAX_TEXT} characters.")
    if free := _FREE_TEXT.fullmatch(line):
        words = split(free["text"])
        text = words[0] if len(words) == 1 else free["text"]
        return [*free["command"].lower().split(), *free["flags"].split(), "--", text]
    words = split(re.sub(r"(^|\s)#(\s.*|$)|^#.*", "", line))
    words = words[1:] if words[:1] == ["scorekeeper"] and len(words) > 1 else words
    if not words:
        return None
    first = words[0].lower()
    if len(words) == 1 and first in _LEAVING:
        raise EOFError
    if words == ["?"] or (first == "help" and len(words) == 1):
        desk.show(prompt_help)
        return None
    if first == "help":
        return ["help", *words[1:]] if words[1] in COMMANDS else ["ask", *words[1:]]
    is_question = line.endswith(("?", "？"))
    if first in ("ask", "judge"):
        return [first, *(word.rstrip("?") if first == "judge" else word for word in words[1:])]
    if is_question or (first in COMMANDS and _is_prose(desk, words)):
        return ["ask", "--", line]
    if first == "play" and len(words) > 1:
        return ["start", *words[1:]]
    if first in COMMANDS and not COMMANDS[first].at_prompt:
        raise Refusal("not-here", f"`{first}` is for the shell. `next` shows where things stand.")
    if first == "delete" and len(words) == 2 and desk.can_ask:
        return _hand_or_session(desk, words[1])
    if first in COMMANDS:
        return [first, *words[1:]]
    return _names_or_question(desk, line, words)


def _hand_or_session(desk: Desk, typed: str) -> list[str]:
    """At the table, `delete 2` and `delete last` are as likely to mean a hand."""
    session = desk.session_in_mind()
    numbers = {str(number): number for number in range(1, len(session.hands) + 1)} if session else {}
    number = len(numbers) if typed.lower() == "last" else numbers.get(typed)
    if not (session and number):
        return ["delete", typed]
    whole = f"session {typed}" if typed.isdigit() else "the last session"
    order = sentences.finishing_order(session, session.hands[number - 1])
    question = f"Delete hand {number} ({order}), or all of {whole}? Enter for neither. [hand/session] "
    answer = desk.read_answer(question).strip().lower()
    if answer in ("h", "hand"):
        return ["fix", str(number), "--delete"]
    if answer in ("s", "session"):
        return ["delete", typed]
    raise Refusal("interrupted", "Nothing was deleted.")


def _is_prose(desk: Desk, words: list[str]) -> bool:
    """A line such as "start with the lowest card" must not start a session."""
    prose = [word for word in words[1:] if _PROSE_WORD.fullmatch(word)]
    if not prose or len(words) < 3 or any(word.startswith("-") or "=" in word for word in words):
        return False
    session = desk.session_in_mind()
    return not (session and all(map(hand_reader(session).recognises, prose)))


def _names_or_question(desk: Desk, line: str, words: list[str]) -> list[str]:
    session = desk.session_in_mind()
    typed = [word for name in split_names(words) for word in name.split() if not word.startswith("--")]
    fits = list(map(hand_reader(session).recognises if session else str.isdigit, typed))
    if fits and all(fits):
        return ["out", *words]
    if len(words) > 1 and _QUESTION_WORD.fullmatch(fold(words[0]).replace("'", "")) and sum(fits) < 0.7 * len(fits):
        return ["ask", "--", line]
    command = nearest(words[0], [*COMMANDS, "help", "quit"]) if not any(fits[:1]) else None
    is_mostly_names = 2 * sum(fits) >= len(fits) > 0 and not any(map(_PROSE_WORD.fullmatch, words))
    if is_mostly_names and not command:
        return ["out", *words]

    from scorekeeper.rulebook.matching import is_about_the_game

    player = nearest(words[0], session.names.values()) if session and len(words) == 1 else None
    is_slip = player or (command and (len(words) == 1 or is_mostly_names))
    if is_about_the_game(line[:MAX_TEXT], exactly=bool(is_slip)):
        return ["ask", "--", line]
    guess = player or (command and f"`{' '.join([command, *words[1:]])}`")
    hint = f"Did you mean {guess}?" if guess else "`help` shows how to type those."
    raise Refusal("not-understood", f"{quoted(line)} is no player, command or question. {hint} Nothing was saved.")
