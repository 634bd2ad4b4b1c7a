"""Where a command at the prompt differs from the same one in the shell."""

from scorekeeper.cli.desk import Desk
from scorekeeper.command_list import COMMANDS
from scorekeeper.errors import Refusal
from scorekeeper.spelling import fold
from scorekeeper.talk import intents as do
from scorekeeper.views import sentences


def arguments_for(desk: Desk, intent: do.Intent) -> list[str]:
    name, *arguments = intent.words
    if isinstance(intent, do.AddNote):
        return ["rules", "note", "--", intent.text]
    if name == "play" and arguments:
        return ["start", *arguments]
    if not COMMANDS[name].at_prompt:
        raise Refusal("not-here", f"`{name}` is for the shell. `next` shows where things stand.")
    if name == "judge":
        return [name, *(word.rstrip("?") for word in arguments)]
    if name == "delete" and isinstance(intent, do.Typed) and len(arguments) == 1 and desk.can_ask:
        return _hand_or_session(desk, arguments[0])
    return intent.words


def names_a_session(desk: Desk, words: list[str]) -> bool:
    """As in `show Boxing Day`, which only looks like speech."""
    record = COMMANDS.get(words[0].lower()) if words[1:] else None
    if record is None or record.completes not in ("sessions", "deleted"):
        return False
    return fold(words[1]) in map(fold, desk.keeper.session_names(deleted=record.completes == "deleted", most=500))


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
