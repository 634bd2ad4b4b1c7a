"""Lines that read as an instruction, and often mean something else. Each check can only make a reading less sure."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.language.tagging import NOTHING, Tag
from scorekeeper.session import events as ev
from scorekeeper.talk.clauses import Clause
from scorekeeper.talk.scene import Doubt, Meaning, Scene, unclear

_RESULTS = ("hand", "out")
_FIRST_OUT_FIRST = "Name them in the order in which they went out."


class Line(NamedTuple):
    parts: Sequence[Clause]
    whole: Clause
    scene: Scene

    def runs(self, length: int) -> Iterator[tuple[Tag, ...]]:
        """Every so many tags that stand together."""
        return zip(*(self.whole.tags[start:] for start in range(length)), strict=False)

    def says(self, pattern: str) -> bool:
        """For words such as "but", at which the line has been cut."""
        return bool(re.search(rf"\b(?:{pattern})\b", self.whole.line, re.IGNORECASE))


class Pitfall(NamedTuple):
    commands: Sequence[str]
    """Those that it could be mistaken for."""
    is_in: Callable[[Line], bool]
    doubt: Doubt = Doubt.UNCLEAR
    remark: str = ""


def _is_of_seats_or_practice(line: Line) -> bool:
    """ "Seating order: ...", or "Sam is on Tom's left"."""
    is_a_side = any(
        on.key in ("on", "to", "at") and name.has("player") and (owns.key, side.key) == ("s", "left")
        for on, name, owns, side in line.runs(4)
    )
    swaps_things = any(verb.has("swap") and noun.key in ("cards", "seats", "chairs") for verb, noun in line.runs(2))
    return is_a_side or swaps_things or line.whole.has("no-result")


def _only_addresses_people(line: Line) -> bool:
    """ "Thanks, Mum and Dad"."""
    says_more = line.whole.strays("courtesy") or line.whole.has("was")
    return line.whole.has("courtesy") and len(line.whole.players) < 3 and not says_more


def _is_of_an_earlier_hand(line: Line) -> bool:
    """ "Ben was last last time", or "Mum won the first two"."""
    whole = line.whole
    is_partial = len(whole.players) < len(line.scene.present) - 1
    is_of_two = whole.has("first-two", "last-two") and is_partial and not whole.has("card")
    is_named = line.says("last time|(won|lost) the (first|second|third) one") and line.scene.hands > 0
    return not whole.has("same") and (is_of_two or is_named)


def _restates_the_titles(line: Line) -> bool:
    """Just after Kim has won, "Kim is President, so she leads"."""
    session, whole = line.scene.session, line.whole
    if not (session and session.hands) or session.progress or line.says("again|too|twice|another|this (one|time)"):
        return False
    order = session.named(session.hands[-1].order)
    is_so = whole.players in ([order[0]], [order[0], order[-1]]) and whole.values("place") in (["1"], ["1", "-1"])
    return is_so and line.says(r"so (he|she|they|\w+s)|president and \w+( is|'s) scum")


def _leaves_someone_out(line: Line) -> bool:
    """ "Everyone but Al gets a point"."""
    return line.says("(every ?(one|body)|all|us) (but|except|apart from|bar)") and not line.whole.has("same")


def _only_compares(line: Line) -> bool:
    """ "Josh lost to Maya", or "Lena beat Josh for last"."""
    beats_for_last = any(
        clause.has("above") and "-1" in clause.values("place") and len(clause.players) == 2 for clause in line.parts
    )
    return line.says("los[te]s? (out )?to(?! every| all)") or (beats_for_last and line.says("(for|to) last"))


def _may_be_going_home(line: Line) -> bool:
    """ "Omar's done, going to bed"."""
    is_tired = line.whole.has("tired") or any(clause.has("leave") and not clause.players for clause in line.parts)
    return is_tired and len(line.whole.players) == 1 and not line.whole.has("place")


def _only_passed(line: Line) -> bool:
    """ "Carl passed, so he's out"."""
    passing = [clause for clause in line.parts if any(tag.key in ("passed", "passes") for tag in clause.tags)]
    return any(clause.players for clause in passing) and len(line.whole.players) == 1 and not line.whole.has("place")


def _is_only_an_opinion(line: Line) -> bool:
    """ "Revolutions are a stupid rule"."""
    return line.whole.has("opinion") and not line.whole.has("off", "new-rule") and not line.says("now|from|let'?s")


def _is_for_one_hand(line: Line) -> bool:
    return line.says("(this|one|next) (hand|round|time|once)") and not line.says("from|start(ing)?|after|on(wards?)?$")


def _mends_the_last_points(line: Line) -> bool:
    """ "No, Sam loses a point", just after Leo did."""
    session = line.scene.session
    return bool(session and isinstance(session.done[-1].event, ev.Adjusted)) and line.whole.has("retract", "correct")


def _ends_as_a_joke(line: Line) -> bool:
    return line.says(r"(jk|kidding|joking|sike|psych)(\W+(lol|haha))*\W*$") and not line.says("not (kidding|joking)")


def _has_two_in_last_place(line: Line) -> bool:
    """ "May and Rob last", but not "then May and Rob last", where May comes next."""
    is_partial = len(line.whole.players) < len(line.scene.present)
    return is_partial and any(
        len(clause.players) == 2 and clause.values("place") == ["-1"] and clause.has("break") and not clause.has("then")
        for at, clause in enumerate(line.parts)
        if at == 0 or line.parts[at - 1].has("place")
    )


def _names_the_later_first(line: Line) -> bool:
    """ "Dee out after Ben"."""
    return any(
        len(clause.players) == 2
        and tag.key.endswith(("after", "behind"))
        and following.has("player")
        and any(earlier.has("player") for earlier in clause.tags[:at])
        for clause in line.parts
        for at, (tag, following) in enumerate(pairwise(clause.tags))
    )


def _begins_at_the_bottom(line: Line) -> bool:
    """In "Tom last, then Sam, Alex and Lou" the list may run either way."""
    first, *others = [clause for clause in line.parts if clause.players] or [line.whole]
    unplaced = [name for clause in others[:2] if not clause.has("place", "order") for name in clause.players]
    is_last = len(first.players) == 1 and first.values("place") == ["-1"]
    return (
        is_last
        and len(unplaced) > 1
        and not others[0].has("place")
        and not line.whole.has("backwards", "order", "rest")
    )


def _tells_who_sat_out(line: Line) -> bool:
    """They would get a place in the hand, and only then leave."""
    sat_out = [clause for clause in line.parts if any(tag.key.startswith("sat ") for tag in clause.all("leave"))]
    return bool(sat_out) and line.whole.has("place", "then")


def _may_be_who_holds_cards(line: Line) -> bool:
    """In mid-hand, "Ben and Dee are left", or "take Ana off" just after she was entered."""
    session, whole = line.scene.session, line.whole
    if whole.has("leave") or not (session and session.progress):
        return False
    is_holding = set(whole.players) <= set(session.named(session.progress.holding))
    is_left = any(tag.key == "left" for tag in whole.tags)
    is_said_so = any(verb.key in ("is", "are", "only", "just") and tag.key == "left" for verb, tag in line.runs(2))
    return (is_holding and (is_said_so or (is_left and len(whole.players) > 1))) or (
        whole.has("take") and not is_holding
    )


def _is_still_to_come(line: Line) -> bool:
    """ "Kev is back in 10"."""
    return any(
        tag.key.split()[-1:] == ["in"]
        and (amount.has("number") or (amount.key == "a" and not noun.has("seat", "hand")))
        for tag, amount, noun in zip(
            line.whole.tags, line.whole.tags[1:], [*line.whole.tags[2:], NOTHING], strict=False
        )
    )


def _brings_someone_unnamed(line: Line) -> bool:
    """ "Ben and his wife"."""
    return any(
        tag.key in ("his", "her", "their")
        and who.has("relative")
        and following.meanings
        and not following.has("given-name")
        for clause in line.parts[1:]
        for tag, who, following in zip(clause.tags, clause.tags[1:], clause.tags[2:], strict=False)
    )


def _is_of_the_usual_points(line: Line) -> bool:
    """ "Tom lost by 2 points", or "Dad got 4 points for that"."""
    is_a_margin = any(tag.key == "by" and amount.has("number") for tag, amount in line.runs(2))
    is_a_result = any(tag.key in ("lost", "won", "wins") for tag in line.whole.tags)
    is_reported = any(tag.key in ("got", "earned") for tag in line.whole.tags) and not line.whole.has(
        "bonus", "penalty"
    )
    reasons = {clause.split_reason()[1].lower() for clause in line.parts}
    return (is_a_margin and is_a_result) or (is_reported and reasons <= {"", "that", "it", "that one", "that hand"})


_PITFALLS = (
    Pitfall((*_RESULTS, "fix", "leave"), _is_of_seats_or_practice),
    Pitfall((*_RESULTS, "bonus", "penalty", "leave"), _leaves_someone_out, remark="Name those whom it is about."),
    Pitfall(_RESULTS, _only_addresses_people),
    Pitfall(_RESULTS, _only_compares, remark=_FIRST_OUT_FIRST),
    Pitfall(("out",), _only_passed),
    Pitfall(("out",), _may_be_going_home, remark="`out NAME` is for the hand, and `leave NAME` for going home."),
    Pitfall(_RESULTS, _is_of_an_earlier_hand),
    Pitfall(_RESULTS, _has_two_in_last_place, remark="Last place is one player's. Who was just ahead?"),
    Pitfall(_RESULTS, _names_the_later_first, remark=_FIRST_OUT_FIRST),
    Pitfall(_RESULTS, _begins_at_the_bottom, remark=_FIRST_OUT_FIRST),
    Pitfall(_RESULTS, _tells_who_sat_out, remark="First `leave NAME` for whoever sat out, and then give the hand."),
    Pitfall(("join",), _is_still_to_come),
    Pitfall(("bonus", "penalty"), _is_of_the_usual_points),
    Pitfall(("bonus", "penalty"), _ends_as_a_joke),
    Pitfall(("rules",), _is_only_an_opinion),
    Pitfall(_RESULTS, _restates_the_titles, Doubt.LIKELY, "That is for a new hand."),
    Pitfall(("leave",), _may_be_who_holds_cards, Doubt.LIKELY, "That is for going home; `undo` is for a slip."),
    Pitfall(("join",), _brings_someone_unnamed, Doubt.LIKELY, "Anyone else joins by their own name."),
    Pitfall(("bonus", "penalty"), _mends_the_last_points, Doubt.LIKELY, "The last points stay, unless you `undo`."),
    Pitfall(("rules",), _is_for_one_hand, Doubt.LIKELY, "It holds until you change it back."),
)


def past_pitfalls(meaning: Meaning, line: Line) -> Meaning:
    """The meaning, as the first pitfall in the line leaves it."""
    kinds = {command[0] for command in meaning.commands if command[1:]}
    for commands, is_in, doubt, remark in _PITFALLS:
        if not kinds.isdisjoint(commands) and is_in(line):
            return unclear(remark) if doubt == Doubt.UNCLEAR else meaning._replace(remark=remark).doubted(doubt)
    return meaning
