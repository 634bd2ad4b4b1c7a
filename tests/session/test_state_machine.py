"""Random commands against a simple model. Every command opens the store afresh."""

import copy
import tempfile
from itertools import chain

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

PEOPLE = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]
shuffles = st.permutations(PEOPLE)


def groups_of(hand):
    placed = list(zip(hand["places"], hand["order"], strict=True))
    return [sorted(name for other, name in placed if other == place) for place in sorted(set(hand["places"]))]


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
        return self.closed([[name] for name in out + holding + left[::-1]])

    def closed(self, groups):
        """A hand is its places, best first, each a sorted list of those who hold it."""
        return {"hands": [*self.now["hands"], groups], "dealt": [], "out": [], "left": []}

    @initialize(names=shuffles, size=st.integers(3, 6))
    def first(self, names, size):
        self.sk("start", *names[:size])
        self.now = {"present": names[:size], "hands": [], "dealt": [], "out": [], "left": [], "open": True, "top": 0}
        self.now |= {"seen": names[:size], "adjustments": [], "comments": 0}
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
        order = [name for name in names if number > len(hands) or name in chain(*hands[number - 1])]
        hands[number - 1 : number] = [] if delete else [[[name] for name in order]]
        line = f"fix {number} {'--delete' if delete else ' '.join(order)}"
        self.expect(line, number <= len(self.now["hands"]), hands=hands)

    @rule(name=st.sampled_from(PEOPLE))
    def join(self, name):
        present = self.now["present"]
        seen = list({*self.now["seen"], name})
        self.expect(f"join {name}", self.now["open"] and name not in present, present=[*present, name], seen=seen)

    @rule(names=shuffles, above=st.integers(0, 2), below=st.integers(0, 2), as_gap=st.booleans())
    def share(self, names, above, below, as_gap):
        now = self.now
        rest = [p for p in names if p in (now["dealt"] or now["present"]) and p not in now["out"] + now["left"]]
        top, middle, bottom = rest[:above], rest[above : len(rest) - below], rest[len(rest) - below :]
        if len(rest) - above - below >= 2:
            groups = [*([p] for p in now["out"] + top), sorted(middle), *([p] for p in bottom + now["left"][::-1])]
            line = " ".join(["out --new", *top, "..." if as_gap else "=".join(middle), *bottom])
            self.expect(line, now["open"] and len(groups[0]) == len(groups[-1]) == 1, **self.closed(groups))

    @rule(names=shuffles)
    def swap(self, names):
        *earlier, last = self.now["hands"] or [[]]
        other = dict(zip(names[:2], names[1::-1], strict=True))
        swapped = [sorted(other.get(name, name) for name in group) for group in last]
        allowed = set(other) <= set(chain(*last)) and swapped != last
        self.expect(f"fix last --swap {' '.join(other)}", allowed, hands=[*earlier, swapped])

    @rule(name=st.sampled_from(PEOPLE), points=st.sampled_from([-2, -0.5, 1, 3]))
    def adjust(self, name, points):
        line, now = f"{'bonus' if points > 0 else 'penalty'} {name} {abs(points)}", self.now
        self.expect(line, now["open"] and name in now["seen"], adjustments=[*now["adjustments"], (name, points)])

    @rule()
    def comment(self):
        self.expect("comment Hm", True, comments=self.now["comments"] + 1)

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

    @rule(backward=st.booleans(), count=st.sampled_from([1, 1, 2, 3]))
    def undo_or_redo(self, backward, count):
        source, target = (self.past, self.future) if backward else (self.future, self.past)
        allowed = count <= len(source)
        assert self.sk.attempt(f"{'undo' if backward else 'redo'} {count}").code == (0 if allowed else 1)
        for _ in range(count if allowed else 0):
            target.append(self.now)
            self.now = source.pop()

    def points_of(self, player):
        total = sum(points for name, points in self.now["adjustments"] if name == player)
        for groups in self.now["hands"]:
            for index, group in enumerate(groups):
                if player in group and self.now["top"]:
                    total += self.now["top"] if index == 0 else 0
                elif player in group:
                    total += sum(map(len, groups[index + 1 :])) + (len(group) - 1) / 2
        return total

    @invariant()
    def the_store_agrees(self):
        found, now = self.sk.json("show last"), self.now
        assert [groups_of(hand) for hand in found["hands"]] == now["hands"]
        assert (found["out"], found["session"]["open"]) == (now["out"], now["open"])
        assert sorted(found["next"]["seats"]) == sorted(now["present"])
        assert len(found["comments"]) == now["comments"]
        assert {row["player"]: row["points"] for row in found["standings"]} == {
            p: self.points_of(p) for p in now["seen"]
        }
        for group in now["hands"][-1] if now["hands"] else ():
            if len(sharers := set(group) & set(now["present"])) > 1:
                assert {found["next"]["titles"][name] for name in sharers} == {"Citizen"}
                assert not any({swap["from"], swap["to"]} & sharers for swap in found["next"]["swaps"])


def test_commands_follow_the_model(sk):
    run_state_machine_as_test(lambda: Evening(sk), settings=settings(max_examples=30, stateful_step_count=40))
