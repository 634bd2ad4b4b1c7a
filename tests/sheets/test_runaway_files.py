"""Small files that unpack, or parse, into something huge."""

import io
import json
import zipfile

import openpyxl
import pytest

SHEET, STYLES, STRINGS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"


def workbook(path, part, before, inserted):
    """An ordinary sheet of two hands, with some XML put into one of its parts."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Date", "Ana", "Ben", "Cy"], ["2026-03-06", 1, 2, 3], ["2026-03-06", 3, 1, 2]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        assert before.encode() in source.read(part)
        for name in source.namelist():
            xml = source.read(name).decode()
            target.writestr(name, xml.replace(before, inserted + before, 1) if name == part else xml)
    return path


def empty_last_cells(rows):
    return "".join(f'<row r="{number}"><c r="XFD{number}" s="0"/></row>' for number in range(4, 4 + rows))


RUNAWAYS = {
    "a far row": (SHEET, "</sheetData>", lambda: '<row r="2000000000"><c><v>1</v></c></row>', "1,048,576 rows"),
    "a far column": (SHEET, "</sheetData>", lambda: empty_last_cells(100_000), "50,000,000 cells"),
    "empty cells": (SHEET, "</sheetData>", lambda: f"<row>{'<c/>' * 3_000_000}</row>", "formatted but empty"),
    "closed cells": (SHEET, "</sheetData>", lambda: f"<row>{'<c></c>' * 9000}</row>" * 300, "formatted but empty"),
    "a long row": (SHEET, "</sheetData>", lambda: f"<row>{'<c><v>1</v></c>' * 1_000_000}</row>", "cells in a row"),
    "merges": (SHEET, "</worksheet>", lambda: '<mergeCell ref="A9:B9"/>' * 1_000_000, "formatted but empty"),
    "styles": (STYLES, "</cellXfs>", lambda: "<xf/>" * 3_000_000, "styles"),
    "names": ("xl/workbook.xml", "</sheets>", lambda: '<sheet name="x" sheetId="2"/>' * 500_000, "names"),
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_workbook_that_runs_away_is_refused_at_a_stated_limit(sk, tmp_path, kind):
    part, before, inserted, limit = RUNAWAYS[kind]
    assert limit in sk.refuses("import", workbook(tmp_path / "book.xlsx", part, before, inserted()), code="limit")


@pytest.mark.parametrize("xml", ['<row r="1048576"><c r="XFD1048576" s="0"/></row>', empty_last_cells(500)], ids=len)
def test_formatted_empty_cells_at_the_edges_are_passed_over(sk, tmp_path, xml):
    sk("import", workbook(tmp_path / "book.xlsx", SHEET, "</sheetData>", xml))
    assert [hand["order"] for hand in sk.json("show")["hands"]] == [["Ana", "Ben", "Cy"], ["Ben", "Cy", "Ana"]]


@pytest.mark.parametrize(
    "text",
    [
        "a." * 20_000 + "a = 1",
        "[" + "a . " * 20_000 + "a]",
        "x = {" + '"a".' * 20_000 + "a = 1}",
        "[[" + "'a'." * 20_000 + "a]]",
        "# words\n" * 100_000,
    ],
    ids=["key", "table", "inline", "array", "long"],
)
def test_a_rules_file_that_runs_away(sk, tmp_path, text):
    (tmp_path / "ours.toml").write_text(text)
    assert "20 dotted parts" in sk.refuses("rules --rules ours.toml", code="limit")


def test_a_note_of_many_sentences_is_no_deep_key(sk, tmp_path):
    (tmp_path / "ours.toml").write_text(f'notes = ["{"No. " * 30}", "{"a." * 30}"]')
    assert len(sk.json("rules --rules ours.toml")["notes"]) == 2


@pytest.mark.parametrize("field", ["rank", "score"])
@pytest.mark.parametrize("huge", [10**400, str(10**400), -(10**400), 10**13], ids=["int", "text", "minus", "large"])
def test_a_huge_number_from_bg_stats(sk, tmp_path, field, huge):
    scores = [{"playerRefId": number, field: value} for number, value in enumerate([1, 2, huge])]
    export = {
        "games": [{"id": 1, "name": "President"}],
        "players": [{"id": number, "name": name} for number, name in enumerate(["Ana", "Ben", "Cy"])],
        "plays": [{"gameRefId": 1, "playDate": "2026-03-06 20:00:00", "playerScores": scores}],
    }
    (tmp_path / "plays.json").write_text(json.dumps(export))
    assert "1,000,000,000,000" in sk.refuses("import plays.json", code="limit")
