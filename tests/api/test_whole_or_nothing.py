"""A call that returns is stored, once. A call that raises leaves nothing behind."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy

import pytest

from scorekeeper import Refusal, Scorekeeper
from scorekeeper.storage.envelope import seal, unseal
from tests.conftest import files_in, orders

FOUR = ["Ana", "Ben", "Cy", "Dee"]


@pytest.fixture
def keeper(table):
    return Scorekeeper(table.do("hand a b c").home)


def stored(keeper):
    """As another process reads it."""
    return Scorekeeper(keeper.home).table().session


def test_threads_share_one_keeper(keeper):
    table = keeper.table()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda number: table.bonus("Ana", number), range(1, 101)))
    assert sorted(each.points for each in stored(keeper).adjustments) == list(range(1, 101))
    assert keeper.doctor().problems == []


def test_another_thread_is_no_part_of_a_block(keeper):
    table = keeper.table()
    with ThreadPoolExecutor(1) as threads, pytest.raises(ZeroDivisionError), keeper.together():
        table.bonus("Ana", 1)
        assert threads.submit(lambda: table.session.adjustments).result() == []
        waiting = threads.submit(table.bonus, "Ben", 2)
        raise ZeroDivisionError
    assert waiting.result().event.points == 2
    assert [each.points for each in stored(keeper).adjustments] == [2]


def test_a_block_inside_another_is_part_of_it(keeper):
    table = keeper.table()
    with keeper.together():
        with keeper.together():
            table.hand("b", "a", "c")
        with suppress(ZeroDivisionError), keeper.together():
            table.join("Fay")
            raise ZeroDivisionError
        table.hand("c", "a", "b")
    assert (len(stored(keeper).hands), keeper.players.names()) == (3, FOUR)
    assert len(table.undo().after.hands) == 1


def test_a_refusal_that_is_caught_in_a_block_leaves_nothing(keeper):
    with keeper.together():
        with pytest.raises(Refusal, match="played together"):
            keeper.players.merge("Ana", "Ben")
        with pytest.raises(Refusal, match="already at the table"):
            keeper.table().join("Fay", "Ana")
        keeper.table().bonus("Ana", 1)
    assert stored(keeper).named(stored(keeper).hands[0].order) == FOUR == keeper.players.names()


@pytest.mark.parametrize(
    "call",
    [
        lambda keeper: keeper.players.remove("Fay"),
        lambda keeper: keeper.start("Ana", "Ben", "Gus").hand("a", "b"),
        lambda keeper: keeper.table().resume(),
        lambda keeper: keeper.import_file("sheet.txt"),
        lambda keeper: keeper.export("all.json"),
        lambda keeper: keeper.save_rules("ours.toml"),
        lambda keeper: keeper.table().rules_card("card.html"),
        lambda keeper: keeper.doctor(repair=True),
    ],
)
def test_what_cannot_be_part_of_a_block_is_refused_before_it_does_anything(keeper, tmp_path, call):
    keeper.table().join("Fay")
    (tmp_path / "sheet.txt").write_text("Ana Ben Cy\n")
    before = files_in(tmp_path)
    with pytest.raises(Refusal, match="by itself"), keeper.together():
        keeper.table().bonus("Ana", 1)
        call(keeper)
    assert files_in(tmp_path) == before


def spoil(value, seen):
    """Empties every list and dict that can be reached from a value."""
    if id(value) in seen or isinstance(value, str | type):
        return
    seen[id(value)] = value
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    for each in [*inner, *getattr(value, "__dict__", {}).values()]:
        spoil(each, seen)
    if isinstance(value, list | dict):
        value.clear()


@pytest.mark.parametrize(
    "result",
    [
        lambda keeper: keeper.table().standings,
        lambda keeper: keeper.table().session,
        lambda keeper: keeper.table().rules,
        lambda keeper: keeper.table().next(),
        lambda keeper: keeper.table().to_json(),
        lambda keeper: keeper.table().comment("Hats"),
        lambda keeper: keeper.table().judge("9", on="7"),
        lambda keeper: keeper.table().ask("who deals?"),
        lambda keeper: keeper.referee("daifugo").rules,
        lambda keeper: keeper.current(),
        lambda keeper: keeper.watch().session(),
        lambda keeper: keeper.stats("Ana"),
        lambda keeper: keeper.years(),
        lambda keeper: keeper.history(),
        lambda keeper: keeper.players.attendance(),
        lambda keeper: keeper.start(again=True, rules="daifugo").opening,
    ],
)
def test_nothing_done_to_a_result_reaches_the_keeper(keeper, table, result):
    daifugo = deepcopy(keeper.referee("daifugo").rules)
    spoil(result(keeper), {})
    assert keeper.table().to_json() == table.process("show --json").json
    assert keeper.referee("daifugo").rules == daifugo


@pytest.mark.parametrize(
    "call",
    [
        lambda keeper: keeper.table().join(None),
        lambda keeper: keeper.table().join(["Fay"]),
        lambda keeper: keeper.table().join(b"Fay"),
        lambda keeper: keeper.table().hand("a", "b", 1.5),
        lambda keeper: keeper.table().hand("a", "b", "c", fouls=[None]),
        lambda keeper: keeper.table().leave("a", mid_hand="no"),
        lambda keeper: keeper.table().comment(None),
        lambda keeper: keeper.table().undo("1"),
        lambda keeper: keeper.table().undo(True),
        lambda keeper: keeper.start("Ana", "Ben", None),
        lambda keeper: keeper.players.rename("Ana", 7),
        lambda keeper: keeper.delete(None),
        lambda keeper: Scorekeeper(7),
    ],
)
def test_a_wrong_type_is_a_type_error(keeper, call):
    before = files_in(keeper.home)
    with pytest.raises(TypeError):
        call(keeper)
    assert files_in(keeper.home) == before


def test_a_line_with_undo_in_it_is_whole_or_nothing(table, say):
    before = files_in(table.do("hand a b c").home)
    said = say("undo that, and ana and ben are leaving").text
    assert "Nothing was saved" in said and "That was saved" not in said and files_in(table.home) == before
    say("undo that, and ana is leaving")
    assert (orders(table.json("next")), len(table.json("next")["next"]["seats"])) == ([], 3)
    assert (orders(table.json("undo")), len(table.json("next")["next"]["seats"])) == (["Ana Ben Cy Dee"], 4)
    assert orders(table.json("redo")) == []


def test_one_undo_takes_back_a_hand_and_the_start_that_came_with_it(keeper):
    with keeper.together(then_start=True):
        keeper.table().hand("d", "c", "b")
        keeper.start(again=True)
    assert [row.hands for row in keeper.history()] == [2, 0]
    keeper.undo()
    assert [(row.hands, row.open) for row in keeper.history()] == [(1, True)]
    keeper.redo()
    assert [(row.hands, row.open) for row in keeper.history()] == [(2, False), (0, True)]


def test_a_block_that_undoes_travels_as_a_later_state(keeper, tmp_path):
    other = Scorekeeper(tmp_path / "other")
    other.import_file(keeper.export("first.json").file)
    with keeper.together():
        keeper.table().undo()
        keeper.table().hand("d", "c", "b")
    other.import_file(keeper.export("second.json").file, update=True)
    assert orders(other.table().to_json()) == ["Dee Cy Ben Ana"]


def test_doctor_sees_a_hand_that_names_one_person_twice(table):
    for path in table.do("hand a b c").home.glob("*/roster.json"):
        copy = unseal("roster", path.read_bytes())
        ana, ben = list(copy.tables["players"].values())[:2]
        ana["merged_into"] = ben["id"]
        path.write_bytes(seal("roster", copy))
    (problem,) = json.loads(table.attempt("doctor --json").out)["problems"]
    assert "Hand 1 of session 1 names Ben twice" in problem
    assert table.do("players unmerge Ana").json("doctor")["ok"]


class Model:
    """What must be stored: a stack of states, each its hands, bonuses and who is present."""

    def __init__(self):
        self.done, self.undone = [((), (), tuple(FOUR))], []

    def step(self, hands=(), bonuses=(), present=None):
        old_hands, old_bonuses, old_present = self.done[-1]
        self.done.append((old_hands + hands, old_bonuses + bonuses, present or old_present))
        self.undone = []


def random_call(chance, keeper, model, depth=0):
    """Makes one call or block, and does to the model what it must do."""
    table, present = keeper.table(), model.done[-1][2]
    kind = chance.choice(["hand", "bonus", "join", "leave", "refusal", "undo", "redo", "block", "block", "threads"])
    if kind == "hand":
        order = tuple(chance.sample(present, len(present)))
        table.hand(*order)
        model.step(hands=(order,))
    elif kind == "bonus":
        table.bonus("Ana", points := chance.randint(1, 99))
        model.step(bonuses=(points,))
    elif kind == "join" and (guest := chance.choice(["Eli", "Fay"])) not in present:
        table.join(guest)
        model.step(present=(*present, guest))
    elif kind == "leave" and len(present) > 4:
        table.leave(present[-1])
        model.step(present=present[:-1])
    elif kind == "refusal":
        refused = [lambda: table.join("Zed", "Ana"), lambda: keeper.players.merge("Ana", "Ben"), lambda: table.undo(99)]
        with pytest.raises(Refusal):
            chance.choice(refused)()
    elif kind == "undo" and len(model.done) > 1:
        table.undo()
        model.undone.append(model.done.pop())
    elif kind == "redo" and model.undone:
        table.redo()
        model.done.append(model.undone.pop())
    elif kind == "block" and depth < 2:
        random_block(chance, keeper, model, depth)
    elif kind == "threads" and not depth:
        with ThreadPoolExecutor(3) as threads:
            for _ in threads.map(lambda _: table.bonus("Ana", 1), range(3)):
                model.step(bonuses=(1,))


def random_block(chance, keeper, model, depth):
    before = deepcopy(vars(model))
    try:
        with keeper.together():
            for _ in range(chance.randint(0, 3)):
                random_call(chance, keeper, model, depth + 1)
            if chance.random() < 0.3:
                raise ZeroDivisionError
            if not depth:
                keeper.table().bonus("Ana", 100)
                model.step(bonuses=(100,))
    except ZeroDivisionError:
        vars(model).update(before)
    else:
        if not depth:
            model.done = [*before["done"], model.done[-1]]


@pytest.mark.parametrize("seed", range(12))
def test_random_calls_refusals_blocks_and_threads(table, seed):
    chance, keeper, model = random.Random(seed), Scorekeeper(table.home), Model()
    for _ in range(50):
        random_call(chance, keeper, model)
        for session in (stored(keeper), keeper.table().session):
            hands = tuple(tuple(session.named(hand.order)) for hand in session.hands)
            bonuses = tuple(each.points for each in session.adjustments)
            assert (hands, bonuses, tuple(session.named(session.present))) == model.done[-1]
    assert keeper.doctor().problems == [] and "Zed" not in keeper.players.names()
