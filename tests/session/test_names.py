import pytest
from rich.cells import cell_len

from tests.conftest import orders

AWKWARD = ["Mary Jo", "O'Neil", "太郎", "राहुल", "Zoë", "Bob[/]", ":smile:"]


def test_awkward_names_stay_intact_and_aligned(sk):
    assert sk.json("start", *AWKWARD)["players"] == AWKWARD
    shown = sk("hand", "zoe", "o’n", "太", "राहु", "bob[", "mary", "jo")
    assert orders(sk.json("next")) == ["Zoë O'Neil 太郎 राहुल Bob[/] Mary Jo :smile:"]
    rows = [line for line in shown.out.splitlines() if ".0  " in line]
    assert len(rows) == 7 and len(set(map(cell_len, rows))) == 1
    assert all(name in "".join(rows) for name in AWKWARD)


@pytest.mark.parametrize(
    "words",
    [["Mary", "Jo,", "Ben,", "太郎"], ["Mary Jo, Ben, 太郎"], ["Mary Jo", "Ben　太郎"], ["Mary", "Jo，Ben、太郎"]],
)
def test_commas_and_quotes_separate(sk, words):
    assert sk.json("start", *words)["players"] == ["Mary Jo", "Ben", "太郎"]


@pytest.mark.parametrize("typed", ["ann anna bob", "1 2 3", "123", "１２３", "ANN,anna,bob", "'ann anna bob'"])
def test_an_exact_name_wins_and_numbers_work(sk, typed):
    assert orders(sk.do("start Ann Anna Bob Bobby").json(f"hand {typed}")) == ["Ann Anna Bob Bobby"]


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("hand an bob cy", "ambiguous-name", "Ann or Anna"),
        (
            "hand Bobb ann cy",
            "unknown-name",
            'Nobody called "Bobb" is at this table. Did you mean Bob? Nothing was saved.',
        ),
        ("hand bob 3 cy", "repeated-name", "Bob is named twice"),
        ("hand bob", "missing-name", "Ann, Anna and Cy"),
        ("hand", "missing-name", "order"),
        ("hand 1 2 9", "unknown-name", "no player 9"),
        ("hand ! 1 2", "unknown-name", "Nobody called"),
        ("join ANN", "repeated-name", "already at the table"),
        ("join 42", "bad-name", "digits"),
        ("join 'A\x1b[31m'", "bad-text", "\\x1b"),
        ("join ''", "bad-text", "empty"),
        (f"join {'x' * 41}", "limit", "40"),
        ("start Zoe Zoë Al", "repeated-name", "initial"),
        ("start", "missing-name", "clockwise"),
        (f"rules note {'x' * 501}", "limit", "500"),
    ],
)
def test_nothing_is_saved_on_a_guess(sk, line, code, hint):
    assert hint in sk.do("start Ann Anna Bob Cy").refuses(line, code=code)


def test_the_whole_name_of_someone_away_is_not_the_start_of_another(sk):
    sk.do("start Ann Anna Bob Cy", "leave ann").refuses("hand ann bob", code="not-playing")


def test_two_words_that_could_be_one_player_or_two_are_refused(sk):
    sk.do("start 'Mary Jo' Joe Ben Cy").refuses("hand mary jo ben", code="ambiguous-name")


def test_marks_that_make_other_letters_are_not_accents(sk):
    assert len(sk.json("start राम रमा かん がん")["players"]) == 4


def test_ten_numbers_need_spaces(sk):
    sk("start A B C D E F G H I J K L")
    assert sk.json("out 12 3")["out"] == ["L", "C"]
    assert "spaces" in sk.refuses("out 456", code="unknown-name")


def test_new_names_are_pointed_out(table):
    said = table("start ana Benn Cy Xavier")
    assert "New here: Benn and Xavier" in said.text and "close to Ben" in said.text
    assert "Anna is close to Ana" in table("join Anna").text and "close to Dee" in table("join D").text
    assert table.json("next")["players"][:4] == ["Ana", "Benn", "Cy", "Xavier"]


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        (["start Ana big tom Cy"], ["Ana", "Big Tom", "Cy"]),
        (["start Ana Ben Cy", "join Big Tom"], ["Ana", "Ben", "Big Tom", "Cy"]),
        (["club start Ana Ben Cy Big Tom Dee Eli"], ["Ana", "Ben", "Big Tom", "Cy", "Dee", "Eli"]),
        (["start Ana, Big, Tom"], ["Ana", "Big", "Tom"]),
        (["start Ana Ben Tom", "start Ana Big Tom"], ["Ana", "Big", "Tom"]),
    ],
)
def test_a_known_name_of_two_words_is_seated_without_commas(sk, lines, seated):
    sk.do("start Big Tom, Ana, Ben", *lines)
    everyone = {row["player"] for row in sk.json("club" if "club" in lines[0] else "next")["standings"]}
    assert sorted(everyone) == seated
