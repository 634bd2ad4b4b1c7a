"""The JSON export of the BG Stats app. It has no lines to speak of, so a play's number in it stands for one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.cells import fault
from scorekeeper.sheets.ranking import Score, ranked
from scorekeeper.sheets.tally import Reading, Tally, Where
from scorekeeper.spelling import fold

_NAMES = (
    r"\b(presidents?|scum|assholes?|daifugo|daihinmin|tycoon|trou ?du ?cul|trouduc|arschloch|capitalism|dalmuti)\b"
    r"|大富豪|大貧民"
)
Json = dict[str, Any]


def is_bg_stats(text: str) -> bool:
    return '"plays"' in text and '"games"' in text and '"scorekeeper_export"' not in text


def read_bg_stats(text: str, tally: Tally) -> Reading:
    try:
        _read(json.loads(text), tally)
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise Refusal("bad-sheet", f"This BG Stats export is damaged ({error}). Export it again.") from None
    return tally.reading("a BG Stats export")


def _read(export: Json, tally: Tally) -> None:
    games = {game.get("id"): game for game in export["games"]}
    names = {player.get("id"): player.get("name", "") for player in export.get("players", ())}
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
        for values, are_ranks in _hands(play):
            try:
                if not values or not dates.readings(when):
                    raise fault(line, f"the play of {text} has no scores or no date. Add them in BG Stats.")
                scores = [Score(value, tally.player(names.get(who, ""), line), False, line) for who, value in values]
                tally.add(Where(line, when[:10]), ranked(scores, tally, best="low" if are_ranks else highest_wins))
            except Refusal as refusal:
                tally.at_fault(refusal, text)


def _chosen(games: dict[Any, Json], wanted: str | None) -> list[Any]:
    def fits(name: str) -> bool:
        return bool(re.search(_NAMES, fold(name))) if wanted is None else fold(name) == fold(wanted)

    if chosen := [key for key, game in games.items() if fits(game.get("name", "")) or fits(game.get("bggName", ""))]:
        return chosen
    others = listing(sorted(game.get("name", "") for game in games.values())[:40], "or") or "none"
    raise Refusal(
        "bad-sheet", f"No game in it is called {quoted(wanted or 'President')}. --game picks one of: {others}."
    )


def _hands(play: Json) -> Iterator[tuple[list[tuple[Any, float]], bool]]:
    """Each hand's players with their numbers, and whether those are ranks."""
    players = play.get("playerScores") or []
    by_uuid = {json.loads(each.get("metaData") or "{}").get("scoreUuid"): each.get("playerRefId") for each in players}
    rounds = json.loads(play.get("scoresheet") or "{}").get("rounds") or []
    cells = [row.get("scores") or {} for each in rounds for row in each.get("rows") or []]
    rows = [[(by_uuid.get(uuid), value) for uuid in row if (value := _sum(row[uuid])) is not None] for row in cells]
    if any(rows):
        yield from ((row, False) for row in rows if row)
    elif players and all(each.get("rank") for each in players):
        yield [(each.get("playerRefId"), each["rank"]) for each in players], True
    else:
        scored = [(each.get("playerRefId"), _sum(each.get("score"))) for each in players]
        yield [(who, value) for who, value in scored if value is not None], False


def _sum(score: object) -> float | None:
    """A score may be written as a sum, such as "70+74"."""
    text = "" if score is None else str(score).replace(" ", "")
    if text and not re.fullmatch(r"[-+]?\d+(\.\d+)?([-+]\d+(\.\d+)?)*", text):
        raise ValueError(f"{quoted(text)} is no score")
    return sum(map(float, re.findall(r"[-+]?[\d.]+", text))) if text else None
