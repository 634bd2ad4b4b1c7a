"""Checks that turn named players into the events of a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.phrasing import listing
from scorekeeper.rules.finishing import Hand, Progress, Step, pecking_order
from scorekeeper.session import events as ev
from scorekeeper.session.guards import check_event, check_room, check_table_size, hand_numbered, in_play
from scorekeeper.session.names import Named, NameReader
from scorekeeper.session.state import Session

ECHO_SECONDS = 60


class Typed(NamedTuple):
    """A hand as someone gave it."""

    names: Sequence[str]
    fouls: Sequence[str] = ()
    as_given: bool = False
    everyone: bool = False


def hand_reader(session: Session) -> NameReader:
    """Reads the names of those in the hand under way."""
    if session.progress:
        return NameReader(session.names, session.progress.dealt, "NAME was not dealt into this hand. Leave them out.")
    return NameReader(session.names, session.present, "NAME has left the table. `join NAME` brings them back.")


def play_hand(session: Session, typed: Typed) -> ev.Played:
    _check_room(session)
    so_far = session.under_way
    at_risk = _at_risk(session, len(session.hands) + 1, so_far.dealt)
    named = _read(hand_reader(session), typed, known_fouls=so_far.who("foul"))
    return ev.Played(_settled(session, _going_out(so_far, _beyond(session, so_far, named), at_risk)))


def insert_hand(session: Session, typed: Typed, before: int) -> ev.Played:
    """A forgotten hand, to stand before the hand of that number."""
    _check_room(session)
    if session.progress and before == len(session.hands) + 1:
        dealt = session.progress.dealt
    else:
        dealt = hand_numbered(session, before).order
    try:
        return ev.Played(_past_hand(session, typed, before, dealt), before)
    except Refusal as refusal:
        # Someone came or went at this point, and the forgotten hand may have been before that.
        earlier = session.hands[before - 2].order if before > 1 else dealt
        try:
            return ev.Played(_past_hand(session, typed, before, earlier), before)
        except Refusal:
            raise refusal from None


def fix_hand(session: Session, number: int, typed: Typed) -> ev.Fixed:
    old = hand_numbered(session, number)
    return ev.Fixed(number, _past_hand(session, typed, number, old.order, old.left))


def delete_hand(session: Session, number: int) -> ev.Fixed:
    hand_numbered(session, number)
    return ev.Fixed(number, None)


def go_out(session: Session, typed: Typed) -> ev.WentOut:
    _check_room(session)
    so_far = session.under_way
    named = _read(hand_reader(session), typed)
    for player, _ in named:
        if player in so_far.who("out", "foul", "left"):
            raise Refusal(
                "already-out",
                f"{session.names[player]} is already out of this hand. Still holding cards: "
                f"{listing(session.named(so_far.holding))}. `undo` takes back the last entry.",
            )
    progress = _going_out(so_far, named, _at_risk(session, len(session.hands) + 1, so_far.dealt))
    return ev.WentOut(progress.steps[len(so_far.steps) :], progress.hand)


def echoed_players(session: Session, typed: Typed, now: float) -> list[int]:
    """The players named, if the close of the last hand placed them all a moment ago."""
    if session.closed_at is None or not 0 <= now - session.closed_at < ECHO_SECONDS:
        return []
    try:
        players = [named.player for named in _read(hand_reader(session), typed)]
    except Refusal:
        return []
    return players if set(players) <= set(session.placed_by_close) else []


def redeal(session: Session) -> ev.Redealt:
    check_event(session, ev.Redealt())
    return ev.Redealt()


def misfit_bankruptcy(before: Session, after: Session, event: ev.Played | ev.Fixed) -> int | None:
    """The hand after a correction, if its bankruptcy was settled under another President."""
    if isinstance(event, ev.Played):
        if event.before is None:
            return None
        was, now = event.before, event.before + 1
    else:
        was, now = event.number + 1, event.number + (event.hand is not None)
    if now <= len(after.hands):
        order, fouls, bankrupt, left = after.hands[now - 1]
        dealt, first, spared = order, order[0], [*fouls, *left]
    elif (progress := after.progress) and progress.who("out"):
        dealt, first, spared = progress.dealt, progress.who("out")[0], progress.who("foul", "left")
        bankrupt = next(iter(progress.who("bankrupt")), None)
    else:
        return None
    president = _reigning(after, now, dealt)
    if president == _reigning(before, was, dealt):
        return None
    if bankrupt is not None:
        return now if bankrupt != president else None
    return now if after.rules.on("bankruptcy") and president not in (None, first, *spared) else None


def _check_room(session: Session) -> None:
    check_room(len(in_play(session).hands) + 1)


def _reigning(session: Session, number: int, dealt: Sequence[int]) -> int | None:
    if number == 1:
        return None
    playing = [player for player in session.seating.arrivals if player in dealt]
    return pecking_order(session.rules, session.hands[number - 2].order, playing)[0]


def _at_risk(session: Session, number: int, dealt: Sequence[int]) -> int | None:
    return _reigning(session, number, dealt) if session.rules.on("bankruptcy") else None


def _read(reader: NameReader, typed: Typed, known_fouls: Sequence[int] = ()) -> list[Named]:
    """The names with their fouls. A foul that has no place among the names follows the other fouls."""
    fouls = [player for word in typed.fouls for player in reader.players([word])]
    named = [Named(player, foul or player in fouls) for player, foul in reader.read(typed.names)]
    listed = [*(player for player, _ in named), *known_fouls]
    unplaced = [Named(player, True) for player in dict.fromkeys(fouls) if player not in listed]
    if not named and not unplaced:
        raise Refusal("missing-name", "Name the players in the order in which they went out, first out first.")
    if typed.as_given:
        return named + unplaced[::-1]
    position = max((index + 1 for index, entry in enumerate(named) if entry.foul), default=0)
    return named[:position] + unplaced + named[position:]


def _beyond(session: Session, so_far: Progress, named: list[Named]) -> list[Named]:
    """What a whole hand adds to the players who are already out."""
    named = [entry for entry in named if entry.player not in so_far.who("bankrupt", "left")]
    listed = [entry.player for entry in named]
    recorded = [step for step in so_far.steps if step.how == "out" or (step.how == "foul" and step.player in listed)]
    agrees = listed[: len(recorded)] == [step.player for step in recorded] and not any(
        entry.foul and step.how == "out" for entry, step in zip(named, recorded, strict=False)
    )
    if not agrees:
        fouls = so_far.who("foul")
        out = listing(session.names[p] + ("!" if p in fouls else "") for p in so_far.who("out", "foul"))
        raise Refusal(
            "disagrees-with-out",
            f"That does not agree with who is already out: {out}. Begin with them, add the rest with `out`, "
            "or `redeal` to drop them.",
        )
    return named[len(recorded) :]


def _going_out(progress: Progress, named: Sequence[Named], at_risk: int | None) -> Progress:
    for player, foul in named:
        progress = progress.going_out(player, foul, at_risk)
    return progress


def _settled(session: Session, progress: Progress) -> Hand:
    if progress.hand is None:
        raise Refusal(
            "missing-name",
            f"The order is not settled: {listing(session.named(progress.holding))} have no place yet. "
            "Name all but the last, or use `out` to enter players one at a time.",
        )
    return progress.hand


def _past_hand(session: Session, typed: Typed, number: int, dealt: Sequence[int], left: Sequence[int] = ()) -> Hand:
    absence = f"NAME was not at the table for hand {number}. If they were, name all who played and add --everyone."
    named = _read(NameReader(session.names, session.numbers.values() if typed.everyone else dealt, absence), typed)
    if typed.everyone:
        dealt = [player for player, _ in named]
        check_table_size(len(dealt))
    if typed.as_given:
        return _as_given(session, named, dealt)
    progress = _going_out(Progress(dealt), named, _at_risk(session, number, dealt))
    return _settled(session, progress.then(*(Step(player, "left") for player in left if player in progress.holding)))


def _as_given(session: Session, named: list[Named], dealt: Sequence[int]) -> Hand:
    """Nobody is moved. A name that was left off goes last, but above any fouls that end the list."""
    order = [player for player, _ in named]
    left_off = _settled(session, Progress(dealt, tuple(Step(player, "out") for player in order))).order[len(order) :]
    position = max((index + 1 for index, entry in enumerate(named) if not entry.foul), default=0)
    order[position:position] = left_off
    return Hand(order, [player for player, foul in reversed(named) if foul])
