import pytest

from tests.conftest import orders


def pecking(found):
    return " ".join(found["next"]["titles"])


@pytest.mark.parametrize(("rule", "order"), [("citizen", "E D C G F B A"), ("scum", "E D C B A G F")])
def test_newcomers_enter_together_in_the_order_named(sk, rule, order):
    sk.do(f"start A B C D E --set newcomer={rule}", "hand E D C B")
    assert pecking(sk.json("join G F")) == order


def test_coming_back_is_new_only_after_a_missed_hand(table):
    assert pecking(table.do("hand a b c", "leave a").json("join Ana")) == "Ana Ben Cy Dee"
    found = table.do("leave a", "hand d c").json("join ana")
    assert pecking(found) == "Dee Cy Ana Ben"
    assert found["numbers"]["Ana"] == 1 and found["next"]["seats"][0] == "Ana"
    ana = next(row for row in found["standings"] if row["player"] == "Ana")
    assert (ana["hands"], ana["points"], ana["scums"], ana["average_place"]) == (1, 3, 0, 1)


def test_the_next_in_line_reigns_and_risks_bankruptcy(sk):
    sk.do("start A B C D E --set bankruptcy=on", "hand A B C D", "leave A")
    assert sk.json("hand C D")["hands"][1]["bankrupt"] == "B"


def test_leaving_in_mid_hand(sk):
    sk.do("start A B C D E F", "out C", "leave A", "leave C", "out B D")
    assert orders(sk.json("leave E")) == ["C B D F E A"]
    assert orders(sk.do("join A", "leave B --mid-hand").json("hand A D")) == ["C B D F E A", "A D F B"]


def test_someone_who_joins_in_mid_hand_is_dealt_into_the_next(table):
    assert "dealt into the next" in table.do("out a")("join Eli").text
    table.refuses("out eli", code="not-playing")
    found = table.json("out b c")
    assert (orders(found), pecking(found)) == (["Ana Ben Cy Dee"], "Ana Ben Eli Cy Dee")


def test_the_table_stays_between_three_and_sixteen(sk):
    names = [f"P{letter}" for letter in "abcdefghijklmnopq"]
    assert "3 to 16" in sk.refuses("start A B", code="limit")
    sk.refuses("start", *names, code="limit")
    sk("start", *names[:16])
    sk.refuses("join Z", code="limit")
    sk("leave", *names[3:16])
    sk.refuses("leave 1", code="limit")


def test_the_deal_rotates_past_those_who_left_and_follows_corrections(sk):
    def dealer(line):
        return sk.json(line)["next"]["dealer"]

    assert dealer("start A B C D E --set dealer=rotate") == "A"
    assert dealer("hand A B C D") == "B"
    assert dealer("leave B") == "C"
    assert dealer("hand A C D") == "D"
    assert dealer("edit --dealer A") == "A"
    assert dealer("join F --after A") == "A"
    assert dealer("hand A C D E") == "F"
    assert dealer("hand A C D E") == "C"
    assert dealer("fix 4 --delete") == "F"


@pytest.mark.parametrize(
    ("settings", "first", "later"),
    [
        ("", None, "Cy"),
        ("--set later-lead=scum", None, "Ana"),
        ("--set later-lead=first-lead", None, None),
        ("--rules dealers-left --set dealer=president", "Ben", "Dee"),
        ("--rules dealers-left --set seats=by-rank", "Ben", "Cy"),
    ],
)
def test_who_leads(sk, settings, first, later):
    assert sk.json(f"start Ana Ben Cy Dee {settings}")["next"]["leader"] == first
    assert sk.json("hand c b d")["next"]["leader"] == later


def test_seats_by_rank_say_who_moves_and_stay_when_the_rule_goes(table):
    table.do("rules set seats=by-rank", "hand c a d")
    assert "Ben and Dee move. Clockwise from the best chair: Cy, Ana, Ben, Dee." in table("hand c a b").text
    assert table.do("rules set seats=keep").json("hand a b c")["next"]["seats"] == ["Cy", "Ana", "Ben", "Dee"]
    assert table.json("edit --seats d,c,b")["next"]["seats"] == ["Dee", "Cy", "Ben", "Ana"]


@pytest.mark.parametrize(
    ("size", "settings", "cards", "deal"),
    [
        (3, "swap=2,1", [2], "17 cards each; A gets 18"),
        (6, "swap=3,2,1 --set jokers=1", [3, 2, 1], "8 cards each; A, B, C, D and E get 9"),
        (9, "swap=none", [], "11 cards each from 2 decks"),
        (16, "swap=4,3 --set decks=1", [3, 3], "3 cards each"),
    ],
)
def test_swaps_and_deals_fit_the_table(sk, size, settings, cards, deal):
    names = " ".join("ABCDEFGHIJKLMNOP"[:size])
    assert deal in sk.do(f"start {names} --set {settings}")(f"hand {names}").text
    assert [swap["cards"] for swap in sk.json("next")["next"]["swaps"]] == cards
