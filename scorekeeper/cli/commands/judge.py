"""A ruling on one play."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from scorekeeper.cli.desk import desk_of
from scorekeeper.cli.parameters import RulesOption, Settings
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.rules.card_reader import read_cards
from scorekeeper.rules.house import Rules
from scorekeeper.rules.plays import shape
from scorekeeper.views import objects, rulings

_TAKES_VALUE = ("--rules", "--set", "--players")


def _is_one_play(words: list[str]) -> bool:
    return shape(read_cards(" ".join(words)), Rules()) is not None


def _gathered(arguments: list[str]) -> list[str]:
    """Quote what was left unquoted: the words after each --on, up to the next flag, are one play."""
    play: list[str] = []
    trick: list[list[str]] = []
    flags: list[str] = []
    target: list[str] | None = play
    remaining = iter(arguments)
    for word in remaining:
        flag, _, value = word.partition("=")
        if flag.lower() in ("--on", "on"):
            trick.append(target := value.split())
        elif word.startswith("-"):
            if word != "--":
                flags += [word, next(remaining, "")] if word in _TAKES_VALUE else [word]
            target = None if play else play
        elif target is None:
            raise Refusal("ambiguous-cards", f'It is not clear where "{word}" belongs. Keep each play in one piece.')
        else:
            target.append(word)
    if {"--revolution", "--no-revolution"} <= set(flags):
        raise BadUsage("Give --revolution or --no-revolution, not both.")
    if not play and trick and len(trick[-1]) == 2 and not _is_one_play(trick[-1]):
        play = [trick[-1].pop()]
    if not play and trick:
        raise Refusal("ambiguous-cards", "It is not clear which cards are the play. Put them first: `9 9 --on 7 7`.")
    return [*flags, *(f"--on={' '.join(cards)}" for cards in trick), *play]


class _JudgeCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _gathered(args))


TYPER_SETTINGS = {"cls": _JudgeCommand}


def judge(
    context: typer.Context,
    play: Annotated[list[str], typer.Argument(metavar="PLAY", help="The cards played.")],
    on: Annotated[list[str] | None, typer.Option(metavar="PLAY", help="The trick so far, oldest first.")] = None,
    revolution: Annotated[
        bool | None, typer.Option("--revolution/--no-revolution", help="Whether one is in force now.")
    ] = None,
    last: Annotated[bool, typer.Option("--last", help="These are the player's last cards.")] = False,
    passed: Annotated[bool, typer.Option("--passed", help="The player has passed in this trick.")] = False,
    out_of_turn: Annotated[bool, typer.Option("--out-of-turn", help="It is not the player's turn.")] = False,
    players: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=16, help="Players still in the trick, for skips.")
    ] = None,
    rules: RulesOption = None,
    settings: Settings = None,
    opening: Annotated[
        bool, typer.Option("--opening", help="The first play, by the holder of the card that leads.")
    ] = False,
    first_out: Annotated[bool, typer.Option("--first-out", help="As --last, and nobody is out yet.")] = False,
) -> None:
    desk = desk_of(context)
    referee = desk.referee(rules, settings)
    ruling = referee.judge(
        " ".join(play),
        on or (),
        revolution=revolution,
        last=last,
        passed=passed,
        out_of_turn=out_of_turn,
        opening=opening,
        players=players,
        first_out=first_out,
    )
    desk.reply(lambda: objects.ruling(ruling, referee.source), lambda _: rulings.ruling(ruling, referee.unusual_source))
