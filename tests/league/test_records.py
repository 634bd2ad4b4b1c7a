import itertools
import math
import random
from collections import Counter

import choix
import pytest

from scorekeeper.league.ratings import PRIOR_GAMES, ratings
from tests.conftest import orders


@pytest.fixture
def league(sk):
    return sk.do(
        "start Ana Ben Cy --date 2025-12-31", "hand a b", "hand a b", "hand c a",
        "start Ana Ben Dee Eli --date 2026-01-09", "hand b a d", "end",
    )  # fmt: skip


@pytest.mark.parametrize("seed", range(5))
def test_ratings_match_choix(seed):
    dice, games = random.Random(seed), []
    for _ in range(dice.choice([3, 40, 400])):
        table = sorted(dice.sample(range(9), dice.randint(3, 7)), key=lambda player: player + dice.gauss(0, 3))
        games += itertools.combinations(table, 2)
    prior = [pair for player in range(9) for pair in ((player, 9), (9, player))] * int(PRIOR_GAMES)
    fitted = choix.ilsr_pairwise(10, games + prior, max_iter=1000)
    expected = {str(player): 1500 + 400 * (fitted[player] - fitted[9]) / math.log(10) for player in range(9)}
    assert ratings(Counter((str(a), str(b)) for a, b in games), expected) == pytest.approx(expected, abs=0.05)


def test_the_league_table(league):
    found = league.json("stats")
    ana = found["players"][0]
    assert ana | {"rating": 0} == {
        "player": "Ana", "sessions": 2, "sessions_won": 0, "points": 7, "hands": 4, "presidencies": 2, "scums": 0,
        "average_place": 1.5, "rating": 0, "provisional": True, "regular": True, "win_rate": 0.5, "season_points": None,
        "retired": False,
    }  # fmt: skip
    assert [row["rating"] for row in found["players"]] == sorted(
        (row["rating"] for row in found["players"]), reverse=True
    )
    assert "kept the chair 50% of the time (chance: 33%)" in league("stats").text


def test_stats_filters_and_sorts(league):
    def names(flags):
        return " ".join(row["player"] for row in league.json(f"stats {flags}")["players"])

    assert names("--since 2026") == "Ben Ana Dee Eli"
    assert names("--until 2025-12 --sort scums") == "Cy Ben Ana"
    assert names("--min-hands 4 --sort average-place") == "Ana Ben"
    assert "Did you mean points?" in league.refuses("stats --sort pionts", code="usage", exit_code=2)
    league.refuses("stats --since 2026 --until 2025", code="bad-date")


def test_one_players_record(league):
    cy = league.json("stats c")
    assert (cy["titles"]["Scum"], cy["longest_reign"], cy["escapes"], cy["players"][0]["sessions_won"]) == (2, 1, 1, 1)
    assert cy["head_to_head"][0] == {"player": "Ana", "above": 1, "below": 2}
    assert "Longest reign 2 hands" in league("stats ana").text and "Form ▇▆" in league("stats ana").text
    assert "Did you mean Ben?" in league.refuses("stats Bne", code="unknown-name")


def test_history_filters_and_says_when_it_is_cut_short(league):
    def ids(flags):
        return [session["id"] for session in league.json(f"history {flags}")["sessions"]]

    assert (ids("--player dee"), ids("--until 2025-12-31"), ids("--since 2026-01-10")) == ([2], [1], [])
    league.do(*["start --again --date 2020-01-01"] * 20)
    assert ids("") == [*range(3, 23), 1, 2]
    assert "latest 20 of 22" in league("history").text and "latest" not in league("history --all").text


def test_a_rename_reaches_every_session(league):
    league("players rename ana 'Ana Lu'")
    assert orders(league.json("show 1"))[0] == "Ana Lu Ben Cy"
    assert "players merge" in league.refuses("players rename Cy dee", code="name-taken")


def test_a_merge_is_one_record_and_can_be_taken_back(league):
    before = league.json("stats")
    league("players merge Dee Cy")
    assert league.json("stats cy")["players"][0]["hands"] == 4
    assert [row["player"] for row in league.json("players")["players"]] == ["Ana", "Ben", "Cy", "Eli"]
    league.refuses("start Cy Dee Ana", code="repeated-name")
    assert league.do("players unmerge Dee").json("stats") == before
    league.refuses("players unmerge Dee", code="not-merged")


def test_two_who_played_together_cannot_be_merged(league):
    assert "session 2" in league.refuses("players merge Dee Eli", code="merge-conflict")


def test_a_merge_within_one_session(table):
    table.do("hand a b c", "leave dee", "join Didi", "hand di a b", "players merge Didi Dee")
    found = table.json("hand dee a b")
    assert [(row["player"], row["hands"]) for row in found["standings"] if row["player"][0] == "D"] == [("Dee", 3)]


def test_a_name_from_an_undone_join_is_free_again(table):
    assert table.do("join Anna", "undo", "players rename Ana Anna").json("next")["players"][0] == "Anna"
