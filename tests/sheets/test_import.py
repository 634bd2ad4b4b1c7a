import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Refusal
from scorekeeper.sheets.hints import Hints
from scorekeeper.sheets.pipeline import read_sheet
from tests.conftest import orders

RESULTS = {"2025-05-02": ["Mo Léa Sam", "Sam Kit Mo Léa"], "2025-05-16": ["Léa Mo Kit"]}
PLACES = "Date,1st,2nd,3rd,4th\n2025-05-02,Mo,Léa,Sam,\n2025-05-02,Sam,Kit,Mo,Léa\n2025-05-16,Léa,Mo,Kit,\n"
PLAYERS = "Date,Hand,Kit,Léa,Mo,Sam\n2025-05-02,1,-,2,1,3\n2025-05-02,2,2,4,3,1\n2025-05-16,1,3,1,2,\n"
LONG = "date,hand,player,place\n" + "".join(
    f"{date},{number},{name},{order.split().index(name) + 1}\n"
    for date, hands in RESULTS.items()
    for number, order in enumerate(hands, 1)
    for name in sorted(order.split())
)
TITLES = (
    "Club night;;;;\n;;;;\nDATE;President;Vice-President;Citizen;Vice Scum;Scum\n"
    "02.05.2025;Mo;;Léa;;Sam\n; sam ;Kit;;MO;Léa\n;;;;\n16.05.2025;Léa;;Mo;;Kit\n"
)
NOTES = (
    "Our card night results\n\nFri 2 May 2025\nMo Léa Sam\n2) Sam > Kit > Mo > Léa\n\nMay 16th, 2025: Léa, Mo, Kit\n"
)
SHEETS = {
    "places": PLACES,
    "players": PLAYERS,
    "long": LONG,
    "titles": TITLES,
    "notes": NOTES,
    "tabs": PLACES.replace(",", "\t"),
    "a separator line": "sep=|\n" + PLAYERS.replace(",", "|"),
    "no header": PLACES.split("\n", 1)[1],
    "a row of dashes": PLAYERS.replace("Sam\n", "Sam\nwhen,no.,-,-,-,-\n"),
    "a full stop": PLACES.replace("Sam,Kit,Mo", "Sam,Kit,Mo."),
    "a break in a cell": PLACES.replace("1st", '"1st\nplace"'),
    "full-width digits": LONG.replace("2,Kit,2", "２,Kit,２"),
    "no-break spaces": NOTES.replace(" ", "\xa0"),
    "totals for each date": PLAYERS.replace("2025-05-16", ",,2,6,4,4\n2025-05-16") + ",,5,7,6,4\n",
    "titles under players": "Date,Kit,Léa,Mo,Sam\n2025-05-02,,C,P,S\n,VP,Scum,VS,President\n2025-05-16,S,P,C,\n",
    "a side table": PLAYERS.replace("Sam\n", "Sam,,Player,Points\n").replace("1,3\n", "1,3,,Mo,3\n"),
    "a header for each evening": "Cards 2 May 2025\nHand,Mo,Léa,Sam,Kit\n1,1,2,3\n2,3,4,1,2\n"
    "Cards 16 May 2025\nHand,Kit,Mo,Léa\n1,3,2,1\n",
    "spoken notes": NOTES.replace("Mo, Kit", "Mo and Kit").replace("May 2025", "May 2025 at Mo's"),
    "a header in capitals": PLAYERS.replace("Date,Hand,Kit,Léa,Mo,Sam", "DATE,HAND,KIT,LÉA,MO,SAM"),
    "a yes-or-no column": "".join(f"{row},{'N' if i else 'Revolution'}\n" for i, row in enumerate(PLAYERS.split())),
    "totals": PLAYERS + "Total,,5,7,6,4\n",
    "unlabelled totals": PLAYERS + ",,5,7,6,4\n",
    "extra columns": "".join(f"{i or ''},{row},{'fun' if i else 'Mood'}\n" for i, row in enumerate(PLAYERS.split())),
    "a repeated header": PLACES.replace("2025-05-16", "Date,1st,2nd,3rd,4th\n2025-05-16"),
    "newest first": "\n".join([PLAYERS.split()[0], *PLAYERS.split()[:0:-1]]),
    "rows by player": "\n".join([LONG.split()[0], *sorted(LONG.split()[1:], key=lambda row: row.split(",")[2])]),
    "American dates": PLACES.replace("2025-05-02", "5/2/25 8:30 PM").replace("2025-05-16", "5/16/25"),
    "Excel day numbers": PLACES.replace("2025-05-02", "45779").replace("2025-05-16", "45793"),
}


@pytest.fixture
def sheet(tmp_path):
    def write(text, encoding="utf-8", name="sheet.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    return write


def stored(sk):
    sessions = sk.json("history")["sessions"]
    assert not any(session["open"] for session in sessions)
    return {session["date"]: orders(sk.json(f"show {session['id']}")) for session in sessions}


@pytest.mark.parametrize("layout", SHEETS)
def test_every_layout_gives_the_same_league_once(sk, sheet, layout):
    sk("import", sheet(SHEETS[layout]))
    assert stored(sk) == RESULTS
    assert sk.json("import", sheet(PLACES))["added_hands"] == 0
    assert len(sk.json("history")["sessions"]) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings(sk, sheet, encoding, newline):
    sk("import", sheet(TITLES.replace("\n", newline), encoding))
    assert stored(sk) == RESULTS


def test_a_workbook_with_real_dates_and_several_sheets(sk, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Welcome"])
    scores, older = book.create_sheet("Scores"), book.create_sheet("Old")
    for row in (line.split(",") for line in PLAYERS.split()):
        day = datetime.datetime.fromisoformat(row[0]) if row[0] != "Date" else row[0]
        scores.append([day, *(float(cell) if cell.isdigit() else cell for cell in row[1:])])
    older.append(["Ada", "Bo", "Cal"])
    book.save(tmp_path / "book.xlsx")
    assert 'Only the sheet "Scores"' in sk("import book.xlsx").text
    assert stored(sk) == RESULTS
    assert sk.json("import book.xlsx --sheet old")["first_hand"] == ["Ada", "Bo", "Cal"]
    assert "Did you mean Scores?" in sk.refuses("import book.xlsx --sheet scors", code="no-such-sheet")


def test_a_formula_with_no_value_is_not_an_empty_cell(sk, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Hand", "Ana", "Ben", "Cy", "Dee"], [1, 1, 2, 3, 4], ["Total", "=SUM(B2:B2)"], [2, 1, 2, 3, "=2+2"]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert "Line 4: book.xlsx has formulas that were never calculated" in sk.refuses(
        "import book.xlsx", code="bad-sheet"
    )


def test_corrections_are_not_undone_by_importing_again(sk, sheet):
    sk.do(f"import {sheet(PLACES)}", "fix 2 --delete --session 1", "edit 2 --date 2025-05-17")
    report = sk.json("import sheet.csv")
    assert (report["added_hands"], report["known_sessions"], report["conflicts"][0]["id"]) == (0, 1, 1)


def test_a_session_that_was_imported_again_cannot_be_restored_too(sk, sheet):
    sk.do(f"import {sheet(PLACES)}", "delete 2", "import sheet.csv").refuses("restore 2", code="already-imported")


def test_a_dry_run_says_how_it_read_the_file_and_saves_nothing(sk, sheet):
    said = sk("import --dry-run", sheet(PLAYERS)).text
    for part in ("a column per player", "1 as best", "2 sessions, 3 hands", "Mo, Léa, Sam", "Mo, Léa, Sam and Kit"):
        assert part in said
    assert not sk.home.exists()


def test_other_numbers_need_best(sk, sheet):
    name = sheet('Ana,Ben,Cy\n0,2,1\n-5,10,"2,5"\n')
    assert "Line 2" in sk.refuses("import", name, code="needs-best")
    sk("import --best high --rules tycoon", name)
    found = sk.json("show last")
    assert (orders(found), found["standings"][0]["points"]) == (["Ben Cy Ana"] * 2, 60)


def test_a_date_that_could_be_either_needs_its_order(sk, sheet):
    name = sheet("Date,1st,2nd,3rd\n03/06/2026,Ana,Ben,Cy\n")
    assert "2026-06-03 or 2026-03-06" in sk.refuses("import", name, code="needs-date-order")
    assert list(stored(sk.do(f"import {name} --date-order mdy"))) == ["2026-03-06"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAYERS.replace("2,4,3,1", "1,4,3,1"), "Line 3: Kit and Sam are tied"),
        (PLAYERS.replace("2,4,3,1", "2,q,3,1"), 'Line 3: "q" for Léa'),
        (PLAYERS.replace(",Sam\n", ",mo\n"), "Line 1: Mo has two columns"),
        ("Ana,Ben,Cy,Dee\n1,2,3,oops\n", 'Line 2: "oops" for Dee'),
        ("Mo,Kit,Al,Sam\n1,oops,2,3\n", 'Line 2: "oops" for Kit'),
        (PLACES.replace("Sam,Kit", "Sam,mo"), "Line 3: Mo is named twice"),
        (PLACES.replace("Sam,Kit", "Sam,"), 'Line 3: nobody is under "2nd"'),
        (PLACES.replace("Sam,Kit", "Sam/Al,Kit"), "Line 3: Sam and Al are tied"),
        (PLACES.replace("Mo,Léa\n", "Mo,Léa,Al\n"), 'Line 3: "Al" is in column number 6'),
        (PLACES.replace("2025-05-16", "2025-13-45"), 'Line 4: "2025-13-45" is not a whole date'),
        (PLACES.replace("Léa,Mo,Kit", "Léa,Mo"), "Line 4: a hand has 3 to 16 players"),
        (PLACES.replace("Sam,Kit", '"Sam,Kit'), "Line 3: a quotation mark"),
        (PLACES.replace("Sam,Kit", "Sam,7"), 'Line 3: "7" cannot be a name'),
        (PLACES.replace("2025-05-02,Mo", "13/5/2025,Mo").replace("2025-05-16", "5/16/2025"), "Line 4"),
        (LONG.replace("Sam,3", "Sam,2"), "Line 2: Léa and Sam are tied"),
        (TITLES.replace(";;Kit\n", ";;\n"), 'Line 7: nobody is under "Scum"'),
        (NOTES + "Mo, Léa Kit, Sam\n", 'Line 8: "Léa Kit" looks like two players'),
        (TITLES.replace("DATE;President", "DATE;Host"), "Line 3: the President or the Scum has no column"),
        ("Date,Hand,Ana,Ben,Cy\n", "no hands"),
        (TITLES.replace("Citizen", "Clerk"), 'Line 4: "Léa" is in column Clerk'),
        (PLACES.replace("4th", "Booby"), 'Line 3: "Léa" is in column Booby'),
        (PLACES.replace("Sam,Kit", "Sam,?"), 'Line 3: "?" is not a name'),
        ("Ana,Ben,Cy,Dee\n1,2,3,\n1,2,3,4?\n", 'Line 3: "4?" for Dee'),
        (NOTES + "2025-05-23 Mo Kit\n", "Line 8: a hand has 3 to 16 players"),
        ("", "no hands"),
        ("Date,1st,2nd,3rd\n", "no hands"),
        ('{"sessions": []}', "not a scorekeeper export"),
    ],
)
def test_a_fault_stops_the_whole_import(table, sheet, text, cause):
    assert cause in table.refuses("import", sheet(text), code="bad-sheet")


@pytest.mark.parametrize("content", [b"PK\x03\x04x", b"\0\1\2" * 9])
def test_bytes_that_cannot_be_trusted_are_refused(sk, tmp_path, content):
    (tmp_path / "f").write_bytes(content)
    sk.refuses("import f", code="unreadable-file")


def test_files_past_the_limit_are_refused_unread(sk, tmp_path):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(51 * 2**20)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.write(tmp_path / "big.csv", "xl/worksheets/sheet1.xml")
    assert "50 MB" in sk.refuses("import big.csv", code="limit")
    assert "50 MB unpacked" in sk.refuses("import big.xlsx", code="limit")


def test_a_grown_sheet_adds_only_what_is_new(sk, sheet):
    sk("import", sheet(PLACES))
    report = sk.json("import", sheet(PLACES + "2025-05-16,Al,Mo,Kit\n2025-06-01,Mo,Al,Sam\n"))
    assert [report[key] for key in ("added_hands", "grown_sessions", "added_sessions", "new_players")] == [
        2,
        1,
        1,
        ["Al"],
    ]
    assert stored(sk) == RESULTS | {"2025-05-16": ["Léa Mo Kit", "Al Mo Kit"], "2025-06-01": ["Mo Al Sam"]}
    assert sk.json("import", sheet(PLACES))["known_sessions"] == 2


def test_a_sheet_without_dates_is_one_session_on_any_day(sk, sheet, wait):
    sk("import", sheet("Ana Ben Cy\nBen Ana Cy\n"))
    wait(86400 * 3)
    sk("import", sheet("1st,2nd,3rd\nAna,Ben,Cy\nBen,Ana,Cy\nCy,Ana,Ben\n"))
    assert list(stored(sk).values()) == [["Ana Ben Cy", "Ben Ana Cy", "Cy Ana Ben"]]
    assert sk.json("import", sheet("Ana Ben Cy\nBen Cy Ana\nCy Ana Ben\n"))["conflicts"]


def test_a_differing_session_is_reported_and_replaced_only_on_request(sk, sheet):
    sk("import", sheet(PLACES))
    changed = sheet(PLACES.replace("Léa,Mo,Kit", "Mo,Léa,Kit"))
    assert "Session 2 differs from the file's of 2025-05-16: hand 1 is Léa, Mo, Kit here" in sk("import", changed).text
    assert stored(sk) == RESULTS
    assert stored(sk.do(f"import {changed} --replace"))["2025-05-16"] == ["Mo Léa Kit"]
    assert stored(sk.do("undo --session 2")) == RESULTS
    sk.do(f"import {changed} --keep-both", f"import {changed}")
    assert len(sk.json("history")["sessions"]) == 3


def test_old_names_still_match_after_a_rename(sk, sheet):
    sk.do(f"import {sheet(PLACES)}", "players rename Mo Maurice")
    assert sk.json("import sheet.csv")["known_sessions"] == 2


def test_an_import_leaves_the_table_alone_and_its_orders_are_final(table, sheet):
    table("import --set bankruptcy=on", sheet(PLACES))
    assert table.json("show last")["session"] == table.json("next")["session"]
    assert orders(table.json("show 2")) == RESULTS["2025-05-02"]


@st.composite
def mangled_sheets(draw):
    content = bytearray(draw(st.sampled_from(list(SHEETS.values()))).encode())
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(content)))
        pieces = st.sampled_from([b",", b"\n", b'"', b";", b"-", b"9", b"\xc2\xb2", b" ", b"", b"!"])
        content[at : at + draw(st.integers(0, 12))] = draw(pieces | st.binary(max_size=3))
    return bytes(content)


@settings(max_examples=600)
@given(st.binary() | st.text().map(str.encode) | st.binary().map(b"PK\x03\x04".__add__) | mangled_sheets())
def test_any_bytes_give_a_result_or_a_refusal(content):
    try:
        reading = read_sheet(content, "sheet", Hints())
    except Refusal as refusal:
        assert refusal.message.endswith(".")
    else:
        assert all(3 <= len(set(order)) == len(order) for evening in reading.evenings for order in evening.orders)
