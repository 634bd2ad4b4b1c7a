"""One hand's numbers or titles → its finishing order, with any shared places."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.league.evenings import Result
from scorekeeper.phrasing import quoted
from scorekeeper.rules.places import CITIZEN, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.sheets.cells import Row, fault, number
from scorekeeper.sheets.column_titles import tier_of
from scorekeeper.sheets.tally import Tally


class Score(NamedTuple):
    value: float
    player: str
    is_title: bool
    line: int


def score_in(row: Row, column: int, name: str, player: str) -> Score:
    """`name` is as the sheet spells it, and `player` is its key."""
    cell = row.at(column)
    if (value := number(cell)) is not None:
        return Score(value, player, False, row.line)
    if (tier := tier_of(cell)) is not None:
        return Score(tier, player, True, row.line)
    line = row.lines[column] if row.lines else row.line
    raise fault(line, f"{quoted(cell)} for {name} is not a number. Leave it empty if they sat out.")


def say_best(tally: Tally) -> None:
    best = {"high": "The highest number is", "low": "The lowest number is"}.get(tally.hints.best or "")
    tally.remarks.append(f"{best} read as best." if best else "Numbers are read as places, with 1 as best.")


def are_places(values: Sequence[float]) -> bool:
    """1 2 3 4; or with a tie, 1 2 2 4, 1 2 2 3 or 1 2.5 2.5 4."""
    ranked = sorted(values)
    if ranked == list(range(1, len(ranked) + 1)):
        return True
    distinct = sorted(set(ranked))
    best = [ranked.index(value) + 1 for value in ranked]
    mean = [place + (ranked.count(value) - 1) / 2 for place, value in zip(best, ranked, strict=True)]
    return ranked in (best, mean) or distinct == list(range(1, len(distinct) + 1))


def of_groups(groups: Sequence[Sequence[str]]) -> Result:
    order = tuple(player for group in groups for player in group)
    return Result(order, shared=tuple(tuple(group) for group in groups if len(group) > 1))


def ranked(scores: Sequence[Score], tally: Tally, are_points: bool = False, best: str | None = None) -> Result:
    """`best` is for where the layout itself says which way its numbers run."""
    best, first = best or tally.hints.best, scores[0]
    if any(score.is_title != first.is_title for score in scores):
        raise fault(first.line, "one hand has both titles and numbers. Use one or the other.")
    values = [score.value for score in scores[: MAX_PLAYERS + 1]]
    if len({score.player for score in scores}) < len(scores):
        players = [score.player for score in scores]
        again = next(score for at, score in enumerate(scores) if score.player in players[:at])
        remedy = "Name them once" if again.line == first.line else "If a new hand begins here, number each under Hand"
        raise fault(again.line, f"{tally.spelt(again.player)} is named twice in one hand. {remedy}.")
    is_a_hand = MIN_PLAYERS <= len(scores) <= MAX_PLAYERS
    if is_a_hand and not (best or first.is_title or (not are_points and are_places(values))):
        shown = ", ".join(f"{tally.spelt(score.player)} {score.value:g}" for score in scores)
        raise fault(
            first.line,
            f"{shown} are {'points' if are_points else f'not the places 1 to {len(scores)}'}. For points, add "
            "--best high, or --best low. For places, --ignore any column that is no player, and leave empty those "
            "who sat out.",
            "needs-best",
        )
    if first.is_title and any(values.count(tier) > 1 for tier in values if tier != CITIZEN):
        raise fault(first.line, "two players are tied, with one title. Only Citizens can be several.")
    sign = -1 if best == "high" and not first.is_title else 1
    in_order = sorted(scores, key=lambda score: sign * score.value)
    if len(set(values)) == len(values):
        return Result(tuple(score.player for score in in_order))
    return of_groups([[score.player for score in level] for _, level in groupby(in_order, lambda score: score.value)])
