"""Acting on a line of plain speech: doing it, offering it, or saying that nothing was saved."""

from collections.abc import Callable, Sequence
from functools import partial

from scorekeeper.cli.desk import Desk
from scorekeeper.cli.runner import dispatch
from scorekeeper.errors import BadUsage
from scorekeeper.talk.scene import Doubt, Meaning
from scorekeeper.talk.statements import only_looks
from scorekeeper.views import table
from scorekeeper.views.screen import Heading, View, hint, line


def act_on(desk: Desk, meaning: Meaning) -> None:
    if meaning.doubt == Doubt.SURE:
        return carry_out(desk, meaning.commands)
    return offer(desk, meaning)


def offer(desk: Desk, meaning: Meaning, question: str = "") -> None:
    desk.offer = meaning.commands
    question = question or f"Did you mean `{meaning}`?"
    desk.show(
        lambda _: [
            line(" ".join(filter(None, [question, "Type y if so.", meaning.remark, "Nothing was saved."])), "yellow")
        ]
    )


def carry_out(desk: Desk, commands: Sequence[Sequence[str]]) -> None:
    """The reply opens with the commands, so that people learn the short way."""
    changes = [command for command in commands if not only_looks(command)]
    with desk.opening_with([line(str(Meaning(commands)), "cyan")]):
        if len(changes) > 1:
            replies = _as_one_change(desk, changes)
            # A hand that is begun again only to be put right has not been dropped.
            told = replies[1:] if list(changes[0]) == ["redeal"] and changes[1][0] == "out" else replies
            session = desk.session_in_mind()
            if session and changes[-1][0] == "rules" and any(command[0] != "rules" for command in changes):
                told = [*told, partial(table.state, session)]
            desk.show(lambda width: _as_one([reply(width) for reply in told]))
        else:
            for command in changes:
                dispatch(desk, _as_arguments(command))
        for command in filter(only_looks, commands):
            if command[0] == "export":
                desk.show(lambda _: [])  # An export writes straight out, and would come before the opening.
            dispatch(desk, command)


def _as_one_change(desk: Desk, changes: Sequence[Sequence[str]]) -> list[Callable[[int], View]]:
    """Saves all of them or none, and gives their replies."""
    for command in changes:
        if command[0] in ("delete", "players"):
            raise BadUsage(f"`undo` cannot take back `{command[0]}`, so give it a line of its own. Nothing was saved.")
    own_session = desk.own_session
    try:
        with desk.holding() as replies, desk.keeper.together(then_start=changes[-1][0] == "start"):
            for command in changes:
                dispatch(desk, _as_arguments(command))
    except BaseException:
        desk.own_session = own_session
        raise
    return replies


def _as_arguments(command: Sequence[str]) -> Sequence[str]:
    return [*command[:2], "--", *command[2:]] if list(command[:2]) == ["rules", "note"] else command


def _as_one(replies: Sequence[View]) -> View:
    """The news of each change, and what the table does after the last."""
    news: View = []
    for reply in replies[:-1]:
        heading = next((at for at, part in enumerate(reply) if isinstance(part, Heading)), 0)
        news += reply[: heading + 1]
    return [*news, *replies[-1]]


def nothing_saved(desk: Desk, remark: str = "") -> None:
    desk.show(
        lambda _: [
            line(f"{remark} Nothing was saved.", "yellow")
            if remark
            else hint("Nothing was saved. `help` shows how to tell me what happened.")
        ]
    )
