"""A line of plain speech → the commands that it asks for, and how sure that is.

Each clause is given to the first reader that knows its kind. A line is sure only if every reader is, and no name or
hedge is left over in the clauses that none of them took.
"""

from collections.abc import Iterable, Sequence

from scorekeeper.language.tagging import Tag, tagged
from scorekeeper.talk import corrections, evening, house_rules, people, results
from scorekeeper.talk.clauses import Clause, as_one, clauses
from scorekeeper.talk.last_resort import suggested
from scorekeeper.talk.pitfalls import Line, past_pitfalls
from scorekeeper.talk.retractions import without_retractions
from scorekeeper.talk.scene import Doubt, Meaning, Scene, unclear
from scorekeeper.talk.stand_ins import stand_ins, with_player

_ONLY_LOOKING = ("standings", "show", "next", "stats", "export")


def only_looks(command: Sequence[str]) -> bool:
    return command[0] in _ONLY_LOOKING or list(command) == ["rules"]


def _is_an_enquiry(tags: Sequence[Tag]) -> bool:
    """In "Ana vs Cy", "vs" is no Vice Scum."""
    is_a_duel = ["player" if tag.has("player") else tag.key for tag in tags] == ["player", "vs", "player"]
    return is_a_duel or any(tag.has("enquiry") for tag in tags)


def is_question(line: str, scene: Scene) -> bool:
    tags = tagged(line, scene.players)
    opening = next(
        (tag for tag in tags if not tag.has("filler", "break", "oops") or tag.has("asking", "question")), None
    )
    is_inverted = bool(opening and opening.has("asking") and opening.key != "were" and len(tags) > 2)
    is_asked = any(tag.has("question") or tag.key.startswith("can i") for tag in tags[:-1] or tags)
    is_asked |= bool(opening and opening.key.startswith("who ")) or _is_an_enquiry(tags)
    return line.rstrip(" !").endswith(("?", "？")) or is_inverted or is_asked


def understood(line: str, scene: Scene) -> Meaning:
    """With no commands, the line asks for nothing that can be done."""
    parts = clauses(tagged(line, scene.players), line)
    if not parts or _is_an_enquiry(as_one(parts).tags):
        return unclear()
    mended = without_retractions(parts)
    parts, doubt = (mended, Doubt.LIKELY) if mended else (parts, Doubt.SURE)
    meaning = _with_everyone_accounted_for(_of_line(parts, scene), parts, scene).doubted(doubt)
    whole = as_one(parts)
    return corrections.of_the_named_hand(past_pitfalls(meaning, Line(parts, whole, scene)), whole, scene)


def _with_everyone_accounted_for(meaning: Meaning, parts: Sequence[Clause], scene: Scene) -> Meaning:
    """Where one word stands for a player and one player is left, that is offered."""
    whole, session = as_one(parts), scene.session
    holding = session.named(session.under_way.holding) if session else []
    unnamed, found = [name for name in holding if name not in whole.players], stand_ins(parts)
    if not (found and unnamed):
        return meaning
    is_of_a_hand = any(command[0] in ("hand", "out", "fix") for command in meaning.commands)
    is_unread = not meaning.commands and not whole.hedges() and not is_question(whole.line, scene)
    certain = [each for each in found if each.is_certain]
    if not (is_of_a_hand or (is_unread and certain)):
        return meaning
    if (
        len(found) == len(unnamed) == 1
        and (guess := _of_line(with_player(parts, found[0], unnamed[0]), scene)).commands
    ):
        return guess.doubted(Doubt.LIKELY)
    if not is_of_a_hand and len(whole.strays(*results.EXPLAINED)) > sum(not each.tag.has("filler") for each in found):
        return meaning
    return unclear(certain[0].remark) if certain else meaning._replace(remark=found[0].remark).doubted(Doubt.LIKELY)


def _of_line(parts: Sequence[Clause], scene: Scene) -> Meaning:
    whole = as_one(parts)
    meaning = corrections.renamed(whole, scene) or _of_clauses(parts, whole, scene)
    is_rule = meaning.doubt < Doubt.UNCLEAR and any(
        command[0] == "rules" and len(command) > 1 for command in meaning.commands
    )
    if not is_rule and (note := house_rules.new_note(whole)):
        meaning = note
    elif (
        not meaning.commands
        and whole.has("oops", "correct")
        and not whole.strays("correct", "entry")
        and not whole.players
    ):
        is_regret = whole.has("correct") or any("ps" in tag.key for tag in whole.all("oops"))
        meaning = Meaning([["undo"]], Doubt.LIKELY) if is_regret else meaning
    meaning = meaning.doubted(_doubt_if_asked(meaning, parts, scene))
    if meaning.commands and meaning.doubt < Doubt.UNCLEAR:
        return meaning
    return (None if meaning.remark else _second_look(whole, parts, scene)) or unclear(meaning.remark)


def _second_look(whole: Clause, parts: Sequence[Clause], scene: Scene) -> Meaning | None:
    """The line may have been cut in the wrong places, or put in words that are only partly known."""
    is_asked = is_question(whole.line, scene)
    uncut = _of_clause(whole, whole, scene) if len(parts) > 1 and not is_asked else None
    if uncut and uncut.doubt < Doubt.UNCLEAR:
        return uncut.doubted(Doubt.LIKELY)
    return suggested(whole, is_asked)


def _doubt_if_asked(meaning: Meaning, parts: Sequence[Clause], scene: Scene) -> Doubt:
    """ "Can you add Fay" is a request. "Did Ana win" and "can you pass on a 2" are questions."""
    line = parts[0].line
    first = next((clause for clause in parts if clause.strays("asking") or clause.has("polite")), parts[0])
    changing = [command for command in meaning.commands if not only_looks(command)]
    if not changing or (len(changing) < len(meaning.commands) and parts[-1].has("show")):
        return Doubt.SURE
    is_polite = any(clause.has("polite") or "please" in (tag.key for tag in clause.tags) for clause in parts)
    is_rule = any(command[0] == "rules" for command in meaning.commands)
    opening = first.tags[0]
    is_inverted = opening.has("asking") and opening.key not in ("were", "cant", "dont", "if", "when")
    if is_polite and is_rule:
        return (
            Doubt.LIKELY
            if house_rules.is_announced(first) or (first.has("on", "off") and not first.has("sentence"))
            else Doubt.UNCLEAR
        )
    if line.rstrip(" !").endswith(("?", "？")):
        # In "all passed and Ben is out, who leads?" the going out only sets the scene.
        sets_a_scene = any(tag.key.endswith(("pass", "passed", "passes")) for clause in parts for tag in clause.tags)
        is_only_asked = len(parts) == 1 or is_rule or sets_a_scene
        return Doubt.SURE if is_polite else Doubt.UNCLEAR if is_only_asked else Doubt.LIKELY
    return Doubt.UNCLEAR if is_inverted and not opening.has("polite") else Doubt.SURE


def _of_clauses(parts: Sequence[Clause], whole: Clause, scene: Scene) -> Meaning:
    found: dict[int, Meaning] = {}
    of_a_hand: dict[int, Clause] = {}
    arriving: dict[int, Clause] = {}
    asides: dict[int, Clause] = {}
    is_a_list = len(whole.players) >= len(scene.present) > 0
    for at, clause in enumerate(parts):
        meaning = _of_clause(clause, whole, scene)
        is_of_a_newcomer = people.newcomers(clause, scene) or arriving or clause.has("join") or not clause.players
        if meaning and meaning.doubt < Doubt.UNCLEAR:
            found[at] = meaning
        elif people.is_arrival(clause) and is_of_a_newcomer and not clause.has("place", "out", "hand-number", "latest"):
            arriving[at] = clause
        elif results.tells_of_a_hand(clause) or (is_a_list and _names_someone_new(clause, of_a_hand.values())):
            of_a_hand[at] = clause
        else:
            asides[at] = clause
    if arriving:
        _take_arrival(arriving, asides, found, scene)
    meaning = results.result(list(of_a_hand.values()), scene) if of_a_hand else None
    if meaning and (meaning.doubt < Doubt.UNCLEAR or not found):
        found[min(of_a_hand)] = meaning
    else:
        asides |= of_a_hand
    read = [clause for at, clause in enumerate(parts) if at not in asides]
    meaning = _joined(found, asides)
    is_left_over = any(_names_someone_new(clause, read) for clause in asides.values())
    return meaning.doubted(Doubt.LIKELY) if is_left_over and not all(map(only_looks, meaning.commands)) else meaning


def _names_someone_new(clause: Clause, others: Iterable[Clause]) -> bool:
    return not set(clause.players) <= {name for other in others for name in other.players}


def _of_clause(clause: Clause, whole: Clause, scene: Scene) -> Meaning | None:
    """The surest reading of a clause that stands by itself."""
    readings = [
        people.adjustment(clause),
        corrections.taken_back(clause, whole, scene),
        house_rules.rule_change(clause, whole, scene),
        None if clause.has("place", "hand-number", "latest", "takes-over") else people.departure(clause, scene),
        evening.ending(clause, whole, scene),
        None
        if len(whole.players) > 2 and not clause.has("look") and clause.has("order", "hand")
        else evening.showing(clause),
    ]
    return min(filter(None, readings), key=lambda meaning: meaning.doubt, default=None)


def _take_arrival(
    arriving: dict[int, Clause], asides: dict[int, Clause], found: dict[int, Meaning], scene: Scene
) -> None:
    """The name may stand in a clause of its own, as in "new player: Omar"."""
    if not any(people.newcomers(clause, scene) for clause in arriving.values()):
        near = [
            at for at, clause in asides.items() if people.newcomers(clause, scene) and len(clause.strays("person")) <= 2
        ]
        arriving |= {at: asides.pop(at) for at in near[:1]}
    if meaning := people.arrival([arriving[at] for at in sorted(arriving)], scene):
        found[min(arriving)] = meaning
    else:
        asides |= arriving


def _joined(found: dict[int, Meaning], asides: dict[int, Clause]) -> Meaning:
    meanings = [found[at] for at in sorted(found)]
    meanings = [meaning for at, meaning in enumerate(meanings) if not _ends_something_else(meaning, at, meanings)]
    if any(meaning.doubt < Doubt.UNCLEAR for meaning in meanings):
        # A clause that could not be read is something left over, as an aside with a name in it is.
        doubt = Doubt.LIKELY if any(meaning.doubt == Doubt.UNCLEAR for meaning in meanings) else Doubt.SURE
        meanings = [meaning.doubted(doubt) for meaning in meanings if meaning.doubt < Doubt.UNCLEAR]
    commands = _merged([command for meaning in meanings for command in meaning.commands])
    if not commands:
        return unclear("".join(meaning.remark for meaning in meanings[:1]))
    doubts = [meaning.doubt for meaning in meanings]
    if not all(map(only_looks, commands)):
        doubts += [_doubt_of_aside(clause, at < min(found), commands) for at, clause in asides.items()]
    return Meaning(commands, max(doubts), "".join(meaning.remark for meaning in meanings))


def _ends_something_else(meaning: Meaning, at: int, meanings: Sequence[Meaning]) -> bool:
    """As in "we finished, Ana won", and in "one more hand, then we stop"."""
    others = [str(other) for other in meanings]
    is_of_a_hand = any(other.startswith("hand") for other in others[at + 1 :])
    return str(meaning) == "end" and (
        is_of_a_hand or any(" end=" in each or each.startswith("start") for each in others)
    )


def _merged(commands: Sequence[Sequence[str]]) -> list[list[str]]:
    """Without repeats, and with the settings of one line together."""
    merged: list[list[str]] = []
    for command in map(list, commands):
        if merged and merged[-1][:2] == command[:2] == ["rules", "set"]:
            merged[-1][2:] = {setting.split("=")[0]: setting for setting in [*merged[-1][2:], *command[2:]]}.values()
        elif command not in merged:
            merged.append(command)
    return merged


def _doubt_of_aside(clause: Clause, comes_first: bool, commands: Sequence[Sequence[str]]) -> Doubt:
    """A clause that is no instruction may still take back the ones beside it, or hold another."""
    kinds = {command[0] for command in commands}
    gives_a_reason = kinds <= {"leave", "join", "end", "undo", "fix", "start", "penalty", "bonus"}
    if clause.has("joke") or (
        clause.has("elsewhen", "guess")
        and not gives_a_reason
        and (comes_first or not clause.strays("elsewhen", "guess"))
    ):
        is_only_a_hedge = len(clause.strays("elsewhen", "guess")) < 3
        return Doubt.UNCLEAR if is_only_a_hedge or clause.has("joke") else Doubt.LIKELY
    has_unexplained = clause.has("not") and clause.has("place", "out", "leave")
    if clause.has("habit") and kinds == {"out"}:
        return Doubt.LIKELY
    is_hedged = clause.has("elsewhen", "guess", "wish") and not kinds <= {"leave", "undo", "join"}
    may_be_another = clause.has("noun", "sentence", "bonus", "deed", "new-rule") or house_rules.is_announced(clause)
    may_be_a_correction = clause.has("correct") and kinds <= {"out", "hand"}
    may_be_another &= not kinds & {"rules", "bonus"}
    return Doubt.LIKELY if has_unexplained or is_hedged or may_be_another or may_be_a_correction else Doubt.SURE
