"""1.0.0's names are called as a script of that time would call them."""

import ast
import inspect
import io
from functools import partial
from importlib import import_module

import openpyxl
import pytest

from scorekeeper._compat.moved import MOVED
from scorekeeper.cli.desk import Desk
from scorekeeper.league.evenings import Result
from scorekeeper.rules.card_reader import read_cards
from scorekeeper.rules.house import Rules
from scorekeeper.rules.pile import Pile
from scorekeeper.rules.plays import shape
from scorekeeper.sheets.cells import Row
from tests.conftest import ROOT

JOKERS = Rules().changed({"jokers": 2, "spade-three": "on", "joker-power": "trump"})


def old(name):
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(f"scorekeeper.{module}"), attribute)


def play(cards):
    return shape(read_cards(cards), JOKERS)


def bankruptcy_warnings(desk):
    table = desk.keeper.start(again=True, options={"bankruptcy": True})
    table.hand("a", "b", "c"), table.hand("b", "c", "d")
    saved = table.fix(1, "c", "b", "a")
    desk.warnings.clear()
    old("cli.commands.hands.warn_of_bankruptcy")(desk, *saved)
    return desk.warnings


def points_warnings(desk):
    session = desk.keeper.table().session.under(Rules().changed({"points": "9,8,7,6,5"}))
    old("cli.commands.line_up.warn_of_points")(desk, session)
    return desk.warnings


def begun(desk):
    old("cli.commands.sessions.begin")(desk, ["Fay", "Gus", "Hal"], Rules(), "Late")
    return desk.keeper.table().session.name


def reported(desk):
    desk.warn("Hats")
    old("cli.runner.report_warnings")(desk)
    return desk.warnings


ROWS = [Row(1, ["Ana", "Ben", "Cy"]), Row(2, ["2", "1", "3"])]
LONG = [Row(1, ["Player", "Place"]), Row(2, ["Ana", "2"]), Row(3, ["Ben", "1"]), Row(4, ["Cy", "3"])]


def tallied(read):
    tally = old("sheets.tally.Tally")(old("sheets.tally.Hints")())
    read(tally)
    return str(tally.reading("any").evenings[0].hands[0])


def read_with(name, rows, is_placed=True):
    header, where = old("sheets.header.find_header")(rows), old("sheets.tally.Where")
    below = [(where(row.line), row) for row in rows[1:]] if is_placed else rows[1:]
    return tallied(lambda tally: old(f"sheets.{name}")(header, below, tally))


def added(tally):
    tally.add(old("sheets.tally.Where")(1), Result(tuple(tally.player(name, 1) for name in ("Ben", "Ana", "Cy"))))
    assert (tally.players, tally.spelt("cy")) == ({"ana", "ben", "cy"}, "Cy")


def rows_of_a_workbook(_):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(ROWS[0].cells)
    book.save(saved)
    return list(old("sheets.workbook.workbook_rows")(saved.getvalue(), "book", None, []))


CALLS = {
    "fault": (lambda _: str(old("sheets.cells.fault")(3, "odd.")), "Line 3: odd."),
    "Header": (lambda _: old("sheets.header.Header")("long", LONG[0], {"place": 1}, {}).value_column, 1),
    "find_header": (lambda _: old("sheets.header.find_header")(ROWS).layout, "players"),
    "Tally": (lambda _: tallied(added), "Ben, Ana, Cy"),
    "read_rows": (lambda _: read_with("layouts.read_rows", ROWS, is_placed=False), "Ben, Ana, Cy"),
    "read_player_columns": (lambda _: read_with("scores.read_player_columns", ROWS), "Ben, Ana, Cy"),
    "read_long": (lambda _: read_with("scores.read_long", LONG), "Ben, Ana, Cy"),
    "read_notes": (lambda _: tallied(partial(old("sheets.notes.read_notes"), [(1, "Ben Ana Cy")])), "Ben, Ana, Cy"),
    "workbook_rows": (rows_of_a_workbook, ROWS[:1]),
    "greet": (lambda desk: old("cli.arrivals.greet")(desk, ["Ana", "Zed"])[1][0].plain, "New here: Zed."),
    "for_new_session": (lambda desk: old("cli.choosing_rules.for_new_session")(desk, "party", []).get("twos"), "bomb"),
    "in_force": (lambda desk: old("cli.choosing_rules.in_force")(desk, None, None).source, "the open session 1"),
    "warn_of_bankruptcy": (lambda desk: bankruptcy_warnings(desk)[0][:20], "Bankruptcy in hand 2"),
    "warn_of_points": (lambda desk: "does not fit 4" in points_warnings(desk)[0], True),
    "line_up": (lambda desk: old("cli.commands.sessions.line_up")(desk.store().at_table())[-1], "Dee"),
    "which_rules": (lambda _: old("views.live.which_rules")(["party"], 80)[-1].plain[:13], "1 party  Fast"),
    "begin": (begun, "Late"),
    "report_warnings": (reported, []),
    "for_shell": (lambda _: old("cli.completion.for_shell")("known", "c"), ["Cy"]),
    "complete_seated": (lambda _: old("cli.parameters.complete_seated")("b"), ["Ben"]),
    "complete_known": (lambda _: old("cli.parameters.complete_known")("d"), ["Dee"]),
    "complete_sessions": (lambda _: old("cli.parameters.complete_sessions")("l"), ["last"]),
    "complete_settings": (lambda _: old("cli.parameters.complete_settings")("twos=b"), ["twos=bomb"]),
    "complete_topics": (lambda _: old("cli.parameters.complete_topics")("swa"), ["swap"]),
    "is_about_the_game": (
        lambda _: [old("rulebook.matching.is_about_the_game")(text, True) for text in ("revolution", "pizza")],
        [True, False],
    ),
    "is_spade_three": (
        lambda _: [old("rules.pile.is_spade_three")(Pile(play("joker")), play(card), JOKERS) for card in ("3s", "3h")],
        [True, False],
    ),
    "is_trump": (lambda _: [old("rules.pile.is_trump")(play(card), JOKERS) for card in ("joker", "2")], [True, False]),
}


@pytest.mark.parametrize("name", CALLS)
def test_an_adapter_does_what_1_0_0_did(table, name):
    call, wanted = CALLS[name]
    assert call(Desk(str(table.home))) == wanted


def test_every_adapter_is_called():
    adapters = {
        name
        for _, new, names in MOVED
        if new.startswith("_compat.") and new != "_compat.pages"
        for name in names.split()
    }
    assert adapters == set(CALLS)


@pytest.mark.parametrize(
    "name", [f"{then}.{name}" for then, _, names in MOVED if ".about_" in then for name in names.split()]
)
def test_the_page_of_a_topic(name):
    asker = old("rulebook.pages.Asker")(JOKERS, {"@who"})
    topic = old("rulebook.topics.Topic")("", old(name), "")
    assert topic.page(asker).sentences(asker)[0].endswith((".", '?"', "rules."))


def test_the_parts_that_pages_were_made_from():
    offer, unless_set, here, rule, in_play = (
        old(f"rulebook.pages.{name}") for name in ("offer", "offer_unless_set", "here", "house_rule", "in_play")
    )
    assert unless_set(Rules(), "runs") == offer("runs") and unless_set(JOKERS, "spade-three") == ""
    assert rule(Rules(), "runs", {}).main[0] == here(Rules(), "runs") == "Here, runs may not be played."
    assert in_play(JOKERS, {"runs": "runs", "jokers": "jokers"}) == "jokers"


def test_the_members_that_a_desk_had(table):
    desk = Desk(str(table.home))
    with desk.changing() as change:
        assert [session.number for session in desk.sessions(change)] == [1]
    assert (desk.folder.home, desk.date("2026/3/6")) == (table.home, "2026-03-06")


def test_a_name_that_never_was_is_still_missing():
    assert not hasattr(import_module("scorekeeper.sheets.files"), "nonsense")
    with pytest.raises(ModuleNotFoundError):
        import_module("scorekeeper.sheets.nonsense")


def test_a_star_import_has_the_names_that_moved():
    names = {}
    exec("from scorekeeper.sheets.files import *; from scorekeeper.rules.pile import *", names)
    assert all(inspect.isfunction(names[name]) for name in ("read_text", "is_trump", "lay"))


def test_no_live_code_imports_a_name_from_where_it_was():
    gone = {(f"scorekeeper.{then}", name.partition("=")[0]) for then, _, names in MOVED for name in names.split()}
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "scorekeeper").rglob("*.py"))
    imports = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert gone.isdisjoint((node.module, each.name) for node in imports for each in node.names)
