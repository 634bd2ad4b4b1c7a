"""Plain speech at the prompt: offers, several things in one line, and names of every kind."""

import io

import pytest

from tests.conftest import files_in, orders


@pytest.fixture
def speak(sk, monkeypatch):
    def type_lines(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return sk.attempt("play").text

    return type_lines


@pytest.fixture
def five(sk):
    sk("start Ana Ben Cy Dee Eli")
    sk("hand 3142")


@pytest.mark.parametrize("yes", ["y", "yes", "Yes!"])
def test_yes_takes_an_offer(sk, five, speak, yes):
    assert "Did you mean `undo`?" in speak("oops", yes)
    assert orders(sk.json("show")) == []


@pytest.mark.parametrize("between", ["no", "standings", "nice weather"])
def test_an_offer_lasts_for_one_line(sk, five, speak, between):
    speak("oops", between, "y")
    assert len(orders(sk.json("show"))) == 1


@pytest.mark.parametrize("line", ["start a new game", "we're done for tonight", "delete the whole session"])
def test_ending_and_deleting_are_offered_first(sk, five, speak, line):
    before = files_in(sk.home)
    assert "Nothing was saved" in speak(line)
    assert files_in(sk.home) == before


def test_several_things_in_one_line_are_one_change(sk, five, speak):
    before = sk.json("next")
    speak("dee has to go home, fay is joining, and 2s clear from now on")
    assert sk.json("next")["players"] == ["Ana", "Ben", "Cy", "Eli", "Fay"]
    assert sk.json("rules")["rules"]["twos"] == "clears"
    after = sk.json("next")
    sk("undo")
    assert sk.json("next") == before
    assert sk.json("rules")["rules"]["twos"] == "plain"
    sk("redo")
    assert sk.json("next") == after


def test_if_one_part_is_refused_none_is_saved(sk, speak):
    sk("start Ana Ben Cy")
    before = files_in(sk.home)
    assert "3 to 16 players" in speak("give ana 2 bonus points, and ben has to go home, cy has to go home")
    assert files_in(sk.home) == before


@pytest.mark.parametrize("line", ["ana and ben", "no", "and", "no way"])
def test_an_everyday_word_is_not_the_start_of_a_name(sk, speak, line):
    sk("start Ana Ben Andy Noah Waylon")
    speak(line)
    assert sk.json("next")["out"] == []


@pytest.mark.parametrize(
    ("names", "line", "out"),
    [
        (["Will", "May", "Pat", "Ana"], "will won", ["Will"]),
        (["Will", "May", "Pat", "Ana"], "may is out, then pat", ["May", "Pat"]),
        (["Will", "May", "Pat", "Ana"], "ana will win", []),
        (["Will", "May", "Pat", "Ana"], "pat may win this", []),
        (["Will", "May", "Pat", "Ana"], "will will win", []),
        (["Mary Jo", "Mary", "Ben", "Ana"], "mary jo went out first", ["Mary Jo"]),
        (["Mary Jo", "Mary", "Ben", "Ana"], "mary went out first", ["Mary"]),
        (["太郎", "花子", "Дима", "Zoë"], "花子 won, then дима", ["花子", "Дима"]),
        (["太郎", "花子", "Дима", "Zoë"], "zoe's out", ["Zoë"]),
        (["O'Neil", "Jean-Luc", "Ben", "Ana"], "jean-luc won and o'neil came second", ["Jean-Luc", "O'Neil"]),
    ],
)
def test_names_of_every_kind(sk, speak, names, line, out):
    sk("start", *names)
    speak(line)
    assert sk.json("next")["out"] == out


def test_and_is_nobody_in_the_shell_either(sk):
    sk("start Ana Ben Cy and Dee")
    assert sk.json("next")["players"] == ["Ana", "Ben", "Cy", "Dee"]


def test_one_mark_is_a_foul_and_two_are_high_spirits(sk, five, speak):
    before = files_in(sk.home)
    assert "One `!` marks a foul" in speak("eli!!")
    assert files_in(sk.home) == before
    speak("eli!", "1 2 3")
    assert sk.json("show")["hands"][-1]["fouls"] == ["Eli"]


def test_one_word_of_a_longer_name(sk, say):
    sk("start Sam, Tom, Big Dave, Will")
    say("dave won, then tom, sam, will")
    assert sk.json("next")["hands"][0]["order"] == ["Big Dave", "Tom", "Sam", "Will"]
    assert sk.json("out dave")["out"] == ["Big Dave"]
    assert "Tom" in sk("ask will tom win").text


def test_a_power_is_told_once_and_before_what_other_tables_do(table):
    table("rules add sevens --cards 7 --does reverses")
    assert table("ask what does a 7 do").text.count("reverses the direction") == 1
    assert table("ask ana played a 7, whose turn is it").text.startswith("Playing 7s reverses")


def test_the_start_of_a_name_in_a_sentence_is_offered(sk, say):
    sk("start Alexandra Bartholomew Christopher Danielle --set swap=none")
    assert "Did you mean" in say("chris won, then alex, bart and danielle").text
    say("chris won, then alex, bart and danielle", "y", "swap 1 and 2 in hand 1", "Dan is joining")
    now = sk.json("next")
    assert now["hands"][0]["order"] == ["Christopher", "Alexandra", "Bartholomew", "Danielle"]
    assert now["rules"]["swap"] == "none" and now["players"][-1] == "Dan"


def test_a_name_that_is_also_the_verb_of_the_line(sk, say):
    sk("start Mark Sue Hope Bill")
    assert "`out Sue`" in say("hope Sue wins", "mark Sue as out").text and sk.json("next")["out"] == []
    say("mark sue then hope")
    assert sk.json("next")["hands"][0]["order"] == ["Mark", "Sue", "Hope", "Bill"]


def test_yes_takes_every_offer_but_an_ending(sk, five, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("bne ana cy dee eli\nthats it for tonight"))
    sk("play --yes")
    now = sk.json("next")
    assert orders(now)[-1] == "Ben Ana Cy Dee Eli" and now["session"]["open"]


def test_one_undo_takes_back_a_hand_and_the_start_after_it(sk, five, speak):
    before = sk.json("next")
    speak("ana won, then ben, cy and dee. start a new game", "y")
    assert sk.json("next")["session"]["id"] == 2
    sk("undo")
    assert sk.json("next") == before


def test_an_undo_is_not_kept_if_the_rest_of_its_line_is_refused(table, speak):
    table("hand 1 2 3")
    before = files_in(table.home)
    assert "That was saved" not in speak("undo that, and ana and ben are leaving")
    assert files_in(table.home) == before
