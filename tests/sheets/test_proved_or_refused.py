"""A sheet is saved only if it is wholly read and looks like a league's. Else the refusal names what settles it."""

import io
import json
import random

import openpyxl
import pytest

from scorekeeper.errors import Refusal
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.pipeline import read_sheet
from tests.sheets import sheet_writers
from tests.sheets.test_awkward_sheets import hands_in, read

FINNISH = "Jako,Päivä,Pelaaja,Tulos / " + " / ".join(
    f"{hand},2025-05-13,{name},{points}"
    for hand in (1, 2)
    for name, points in (("Mo", 4 * hand), ("Kit", 6), ("Al", 1))
)
COLUMNS = {"hand": "jako", "player": "Pelaaja", "score": "Tulos"}
PREAMBLE = " / ".join(f"# note {number}" for number in range(200))
CATEGORIES = "Nr,Pelaaja,Munat,Linnut,Ruoka / " + " / ".join(
    f"{hand},{name},{len(name) + hand},9,1" for hand in (1, 2) for name in ("Mo", "Kit", "Al")
)
VENUES = " / ".join(
    f"{place}, {order}" for place in ("Crown", "Anchor") for order in ("Mo, Kit, Al", "Al, Mo, Kit") * 2
)


@pytest.mark.parametrize(
    ("text", "hints", "hands"),
    [
        ("S K Al / 1 2 3 / S K Mo / 3 2 1", {}, "S K Al / Mo K S"),
        ("Mo\t\t9 / Kit    30 / Al\t4", {"best": "high"}, "Kit Mo Al"),
        ("3rd Mo, 1st Kit, 2nd Al / 2. Kit 1. Al 3. Mo", {}, "Kit Al Mo / Al Kit Mo"),
        ("Time,Mo,Kit,Al / 00:10,1,2,3 / 22:00,3,2,1", {}, "Mo Kit Al / Al Kit Mo"),
        ("Time,Mo,Kit,Al / 23:10,1,2,3 / 00:20,3,2,1", {}, "Mo Kit Al / Al Kit Mo"),
        ("Time,Mo,Kit,Al / 00:20,3,2,1 / 23:10,1,2,3 / 22:00,2,1,3", {}, "Kit Mo Al / Mo Kit Al / Al Kit Mo"),
        (f"{PREAMBLE} / Mo Kit Al / 2 1 3", {}, "Kit Mo Al"),
        ("Game 1 - Pres: Mo, VP: Kit, Middle: Al, Vice scum: Jo, Scum: Bo", {}, "Mo Kit Al Jo Bo"),
        ("Round,Name,Finished as / 1,Mo,Scum / 1,Kit,President / 1,Al,Citizen", {}, "Kit Al Mo"),
        (FINNISH, {"best": "high", "columns": COLUMNS}, "Kit Mo Al / Mo Kit Al"),
        ("Red,Blue,Pink name,Red pts,Blue pts,Pink pts / Mo,Kit,Al,4,9,1", {"best": "high"}, "Kit Mo Al"),
        ("1st Mark, 2nd Mary, 3rd Juno / 1st Juno / 2nd Mark / 3rd Mary", {}, "Mark Mary Juno / Juno Mark Mary"),
        ("Mo,Kit,Al / 35596.0,28925.0,41033.0", {"best": "high"}, "Al Mo Kit"),
        ("Mo,Kit,Al,V / 3,-1,-2,2 / -4,5,-1,1 / 2,-6,4,3", {"best": "high"}, "Mo Kit Al / Kit Al Mo / Al Mo Kit"),
        ("Mo,Kit,Al,turnOrder / 5,9,2,1", {"best": "high"}, "Kit Mo Al"),
        ("Mo,Rain,Kit,Al / 1,no,2,3 / 3,yes,2,1", {"ignore": ["rain"]}, "Mo Kit Al / Al Kit Mo"),
        ("Order,Date,Remarks / Mo > Kit > Al,2025-05-13,checked", {}, "Mo Kit Al"),
        ("Datum,Folge,Ort / 2025-05-13,Mo > Kit > Al,Crown", {"ignore": ["Ort"]}, "Mo Kit Al"),
        ("Mo 9, Kit 5, Al 1 / Sam 9, Bo 5, Jo 1", {"as_read": True}, "Mo Kit Al / Sam Bo Jo"),
        ("Mo Hart, Kit Hart, Al Roy, Jo Roy / Al Roy, Mo Hart, Kit Hart", {}, None),
    ],
)
def test_what_is_read(text, hints, hands):
    assert hands_in(read(text, **hints)) == (hands or text.replace(",", "")).split(" / ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Mo Red 9 / Kit Blue 5 / Al Red 1 /  / Mo Blue 7 / Kit Green 3 / Al Red 2", "one player with a word beside"),
        ("Mo 9, Kit 5, Al 1 / Sam 9, Bo 5, Jo 1", "are in only one hand"),
        (VENUES, "come first in every hand"),
        ("Mo Hart, Kit / Kit, Al Roy", "this has 2"),
        ("gameId,rank,userRef,seat,team / a,1,7,2,1 / a,2,9,1,2", "names no players"),
        (FINNISH, 'headers "Jako".* are unknown.*--column player=HEADER'),
        (CATEGORIES, '--column player=HEADER.*--ignore "Pelaaja"'),
        ("Term,Name,Rank / A,Mo,1 / A,Al,2 / A,Jo,3 / B,Al,1 / B,Mo,2 / B,Jo,3", '--column "hand=Term"'),
        ("Mo,Rain,Kit,Al / 1,no,2,3 / 3,yes,2,1", '--ignore "Rain"'),
        ("Datum,Folge,Ort / 2025-05-13,Mo > Kit > Al,Crown / 2025-05-13,Al > Mo > Kit,Crown", '--ignore "Ort"'),
        ("1st,2nd,3rd,Missed / Mo,Kit,Al,Jo / Jo,Kit,Al,Mo", '--ignore "Missed"'),
        ("when\twho\thow / 2025-05-13\tMo;Kit;Al\t2;0;1 / 2025-05-20\tAl;Kit;Mo\t2;0;1", "a layout that is not read"),
        ("Mo,Kit,Al / 13 May 2025 / 1,2,3 / Cards, 20 Jnue 2025 / 3,2,1", "Line 4"),
        ("Mo,Kit,Al / 13 May 2025 / 1,2,3 / 31 June 2025 / 3,2,1", "Line 4: .* not a whole date"),
        ("13 May 2025 / Mo Kit Al / Septmber 9, 2025 / Al Mo Kit", "Line 3: .* not a whole date"),
        ("2025-05-13 / Mo Kit Al / 2025-06-2o / Al Mo Kit", "Line 3: .* not a whole date"),
        ("Mo,Kit,Al / 1,1,-2 / 3,0,-3 / 2,2,-4 / 4,1,-5 / 3,3,-6 / 5,2,-7", "--numbers running"),
        ("Mo Kit Al Jo / 1.5 2.5 3.5 0.5 / 2.5 +1.5 0.5 / 3.5 0.5 1.5 2.5", "Line 3: .* a missing cell"),
        ("Player,1st,2nd,3rd / Mo,3,2,1 / Kit,2,1,3 / Al,1,3,2", "totals, not hands"),
        ("Mo,Kit,Al / 1,2,3 / 1,2,q", '"q" for Al'),
        ("Mo 9 / Kit 5 / ?? / Al 4 / Jo 3 / Bo 1", "Line 3: this stands in the middle of a hand"),
        ("hand,name,score / 1,Mo,9 / 1,Kit,5 / 1,Al,4 / 11,Jo,2", "Line 5: Jo is alone"),
    ],
)
def test_what_is_refused_even_with_skip_bad(text, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read(text, best="high" if "q" not in text else None, skip_bad=True)
    assert "--skip-bad" not in refused.value.message


@pytest.mark.parametrize(
    ("written", "order", "day"),
    [("mar. 13 mai 2025", None, "2025-05-13"), ("24/05/13", "ymd", "2024-05-13"), ("13/05/24", None, "2024-05-13")],
)
def test_dates(written, order, day):
    assert read(f"Date,Mo,Kit,Al / {written},1,2,3", date_order=order).evenings[0].date == day


def test_dates_that_make_more_sense_with_the_year_first_are_asked_about():
    with pytest.raises(Refusal, match="--date-order ymd"):
        read("Date,Mo,Kit,Al / 24/05/13,1,2,3 / 24/05/20,1,2,3")


def test_one_number_on_every_line_does_not_put_the_hands_in_order():
    reading = read("2025-05-20: 7: Mo Kit Al / 2025-05-20: 7: Al Kit Mo / 2025-05-13: 7: Kit Mo Al")
    assert "newest first" in " ".join(reading.remarks)


def test_merged_cells_have_the_value_of_the_first():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Club"], ["Mo", "Kit", "Al", "Jo"], [1, 2, None, 4], [None, 4, 3, 2]):
        book.active.append(row)
    for cells in ("A1:D1", "B3:C3", "A3:A4"):
        book.active.merge_cells(cells)
    book.save(saved)
    assert hands_in(read_sheet(saved.getvalue(), "book", Hints())) == ["Mo Kit=Al Jo", "Mo Jo Al Kit"]


def bg_stats(*scores, who=(0, 1, 2, 3), winner=None, teams=(), **play):
    seats = [
        {"playerRefId": person, "score": score, "winner": at == winner, "team": teams[at] if teams else ""}
        for at, (person, score) in enumerate(zip(who, scores, strict=False))
    ]
    people = [{"id": at, "name": name} for at, name in enumerate(("Mo", "Kit", "Al", "Jo"))]
    export = {
        "players": [*people, {"id": 9, "name": "Anonymous player", "isAnonymous": True}],
        "games": [
            {"id": 1, "name": "Scum", "highestWins": True},
            *({"id": n + 2, "name": f"Game {n}"} for n in range(50)),
        ],
        "plays": [{"gameRefId": 1, "playDate": "2025-05-13 20:00:00", "playerScores": seats, **play}],
    }
    return json.dumps(export)


@pytest.mark.parametrize(
    ("export", "hints", "hand"),
    [
        (bg_stats("5", "1", "3", scoringSetting=2), {}, "Kit Al Mo"),
        (bg_stats("5", "1", "3", scoringSetting=1, winner=1, scoresheet='{"rounds": []}'), {}, "Kit Al Mo"),
        (bg_stats("2+2+", "6.+1", "-3+4", None), {}, "Kit Mo Al"),
        (bg_stats("4", "7", "-1", ""), {"zero": "score"}, "Kit Mo Jo Al"),
        (bg_stats("3", "2", "1", teams="001"), {}, "Mo Kit Al"),
        (bg_stats("3", "2", "1", who=(9, 0, 9)), {}, "Guest 1 of 2025-05-13 Mo Guest 2 of 2025-05-13"),
    ],
)
def test_bg_stats(export, hints, hand):
    assert hands_in(read(export, **hints)) == [hand]


@pytest.mark.parametrize(
    ("export", "hints", "cause"),
    [
        (bg_stats("5", "1", "3", winner=2), {}, "winner who does not have the best score"),
        (bg_stats("5", "3", "3", "1", teams="0112", usesTeams=True), {}, "in teams"),
        (bg_stats(None, None, None, winner=0), {}, "has no scores"),
        (bg_stats("3", "2", "1"), {"game": "Snap"}, "Game 49.*Game 9 or Scum"),
    ],
)
def test_bg_stats_refusals(export, hints, cause):
    with pytest.raises(Refusal, match=cause):
        read(export, **hints)


@pytest.mark.parametrize(
    ("text", "exchanges"),
    [
        (
            FINNISH,
            [("players?", "3"), ("places?", ""), ("points?", "tulos"), ("hand?", "1"), ("date?", ""), ("low]", "h")],
        ),
        (bg_stats("1", "7", "-1", "", who=(0, 1, 3, 2)), [("sit out?", "n")]),
        ("Kit 9, Mo 5, Al 1 / Sam 9, Bo 5, Jo 1", [("really the players?", "y")]),
    ],
)
def test_a_terminal_asks(play, tmp_path, text, exchanges):
    (tmp_path / "sheet").write_text(text.replace(" / ", "\n"), "utf-8")
    terminal = play(str(tmp_path / "sheet"), command="import").child
    for question, answer in [*exchanges, ("Kit, Mo, Al", "y")]:
        terminal.expect_exact(question)
        terminal.sendline(answer)
    assert terminal.expect_exact(["Added", "Nothing was"]) == 0


def test_the_column_flag(sk, tmp_path):
    (tmp_path / "s.csv").write_text(FINNISH.replace(" / ", "\n"), "utf-8")
    assert "date, hand, player, place or score" in " ".join(sk.attempt("import s.csv --column who=Pelaaja").err.split())
    assert "Did you mean Pelaaja?" in sk.refuses("import s.csv --column player=Pelaja", code="bad-sheet")
    flags = " ".join(f"--column {role}={title}" for role, title in COLUMNS.items())
    assert sk.json(f"import s.csv {flags} --best low")["first_hand"] == ["Al", "Mo", "Kit"]


def test_letter_case_does_not_change_the_hands():
    chance = random.Random(19)
    for _ in range(150):
        text, best = sheet_writers.written(chance, *sheet_writers.league(chance))
        cases = [
            [hand.lower() for hand in hands_in(read(each, best=best))] for each in (text, text.upper(), text.lower())
        ]
        assert cases[0] == cases[1] == cases[2], text


def test_the_day_played_comes_before_a_forms_timestamp():
    assert read("Timestamp,Date,Mo,Kit,Al / 2025-06-20 09:00,2025-05-13,1,2,3").evenings[0].date == "2025-05-13"
