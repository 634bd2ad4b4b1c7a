"""Clauses that tell how a hand went → `hand` or `out`, or a correction."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from scorekeeper.phrasing import listing
from scorekeeper.session.names import as_typed
from scorekeeper.session.state import Session
from scorekeeper.talk import corrections
from scorekeeper.talk.clauses import Clause, as_one
from scorekeeper.talk.placing import MIDDLE, Placed, Telling, positions, telling
from scorekeeper.talk.scene import Doubt, Meaning, Scene, by_count, unclear

_SIGNS = ("place", "out", "foul", "then", "order", "backwards", "tie")
"""That names are being put in an order."""
EXPLAINED = (
    *_SIGNS, "rest", "cheat", "hand", "hand-number", "latest", "correct", "same", "before", "swap", "except", "beside",
    "last-two", "first-two", "above",
)  # fmt: skip


def tells_of_a_hand(clause: Clause) -> bool:
    denies = any(tag.key == "not" and following.has("player") for tag, following in pairwise(clause.tags))
    is_bare = not clause.strays(*EXPLAINED, "number", *(["not"] if denies else []))
    if clause.players:
        return is_bare or clause.has(*_SIGNS, "swap", "cheat", "hand-number", "latest", "above")
    return clause.has("hand-number", "latest", "backwards", "foul") or (
        is_bare and clause.has(*EXPLAINED, "number", "oops")
    )


def result(parts: Sequence[Clause], scene: Scene) -> Meaning | None:
    """None if they tell of nobody."""
    session, whole = scene.session, as_one(parts)
    if session is None:
        return None
    if whole.has("same") and whole.has("before", "latest", "hand-number", "order", "hand") and scene.hands:
        return corrections.repeated(whole, scene)
    number = corrections.hand_in_question(whole, scene)
    dealt = session.named(session.hands[number - 1].order if number else session.under_way.dealt)
    if whole.has("swap") and not whole.players and not whole.has("last-two", "first-two"):
        return None
    if whole.has("swap", "last-two", "first-two") and not whole.has("place", "then") and len(whole.players) in (0, 2):
        return corrections.swapped(whole, scene)
    told = telling(parts, len(dealt))
    if not told.placed:
        return None
    if told.is_muddled or not set(told.names) <= set(dealt):
        return unclear()
    doubt = _doubt(parts, whole, told, len(dealt))
    if doubt == Doubt.UNCLEAR:
        return unclear()
    if number:
        return corrections.corrected(whole, told, number, scene).doubted(doubt)
    if settled := corrections.unshared(told, session):
        return settled
    if session.progress and corrections.is_second_thought(whole, told):
        return corrections.in_place_of_the_last(told, session).doubted(doubt)
    if session.progress and corrections.is_only_another_name(whole):
        return corrections.in_place_of_the_last(told, session).doubted(Doubt.LIKELY)
    is_elsewhere = any(int(value) != scene.hands + 1 for value in whole.values("hand-number"))
    return unclear() if is_elsewhere or told.denied else _going_out(told, whole, session).doubted(doubt)


def _doubt(parts: Sequence[Clause], whole: Clause, told: Telling, size: int) -> Doubt:
    """The more of a hand is told, the more other words can stand around it."""
    is_whole = len(told.names) >= size - 1
    explained = [*EXPLAINED, "number", "points", "habit", "seat"] if is_whole else EXPLAINED
    parts = [_without_asides(clause, told) for clause in parts]
    if any(clause.hedges(*explained) for clause in parts):
        return Doubt.UNCLEAR
    strays = [tag for clause in parts for tag in clause.strays(*explained)]
    signs = len(whole.all(*_SIGNS, "hand-number", "correct")) + (size if len(whole.all("number")) >= size - 1 else 0)
    is_turned = any(
        a.has("player") and b.has("beside") and c.has("player") and not c.has("they")
        for clause in parts
        for a, b, c in zip(clause.tags, clause.tags[1:], clause.tags[2:], strict=False)
    )
    guesses = [tag for tag in whole.tags if tag.is_guess and not tag.has("filler")]
    if is_whole:
        doubt = by_count(
            len(strays),
            sure=2 * signs if len(told.names) == size else signs,
            likely=2 * signs + (len(told.names) == size) * 2,
        )
        is_sure_of_names = not any(tag.has("player") for tag in guesses) or (len(told.names) == size and signs > 0)
        # Among bare names, a word that is not known may be the one who seems to have been left off.
        is_sure_of_names &= len(told.names) == size or not _has_a_stranger(whole)
        return max(doubt, Doubt.SURE if is_sure_of_names and not is_turned else Doubt.LIKELY)
    if is_turned or whole.has("above") or not (signs or whole.has("oops") or told.denied):
        is_list = len(told.names) > 1 and all(tag.has("player", "break") for tag in whole.tags)
        return Doubt.LIKELY if is_list and not is_turned else Doubt.UNCLEAR
    if all(each.is_foul for each in told.placed):
        return by_count(len(strays), sure=1 if whole.has("foul") else 0, likely=5)
    if any(_has_an_object(clause) for clause in parts):
        return Doubt.UNCLEAR if len(told.names) == 1 else by_count(len(strays), sure=-1, likely=1)
    return max(
        by_count(len(strays), sure=len(told.names) - 1, likely=1 + signs),
        Doubt.LIKELY if guesses or whole.has("loosely") else Doubt.SURE,
    )


def _without_asides(clause: Clause, told: Telling) -> Clause:
    """Without "not Ana", "on two kings", or what a foul was for."""
    tags = [
        tag
        for tag, following in pairwise([*clause.tags, clause.tags[-1]])
        if not (tag.has("not") and following.has("player"))
    ]
    clause = clause._replace(tags=tags)
    if clause.has("foul", "cheat"):
        clause = clause.split_reason()[0]
    if any(each.is_foul for each in told.placed) and clause.has("place"):
        clause = clause._replace(
            tags=[tag for tag in clause.tags if tag.key not in ("says", "said", "must go", "has to go")]
        )
    cut = next((at for at, tag in enumerate(clause.tags) if tag.has("with") and clause.has("out", "place")), None)
    ending = Clause(clause.tags[cut:], clause.line)
    if (
        cut is not None
        and ending.has("card", "number")
        and not ending.players
        and len(ending.strays("card", "number", "suit")) < 2
    ):
        return clause._replace(tags=clause.tags[:cut])
    return clause


def _has_a_stranger(whole: Clause) -> bool:
    triples = zip(whole.tags, whole.tags[1:], whole.tags[2:], strict=False)
    return any(a.has("player", "then") and not b.meanings and c.has("player", "then") for a, b, c in triples)


def _has_an_object(clause: Clause) -> bool:
    """As in "won the lottery" and "out of beer", which are about something else."""
    signs = [at for at, tag in enumerate(clause.tags) if tag.has("place", "out", "foul")]
    return bool(signs and clause._replace(tags=clause.tags[signs[0] :]).strays(*EXPLAINED))


def _going_out(told: Telling, whole: Clause, session: Session) -> Meaning:
    so_far = session.under_way
    out, holding = session.named(so_far.who("out")), session.named(so_far.holding)
    fouls = [each for each in told.placed if each.is_foul and each.names[0] in holding]
    clean = [each for each in told.placed if not each.is_foul]
    for entry in [each for each in clean if each.names[0] not in holding]:
        if entry.names[0] not in out or entry.place not in (None, out.index(entry.names[0]) + 1):
            return unclear(f"{entry.names[0]} has another place in this hand. `undo` takes back the last entry.")
        clean.remove(entry)
    size = len(out) + len(holding) - len(fouls)
    for entry in clean:
        is_counted_with_fouls = bool(fouls) and entry.place is not None and entry.place < -1
        entry.place = (entry.place or 0) + len(fouls) if is_counted_with_fouls else entry.place
    citizens = [each for each in clean if each.place == MIDDLE]
    if len(citizens) > 1:
        clean = [each for each in clean if each not in citizens[1:]]
        citizens[0].names = [name for each in citizens for name in each.names]
    slots = positions(clean, size, len(out))
    if slots is None or not (clean or fouls):
        cause = f"{listing(told.names)} cannot go there, with {listing(out)} out so far."
        return unclear(f"{cause} {corrections.WAYS_BACK}" if out else "")
    return _command(slots[len(out) :], [f"{each.names[0]}!" for each in fouls], told, whole, session)


def _command(
    slots: Sequence[Placed | None], fouls: list[str], told: Telling, whole: Clause, session: Session
) -> Meaning:
    missing = [name for name in session.named(session.under_way.holding) if name not in told.names]
    has_winner = bool(session.under_way.who("out"))
    named = [at for at, entry in enumerate(slots) if entry]
    if named and not slots[0] and not has_winner and len(missing) > 1:
        first = next(entry for entry in slots if entry).names[0]
        return unclear(f'Who won? Say both, as in "NAME won, {first} lost", or name players as they go out.')
    if named and len(missing) == 1:
        slots = [entry or Placed(missing) for entry in slots]
    words = [word for word, _ in groupby("=".join(entry.names) if entry else "..." for entry in slots)]
    is_settled = words[-1] != "..."
    words = words if is_settled else words[:-1]
    if words.count("...") > (1 if is_settled else 0):
        return unclear("Some places before that are still open. Name players as they go out, or give the whole order.")
    if (is_settled and slots[-1] and len(slots[-1].names) > 1 and not fouls) or (
        slots[0] and len(slots[0].names) > 1 and not has_winner
    ):
        return unclear("First and last place are each one player's. Who was just ahead?")
    command = "hand" if is_settled and not session.progress else "out"
    may_be_foul = (
        session.rules.on("forbidden-finish") and whole.has("with") and whole.has("card", "number") and not fouls
    )
    if may_be_foul and len(told.names) == 1:
        remark = f"If that was a foul, type `{as_typed(told.names[0])}!`."
        return Meaning([[command, *words]], Doubt.LIKELY, remark)
    return Meaning([[command, *words, *fouls]], Doubt.LIKELY if words[:1] == ["..."] else Doubt.SURE)
