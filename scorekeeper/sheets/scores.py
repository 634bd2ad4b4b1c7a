"""The layouts whose cells are numbers or titles: a column per player, and a row per player per hand."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.errors import Refusal
from scorekeeper.league.evenings import Extra, Result
from scorekeeper.phrasing import listing, quoted
from scorekeeper.rules.house import Rules, read_settings
from scorekeeper.rules.option_values import MAX_HANDS
from scorekeeper.session.guards import checked_points
from scorekeeper.session.table_checks import checked_session_name
from scorekeeper.sheets import checks, dates
from scorekeeper.sheets.cells import ONLY_TOTALS, Row, fault, is_blank, number
from scorekeeper.sheets.header import Header, counts_hands, is_a_period, player_columns, tier_of
from scorekeeper.sheets.ranking import Score, ranked
from scorekeeper.sheets.readings import OF_PLACES, Scored, best_reading
from scorekeeper.sheets.rules_file import from_mapping
from scorekeeper.sheets.spreadsheet import ADJUSTMENTS, POWER
from scorekeeper.sheets.stray_columns import without_strays
from scorekeeper.sheets.tally import Tally, Where
from scorekeeper.sheets.totals import Totals
from scorekeeper.spelling import MAX_TEXT, checked_text, fold

_Key = tuple[str, str, str]
"""A hand's date, session and number."""

_OF_POINTS = re.compile(r"\b(points|pts|punkte|puntos)\b|得点|点数")


def _score(row: Row, column: int, name: str, player: str) -> Score:
    cell = row.at(column)
    if (value := number(cell)) is not None:
        return Score(value, player, False, row.line)
    if (tier := tier_of(cell)) is not None:
        return Score(tier, player, True, row.line)
    line = row.lines[column] if row.lines else row.line
    raise fault(line, f"{quoted(cell)} for {name} is not a number. Leave it empty if they sat out.")


def _say_best(tally: Tally) -> None:
    best = {"high": "The highest number is", "low": "The lowest number is"}.get(tally.hints.best or "")
    tally.remarks.append(f"{best} read as best." if best else "Numbers are read as places, with 1 as best.")


def _name_in(title: str) -> str:
    """Ana, of "Ana's points", "Ana (place)" or "AnaScore"."""
    kind = "(?i:pts|points|score|place|placement|rank|pos|position)"
    return re.sub(rf"(?:(?i:['’]s)?[ _]\(?|(?<=[a-z])(?=[A-Z])){kind}\)?$", "", title)


def _refuse_points_as_places(header: Header, columns: list[int], tally: Tally) -> None:
    """Points such as 3, 2 and 1 look just like places, so what the sheet calls them counts."""
    said = fold(" ".join([*tally.headings[:20], *map(header.row.at, columns)]))
    if not tally.hints.best and _OF_POINTS.search(said) and not OF_PLACES.search(said):
        cause = "the sheet speaks of points. Add --best high if the most is best, or --best low for places."
        raise fault(header.row.line, cause, "needs-best")


def _refuse_totals_as_hands(header: Header, rows: Sequence[Row], tally: Tally) -> None:
    """A row for each season or month, or for each evening under a heading that says so."""
    periods = [[row.at(c) for row in rows] for c, title in enumerate(header.row.cells) if is_a_period(title)]
    is_by_period = "date" not in header.roles and any(all(cells) and len(set(cells)) == len(cells) for cells in periods)
    counts = [c for c, title in enumerate(header.row.cells) if counts_hands(title)]
    is_by_period |= any(rows and all((number(row.at(column)) or 0) > 1 for row in rows) for column in counts)
    heading = fold(tally.headings[-1]) if tally.headings else ""
    if "hand" not in header.roles and (is_by_period or re.search(r"(night|evening|session|season)\w* totals", heading)):
        raise fault(header.row.line, ONLY_TOTALS)


def _players_in(header: Header, columns: list[int], tally: Tally) -> list[str]:
    # A header that is all in capitals is a style, not how anyone spells their name.
    spell = str.title if "".join(header.row.cells).isupper() and header.roles else str
    players = [tally.player(spell(_name_in(header.row.at(column))), header.row.line) for column in columns]
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise fault(header.row.line, f"{tally.spelt(twice)} has two columns. Name each player once.")
    return players


def read_player_columns(header: Header, rows: list[tuple[Where, Row]], tally: Tally) -> None:
    results = [row for _, row in rows if not header.sums_up(row)]
    columns = without_strays(header, results, player_columns(header, results, tally.hints.known_names), tally.hints)
    _refuse_totals_as_hands(header, results, tally)
    others = [c for c in range(max((len(row.cells) for row in results), default=0)) if c not in columns]
    filled = [c for c in others if c not in header.used and not all(is_blank(row.at(c)) for row in results)]
    if filled:
        tally.remarks.append(f"Columns not read as players: {listing(map(header.label, filled))}.")
    for column in filled:
        tally.skip(header.row.line, header.label(column), "This column is no player's")
    players, totals = _players_in(header, columns, tally), Totals(header, rows, columns, tally)
    hands, sources, titles = [], [], header.row.pick(columns)
    for where, row in totals.hands:
        cells = zip(row.pick(columns), columns, titles, players, strict=True)
        try:
            hands.append(
                (where, [_score(row, c, name, player) for cell, c, name, player in cells if not is_blank(cell)])
            )
            sources.append(row)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    if any(not score.is_title for _, scores in hands[:1] for score in scores):
        _refuse_points_as_places(header, columns, tally)
    _take_rows(header, zip(sources, best_reading(hands, tally, totals.say), strict=True), tally)


def _take_rows(header: Header, rows: Iterable[tuple[Row, Scored]], tally: Tally, are_points: bool = False) -> None:
    for row, (where, scores) in rows:
        try:
            if scores:
                hand = ranked(scores, tally, are_points)
                checks.check_winner(header, row, hand)
                tally.add(where, hand)
            else:
                tally.skip(row.line, row.text, "Nobody has a result in it")
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    _say_best(tally)


def read_wide(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    """A column per player, as `export --wide` writes it."""
    names = {column: header.row.at(column) for column in header.results}
    players = {column: tally.player(name, header.row.line) for column, name in names.items()}

    def hands() -> Iterator[tuple[Row, Scored]]:
        for where, row in rows:
            if row.at(header.roles["session name"]) or row.at(header.roles["rules"]):
                _note_details(row, header.roles, where, tally)
            if beyond := " ".join(row.cells[header.roles["rules"] + 1 :]).strip():
                tally.skip(row.line, beyond, "It is in no column")
            try:
                scores = [_score(row, c, names[c], players[c]) for c in names if not is_blank(row.at(c))]
            except Refusal as refusal:
                tally.at_fault(refusal, row.text)
            else:
                yield row, (where, scores)

    _take_rows(header, hands(), tally)


def read_pairs(header: Header, rows: Iterable[tuple[Where, Row]], tally: Tally) -> None:
    """A row for each hand, with a name and its number for each seat."""
    hands, sources = [], []
    for where, row in rows:
        seats = [(row.at(seat), column) for seat, column in header.results.items() if not is_blank(row.at(seat))]
        try:
            hands.append((where, [_score(row, column, name, tally.player(name, row.line)) for name, column in seats]))
            sources.append(row)
        except Refusal as refusal:
            tally.at_fault(refusal, row.text)
    used = {*header.results, *header.results.values(), *header.used}
    for column in sorted({c for row in sources for c, cell in enumerate(row.cells) if cell} - used):
        tally.skip(header.row.line, header.label(column), "This column is not read")
    are_points = bool(_OF_POINTS.search(fold(header.row.text)) or "score" in fold(header.row.text))
    _take_rows(header, zip(sources, best_reading(hands, tally), strict=True), tally, are_points)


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
            _note_adjustment(row, roles, where, tally)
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
