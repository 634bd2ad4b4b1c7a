"""Clauses about arriving and leaving, and about points given or taken."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.language.lexicon import lexicon
from scorekeeper.language.tagging import NOTHING, Tag
from scorekeeper.phrasing import capitalised
from scorekeeper.spelling import fold
from scorekeeper.talk.clauses import Clause, as_one
from scorekeeper.talk.scene import Doubt, Meaning, Scene

_ARRIVING = ("join", "add", "arrive", "in", "person", "seat", "beside", "they", "takes-over", "replaced-by")


def newcomers(clause: Clause, scene: Scene) -> list[Tag]:
    """The words that could be the name of someone who is not at the table."""
    found: list[Tag] = []
    for before, tag in pairwise([NOTHING, *clause.tags]):
        is_away = tag.has("player") and (tag.meanings["player"] not in scene.present or tag.is_guess)
        is_capital = tag.text[0].isupper() and tag.start > 0 and not tag.text.isupper() and clause.tags[0] is not tag
        is_name = (
            tag.has("given-name") or (not tag.meanings and not lexicon().is_ordinary(fold(tag.text))) or tag.is_guess
        )
        if (
            tag.has("they")
            or before.has("beside")
            or not tag.text[0].isalpha()
            or (len(tag.text) == 1 and tag.text.isascii())
        ):
            continue
        if (
            is_away
            or (fold(tag.text) in map(fold, scene.known) and not tag.has("player"))
            or (not tag.has("player") and (is_name or (is_capital and tag.is_unknown)))
        ):
            found.append(tag)
    # Where some have capitals, the others are only words; and so is anything that ends as a long word does.
    plain = [tag for tag in found if not re.fullmatch(r".{4,}(ly|ing|ed|tion|ers?)", tag.key)]
    return [tag for tag in found if tag.text[0].isupper() or tag.has("player")] or plain


def spelt(tags: Sequence[Tag], scene: Scene, line: str) -> list[str]:
    """As names. Capitalised words that stand together are one, as in Mary Jo."""
    names: list[str] = []
    for before, tag in pairwise([NOTHING, *tags]):
        text = re.sub(r"['’]s$", "", tag.text)
        known = next((name for name in scene.known if fold(name) == fold(text)), None)
        if tag.has("player") and not tag.is_guess:
            names.append(tag.meanings["player"])
        elif names and line[before.end : tag.start] == " " and not (known or before.has("player")):
            names[-1] += f" {text if not text.islower() else capitalised(text)}"
        else:
            names.append(known or (text.capitalize() if text.islower() or text.isupper() else text))
    return list(dict.fromkeys(names))


def is_arrival(clause: Clause) -> bool:
    is_seating = clause.has("beside") and bool(clause.players)
    is_in = len(clause.tags) > 1 and clause.tags[-1].has("in")
    return is_seating or is_in or clause.has("join", "add", "arrive", "takes-over", "replaced-by")


def arrival(parts: Sequence[Clause], scene: Scene) -> Meaning | None:
    """`parts` are all the clauses that may tell of it, as in "Fay is here, deal her in, next to Ben"."""
    whole = as_one(parts)
    tags = newcomers(whole, scene)
    if not tags:
        return None
    names = spelt(tags, scene, whole.line)
    rest = whole._replace(tags=[tag for tag in whole.tags if tag not in tags])
    others = [name for name in rest.players if name not in names]
    is_back = all(name in scene.known for name in names)
    signs = 2 * len(rest.all("join", "takes-over", "replaced-by")) + len(rest.all("add", "arrive", "beside", "person"))
    is_asked = any(tag.key in ("add", "deal", "include") for tag in rest.tags)
    is_plain = signs > 1 or is_asked or (is_back and rest.has("arrive") and names[0] in scene.players)
    is_named = is_back or all(tag.text[0].isupper() for tag in tags) or all(" " not in name for name in names)
    if not is_plain and (not is_named or (len(names) > 1 and not rest.has("break"))):
        return None
    doubt = rest.doubt(
        *_ARRIVING, "number", "hand", "then", sure=1 if signs > 2 else 0, likely=signs if is_plain else 0
    )
    meaning = Meaning([["join", *names]], doubt).doubted(Doubt.SURE if is_plain and is_named else Doubt.LIKELY)
    if len(others) == 1 and rest.has("takes-over", "replaced-by"):
        return meaning._replace(commands=[["join", *names, "--after", others[0]], ["leave", others[0]]])
    if others and rest.has("beside"):
        return meaning._replace(commands=[["join", *names, "--after", _right_hand_neighbour(others, scene)]])
    return meaning.doubted(Doubt.UNCLEAR if others and not is_plain else Doubt.LIKELY if others else Doubt.SURE)


def _right_hand_neighbour(beside: Sequence[str], scene: Scene) -> str:
    """Of "between Ben and Ana", the one whose left that is."""
    seats = scene.session.line_up if scene.session else []
    is_turned = len(beside) == 2 and (beside[1], beside[0]) in pairwise([*seats, *seats[:1]])
    return beside[1] if is_turned else beside[0]


def departure(clause: Clause, scene: Scene) -> Meaning | None:
    names = [name for name in clause.players if name in scene.present]
    is_taken_out = clause.has("take") and clause.tags[-1].has("out", "gone") and not clause.has("place")
    if not names or not (clause.has("leave", "gone") or is_taken_out):
        return None
    is_plain = clause.has("leave")
    core = clause.split_reason()[0] if is_plain else clause
    explained = ("leave", "gone", "take", "hand", "then", "out", "person", "session", "show")
    is_later = any(tag.key.startswith("after") for tag in clause.tags) and clause.has("hand", "latest")
    remark = "That is at once; if they play this hand, record it first." if is_later else ""
    meaning = Meaning([["leave", *names]], core.doubt(*explained, likely=4 if is_plain else 0), remark)
    return meaning.doubted(Doubt.LIKELY if any(tag.has("leave") for tag in clause.all("loosely")) else Doubt.SURE)


def adjustment(clause: Clause) -> Meaning | None:
    core, reason = clause.split_reason()
    amounts = [tag for tag in core.all("number") if tag.key != "both"]
    is_of_points = core.has("points", "point") or (
        bool(amounts) and any(not tag.has("place", "filler", "gone") for tag in core.all("bonus", "penalty"))
    )
    amount = amounts[0].meanings["number"] if amounts else "1" if core.has("point") else None
    has_a_point = [tag.key for tag in core.tags[-3:]] == ["got", "a", "point"]
    if has_a_point or not (core.players and amount and is_of_points and core.has("bonus", "penalty", "give")):
        return None
    command = "penalty" if core.has("penalty") else "bonus"
    doubt = core.doubt(
        "points", "point", "bonus", "penalty", "give", "number", "hand", "then", "show", sure=0, likely=3
    )
    is_tangled = len(set(core.values("number"))) > 1 or (len(core.players) > 1 and not core.has("break"))
    why = ["--why", reason] if reason else []
    return Meaning([[command, name, amount, *why] for name in core.players], doubt).doubted(
        Doubt.UNCLEAR if is_tangled else Doubt.SURE
    )
