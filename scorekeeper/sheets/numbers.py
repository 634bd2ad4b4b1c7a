"""The ways in which a block's numbers can be read, and the choice among those that fit.

Numbers are each hand's own or running totals, and a 0 is a result or a mark of absence. Where two readings fit and give
different hands, and nothing else in the sheet decides, the refusal names the flag that does.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, takewhile
from typing import Literal

from scorekeeper.rules.places import MIN_PLAYERS
from scorekeeper.sheets.faults import Fault
from scorekeeper.sheets.findings import Remark, Where
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.ranking import Score, are_places
from scorekeeper.spelling import fold

Scored = tuple[Where, list[Score]]
"""One hand's numbers."""
OF_PLACES = re.compile(r"plac|position|rank|order|finish|platz|rang|puesto|1st|\b1 ?[=:]|順位")
"""In a heading, what says that the numbers are places."""
_OF_ABSENCE = re.compile(r"\b(0|zero)\W+(is |means |for |if )?(s[ai]t|absent|away|out|dnp|did|not|didn|bye|missed)")

_MOST_ADDED, _FEWEST_STEPS = 60, 5


def own_numbers(hands: list[Scored], hints: Hints, headings: Sequence[str]) -> tuple[list[Scored], list[Remark]]:
    """The same hands, each with only its own numbers; and a remark, if they are not as written."""
    if not hands or any(scores[0].is_title for _, scores in hands if scores):
        return hands, []
    if hints.numbers != "running" and all(are_places(_values(scores)) for _, scores in hands):
        return hands, []
    if added := hints.numbers != "each" and _as_running_totals(hands, hints.numbers):
        return added, [Remark("The numbers are running totals, so each hand is read from what it added.")]
    _refuse_marks_for_absence(hands)
    zero = _meaning_of_zero(hands, hints, fold(" ".join(headings[:20])))
    if zero == "absent":
        present = [(where, [score for score in scores if score.value]) for where, scores in hands]
        return present, [Remark("A 0 is read as sitting out.")]
    if zero == "first":
        return hands, [Remark("A 0 is read as first place; --zero absent reads it as sitting out.")]
    return hands, []


def add_alike(rows: Sequence[Sequence[float]]) -> bool:
    """Whether each row adds the first one's numbers, in some order, to the row before."""
    steps = ([b - a for a, b in zip(before, after, strict=True)] for before, after in pairwise(rows))
    return all(sorted(step) == sorted(rows[0]) for step in steps)


def is_a_total(hand: Scored, earlier: Sequence[Scored]) -> bool:
    """Whether it adds up its evening's earlier hands, and is neither just like one of them nor a running total."""
    where, scores = hand
    above = list(takewhile(lambda other: other[0].date == where.date, reversed(earlier[-_MOST_ADDED:])))[::-1]
    rows = [{score.player: score.value for score in others} for _, others in above]
    if len(rows) < 2 or any(sum(row.get(score.player, 0) for row in rows) != score.value for score in scores):
        return False
    is_like_a_hand = sorted(_values(scores)) in [sorted(row.values()) for row in rows]
    return not is_like_a_hand and not _gives_out_the_same([*above, hand])


def _evenings(hands: Iterable[Scored]) -> list[list[Scored]]:
    return [list(group) for _, group in groupby(hands, lambda hand: (hand[0].date, hand[0].session))]


def _as_running_totals(hands: list[Scored], known: str | None) -> list[Scored] | None:
    """Totals run on through the block, or begin again each evening."""
    evenings = _evenings(hands)
    fitting = [spans for spans in ([hands], evenings) if sum(len(span) - 1 for span in spans)]
    for spans in fitting:
        if all(map(_gives_out_the_same, spans)):
            return [hand for span in spans for hand in _added(span)]
    rising = next((spans for spans in fitting if all(map(_only_rise, spans)) or _drift(spans)), None)
    if known is None and (rising is None or len(hands) - len(rising) < 2):
        return None
    added = [hand for span in rising or evenings for hand in _added(span)]
    if known is None and list(map(_order, added)) != list(map(_order, hands)):
        remedy = "If they are, add --numbers running. If they are each hand's own, add --numbers each."
        raise Fault(hands[0][0].line, "the numbers go on from row to row, as running totals do", remedy, "numbers")
    return added if known else None


def _values(scores: Iterable[Score]) -> list[float]:
    return [score.value for score in scores]


def _order(hand: Scored) -> list[str]:
    return [score.player for score in sorted(hand[1])]


def _added(span: Iterable[Scored]) -> Iterable[Scored]:
    so_far: dict[str, float] = {}
    for where, scores in span:
        yield where, [score._replace(value=round(score.value - so_far.get(score.player, 0), 6)) for score in scores]
        so_far.update((score.player, score.value) for score in scores)


def _gives_out_the_same(span: Sequence[Scored]) -> bool:
    """As running totals do, when a place always earns the same points."""
    first = sorted(_values(span[0][1]))
    return all(sorted(_values(scores)) == first for _, scores in _added(span))


def _only_rise(span: Sequence[Scored]) -> bool:
    steps = (_values(scores) for _, scores in _added(span))
    next(steps)
    return all(any(step) and min(step) >= 0 for step in steps)


def _drift(spans: Sequence[Sequence[Scored]]) -> bool:
    """For winnings that add up to nothing: totals change by less than their size, and each hand's own by more."""
    hands = [hand for span in spans for hand in span]
    if len(hands) - len(spans) < _FEWEST_STEPS or any(round(sum(_values(scores)), 6) for _, scores in hands):
        return False
    steps = [hand for span in spans for hand in list(_added(span))[1:]]
    later = [hand for span in spans for hand in span[1:]]
    moved, size = (sum(abs(score.value) for _, scores in some for score in scores) for some in (steps, later))
    return moved < size and len({tuple(sorted(_values(scores))) for _, scores in hands}) > len(hands) / 2


def _meaning_of_zero(hands: Sequence[Scored], hints: Hints, headings: str) -> Literal["absent", "first", "score"]:
    """It can be absence where the other numbers are places. With points, the Scum has the one 0 of each hand."""
    best = hints.best
    if hints.zero or _OF_ABSENCE.search(headings):
        return "score" if hints.zero == "score" else "absent"
    zeros_in_a_hand = set()
    for _, scores in hands:
        if not are_places([value for value in _values(scores) if value]):
            return "score"
        zeros_in_a_hand.add(_values(scores).count(0))
    if zeros_in_a_hand == {0} or (best == "high" and 0 not in zeros_in_a_hand):
        return "score"
    if best != "high" and (zeros_in_a_hand != {1} or (OF_PLACES.search(headings) and not best)):
        return "absent"
    with_zero = [scores for _, scores in hands if 0 in _values(scores)]
    if min(map(len, with_zero)) <= MIN_PLAYERS:
        return "score"
    if best == "low" and not _zero_stays_all_evening(hands):
        return "first"
    holder = next(score for score in with_zero[0] if not score.value)
    and_best = "" if best else ", and --best high or --best low"
    remedy = f"If 0 means sitting out, add --zero absent. If it is a score, add --zero score{and_best}."
    cause = f"{holder.name} has 0, and the others have 1, 2, 3 and so on"
    raise Fault(holder.line, cause, remedy, "zero", code=None if best else "needs-best")


def _zero_stays_all_evening(hands: Sequence[Scored]) -> bool:
    holders = [{min(scores).player for _, scores in evening} for evening in _evenings(hands)]
    return len(hands) > len(holders) and all(len(players) == 1 for players in holders)


def _refuse_marks_for_absence(hands: Sequence[Scored]) -> None:
    """Among places, a number such as -1 or 99 is none."""
    odd = []
    for _, scores in hands:
        marks = [score for score in scores if score.value in (-1, 99, -99, 999)]
        if not are_places([score.value for score in scores if score not in marks]):
            return
        odd.append(marks)
    if [] in odd and (mark := next((marks[0] for marks in odd if marks), None)):
        raise Fault(mark.line, f"{mark.value:g} for {mark.name} is no place", "If they sat out, leave it empty.")
