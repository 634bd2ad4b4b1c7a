"""Short packs, play to the right, a lead by lot, and the newer fields of a power, from the deal to the export."""

import pytest

from scorekeeper.rules.card_reader import read_cards
from scorekeeper.rules.cards import show

SIX = "Ana Ben Cy Dee Eli Fay"


@pytest.mark.parametrize(
    ("line", "deal", "lead"),
    [
        ("Ana Ben Cy Dee --set pack=32", "8 cards each", "holds the 7 of clubs"),
        ("Ana Ben Cy Dee --set pack=36", "9 cards each", "holds the 6 of clubs"),
        (f"{SIX} --rules arschloch", "10 cards each from 2 decks", "holds the 7 of diamonds"),
        (f"{SIX} --rules culo", "6 cards each; Fay, Eli, Dee and Cy get 7", "Fay leads"),
        ("Ana Ben Cy Dee --set first-lead=lot", "13 cards each", "draws lots"),
    ],
)
def test_the_first_deal_and_lead(sk, line, deal, lead):
    said = sk(f"start {line}").text
    assert deal in said and lead in said


def test_the_deal_passes_to_the_right(sk):
    sk.do("start Ana Ben Cy Dee --set direction=right --set dealer=rotate --set later-lead=dealers-left", "hand 1 2 3")
    upcoming = sk.json("next")["next"]
    assert (upcoming["dealer"], upcoming["leader"]) == ("Dee", "Cy")
    assert "left" not in sk("rules").text + sk.json("ask which way does play go")["answer"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("pack=32 twos=bomb", "twos=bomb is about 2s, which a pack of 32 does not have"),
        ("pack=36 first-lead=3D", "a card that a pack of 36 does not have"),
        ("suit-order=CDHS equal=skips", "cannot go with equal=skips"),
    ],
)
def test_a_contradiction_is_refused_with_its_cause(table, settings, cause):
    assert cause in table.refuses(f"rules set {settings}", code="contradictory-options")


def test_a_rule_about_cards_that_the_pack_lacks_draws_a_warning(table):
    assert "eight-cut cannot fire" in table("rules set pack=40 eight-cut=on").err


def test_counting_wins_draws_no_warning(sk):
    assert sk(f"start {SIX} --set points=1").err == ""


def test_a_joker_beats_a_triple_but_not_a_four(table):
    table.do("rules set jokers=2", "rules add big --cards joker --count 1 --on-count 1-3 --beats anything")
    assert [table.json("judge joker --on", pile)["legal"] for pile in ("999", "9999")] == [True, False]


def test_an_open_table_knows_whether_anyone_is_out(table):
    table("rules add crown --cards K --first-out --does foul")
    assert table.json("judge k --last")["effects"] == ["foul"]
    table("out ben")
    assert [table.json(f"judge k {flag}")["effects"] for flag in ("--last", "--first-out")] == [[], ["foul"]]


def test_a_forbidden_play_is_not_legal_whatever_else_allows_it(table):
    table.do("rules set completing=on", "rules add no-pairs --cards 9 --count 2 --does forbidden")
    assert table.json("judge 99 --on 99")["reason"] == "restricted"
    assert "but not a pair of 9s" in table.json("ask what can i lead")["answer"]


def test_the_scum_leads_after_a_finisher_once_there_is_one(table):
    table("rules set after-out=scum eight-cut=on")
    assert "the next player with cards leads" in table("judge 8 --last").text
    table("hand 1 2 3")
    assert "the Scum leads" in table("judge 8 --last").text


@pytest.mark.parametrize("file", ["league.json", "league.csv"])
def test_it_all_travels_in_an_export(sk, tmp_path, file):
    sk("start Ana Ben Cy --rules culo --set suit-order=♣♦♥♠ --set number-lock=on --set after-out=scum")
    sk.do("rules add odd --cards K --on-count 2+ --first-out --does forbidden", "hand 1 2", f"export --all -o {file}")
    other = sk.at(tmp_path / "other").do(f"import {file}")
    assert [other.json("rules")[key] for key in ("rules", "powers")] == [
        sk.json("rules")[key] for key in ("rules", "powers")
    ]
    sk("rules save ours.toml")
    assert sk.json("rules --rules ours.toml")["powers"] == sk.json("rules")["powers"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Herz Dame, Pik 7", "Q♥ 7♠"),
        ("Kreuzbube", "J♣"),
        ("zwei Könige", "K K"),
        ("Karo-Ass", "A♦"),
        ("sota de bastos", "J♣"),
        ("dos caballos", "Q Q"),
        ("rey de oros y as de copas", "K♦ A♥"),
    ],
)
def test_german_and_spanish_cards(text, cards):
    assert show(read_cards(text)) == cards


@pytest.mark.parametrize("line", ["rules options", "rules presets"])
def test_the_lists_open_on_one_screen(sk, line):
    assert len(sk(line).out.splitlines()) <= 23
