"""The JSON export of the BG Stats app. It has no lines to speak of, so a play's number in it stands for one."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.exchange.reading import Assumption, Skipped
from scorekeeper.phrasing import listing, quoted
from scorekeeper.sheets import dates
from scorekeeper.sheets.faults import Fault, UnstorableHand
from scorekeeper.sheets.findings import Finding, Hand, ReadAs, Remark, Where
from scorekeeper.sheets.games import is_the_game, no_such_game
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.ranking import Score, ranked

Json = dict[str, Any]
MAX_SCORE = 10**12
_BEST_BY_SETTING = {1: "high", 2: "low"}
"""A play's `scoringSetting`. Under 0, or any other, the game's own `highestWins` holds."""


class _Play(NamedTuple):
    line: int
    when: str
    text: str
    """The game and the time, for messages."""
    fields: Json
    seats: dict[str, Json]
    """Each player's name → their entry in `playerScores`."""

    @property
    def winners(self) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.get("winner")]

    def where(self, hand: int) -> Where:
        return Where(self.line, self.when, play_id=f"{self.fields['uuid']}:{hand}" if self.fields.get("uuid") else "")

    def unstorable(self, cause: str) -> UnstorableHand:
        return UnstorableHand(self.line, f"the play of {self.text} {cause}", "Mend it in BG Stats.", self.text)


def is_bg_stats(text: str) -> bool:
    return '"plays"' in text and '"games"' in text and '"scorekeeper_export"' not in text


def read_bg_stats(text: str, hints: Hints) -> list[Finding]:
    try:
        return [*_read(json.loads(text), hints), ReadAs("a BG Stats export", has_true_names=True)]
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
        raise Refusal("bad-sheet", f"This BG Stats export is damaged ({error}). Export it again.") from None


def _read(export: Json, hints: Hints) -> Iterator[Finding]:
    games = {game.get("id"): game for game in export["games"]}
    people = {player.get("id"): player for player in export.get("players", ())}
    titles = {key: (game.get("name") or "", game.get("bggName") or "") for key, game in games.items()}
    if not (chosen := {key for key, both in titles.items() if any(is_the_game(title, hints.game) for title in both)}):
        raise no_such_game(hints.game, (name for name, _ in titles.values()))
    for line, fields in sorted(enumerate(export["plays"], 1), key=lambda pair: pair[1].get("playDate") or ""):
        game, when = games.get(fields.get("gameRefId"), {}), fields.get("playDate") or ""
        text = f"{game.get('name', 'A game')}, {when}"
        if fields.get("gameRefId") not in chosen:
            yield Skipped(line, text, "It is another game")
        elif fields.get("ignored"):
            yield Skipped(line, text, "It is marked as ignored")
        else:
            seats = fields.get("playerScores") or []
            names = _names(seats, people, when)
            play = _Play(line, when, text, fields, dict(zip(names, seats, strict=True)))
            try:
                if len(play.seats) < len(seats):
                    raise play.unstorable("has two players of one name")
                yield from _read_play(play, game, hints)
            except Fault as fault:
                yield fault


def _names(seats: Sequence[Json], people: Mapping[Any, Json], when: str) -> list[str]:
    """One anonymous player stands for every guest, so those with no name are numbered within their day."""
    names, numbers = [], count(1)
    for seat in seats:
        person = people.get(seat.get("playerRefId"), {})
        if person.get("isAnonymous"):
            names.append(seat.get("anonymousName") or f"Guest {next(numbers)} of {when[:10]}")
        else:
            names.append(person.get("name") or "")
    return names


def _read_play(play: _Play, game: Json, hints: Hints) -> Iterator[Finding]:
    if not dates.readings(play.when):
        raise play.unstorable("has no date")
    # A team is often left over from an earlier play, so it counts only where the play says that it has teams.
    teams = [seat.get("team") for seat in play.seats.values() if seat.get("team") not in (None, "")]
    if play.fields.get("usesTeams") and len(set(teams)) < len(teams):
        raise play.unstorable("was in teams, so nobody has a place of their own")
    best = _BEST_BY_SETTING.get(
        play.fields.get("scoringSetting", 0), "high" if game.get("highestWins", True) else "low"
    )
    totals = _scores({name: seat.get("score") for name, seat in play.seats.items()}, play.line)
    rounds = _rounds(play)
    if not rounds and play.seats and all(float(str(seat.get("rank") or 0)) for seat in play.seats.values()):
        totals, best = _scores({name: seat["rank"] for name, seat in play.seats.items()}, play.line), "low"
    elif hints.best:
        best = hints.best
    elif not _has_winner_first(play, totals, best) and not play.fields.get("manualWinner"):
        # Real exports have plays that the lowest score won, marked as if the highest did.
        other = "low" if best == "high" else "high"
        if _has_winner_first(play, totals, other):
            best = other
            yield Remark(f"Where the winner has the {best}est score, that is read as best.")
    if not _has_winner_first(play, totals, best):
        raise play.unstorable("has a winner who does not have the best score")
    if not (rounds or totals):
        raise play.unstorable("has no scores")
    for number, scores in enumerate(rounds or [totals], 1):
        yield from _read_round(play, number, scores, best, hints.zero)


def _read_round(play: _Play, number: int, scores: list[Score], best: str, zero: str | None) -> Iterator[Finding]:
    blank = [name for name in play.seats if all(score.name != name for score in scores)]
    if zero == "score":
        scores = [*scores, *(Score(0, name, False, play.line) for name in blank)]
    elif blank:
        yield Skipped(play.line, f"{listing(blank)} in {play.text}", "They have no score, so sat out")
        yield Remark("A blank score is read as sitting out; --zero score reads it as 0.")
        if zero is None:
            yield Assumption("zero", "Some players have a blank for a score. Did they sit out?")
    yield Hand(play.where(number), ranked(scores, best))


def _has_winner_first(play: _Play, scores: Sequence[Score], best: str) -> bool:
    """True too where no winner is marked, or there are no scores to tell by."""
    if not (play.winners and scores):
        return True
    top = (max if best == "high" else min)(score.value for score in scores)
    return any(score.value == top and score.name in play.winners for score in scores)


def _rounds(play: _Play) -> list[list[Score]]:
    """Each row of the play's score sheet that has any scores."""
    names = {json.loads(seat.get("metaData") or "{}").get("scoreUuid"): name for name, seat in play.seats.items()}
    rounds = json.loads(play.fields.get("scoresheet") or "{}").get("rounds") or []
    rows = [row.get("scores") or {} for each in rounds for row in each.get("rows") or []]
    scores = (_scores({names.get(uuid, ""): cell for uuid, cell in row.items()}, play.line) for row in rows)
    return list(filter(None, scores))


def _scores(cells: Mapping[str, object], line: int) -> list[Score]:
    filled = {name: text for name, cell in cells.items() if cell is not None and (text := str(cell).replace(" ", ""))}
    return [Score(_sum(text, line), name, False, line) for name, text in filled.items()]


def _sum(text: str, line: int) -> float:
    """A score is kept as it was keyed in, such as "70+74", "6.+8" or "8+2+"."""
    if not re.fullmatch(r"[-+]?\d+(\.\d*)?([-+]\d+(\.\d*)?)*\+?", text):
        raise Fault(line, f"{quoted(text)} is no score", "Write it as a number in BG Stats.")
    terms = list(map(float, re.findall(r"[-+]?[\d.]+", text)))
    if max(map(abs, terms)) > MAX_SCORE:
        cause = f"{quoted(text)} is over the limit of {MAX_SCORE:,} for a rank or score"
        raise Fault(line, cause, "Mend it.", code="limit")
    return sum(terms)
