import pytest

from scorekeeper.errors import Refusal
from scorekeeper.rules.card_reader import read_cards
from scorekeeper.rules.cards import show

READINGS = {
    "9 9": "9 9", "99": "9 9", "9h 9s": "9♥ 9♠", "9♥ 9♠": "9♥ 9♠", "9♥️,9♠️": "9♥ 9♠", "10 10": "10 10",
    "1010": "10 10", "TT": "10 10", "k k joker": "K K joker", "PAIR OF NINES": "9 9", "three kings": "K K K",
    "two 2s": "2 2", "9s": "9♠", "j": "J", "a a": "A A", "a king": "K", "an 8": "8", "A joker": "A joker",
    "as ah": "A♠ A♥", "9h9s": "9♥ 9♠", "♠3": "3♠", "three of spades": "3♠", "4 5 6 of hearts": "4♥ 5♥ 6♥",
    "a pair of 8s and a joker": "8 8 joker", "3 kings": "K K K", "two jokers": "joker joker", "９ ９": "9 9",
    "nine joker": "9 joker", "two joker": "2 joker",
    "three four five": "3 4 5", "two king": "K K", "three 9": "9 9 9", "q k a joker": "Q K A joker",
}  # fmt: skip


@pytest.mark.parametrize("text", READINGS)
def test_cards_are_read(text):
    assert show(read_cards(text)) == READINGS[text]


@pytest.mark.parametrize("text", ["", "11", "9x", "pair", "hearts", "1"])
def test_unreadable(text):
    with pytest.raises(Refusal) as refusal:
        read_cards(text)
    assert refusal.value.code == "unreadable-cards"


@pytest.mark.parametrize("text", ["nines", "9's", "a joker", "3 9s"])
def test_ambiguous(text):
    with pytest.raises(Refusal) as refusal:
        read_cards(text)
    assert refusal.value.code == "ambiguous-cards"


def test_two_cards_run_together_are_no_count():
    assert [card.rank for card in read_cards("23 4s")] == ["2", "3", "4"]
