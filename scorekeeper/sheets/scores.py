"""The layouts whose cells are numbers or titles: a column per player, and a row per player per hand."""

import json
import re
import shlex
from collections.abc import Iterable, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Extra, Result
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import Rules, read_settings
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.session.guards import checked_points
from scorekeeper.session.table_checks import checked_session_name
from scorekeeper.sheets import checks, dates
from scorekeeper.sheets.cells import Row, fault, is_blank, number
from scorekeeper.sheets.header import Header, player_columns, tier_of
from scorekeeper.sheets.ranking import Score, ranked
from scorekeeper.sheets.rules_file import from_mapping
from scorekeeper.sheets.spreadsheet import ADJUSTMENTS, POWER
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import MAX_TEXT, checked_text, fold

_Key = tuple[str, str, str]
"""A hand's date, session and number."""


def _score(row: Row, column: int, name: str, player: str) -> Score:
    cell = row.at(column)
    if (value := number(cell)) is not None:
        return Score(value, player, False, row.line)
    if (tier := tier_of(cell)) is not None:
        return Score(tier, player, True, row.line)
    raise fault(row.line, f"{quoted(cell)} for {name} is not a number. Leave it empty if they sat out.")


def _say_best(tally: Tally) -> None:
    best = {"high": "The highest number is", "low": "The lowest number is"}.get(tally.hints.best or "")
    tally.remarks.append(f"{best} read as best." if best else "Numbers are read as places, with 1 as best.")


def _name_in(title: str) -> str:
    """Ana, of "Ana's points" or "Ana (place)"."""
    return re.sub(r"(?i)(['’]s)?[ _]\(?(pts|points|score|place|rank|pos|position)\)?$", "", title)


def read_player_columns(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    columns = player_columns(header, [row for _, row in rows], tally.hints.known_names)
    others = [c for c in range(max(len(row.cells) for _, row in rows) if rows else 0) if c not in columns]
    filled = [c for c in others if c not in header.roles.values() and not all(is_blank(row.at(c)) for _, row in rows)]
    if filled:
        tally.remarks.append(f"Columns not read as players: {listing(map(header.label, filled))}.")
    for column in filled:
        tally.skip(header.row.line, header.label(column), "This column is no player's")
    # A header that is all in capitals is a style, not how anyone spells their name.
    spell = str.title if "".join(header.row.cells).isupper() and header.roles else str
    players = [tally.player(spell(_name_in(header.row.at(column))), header.row.line) for column in columns]
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise fault(header.row.line, f"{tally.spelt(twice)} has two columns. Name each player once.")
    rows = checks.without_running_totals(checks.without_totals(header, rows, columns, tally), columns, tally)
    if zero_is_absence := checks.zero_is_absence(rows, columns, tally):
        tally.remarks.append("A 0 is read as sitting out.")
    for where, row in rows:
        played = [(c, player) for c, player in zip(columns, players, strict=True) if not is_blank(row.at(c))]
        try:
            scores = [_score(row, c, header.row.at(c), player) for c, player in played]
            if scores := [score for score in scores if score.value or score.is_title or not zero_is_absence]:
                hand = ranked(scores, tally)
                checks.check_winner(header, row, hand)
                tally.add(where, hand)
            else:
                tally.skip(row.line, row.text, "Nobody has a result in it")
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    _say_best(tally)


def read_long(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    roles, value_column = header.roles, header.value_column
    hands: dict[_Key, tuple[Where, list[Score]]] = {}
    # Whole rows are kept only where another column is to be checked, since a sheet can have half a million.
    is_checked = not tally.is_full and len(roles.keys() & {"place", "score", "title", "winner", "loser"}) > 1
    whole_rows: dict[tuple[_Key, str], Row] = {}
    remarks: dict[tuple[_Key, str], tuple[str, ...]] = {}
    spoilt: set[_Key] = set()
    label = ""
    for where, row in rows:
        label, name = fold(row.at(roles.get("hand", roles.get("week")))) or label, row.at(roles["player"])
        if fold(row.at(roles.get("remark"))) in ADJUSTMENTS:
            _note_adjustment(row, roles, where, tally)
            continue
        if is_blank(row.at(value_column)):
            tally.skip(row.line, row.text, "It has no result")
            continue
        # The reading stands for the date, which one hand's rows may spell in different ways.
        key = (min(dates.readings(where.date).items(), default=("", where.date))[1], where.session, label)
        key = key if label or where.time is None else (*key[:2], str(where.time))
        try:
            player = tally.player(name, row.line)
            hands.setdefault(key, (where, []))[1].append(_score(row, value_column, name, player))
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
            spoilt.add(key)
            continue
        if is_checked:
            whole_rows[key, player] = row
        if remark := row.at(roles.get("remark")):
            remarks[key, remark] = (player, *remarks.get((key, remark), ()))
        if row.at(roles.get("session name")) or row.at(roles.get("rules")):
            _note_details(row, roles, where, tally)
    for key in [key for key in hands if key not in spoilt]:
        where, scores = hands.pop(key)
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
    _say_best(tally)


def _note_adjustment(row: Row, roles: dict[str, int], where: Where, tally: Tally) -> None:
    points, why = number(row.at(roles.get("score"))) or 0, row.at(roles.get("why"))
    try:
        size, reason = checked_points(abs(points)), checked_text(why, "reason", MAX_TEXT) if why else None
    except Refusal as refusal:
        raise fault(row.line, refusal.message) from None
    player, is_bonus = tally.player(row.at(roles["player"]), row.line), fold(row.at(roles["remark"])) == "bonus"
    extra = Extra(player, size if is_bonus else -size, reason, MAX_HANDS)
    tally.adjustments.setdefault((where.date, where.session), []).append(extra)


def _note_details(row: Row, roles: dict[str, int], where: Where, tally: Tally) -> None:
    """The two columns that `export` adds, so that a session comes back with its name and its scoring."""
    if (where.date, where.session) not in tally.details:
        name, settings = row.at(roles.get("session name")), row.at(roles.get("rules"))
        try:
            rules = _house_rules(shlex.split(settings)) if "=" in settings else None
            tally.details[where.date, where.session] = (checked_session_name(name) if name else None, rules)
        except (Refusal, ValueError, RecursionError) as error:
            raise fault(row.line, f"the session's name or rules cannot be read. {error}") from None


def _house_rules(words: Sequence[str]) -> Rules:
    options = read_settings(word for word in words if not word.startswith(POWER))
    return from_mapping(
        {"rules": options, "power": [json.loads(w.removeprefix(POWER)) for w in words if w.startswith(POWER)]}
    )
