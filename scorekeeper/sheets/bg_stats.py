"""The JSON export of the BG Stats app. It has no lines to speak of, so a play's number in it stands for one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scorekeeper.errors import Refusal
from scorekeeper.exchange.reading import Reading
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault
from scorekeeper.sheets.games import is_the_game
from scorekeeper.sheets.ranking import Score, ranked
from scorekeeper.sheets.tally import BG_STATS, Tally, Where

Json = dict[str, Any]
MAX_SCORE = 10**12


def is_bg_stats(text: str) -> bool:
    return '"plays"' in text and '"games"' in text and '"scorekeeper_export"' not in text


def read_bg_stats(text: str, tally: Tally) -> Reading:
    tally.layout, tally.is_game_chosen = BG_STATS, True
    try:
        _read(json.loads(text), tally)
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise Refusal("bad-sheet", f"This BG Stats export is damaged ({error}). Export it again.") from None
    return tally.reading(BG_STATS)


def _read(export: Json, tally: Tally) -> None:
    games = {game.get("id"): game for game in export["games"]}
    names = {player.get("id"): player.get("name") or "" for player in export.get("players", ())}
    chosen = _chosen(games, tally.hints.game)
    plays = sorted(enumerate(export["plays"], 1), key=lambda pair: pair[1].get("playDate") or "")
    for line, play in plays:
        game, when = games.get(play.get("gameRefId"), {}), play.get("playDate") or ""
        text = f"{game.get('name', 'A game')}, {when}"
        if play.get("gameRefId") not in chosen or play.get("ignored"):
            tally.skip(
                line, text, "It is marked as ignored" if play.get("gameRefId") in chosen else "It is another game"
            )
            continue
        highest_wins = tally.hints.best or ("high" if game.get("highestWins", True) else "low")
        for count, (cells, are_ranks) in enumerate(_hands(play), 1):
            where = Where(line, when, play_id=f"{play['uuid']}:{count}" if play.get("uuid") else "")
            try:
                if not cells or not dates.readings(when):
                    raise fault(line, f"the play of {text} has no scores or no date. Add them in BG Stats.")
                scores = [
                    Score(_sum(cell, line), tally.player(names.get(who, ""), line), False, line) for who, cell in cells
                ]
                hand = ranked(scores, tally, best="low" if are_ranks else highest_wins)
                winners = [tally.player(names.get(who, ""), line) for who in _winners(play)]
                if winners and not play.get("scoresheet") and hand.order[0] not in winners:
                    raise fault(line, f"the winner of {text} does not have the best score. Mend it, or give --best.")
                tally.add(where, hand)
                if count == 1 and not play.get("scoresheet"):
                    for who in {each.get("playerRefId") for each in play["playerScores"]} - {who for who, _ in cells}:
                        tally.skip(line, f"{names.get(who, 'A player')} in {text}", "They have no score, so sat out")
            except Refusal as refusal:
                tally.at_fault(refusal, text)


def _chosen(games: dict[Any, Json], wanted: str | None) -> list[Any]:
    names = {key: (game.get("name") or "", game.get("bggName") or "") for key, game in games.items()}
    if chosen := [key for key, both in names.items() if any(is_the_game(name, wanted) for name in both)]:
        return chosen
    others = listing(sorted(game.get("name", "") for game in games.values())[:40], "or") or "none"
    raise Refusal(
        "bad-sheet", f"No game in it is called {quoted(wanted or 'President')}. --game picks one of: {others}."
    )


def _hands(play: Json) -> Iterator[tuple[list[tuple[Any, object]], bool]]:
    """Each hand's players with their numbers as written, and whether those are ranks."""
    players = play.get("playerScores") or []
    by_uuid = {json.loads(each.get("metaData") or "{}").get("scoreUuid"): each.get("playerRefId") for each in players}
    rounds = json.loads(play.get("scoresheet") or "{}").get("rounds") or []
    cells = [row.get("scores") or {} for each in rounds for row in each.get("rows") or []]
    rows = [[(by_uuid.get(uuid), cell) for uuid, cell in row.items() if _is_score(cell)] for row in cells]
    if any(rows):
        yield from ((row, False) for row in rows if row)
    elif players and all(float(str(each.get("rank") or 0)) for each in players):
        yield [(each.get("playerRefId"), each["rank"]) for each in players], True
    else:
        yield [(each.get("playerRefId"), each.get("score")) for each in players if _is_score(each.get("score"))], False


def _winners(play: Json) -> list[Any]:
    return [each.get("playerRefId") for each in play.get("playerScores") or [] if each.get("winner")]


def _is_score(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


def _sum(score: object, line: int) -> float:
    """A score may be written as a sum, such as "70+74"."""
    text = str(score).replace(" ", "")
    if not re.fullmatch(r"[-+]?\d+(\.\d+)?([-+]\d+(\.\d+)?)*", text):
        raise fault(line, f"{quoted(text)} is no score. Write it as a number in BG Stats.")
    terms = list(map(float, re.findall(r"[-+]?[\d.]+", text)))
    if max(map(abs, terms)) > MAX_SCORE:
        raise fault(line, f"{quoted(text)} is over the limit of {MAX_SCORE:,} for a rank or score. Mend it.", "limit")
    return sum(terms)
