"""Random commands against a simple model. Every command opens the store afresh."""

import copy
import tempfile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

PEOPLE = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]
shuffles = st.permutations(PEOPLE)


class Evening(RuleBasedStateMachine):
    def __init__(self, shell):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.sk = shell.at(self.folder.name)

    def teardown(self):
        self.folder.cleanup()

    def expect(self, line, allowed, **changes):
        assert self.sk.attempt(line).code == (0 if allowed else 1), line
        if allowed:
            self.past.append(copy.deepcopy(self.now))
            self.now |= changes
            self.future = []

    def advanced(self, out, left):
        dealt = self.now["dealt"] or self.now["present"]
        holding = [player for player in dealt if player not in out + left]
        if len(holding) > 1:
            return {"dealt": dealt, "out": out, "left": left}
        return {"hands": [*self.now["hands"], out + holding + left[::-1]], "dealt": [], "out": [], "left": []}

    @initialize(names=shuffles, size=st.integers(3, 6))
    def first(self, names, size):
        self.sk("start", *names[:size])
        self.now = {"present": names[:size], "hands": [], "dealt": [], "out": [], "left": [], "open": True, "top": 0}
        self.past, self.future = [], []

    @rule(names=shuffles, chance=st.integers(0, 3))
    def start(self, names, chance):
        if chance == 3:
            self.first(names, 4)

    @rule(names=shuffles)
    def hand(self, names):
        now = self.now
        rest = [p for p in names if p in (now["dealt"] or now["present"]) and p not in now["out"] + now["left"]]
        order = now["out"] + rest[:-1]
        self.expect(f"hand {' '.join(order)}", now["open"], **self.advanced(order, now["left"]))

    @rule(name=st.sampled_from(PEOPLE))
    def out(self, name):
        now = self.now
        holds = name in (now["dealt"] or now["present"]) and name not in now["out"] + now["left"]
        self.expect(f"out {name} --new", now["open"] and holds, **self.advanced([*now["out"], name], now["left"]))

    @rule(number=st.integers(1, 3), names=shuffles, delete=st.booleans())
    def fix(self, number, names, delete):
        hands = list(self.now["hands"])
        order = [name for name in names if number > len(hands) or name in hands[number - 1]]
        hands[number - 1 : number] = [] if delete else [order]
        line = f"fix {number} {'--delete' if delete else ' '.join(order)}"
        self.expect(line, number <= len(self.now["hands"]), hands=hands)

    @rule(name=st.sampled_from(PEOPLE))
    def join(self, name):
        present = self.now["present"]
        self.expect(f"join {name}", self.now["open"] and name not in present, present=[*present, name])

    @rule(name=st.sampled_from(PEOPLE))
    def leave(self, name):
        now = self.now
        holds = name in now["dealt"] and name not in now["out"] + now["left"]
        changes = self.advanced(now["out"], [*now["left"], name]) if holds else {}
        allowed = now["open"] and name in now["present"] and len(now["present"]) > 3
        self.expect(f"leave {name}", allowed, present=[p for p in now["present"] if p != name], **changes)

    @rule()
    def rules_set(self):
        self.expect(f"rules set points={self.now['top'] + 1}", self.now["open"], top=self.now["top"] + 1)

    @rule()
    def end_or_resume(self):
        self.expect("end" if self.now["open"] else "resume", True, open=not self.now["open"])

    @rule(backward=st.booleans())
    def undo_or_redo(self, backward):
        source, target = (self.past, self.future) if backward else (self.future, self.past)
        assert self.sk.attempt("undo" if backward else "redo").code == (0 if source else 1)
        if source:
            target.append(self.now)
            self.now = source.pop()

    @invariant()
    def the_store_agrees(self):
        found, now = self.sk.json("show last"), self.now
        assert [hand["order"] for hand in found["hands"]] == now["hands"]
        assert (found["out"], found["session"]["open"]) == (now["out"], now["open"])
        assert sorted(found["next"]["seats"]) == sorted(now["present"])
        for row in found["standings"]:
            beaten = [len(order) - 1 - order.index(row["player"]) for order in now["hands"] if row["player"] in order]
            won = sum(order[0] == row["player"] for order in now["hands"])
            assert row["points"] == (now["top"] * won if now["top"] else sum(beaten))


def test_commands_follow_the_model(sk):
    run_state_machine_as_test(lambda: Evening(sk), settings=settings(max_examples=30, stateful_step_count=40))
