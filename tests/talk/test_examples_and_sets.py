"""The `>` lines of `scorekeeper/language/words/`, and the sets that were written without sight of the program."""

import re

import pytest

from scorekeeper.cli.prompt.lines import run_line
from scorekeeper.language.lexicon import WORDS_FOLDER
from tests.tools import score_speech

EXAMPLES = [
    pytest.param(said, wanted, id=said)
    for path in sorted(WORDS_FOLDER.glob("*.txt"))
    for said, wanted in re.findall(r"^> (.*) -> (.*)$", path.read_text("utf-8"), re.MULTILINE)
]


@pytest.fixture(scope="module")
def scored_table(tmp_path_factory):
    return score_speech.Table(tmp_path_factory.mktemp("talk"))


@pytest.mark.parametrize(("said", "wanted"), EXAMPLES)
def test_an_example(scored_table, capsys, said, wanted):
    desk = scored_table.fresh("prompt")
    *earlier, line = said.split(" => ")
    for each in earlier:
        assert run_line(desk, each) is None
    before = scored_table.state()
    capsys.readouterr()
    run_line(desk, line)
    reply = " ".join(capsys.readouterr().out.split())
    if wanted == "nothing":
        assert (scored_table.state(), desk.offer) == (before, ())
    elif wanted.startswith("offer "):
        assert scored_table.state() == before
        assert f"`{wanted.removeprefix('offer ')}`" in reply
    else:
        assert reply.startswith(f"{wanted} ")
        assert not desk.offer


@pytest.mark.parametrize("path", sorted(WORDS_FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_each_line_is_one_entry(path):
    """The lexicon would take two entries that ran together for one, and pass over a line of any other shape."""
    shape = re.compile(r"|[#>].*|([a-z-]+(=\S+)?: |  )[^:]*")
    assert [line for line in path.read_text("utf-8").splitlines() if not shape.fullmatch(line)] == []


@pytest.mark.parametrize("path", score_speech.SETS, ids=lambda path: path.stem)
def test_a_sample_of_each_set_keeps_to_the_targets(path):
    """Every fifth line, for speed. `python -m tests.tools.score_speech` takes them all."""
    rows = score_speech.load(path)[::5]
    counts = score_speech.score(rows)
    assert counts["done"] >= 0.7 * counts["instruction"]
    assert counts["done"] + counts["offered"] >= 0.9 * counts["instruction"]
    assert counts["wrong save"] == 0
    assert counts["wrong offer"] <= len(rows) / 10
