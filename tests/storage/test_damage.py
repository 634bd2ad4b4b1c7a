import json
import shutil

import pytest
from tinydb import TinyDB

from scorekeeper.storage.envelope import FORMAT
from tests.conftest import ROOT, files_in, orders

DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "overwritten": lambda path: path.write_bytes(bytes(range(256))),
    "other JSON": lambda path: path.write_text('{"meta": [1]}'),
    "one letter changed": lambda path: path.write_bytes(path.read_bytes().replace(b"Ana", b"Ada")),
    "another file": lambda path: shutil.copy(path.with_name("session-00001.json"), path),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def league(table):
    return table.do("hand a b c", "start --again", "hand d c b")


def both(sk, name):
    return [sk.home / side / f"{name}.json" for side in ("data", "mirror")]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["data/roster", "mirror/roster", "data/session-00002", "mirror/session-00002"])
def test_play_goes_on_from_the_good_copy(league, file, damage):
    path = league.home / f"{file}.json"
    DAMAGE[damage](path)
    kept = [path.read_bytes()] if path.exists() else []
    assert league.attempt("doctor").code == 3
    assert "restored from its good copy" in league("hand b a c").text
    assert orders(league.json("next")) == ["Dee Cy Ben Ana", "Ben Ana Cy Dee"]
    assert list(files_in(league.home / "damaged").values()) == kept
    assert league.json("doctor")["ok"]


def test_a_whole_side_replaced_by_a_file(league):
    shutil.rmtree(league.home / "mirror")
    (league.home / "mirror").write_text("x")
    assert len(league.json("hand a b c")["hands"]) == 2
    assert league.json("doctor --repair")["ok"]


def test_the_higher_revision_wins(league):
    stale = both(league, "session-00002")[0].read_bytes()
    league("hand a b c")
    both(league, "session-00002")[0].write_bytes(stale)
    assert len(league.json("next")["hands"]) == 2


@pytest.mark.parametrize("damage", ["emptied", "deleted"])
def test_a_ruined_session_is_named_and_never_overwritten(league, damage):
    for path in both(league, "session-00002"):
        DAMAGE[damage](path)
    for line in ("hand a b c", "show 2"):
        assert "Session 2" in league.refuses(line, code="session-ruined", exit_code=3)
    repair = league.attempt("doctor --repair")
    assert repair.code == 3 and "Session 2 cannot be read" in repair.text
    assert "Session 2" in league("history").err
    assert league.json("judge 9")["legal"] and len(league.json("show 1")["hands"]) == 1
    assert league.json("start A B C")["session"]["id"] == 3
    assert not any(path.exists() and path.read_bytes() for path in both(league, "session-00002"))
    assert league.do("delete 2").json("doctor")["ok"]


@pytest.mark.parametrize("damage", ["overwritten", "deleted"])
def test_a_ruined_roster_is_rebuilt_from_the_sessions(league, damage):
    before = league.json("history")
    for path in both(league, "roster"):
        DAMAGE[damage](path)
    assert "doctor --repair" in league.refuses("start A B C", code="roster-ruined", exit_code=3)
    assert "could not be recovered" in league("doctor --repair").text
    assert league.json("history") == before
    assert "New here" not in league("start Ana Ben Cy").text


def test_sessions_newer_than_a_restored_roster_are_found_again(league):
    backup = {path: path.read_bytes() for path in both(league, "roster")}
    before = league.do("start Ana Ben Zoë", "hand z a").json("history")
    for path, content in backup.items():
        path.write_bytes(content)
    assert "Session 3 is on disk" in league.attempt("doctor").text
    assert league.do("doctor --repair").json("history") == before


def test_doctor_only_looks_unless_told_to_repair(league):
    both(league, "session-00001")[1].write_text("?")
    before = files_in(league.home)
    report = json.loads(league.attempt("doctor --json").out)
    assert (report["home"], report["hands"], report["error"]["code"]) == (str(league.home), 2, "damaged")
    assert files_in(league.home) == before
    assert len(league.json("doctor --repair")["repaired"]) == 1


@pytest.mark.parametrize("name", ["roster", "session-00002"])
def test_a_newer_format_is_refused_untouched(league, name):
    path = both(league, name)[1]
    path.write_bytes(path.read_bytes().replace(b'"format":%d' % FORMAT, b'"format":%d' % (FORMAT + 1)))
    assert "Upgrade" in league.refuses("hand a b c", code="newer-format", exit_code=3)
    before = files_in(league.home)
    assert league.attempt("doctor --repair").code == 3
    assert files_in(league.home) == before


def test_files_are_tinydb_json_that_survives_reflowing(league):
    with TinyDB(both(league, "session-00002")[0], access_mode="r", encoding="utf-8") as database:
        assert [event["type"] for event in database.table("events")] == ["start", "hand"]
    for path in both(league, "session-00002"):
        path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), newline="\r\n")
    assert not league("next").err


def test_files_are_utf8_whatever_the_locale(sk):
    started = sk.process("start Zoë 太郎 Ben", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert started.code == 0 and "1 Zoe, 2 ????" in started.out
    assert "太郎".encode() in both(sk, "roster")[0].read_bytes()
    assert sk.json("next")["players"] == ["Zoë", "太郎", "Ben"]


def test_delete_is_taken_back_by_restore_and_numbers_are_never_reused(league):
    before = league.json("history")
    assert league.do("delete last").json("show last")["session"]["id"] == 1
    assert "restore 2" in league.refuses("show 2", code="no-such-session")
    league.refuses("restore 1", code="not-deleted")
    assert league.do("restore 2").json("history") == before
    assert league.do("delete 1 2").json("start A B C")["session"]["id"] == 3


def test_a_home_that_is_a_file(sk):
    sk.home.write_text("")
    assert "Not a directory" in sk.refuses("start A B C", code="read-failed", exit_code=3)


def test_format_1_opens_whole(sk):
    """The folder is never regenerated: every later version must read it as it is."""
    shutil.copytree(ROOT / "tests/fixtures/format-1", sk.home)
    first, second, fourth = (sk.json(f"show {number}") for number in (1, 2, 4))
    assert orders(first) == ["Anna Ben Cy", "Cy Zoë Anna Ben"]
    assert orders(second) == ["Dee Cy Ben Anna", "Anna Ben Cy Dee", "太郎 Anna Cy Ben"]
    assert (second["hands"][2]["fouls"], second["hands"][2]["bankrupt"]) == (["Ben"], "Cy")
    assert (second["session"]["name"], second["notes"], second["rules"]["twos"]) == ("Friday", ["Hats"], "bomb")
    assert (fourth["session"]["open"], fourth["out"], fourth["players"]) == (True, ["Ben"], ["Anna", "Ben", "Cy"])
    assert sk.json("rules --rules ours")["rules"]["bankruptcy"] == "on"
    assert sk.json("redo")["hands"][0]["order"] == ["Ben", "Cy", "Anna"]
    assert sk.do("restore 3", "players unmerge Benny").json("doctor")["sessions"] == 4
