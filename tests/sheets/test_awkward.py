"""Sheets as groups really keep them give the right hands, or a refusal with the true cause."""

import json
import random

import pytest

from scorekeeper.errors import Refusal
from scorekeeper.sheets.reader import read_sheet
from scorekeeper.sheets.tally import Hints
from tests.sheets import layouts


def read(text, **hints):
    return read_sheet(text.replace(" / ", "\n").encode(), "sheet", Hints(**hints))


def hands_in(reading):
    return [str(hand).replace(" = ", "=").replace(",", "") for evening in reading.evenings for hand in evening.hands]


@pytest.mark.parametrize(
    ("text", "best", "hands", "skipped"),
    [
        ("Mo,Kit,Al,Sam / 0,2,1,3 / 4,1,2,3", "low", "Al Kit Sam / Kit Al Sam Mo", []),
        ("Round,Mo,Kit,Al / 1,0,1,2 / 2,0,2,1 / Final,0,3,3", "high", "Al Kit Mo / Kit Al Mo", [4]),
        ("Mo,Kit,Al / 1,0,-1 / -1,1,0 / 0,1,-1", "high", "Mo Kit Al / Kit Al Mo / Kit Mo Al", []),
        ("Mo,Kit,Al / 0,1,2 / 2,1,3 / 3,3,3 / 5,4,3", "high", "Al Kit Mo / Mo Al Kit / Kit Mo Al / Mo Kit Al", []),
        ("Mo,Kit,Al,Sam / 4,2=,2=,1 / 1,2.5,4,2.5", None, "Sam Kit=Al Mo / Mo Kit=Sam Al", []),
        ("Winner,Loser,Others / Al,Mo,Kit & Sam", None, "Al Kit=Sam Mo", []),
        ("Points,R1,R2,Total / Mo,2,0,2 / Kit,1,2,3 / Al,0,1,1", "high", "Mo Kit Al / Kit Al Mo", [1]),
        ("Hand  Mo  Kit  Al  Sam / 1     2        1   3", None, "Al Mo Sam", []),
        ("Mo pts,Mo total,Kit pts,Al pts / 0,0,2,1", "high", "Kit Al Mo", [1]),
        ("     R1  R2  Total / Mo   1   3   4 / Kit  2   1   3 / Al   3   2   5", None, "Mo Kit Al / Kit Al Mo", [1]),
        ("2025-05-13 / MO KIT AL / MO AND AL LEFT / KIT AL MO", None, "MO KIT AL / KIT AL MO", [3]),
        ("Bear Fish Star / Star Bear Fish", None, "Bear Fish Star / Star Bear Fish", []),
        ("MO (2ND), KIT (1ST), AL (3RD)", None, "KIT MO AL", []),
        ("Mo 12, Kit 30, Al 7", "high", "Kit Mo Al", []),
        ("2025-05-13 / Mo Kit Al / Mo and Al left / Kit Al Mo", None, "Mo Kit Al / Kit Al Mo", [3]),
        ("1st,2nd,3rd / Mo,Kit,Al / Player,Wins,Games / Mo,1,1", None, "Mo Kit Al", [3, 4]),
        ("|1st|2nd|3rd| / |-|--|-| / |Mo|Kit|Al| / |Snack|Who| / |--|--| / |Nuts|Mo|", None, "Mo Kit Al", [4, 6]),
    ],
)
def test_what_is_read_and_what_is_skipped(text, best, hands, skipped):
    reading = read(text, best=best)
    assert (hands_in(reading), [each.line for each in reading.skipped]) == (hands.split(" / "), skipped)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Points,Hands played / Mo,9,4 / Kit,5,4 / Al,2,4", "totals, not hands"),
        ("Name,3 Jan,10 Jan / Mo,1,2 / Kit,2,3 / Al,3,1", "has no year"),
        ("Mo (2), Kit (1), Al (3), Sam", "numbers that go against its order"),
        ("Seat 1,Seat 2,Seat 3,Winner / Mo,Kit,Al,Al", "these are seats"),
        ("1st,2nd,3rd / Mo,Kit,Al / Mo (late),Kit,Al", "Line 3: .*mark"),
        ("Mo,Kit,Al,Winner / 1,2,3,Kit", 'disagrees with "Winner"'),
        ("hand,player,place,score / 1,Mo,1,5 / 1,Kit,2,9 / 1,Al,3,2", 'disagrees with "score"'),
        ("Mo,Kit,Al / 5,1,0 / 9,8,2 / 20,9,4", "running totals"),
        ("Hand,Mo,Kit,Al / 1,2,1,0 / 2,0,1,2 / Bonus,7,1,3", "Line 4: .*not the sum"),
        ('1st,2nd,3rd,Notes / Mo,Kit,Al,"a / Kit,Mo,Al, / Al,Mo,Kit,"b', "Line 2: a quotation mark"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, best="high" if "total" in cause or "sum" in cause else None)


def test_ten_faults_are_listed_and_skip_bad_leaves_them_out(sk, tmp_path):
    (tmp_path / "s.csv").write_text("1st,2nd,3rd\nMo,Kit,Al\n" + "Mo,Kit,\n" * 12)
    message = sk.refuses("import s.csv", code="bad-sheet")
    assert "Line 12:" in message and "Line 13:" not in message and "--skip-bad" in message
    found = sk.json("import s.csv --skip-bad")
    assert found["hands"] == 1 and [each["line"] for each in found["skipped"]] == list(range(3, 15))


def test_ignore_and_encoding(sk, tmp_path):
    text = "hand,player,rank,score\n1,Дима,1,5\n1,Оля,2,9\n1,Юра,3,2\n"
    (tmp_path / "s.csv").write_bytes(text.encode("cp1251"))
    found = sk.json("import s.csv --encoding cp1251 --ignore RANK --best high")
    assert found["first_hand"] == ["Оля", "Дима", "Юра"]
    assert "seat" in sk.refuses(
        "import s.csv --encoding cp1251 --ignore seat --ignore rank --best high", code="bad-sheet"
    )


@pytest.mark.parametrize("name", ["Suë Fânö-Voçmômé", "Zoë", "Éloïse", "Müller"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_accents_come_through_every_usual_encoding(name, encoding):
    content = f"Date,1st,2nd,3rd\n2025-05-13,{name},Kit,Al\n".encode(encoding)
    assert read_sheet(content, "sheet", Hints()).evenings[0].hands[0].order[0] == name


def test_a_later_bg_stats_export_adds_only_its_new_plays(sk, tmp_path):
    def play(time, *scores, game=1):
        scored = [{"playerRefId": who, "score": score} for who, score in enumerate(scores)]
        return {"playDate": f"2025-05-13 {time}", "gameRefId": game, "playerScores": scored}

    export = {
        "players": [{"id": at, "name": name} for at, name in enumerate(("Mo", "Kit", "Al"))],
        "games": [{"id": 1, "name": "The Great Dalmuti", "highestWins": False}, {"id": 2, "name": "Hearts"}],
        "plays": [play("20:00:00", "3+4", "2", "5"), play("19:00:00", "1", "2", "3", game=2)],
    }
    (tmp_path / "bg.json").write_text(json.dumps(export))
    assert sk.json("import bg.json")["first_hand"] == ["Kit", "Al", "Mo"]
    assert sk.json("import bg.json --game hearts --dry-run")["first_hand"] == ["Al", "Kit", "Mo"]
    export["plays"].insert(0, play("21:00:00", "1", "2", "3"))
    (tmp_path / "bg.json").write_text(json.dumps(export))
    assert sk.json("import bg.json")["added_hands"] == 1


@pytest.mark.parametrize(("answer", "sessions"), [("y", 1), ("n", 0)])
def test_a_terminal_asks_shows_and_confirms(sk, play, tmp_path, answer, sessions):
    (tmp_path / "s.csv").write_text("Date,Mo,Kit,Al\n03/04/2025,5,9,0\n")
    terminal = play(str(tmp_path / "s.csv"), command="import")
    terminal.child.expect_exact("high/low")
    for typed, shown in (
        ("high", "day/month"),
        ("day", "Kit, Mo, Al"),
        (answer, "Added" if sessions else "Nothing was"),
    ):
        terminal.child.sendline(typed)
        terminal.child.expect_exact(shown)
    assert len(sk.json("history")["sessions"]) == sessions


def test_a_random_league_in_a_random_layout_comes_back_whole():
    chance = random.Random(17)
    for _ in range(400):
        evenings, players = layouts.league(chance)
        text = layouts.written(chance, evenings, players)
        content = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
        reading = read_sheet(content, "sheet", Hints())
        assert {each.date: [list(hand.order) for hand in each.hands] for each in reading.evenings} == evenings, text
