"""The layout with a row for each player in each hand."""

from collections.abc import Iterable

from scorekeeper.errors import Refusal
from scorekeeper.exchange.csv_writer import ADJUSTMENTS
from scorekeeper.league.evenings import Result
from scorekeeper.sheets import checks, dates
from scorekeeper.sheets.cells import Row, is_blank
from scorekeeper.sheets.exported_columns import note_adjustment, note_details
from scorekeeper.sheets.header import Header
from scorekeeper.sheets.ranking import Score, ranked, say_best, score_in
from scorekeeper.sheets.readings import best_reading
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import fold

_Key = tuple[str, str, str]
"""A hand's date, session and number."""


def read_long(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    roles, value_column = header.roles, header.value_column
    hands: dict[_Key, tuple[Where, list[Score]]] = {}
    # Whole rows are kept only where another column is to be checked, since a sheet can have half a million.
    is_checked = not tally.is_full and len(roles.keys() & {"place", "score", "title", "winner", "loser"}) > 1
    whole_rows: dict[tuple[_Key, str], Row] = {}
    remarks: dict[tuple[_Key, str], tuple[str, ...]] = {}
    spoilt: set[_Key] = set()
    unused, passed_over = [c for c in range(len(header.row.cells) + 1) if c not in header.used], set[int]()
    label = ""
    for where, row in rows:
        label, name = fold(row.at(roles.get("hand", roles.get("week")))) or label, row.at(roles["player"])
        if fold(row.at(roles.get("remark"))) in ADJUSTMENTS:
            note_adjustment(row, roles, where, tally)
            continue
        if is_blank(row.at(value_column)):
            tally.skip(row.line, row.text, "It has no result")
            continue
        # The reading stands for the date, which one hand's rows may spell in different ways.
        key = (min(dates.readings(where.date).items(), default=("", where.date))[1], where.session, label)
        key = key if label or where.time is None else (*key[:2], str(where.time))
        passed_over.update(c for c in unused if row.at(c))
        try:
            player = tally.player(name, row.line)
            hands.setdefault(key, (where, []))[1].append(score_in(row, value_column, name, player))
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
            spoilt.add(key)
            continue
        if is_checked:
            whole_rows[key, player] = row
        if remark := row.at(roles.get("remark")):
            remarks[key, remark] = (player, *remarks.get((key, remark), ()))
        if row.at(roles.get("session name")) or row.at(roles.get("rules")):
            note_details(row, roles, where, tally)
    for column in sorted(passed_over):
        tally.skip(header.row.line, header.label(column), "This column is not read")
    if list(hands) == [("", "", "")] and "score" in roles:
        for score in hands.pop(("", "", ""))[1]:
            tally.skip(score.line, f"{tally.spelt(score.player)} {score.value:g}", "It is a total, of no one hand")
    keys = [key for key in hands if key not in spoilt]
    for key, (where, scores) in zip(keys, best_reading([hands.pop(key) for key in keys], tally), strict=True):
        if not scores:
            tally.skip(where.line, key[2], "Nobody has a result in this hand")
            continue
        fouls, bankrupt, left = (remarks.get((key, remark), ()) for remark in ("foul", "bankrupt", "left"))
        try:
            hand = ranked(scores, tally, are_points=value_column == roles.get("score"))
            if is_checked:
                checks.check_other_columns(header, [whole_rows[key, player] for player in hand.order])
                for player in hand.order:
                    checks.check_winner(header, whole_rows.pop((key, player)), hand, player)
            tally.add(where, Result(hand.order, fouls, next(iter(bankrupt), None), left, hand.shared))
        except Refusal as refusal:
            tally.at_fault(refusal, ", ".join(f"{tally.spelt(score.player)} {score.value:g}" for score in scores[:20]))
    say_best(tally)
