"""One line at the prompt: it is told to the conversation, and the reply is shown."""

from contextlib import suppress

from scorekeeper.api.conversation import Reply
from scorekeeper.cli.desk import Desk
from scorekeeper.cli.prompt.speech import PromptTalk
from scorekeeper.cli.runner import attempt, dispatch
from scorekeeper.command_list import COMMANDS
from scorekeeper.errors import Refusal, ScorekeeperError, StorageTrouble
from scorekeeper.phrasing import quoted
from scorekeeper.talk import intents as do
from scorekeeper.talk import shorthand
from scorekeeper.talk.mending import has_a_known_word
from scorekeeper.views import live
from scorekeeper.views.screen import hint, line


def talk_at(desk: Desk) -> PromptTalk:
    if not isinstance(desk.talk, PromptTalk):
        desk.talk = PromptTalk(desk)
    return desk.talk


def take_seat(desk: Desk) -> None:
    """A prompt with no session yet takes the open one. Where the league cannot be read, the command will say so."""
    if desk.own_session is None:
        with suppress(StorageTrouble, OSError):
            session = desk.keeper.current()
            desk.stay_with(session if session and session.is_open else None)


def run_line(desk: Desk, line: str) -> ScorekeeperError | None:
    """Any failure has been reported when this returns. `quit` is the end of input, like Ctrl-D."""
    with desk.one_line():
        return attempt(desk, lambda: _take(desk, line))


def _take(desk: Desk, text: str) -> None:
    take_seat(desk)
    talk = talk_at(desk)
    match [word.lower() for word in shorthand.split(shorthand.without_comment(text))]:
        case ["quit" | "exit"]:
            raise EOFError
        case ["?" | "help" | "--help" | "-h"]:
            talk.tell("")
            desk.show(live.prompt_help)
        case ["help", topic, *more] if topic in (*COMMANDS, "all"):
            talk.tell("")
            dispatch(desk, ["help", topic, *more])
        case ["help", *question]:
            _show(desk, text, talk.tell(" ".join(["ask", *question])))
        case ["doctor", *flags] if all(flag.startswith("-") for flag in flags):
            # It must work where the league cannot be read, and so no conversation can.
            dispatch(desk, ["doctor", *flags])
        case _:
            reply = talk.tell(text)
            if reply.outcome == "offered" and desk.takes_offers and not talk.offer_needs_a_yes:
                reply = talk.tell("y")
            _show(desk, text, reply)


def _show(desk: Desk, text: str, reply: Reply) -> None:
    """What was done has been shown already, by its commands."""
    talk = talk_at(desk)
    if reply.outcome == "offered":
        how = "piped" if not desk.can_ask else "yes" if talk.offer_needs_a_yes else "enter"
        desk.show(lambda _: live.offer(do.as_line(talk.offer), reply.text, how))
    elif reply.answer:
        from scorekeeper.views.answers import answer_view

        given, source = reply.answer, desk.referee(None, None).unusual_source
        asked = [hint(reply.read_as)] if reply.read_as else []
        desk.show(lambda width: [*asked, *answer_view(given, source, width)])
    elif reply.outcome == "answered" and reply.text:
        desk.show(lambda _: [line(reply.text)])
    elif reply.outcome == "unread":
        if not (reply.was_refused or has_a_known_word(text, talk.names)):
            raise Refusal(
                "not-understood", f"{quoted(text.strip())} means nothing to me. Nothing was saved. {reply.text}"
            )
        desk.show(lambda _: [line(f"Nothing was saved. {reply.text}", "yellow")])
