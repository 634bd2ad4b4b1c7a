"""Backups, older rosters, and another league's files."""

import itertools
import os
import re
import shutil
import stat
import sys

import pytest

from scorekeeper.storage import disk
from scorekeeper.storage.change import changing
from scorekeeper.storage.twins import Folder
from tests.conftest import ROOT, files_in, orders
from tests.storage.test_damage import both
from tests.storage.test_interruptions import copy_of, everything, failing_at, in_child, kill

FIRST = "2026-03-06\nAna Ben Cy\n"
GROWN = FIRST + "Zoë Ben Ana\n2026-03-13\nBen Ana Kit\n"


@pytest.fixture
def imported(sk, tmp_path):
    (tmp_path / "first.txt").write_text(FIRST, "utf-8")
    (tmp_path / "grown.txt").write_text(GROWN, "utf-8")
    return sk.do("import first.txt")


def backed_up(sk):
    saved = {path: path.read_bytes() for path in both(sk, "roster")}
    return lambda: [path.write_bytes(content) for path, content in saved.items()]


def test_an_empty_export_replaces_nothing(table, tmp_path):
    table.do("hand a b c", "export --all -o league.json")
    good = (tmp_path / "league.json").read_bytes()
    assert "no sessions in" in table.refuses("export --all -o league.json --home mistyped", code="incomplete-export")
    assert (tmp_path / "league.json").read_bytes() == good


@pytest.mark.parametrize("ending", ["json", "csv", "html"])
def test_a_partial_export_replaces_nothing_but_can_be_saved_apart(table, tmp_path, ending):
    table.do("hand a b c", "start --again", "hand c b a", f"export --all -o league.{ending}")
    good = (tmp_path / f"league.{ending}").read_bytes()
    for path in both(table, "session-00001"):
        path.unlink()
    said = table.refuses(f"export --all -o league.{ending}", code="incomplete-export")
    assert "session 1 cannot be read" in said and (tmp_path / f"league.{ending}").read_bytes() == good
    assert "no whole backup" in table("export --all " + re.search("`(-o .*?)`", said)[1]).text


def test_an_export_under_an_older_roster_replaces_nothing(imported):
    restore = backed_up(imported)
    imported.do("import grown.txt", "export --all -o league.json")
    restore()
    assert "doctor --repair" in imported.refuses("export --all -o league.json", code="incomplete-export")


@pytest.mark.skipif(sys.platform == "win32", reason="permission bits")
def test_a_replaced_file_keeps_its_permissions(table, tmp_path):
    (tmp_path / "league.json").touch(0o600)
    table("export --all -o league.json")
    assert stat.S_IMODE((tmp_path / "league.json").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "since",
    [
        [],
        ["resume 1", "hand zoe ana ben"],
        ["fix 2 ana zoe ben --session 1", "undo --session 1"],
        [
            "players rename Ana Anna",
            "start Anna Ana Ben",
            "hand 12",
            "players rename Ana Al",
            "players rename Anna Ana",
        ],
    ],
)
@pytest.mark.parametrize("meanwhile", [[], ["import grown.txt"], ["start Ana Ben Cy", "delete last"]])
def test_repair_keeps_every_hand_that_an_older_roster_does_not_list(imported, since, meanwhile):
    def hands():
        numbers = (session["id"] for session in imported.json("history")["sessions"])
        return sorted(len(set(order.split())) for n in numbers for order in orders(imported.json(f"show {n}")))

    restore = backed_up(imported)
    before = imported.do("import grown.txt", *since) and hands()
    restore()
    imported.do(*meanwhile, "doctor --repair")
    assert hands() == before
    imported.do("doctor", "stats", "stats zoe", "players", "export --all")


def test_a_format_1_import_that_the_roster_does_not_list(sk):
    shutil.copytree(ROOT / "tests/fixtures/format-1", sk.home)
    sk("fix 2 zoe cy anna --session 1")
    with changing(Folder(sk.home, print)) as change:
        change.catalog.batches.clear()
    assert "doctor --repair" in sk.refuses("show 1", code="session-ruined", exit_code=3)
    assert "imported hands" in sk.attempt("doctor").text
    assert orders(sk.do("doctor --repair").json("show 1")) == ["Anna Ben Cy", "Zoë Cy Anna Ben"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_repair_does_not_finish_an_import_that_was_cut_off(imported, tmp_path):
    for point in itertools.count():
        trial = copy_of(imported, tmp_path, f"trial{point}")
        if in_child(trial.home, "import grown.txt", failing_at(point, kill)) == 0:
            break
        found = everything(trial)
        assert everything(trial.do("doctor", "doctor --repair")) == found
    assert point > 10


@pytest.mark.parametrize("their_hands", [0, 1, 5])
def test_another_leagues_data_copied_over_ours(table, tmp_path, their_hands):
    ours = everything(table.do("hand a b c", "start --again", "hand d c b"))
    other = table.at(tmp_path / "other").do("start Fay Gus Hal", *["hand 12"] * their_hands)
    shutil.copytree(other.home / "data", table.home / "data", dirs_exist_ok=True)
    assert table.attempt("doctor").code == 3
    said = table("next").text
    assert "two different leagues" in said and "Nothing was lost" not in said
    assert everything(table.at(re.search(r"--home (\S+)`", said)[1])) == ours


def test_another_leagues_session_copied_over_ours(table, tmp_path):
    ours = both(table.do("hand a b c"), "session-00001")[1].read_bytes()
    other = table.at(tmp_path / "other").do("start Fay Gus Hal", "hand 12", "hand 21")
    shutil.copy(both(other, "session-00001")[0], table.home / "data")
    assert "Nothing was lost" not in table("next").text
    assert list(files_in(table.home / "damaged").values()) == [ours]


def test_an_older_copy_of_our_own_data_just_catches_up(table, tmp_path):
    shutil.copytree(table.do("join Fya").home / "data", tmp_path / "backup")
    before = everything(table.do("players remove Fya", "hand a b c", "start --again"))
    shutil.copytree(tmp_path / "backup", table.home / "data", dirs_exist_ok=True)
    assert everything(table) == before and not (table.home / "damaged").exists()


def test_on_macos_the_folder_is_flushed_like_the_files(tmp_path, monkeypatch):
    fcntl, flushed = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(
        fcntl, "fcntl", lambda descriptor, _: flushed.append(stat.S_ISDIR(os.fstat(descriptor).st_mode))
    )
    with disk.committing(print) as commit:
        commit.stage([tmp_path / "file"], b"x")
    assert flushed == [False, True]
