"""One typed line → what it stands for: a command, players going out, plain speech or a question."""

import re
from contextlib import suppress

from scorekeeper.cli.command_list import COMMANDS
from scorekeeper.cli.console import YES
from scorekeeper.cli.desk import Desk
from scorekeeper.cli.prompt import speech
from scorekeeper.cli.prompt.shorthand import are_names, is_prose, mistyped_names, slipped
from scorekeeper.cli.runner import attempt, dispatch
from scorekeeper.errors import Refusal, ScorekeeperError, StorageTrouble
from scorekeeper.language.tagging import tagged
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import Rules
from scorekeeper.session.hand_checks import hand_reader
from scorekeeper.session.orders import players_in, read_order
from scorekeeper.session.state import Session
from scorekeeper.spelling import MAX_TEXT, fold
from scorekeeper.talk.scene import Doubt, Meaning, Scene, unclear
from scorekeeper.talk.statements import is_question, understood
from scorekeeper.views import sentences
from scorekeeper.views.live import prompt_help
from scorekeeper.views.screen import hint

_QUOTED_OR_BARE = re.compile(r"""(?:"[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,])|\S)+""")
_QUOTES = re.compile(r""""([^"]*)"|“([^”]*)”|(?<![^\s=,])'([^']*)'(?![^\s,])""")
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
    offered, desk.offer = desk.offer, ()

    def act() -> None:
        take_seat(desk)
        if offered and fold(line).strip(".!") in YES:
            speech.carry_out(desk, offered)
        elif arguments := _command_for(desk, line.strip()):
            dispatch(desk, arguments)

    with desk.one_line():
        return attempt(desk, act)


def _command_for(desk: Desk, line: str) -> list[str] | None:
    """None if the line has been dealt with in some other way."""
    if len(line) > 4 * MAX_TEXT:
        raise Refusal("limit", f"That line is too long: a question or a note has at most {MAX_TEXT} characters.")
    if free := _FREE_TEXT.fullmatch(line):
        words = split(free["text"])
        text = words[0] if len(words) == 1 else free["text"]
        return [*free["command"].lower().split(), *free["flags"].split(), "--", text]
    line = re.sub(r"(^|\s)#(\s.*|$)|^#.*", "", line).strip()
    words = split(line)
    words = words[1:] if words[:1] == ["scorekeeper"] and len(words) > 1 else words
    if not words:
        return None
    first = words[0].lower()
    if len(words) == 1 and first in _LEAVING:
        raise EOFError
    if len(words) == 1 and first in ("?", "help", "--help", "-h"):
        desk.show(prompt_help)
        return None
    if first == "help":
        lowered = [word.lower() for word in words]
        return lowered if lowered[1] in (*COMMANDS, "all") else ["ask", *words[1:]]
    if first in ("ask", "judge"):
        return [first, *(word.rstrip("?") if first == "judge" else word for word in words[1:])]
    session = desk.session_in_mind()
    is_question = line.endswith(("?", "？"))
    if first in COMMANDS and not is_question and not is_prose(words, session):
        return _command(desk, first, words[1:])
    if first not in COMMANDS and not is_question and are_names(words, session):
        return _going_out(desk, words, session)
    return _spoken(desk, line, words, Scene(session, desk.keeper.players.names()))


def _command(desk: Desk, name: str, arguments: list[str]) -> list[str]:
    if name == "play" and arguments:
        return ["start", *arguments]
    if not COMMANDS[name].at_prompt:
        raise Refusal("not-here", f"`{name}` is for the shell. `next` shows where things stand.")
    if name == "delete" and len(arguments) == 1 and desk.can_ask:
        return _hand_or_session(desk, arguments[0])
    return [name, *arguments]


def _going_out(desk: Desk, words: list[str], session: Session | None) -> list[str] | None:
    """A `!` after a name may only be high spirits."""
    plain = [word.replace("!", "").replace("！", "") for word in words]
    marked = [word for word in words if re.search(r"[!！][,，、]?$", word)]
    if not (session and marked):
        return ["out", *words]
    reader = hand_reader(session)
    named = session.named(players_in(read_order(reader, plain)))
    without_foul = Meaning([["out", *(named if len(named) == len(plain) else plain)]], Doubt.LIKELY)
    if any(re.search("[!！]{2}", word) for word in marked):
        if len(named) == len(reader.eligible) and marked == words[-1:]:
            speech.carry_out(desk, without_foul.commands)
        else:
            speech.offer(desk, without_foul._replace(remark="One `!` marks a foul."))
        return None
    if desk.can_ask and not _has_fouls(session.rules):
        who = listing(word.rstrip("!！,，、") for word in marked)
        if not desk.ask(f"A ! marks a foul, and this table has agreed none. Did {who} foul?", default=False):
            speech.offer(desk, without_foul)
            return None
    return ["out", *words]


def _has_fouls(rules: Rules) -> bool:
    return rules.on("forbidden-finish") or any("foul" in power.does for power in rules.powers)


def _spoken(desk: Desk, line: str, words: list[str], scene: Scene) -> list[str] | None:
    if slip := slipped(words, scene.session):
        speech.offer(desk, *slip)
        return None
    meaning = understood(line[:MAX_TEXT], scene) if len(line) <= MAX_TEXT else unclear()
    if meaning.commands:
        speech.act_on(desk, meaning)
        return None
    if words[0].lower() in COMMANDS and _names_a_session(desk, words):
        return _command(desk, words[0].lower(), words[1:])
    if not meaning.remark and (is_question(line, scene) or _is_about_the_game(line, scene)):
        if is_question(line, scene):
            return ["ask", "--", line]
        dispatch(desk, ["ask", "--", line])
        desk.show(lambda _: [hint("Nothing was saved.")])
        return None
    if mistyped := mistyped_names(words, scene.session):
        return mistyped
    if not any(tag.meanings.keys() - {"look"} for tag in tagged(line, scene.players)):
        raise Refusal("not-understood", f"{quoted(line)} means nothing to me. `help` shows how. Nothing was saved.")
    speech.nothing_saved(desk, meaning.remark)
    return None


def _names_a_session(desk: Desk, words: list[str]) -> bool:
    """As in `show Boxing Day`, which only looks like speech."""
    source = COMMANDS[words[0].lower()].completes
    names = (
        desk.keeper.session_names(deleted=source == "deleted", most=500) if source in ("sessions", "deleted") else []
    )
    return len(words) > 1 and fold(words[1]) in map(fold, names)


def _is_about_the_game(line: str, scene: Scene) -> bool:
    """Without the form of a question, it takes a play, or a few words that name a rule."""
    from scorekeeper.rulebook.powers import named_power
    from scorekeeper.rulebook.topics.model import names_a_play_or_a_rule

    tags = tagged(line, scene.players)
    is_chatter = any(tag.has("player", "wish", "elsewhen", "joke") for tag in tags)
    return names_a_play_or_a_rule(line[:MAX_TEXT], only_plays=is_chatter) or bool(
        named_power(line, scene.rules) and len(tags) < 4
    )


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
