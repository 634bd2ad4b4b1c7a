"""Clauses that put the record right, or repeat a hand."""

from itertools import groupby, pairwise, takewhile

from scorekeeper.phrasing import capitalised, counted
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.talk.clauses import Clause
from scorekeeper.talk.placing import Placed, Telling, positions
from scorekeeper.talk.scene import Doubt, Meaning, Scene, unclear

_ABOUT_A_HAND = ("hand", "hand-number", "latest", "correct", "order", "entry", "place")

WAYS_BACK = "`undo` takes back the last entry, and `redeal` all of this hand's."


def _opens_with_oops(whole: Clause) -> bool:
    opening = takewhile(lambda tag: not tag.has("player"), whole.tags)
    return any(tag.has("oops") for tag in opening)


def is_second_thought(whole: Clause, told: Telling) -> bool:
    """Whether the words say that what was entered is wrong."""
    return whole.has("correct") or bool(told.denied) or (_opens_with_oops(whole) and whole.has("was"))


def is_only_another_name(whole: Clause) -> bool:
    """ "No, Theo"."""
    is_bare = all(tag.has("retract", "player") for tag in whole.tags) and len(whole.players) == 1
    return is_bare and whole.tags[0].has("retract") and not whole.has("courtesy")


def _named_hand(whole: Clause, scene: Scene) -> int | None:
    numbers = [int(value) for value in whole.values("hand-number") if 0 < int(value) <= scene.hands]
    return numbers[0] if numbers else scene.hands or None if whole.has("latest") else None


def of_the_named_hand(meaning: Meaning, whole: Clause, scene: Scene) -> Meaning:
    """A line that names a hand must change that hand, and never the latest in its place."""
    named = [int(value) for value in whole.values("hand-number")]
    changes = [command for command in meaning.commands if command[0] in ("hand", "out", "fix", "undo", "redeal")]
    if not (named and changes):
        return meaning
    if missing := [number for number in named if not 0 < number <= scene.hands + 1]:
        return unclear(f"There is no hand {missing[0]}: {counted(scene.hands, 'hand is', 'hands are')} recorded.")
    if any(command[0] == "fix" and int(command[1]) not in named for command in changes):
        return unclear(f"Hand {named[0]} is not over yet. {WAYS_BACK}")
    return meaning


def unshared(told: Telling, session: Session) -> Meaning | None:
    """Just after a hand with shared places, "Ben was Vice Scum" settles one of them."""
    if session.progress or not session.hands or not all(each.place and len(each.names) == 1 for each in told.placed):
        return None
    hand = session.hands[-1]
    if not set(told.names) <= set(session.named(list(hand.sharers))) or hand.fouls or hand.left:
        return None
    places = {each.names[0]: each.place % (len(hand.order) + 1) for each in told.placed if each.place}
    words, start = list[str](), 1
    for group in map(session.named, hand.groups):
        span, rest = range(start, start + len(group)), "=".join(name for name in group if name not in places)
        held = {places[name]: name for name in group if name in places}
        run = [word for word, _ in groupby(held.get(place, rest) for place in span)]
        if not held.keys() <= set(span) or len(held) < len(places.keys() & group) or run.count(rest) > 1:
            return None
        words, start = words + run, span.stop
    return Meaning([["fix", str(len(session.hands)), *words]], Doubt.LIKELY)


def hand_in_question(whole: Clause, scene: Scene) -> int | None:
    """The recorded hand that is being corrected, if one is."""
    if number := _named_hand(whole, scene):
        return number
    is_under_way = bool(scene.session and scene.session.progress) or whole.has("hand-number")
    denies = any(tag.has("not") and following.has("player") for tag, following in pairwise(whole.tags))
    is_correction = whole.has("correct") or denies or (_opens_with_oops(whole) and whole.has("was", "place"))
    return scene.hands or None if is_correction and not is_under_way else None


def _order(scene: Scene, number: int) -> list[str]:
    assert scene.session
    return scene.session.named(scene.session.hands[number - 1].order)


def repeated(whole: Clause, scene: Scene) -> Meaning:
    """ "Same as last time", perhaps with two players the other way round."""
    assert scene.session
    ordinals = [int(place) for place in whole.values("place") if 0 < int(place) <= scene.hands]
    number = _named_hand(whole, scene) or (ordinals[0] if ordinals else scene.hands)
    hand, names = scene.session.hands[number - 1], whole.players
    swap = dict(zip(names, names[::-1], strict=True)) if len(names) == 2 and whole.has("swap") else {}
    if names and not swap:
        return unclear()
    words = ["=".join(swap.get(name, name) for name in scene.session.named(group)) for group in hand.groups]
    doubt = whole.doubt(*_ABOUT_A_HAND, "same", "before", "swap", "except", "number", "out", likely=2)
    return Meaning([["hand", *words]], doubt).doubted(
        Doubt.LIKELY if hand.fouls or whole.has("correct") else Doubt.SURE
    )


def swapped(whole: Clause, scene: Scene) -> Meaning | None:
    session, number = scene.session, _named_hand(whole, scene) or scene.hands
    if not (session and whole.has("swap")):
        return None
    explained = (*_ABOUT_A_HAND, "swap", "last-two", "first-two", "number", "out")
    doubt = whole.doubt(*explained, sure=1 if whole.has("hand-number", "latest") else 0, likely=3)
    out = session.named(session.under_way.who("out"))
    if len(whole.players) == 2 and set(whole.players) <= set(out) and not _named_hand(whole, scene):
        other = dict(zip(whole.players, whole.players[::-1], strict=True))
        return _again(session, [other.get(name, name) for name in out]).doubted(doubt)
    if not number:
        return None
    order = _order(scene, number)
    pair = whole.players or (order[-2:] if whole.has("last-two") else order[:2] if whole.has("first-two") else [])
    if not pair:
        return None
    # At this table a swap is also of cards, or of seats.
    is_plain = whole.has("hand-number", "latest", "correct", "oops", "order") or whole.tags[0].has("swap")
    return Meaning([["fix", str(number), "--swap", *pair]], doubt).doubted(Doubt.SURE if is_plain else Doubt.LIKELY)


def corrected(whole: Clause, told: Telling, number: int, scene: Scene) -> Meaning:
    """A hand again, from all of its order or from just the part that was wrong."""
    assert scene.session
    old, hand = _order(scene, number), scene.session.hands[number - 1]
    is_whole = len(told.names) >= len(old) - 1
    is_said_to_be_wrong = is_second_thought(whole, told) or whole.has("hand-number", "oops")
    if any(each.is_foul for each in told.placed) and not is_whole:
        rest = [name for name in old if name not in told.names]
        return Meaning([["fix", str(number), *rest, *(f"{name}!" for name in told.names)]], Doubt.LIKELY)
    slots, is_exact = (positions(told.placed, len(old)), True) if is_whole else _amended(old, told)
    if slots is None:
        return unclear()
    unnamed = iter([name for name in old if name not in told.names])
    entries = [entry or Placed([next(unnamed)]) for entry in slots]
    words = list(dict.fromkeys("=".join(entry.names) + ("!" if entry.is_foul else "") for entry in entries))
    if words == old and not hand.shared:
        return unclear(f"Hand {number} has it so already.")
    moved = [name for name, word in zip(old, words, strict=False) if name != word]
    is_swap = len(moved) == 2 and set(words) == set(old) and not hand.shared
    is_plain = is_whole or is_swap or not (hand.shared or hand.fouls or hand.bankrupt)
    # With no sign that the record is wrong, this may be the next hand, or only a memory.
    is_sure = (
        is_exact
        and is_plain
        and (is_second_thought(whole, told) or (is_said_to_be_wrong and whole.has("hand-number", "latest")))
    )
    command = ["fix", str(number), *(["--swap", *sorted(moved, key=scene.players.index)] if is_swap else words)]
    if not (is_whole or is_said_to_be_wrong or len(told.names) > 1):
        return unclear()
    return Meaning([command], Doubt.SURE if is_sure else Doubt.LIKELY)


def _amended(old: list[str], told: Telling) -> tuple[list[Placed | None] | None, bool]:
    """The positions of those who were named, and whether that leaves only one way to place the others."""
    if len(told.names) == len(told.denied) == 1 and told.denied[0] in old:
        named, denied = told.placed[0], told.denied[0]
        told.placed.append(Placed([denied], old.index(named.names[0]) + 1))
        named.place = named.place or old.index(denied) + 1
    held = sorted(old.index(name) + 1 for name in told.names)
    if len(told.placed) > 1 and all(each.place is None for each in told.placed):
        # "Dee then Eli" puts those two in order, in the places that they had.
        told.placed[0].place = held[0]
        return positions(told.placed, len(old)), held == list(range(held[0], held[0] + len(held)))
    if not any(each.place for each in told.placed) and len(told.names) == 1:
        return None, False
    slots = positions(told.placed, len(old))
    now = [at + 1 for at, entry in enumerate(slots or ()) if entry]
    is_one_step = len(held) == len(now) == 1 and abs(held[0] - now[0]) <= 1
    return slots, now == held or is_one_step


def in_place_of_the_last(told: Telling, session: Session) -> Meaning:
    """ "No, it was Ben", while a hand is under way."""
    out = session.named(session.under_way.who("out"))
    if len(told.names) > 1:
        return _again(session, told.names).doubted(Doubt.SURE if set(told.names) == set(out) else Doubt.LIKELY)
    place = told.placed[0].place
    wrong = told.denied[0] if told.denied else out[place - 1] if place and 0 < place <= len(out) else "".join(out[-1:])
    if wrong not in out or wrong == told.names[0] or told.placed[0].is_foul or (place and not 0 < place <= len(out)):
        return unclear(WAYS_BACK)
    other = {wrong: told.names[0], told.names[0]: wrong}
    return _again(session, [other.get(name, name) for name in out])


def _again(session: Session, out: list[str]) -> Meaning:
    if any(step.how not in ("out", "bankrupt") for step in session.under_way.steps):
        return unclear(WAYS_BACK)
    return Meaning([["redeal"], ["out", *out]])


def _has_just_closed_a_hand(session: Session) -> bool:
    """In one entry."""
    event = session.done[-1].event
    if isinstance(event, ev.WentOut):
        return event.hand is not None and len(event.steps) >= len(event.hand.order) - 1
    return isinstance(event, ev.Played)


def taken_back(clause: Clause, whole: Clause, scene: Scene) -> Meaning | None:
    """Undo, redo, a redeal, or the deletion of a hand or of the session."""
    about = ("entry", "place", "correct", "hand", "number", "before")
    clause = clause.split_reason()[0]
    if clause.players:
        return None
    if clause.has("redo") and not clause.has("hand-number", "latest"):
        return Meaning([["redo"]], clause.doubt("redo", "undo", *about))
    if clause.has("redeal") and not whole.has("hand-number", "latest"):
        return Meaning([["redeal"]], clause.doubt("redeal", "hand", likely=0))
    if clause.has("delete") and clause.has("session") and scene.session and not whole.has("hand-number", "latest"):
        return Meaning([["delete", str(scene.session.number)]], clause.doubt("delete", "session")).doubted(Doubt.LIKELY)
    number = _named_hand(clause, scene) or _named_hand(whole, scene)
    is_vague = any(tag.key.endswith(" one") for tag in whole.all("latest"))
    if clause.has("delete", "undo") and number and not is_vague and not whole.players:
        doubt = clause.doubt("delete", "undo", "redeal", "hand-number", "latest", *about, sure=0, likely=5)
        return Meaning([["fix", str(number), "--delete"]], doubt)
    is_of_an_entry = (clause.has("delete") and clause.has("entry", "latest", "place")) or (
        clause.has("swap") and clause.has("entry")
    )
    is_of_an_entry |= clause.has("delete") and whole.has("entry") and whole.has("oops", "correct")
    if is_of_an_entry and clause.has("hand") and scene.session and not _has_just_closed_a_hand(scene.session):
        # `undo` would take back whatever came after the hand.
        command = ["redeal"] if scene.session.progress else ["fix", str(scene.hands), "--delete"]
        return Meaning([command], Doubt.LIKELY) if scene.hands or scene.session.progress else None
    if clause.has("undo") or (is_of_an_entry and not whole.players):
        counts = [value for tag in clause.all("number") if (value := tag.meanings["number"]) in tuple("2345")]
        doubt = clause.doubt("undo", "delete", "swap", "latest", "last-two", "question", *about, likely=4)
        return Meaning([["undo", *(["2"] if clause.has("last-two") else counts[:1])]], doubt)
    return None


def renamed(whole: Clause, scene: Scene) -> Meaning | None:
    """It is read from the whole line, since the two names often stand in two clauses."""
    names = [
        tag for tag in whole.tags if not tag.meanings or (tag.has("player") and tag.is_guess) or tag.has("given-name")
    ]
    players = {tag.meanings["player"] for tag in whole.all("player")}
    is_arrow = len(whole.tags) > 2 and whole.tags[0].has("player") and whole.tags[1].key in ("->", "=", "→")
    if is_arrow and len(players) == 1 and names == [whole.tags[2]] and names[0].is_unknown:
        return Meaning([["players", "rename", players.pop(), capitalised(names[0].text)]], Doubt.LIKELY)
    if (
        not whole.has("rename")
        or len(players) != 1
        or not names
        or (whole.has("join", "add", "arrive") and not whole.has("correct"))
    ):
        return None
    typed = [tag for tag in names if tag.text[0].isupper() and tag.start] or names
    rest = whole._replace(tags=[tag for tag in whole.tags if tag is not typed[-1]])
    doubt = rest.doubt("rename", "correct", "not", "wish", "show", likely=4)
    return Meaning([["players", "rename", players.pop(), capitalised(typed[-1].text)]], doubt)
