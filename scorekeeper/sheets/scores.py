"""The layouts whose cells are numbers or titles: a column per player, and a row per player per hand."""

import json
import shlex
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Extra, Result
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules import sharing
from scorekeeper.rules.house import Rules, read_settings
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.rules.places import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.session.guards import checked_points
from scorekeeper.session.table_checks import checked_session_name
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import Row, fault, is_blank, number
from scorekeeper.sheets.header import Header, player_columns, tier_of
from scorekeeper.sheets.rules_file import from_mapping
from scorekeeper.sheets.spreadsheet import ADJUSTMENTS, POWER
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.spelling import MAX_TEXT, checked_text, fold


class _Score(NamedTuple):
    value: float
    player: str
    is_title: bool
    line: int


def _score(row: Row, column: int, name: str, player: str) -> _Score:
    cell = row.at(column)
    if (value := number(cell)) is not None:
        return _Score(value, player, False, row.line)
    if (tier := tier_of(cell)) is not None:
        return _Score(tier, player, True, row.line)
    raise fault(row.line, f"{quoted(cell)} for {name} is not a number. Leave it empty if they sat out.")


def _order(scores: Sequence[_Score], tally: Tally, are_points: bool = False) -> tuple[str, ...]:
    best, are_titles = tally.hints.best, scores[0].is_title
    for index, score in enumerate(scores[: MAX_PLAYERS + 1]):
        for earlier in scores[:index]:
            if earlier.player == score.player:
                raise fault(score.line, f"{tally.spelt(score.player)} is named twice in one hand. Name them once.")
            if earlier.is_title != score.is_title:
                raise fault(score.line, "one hand has both titles and numbers. Use one or the other.")
            if earlier.value == score.value:
                tied = listing(tally.spelt(other.player) for other in (earlier, score))
                raise fault(score.line, f"{tied} are tied. Give each their own place, and those who sat out none.")
    ranked = sorted(scores, reverse=best == "high" and not are_titles)
    are_places = not are_points and all(score.value == place for place, score in enumerate(ranked, 1))
    if not (best or are_titles or are_places or len(scores) < MIN_PLAYERS):
        shown = ", ".join(f"{tally.spelt(score.player)} {score.value:g}" for score in scores[:MAX_PLAYERS])
        raise fault(
            scores[0].line,
            f"{shown} are {'points' if are_points else f'not the places 1 to {len(scores)}'}. For points, add "
            "--best high, or --best low. For places, remove any column that is no player, and leave empty those "
            "who sat out.",
            "needs-best",
        )
    return tuple(score.player for score in ranked)


def _say_best(tally: Tally) -> None:
    best = {"high": "The highest number is", "low": "The lowest number is"}.get(tally.hints.best or "")
    tally.remarks.append(f"{best} read as best." if best else "Numbers are read as places, with 1 as best.")


def _without_totals(
    header: Header, rows: list[tuple[Where, Row]], columns: list[int], tally: Tally
) -> list[tuple[Where, Row]]:
    """Drops an unlabelled row that ends a date, or the sheet, with the sums of the rows above it."""

    def is_sum(row: Row, above: list[tuple[Where, Row]]) -> bool:
        if len(above) < 2 or row.at(header.roles.get("date")) or row.at(header.roles.get("hand")):
            return False
        return all((number(row.at(c)) or 0) == sum(number(r.at(c)) or 0 for _, r in above) for c in columns)

    kept: list[tuple[Where, Row]] = []
    for _, group in groupby(rows, lambda placed: placed[0].date):
        day: list[tuple[Where, Row]] = []
        listed = list(group)
        for index, (where, row) in enumerate(listed):
            ends_sheet = row is rows[-1][1]
            if index >= len(listed) - 2 and (is_sum(row, day) or (ends_sheet and is_sum(row, kept + day))):
                tally.remarks.append("Unlabelled rows of totals are left out.")
            else:
                day.append((where, row))
        kept += day
    return kept


def read_player_columns(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    columns = player_columns(header, [row for _, row in rows], tally.hints.known_names)
    others = [c for c in range(len(header.row.cells)) if c not in (*columns, *header.roles.values())]
    if ignored := [header.label(c) for c in others if not all(is_blank(row.at(c)) for _, row in rows)]:
        tally.remarks.append(f"Columns not read as players: {listing(ignored)}.")
    # A header that is all in capitals is a style, not how anyone spells their name.
    spell = str.title if "".join(header.row.cells).isupper() and header.roles else str
    players = [tally.player(spell(header.row.at(column)), header.row.line) for column in columns]
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise fault(header.row.line, f"{tally.spelt(twice)} has two columns. Name each player once.")
    for where, row in _without_totals(header, rows, columns, tally):
        played = [(c, player) for c, player in zip(columns, players, strict=True) if not is_blank(row.at(c))]
        if played:
            tally.add(where, Result(_order([_score(row, c, header.row.at(c), player) for c, player in played], tally)))
    _say_best(tally)


def read_long(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    roles = header.roles
    hands: dict[tuple[str, str, str], tuple[Where, list[_Score]]] = {}
    remarks: dict[tuple[tuple[str, str, str], str], tuple[str, ...]] = {}
    label = ""
    for where, row in rows:
        label, name = fold(row.at(roles.get("hand"))) or label, row.at(roles["player"])
        if fold(row.at(roles.get("remark"))) in ADJUSTMENTS:
            _note_adjustment(row, roles, where, tally)
            continue
        if is_blank(row.at(header.value_column)):
            continue
        # The reading stands for the date, which one hand's rows may spell in different ways.
        key = (min(dates.readings(where.date).items(), default=("", where.date))[1], where.session, label)
        player = tally.player(name, row.line)
        hands.setdefault(key, (where, []))[1].append(_score(row, header.value_column, name, player))
        if remark := row.at(roles.get("remark")):
            remarks[key, remark] = (player, *remarks.get((key, remark), ()))
        if row.at(roles.get("session name")) or row.at(roles.get("rules")):
            _note_details(row, roles, where, tally)
    for key in list(hands):
        where, scores = hands.pop(key)
        fouls, bankrupt, left = (remarks.get((key, remark), ()) for remark in ("foul", "bankrupt", "left"))
        shared = _shared(scores) if tally.is_full else ()
        if shared:
            scores = [score._replace(value=place) for place, score in enumerate(sorted(scores, key=_value), 1)]
        order = _order(scores, tally, are_points=header.value_column == roles.get("score"))
        tally.add(where, Result(order, fouls, next(iter(bankrupt), None), left, shared))
    _say_best(tally)


def _value(score: _Score) -> float:
    return score.value


def _shared(scores: Sequence[_Score]) -> tuple[tuple[str, ...], ...]:
    """The groups in places such as 1, 2, 2, 4, which `export` writes."""
    if len(set(map(_value, scores))) == len(scores):
        return ()
    ranked = sorted(scores, key=_value)
    groups = [tuple(score.player for score in level) for _, level in groupby(ranked, _value)]
    order, shared = [score.player for score in ranked], tuple(group for group in groups if len(group) > 1)
    are_places = [span.start for span in sharing.spans(order, shared)] == list(map(_value, ranked))
    return shared if are_places and not sharing.fault_in(order, shared) else ()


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
