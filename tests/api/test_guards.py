"""The layers below the API refuse what would make them wrong, whoever calls."""

import pytest

from scorekeeper.errors import Refusal
from scorekeeper.league.roster import Member, Roster
from scorekeeper.rules.cards import Card
from scorekeeper.rules.finishing import Hand, Step
from scorekeeper.rules.house import Rules
from scorekeeper.rules.referee import judge
from scorekeeper.session import events as ev
from scorekeeper.storage.change import changing
from scorekeeper.storage.store import Store
from scorekeeper.storage.twins import Folder
from tests.conftest import files_in

HAND = Hand([1, 2, 3, 4])
BAD_EVENTS = {
    "a stranger in a hand": ev.Played(Hand([1, 2, 3, 9])),
    "a player twice": ev.Played(Hand([1, 2, 3, 3])),
    "a player left out": ev.Played(Hand([1, 2, 3])),
    "a foul by nobody": ev.Played(Hand([1, 2, 3, 4], [7])),
    "a shared first place": ev.Played(Hand([1, 2, 3, 4], shared=[[1, 2]])),
    "sharers who stand apart": ev.Played(Hand([1, 2, 3, 4], shared=[[2, 4]])),
    "an insertion past the end": ev.Played(HAND, 5),
    "a correction to no hand": ev.Fixed(0, HAND),
    "going out twice": ev.WentOut([Step(1, "out"), Step(1, "out")], None),
    "a hand that the steps do not make": ev.WentOut([Step(1, "out")], HAND),
    "a redeal of nothing": ev.Redealt(),
    "joining twice": ev.Joined([ev.Player(1, "x", "Ana")], None, False),
    "leaving two at the table": ev.Left([1, 2], (), None),
    "a date that is none": ev.Edited(None, "soon", None, None),
    "a stranger as dealer": ev.Edited(None, None, None, 9),
    "a bad value": ev.RulesSet({"twos": "banana"}),
    "an option by another name": ev.RulesSet({"kakumei": "hand"}),
    "a control character": ev.NoteAdded("\x1b[2J"),
    "no such note": ev.NoteRemoved(1),
    "no points": ev.Adjusted(1, 0),
    "a comment on no hand": ev.Commented(3, "Hm"),
    "nothing to undo": ev.Undone(),
    "nothing to redo": ev.Redone(),
}


@pytest.fixture
def folder(table):
    return Folder(table.home, print)


def refused(folder, act):
    before = files_in(folder.home)
    with pytest.raises(Refusal) as refusal, changing(folder) as change:
        act(change)
    assert files_in(folder.home) == before
    return refusal.value


@pytest.mark.parametrize("name", BAD_EVENTS)
def test_an_event_that_does_not_fit(folder, name):
    refused(folder, lambda change: change.record(change.session(1), BAD_EVENTS[name]))


@pytest.mark.parametrize("line", ["end", "start --again"])
def test_a_hand_in_an_ended_session(table, folder, line):
    table(line)
    assert refused(folder, lambda change: change.record(change.session(1), ev.Played(HAND))).code == "no-open-session"


def test_one_change_to_two_sessions(table, folder):
    table("start --again")
    rename = ev.Edited("Friday", None, None, None)
    assert "one session" in refused(folder, lambda c: [c.record(c.session(n), rename) for n in (1, 2)]).message


def test_a_session_that_was_read_before_it_changed(table, folder):
    old = Store(folder).session(1)
    table("hand a b c")
    assert "has changed" in refused(folder, lambda change: change.record(old, ev.Played(HAND))).message


def test_a_change_that_is_over(folder):
    with changing(folder) as change:
        session = change.session(1)
    with pytest.raises(Refusal, match="is over"):
        change.record(session, ev.Played(HAND))


def test_a_session_of_two(folder):
    players = [ev.Player(1, "a", "Ana"), ev.Player(2, "b", "Ben")]
    assert refused(folder, lambda c: c.create(ev.Started("u", None, "2026-01-01", players, [1, 2], {}))).code == "limit"


def test_rules_take_pythons_values_and_refuse_the_rest():
    rules = Rules().changed({"runs": False, "8-giri": True, "jokers": 2, "points": [3, 1]})
    assert list(map(rules.setting, rules.departures)) == ["jokers=2", "eight-cut=on", "points=3,1"]
    for changes in ({"twos": "banana"}, {"banana": "on"}, {"jokers": 1.5}, {"twos": True}):
        with pytest.raises(Refusal):
            Rules().changed(changes)


@pytest.mark.parametrize("play", [(), (Card("1"),), (Card("9", "X"),), (Card("joker", "S"),)])
def test_a_ruling_on_no_real_cards(play):
    with pytest.raises(Refusal):
        judge(play, [], Rules())


def test_the_roster_keeps_out_bad_names_and_circles():
    ana, ben = Member("a", "Ana"), Member("b", "Ben")
    roster = Roster([ana, ben])
    roster.merge(ana, ben)
    for act in (lambda: roster.merge(ben, ana), lambda: roster.rename(ben, "12"), lambda: roster.enrol("", str)):
        with pytest.raises(Refusal):
            act()
