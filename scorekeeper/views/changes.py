"""What a command just did."""

from collections.abc import Sequence

from scorekeeper.phrasing import agreeing, counted, listing
from scorekeeper.rules.finishing import Hand, Step
from scorekeeper.rules.presets import preset_of
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.views import sentences, table
from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, line, or_shorter


def remarks(said: Sequence[str]) -> View:
    return [line(" ".join(said))] if said else []


def made_way(ended: Session | None) -> View:
    """For the session that was open when another was started or resumed."""
    if ended is None:
        return []
    won = f", won by {listing(ended.winners)}" if ended.winners else ""
    hands = counted(len(ended.hands), "hand")
    return [line(f"Ended {ended.label}, which was still open: {hands}{won}. `resume {ended.number}` reopens it.")]


def started(session: Session, width: int) -> View:
    from scorekeeper.views.house_rules import essentials

    preset = preset_of(session.rules)
    rows: list[tuple[str, str | list[str]]] = [
        ("Players", sentences.numbered(session, session.present)),
        *essentials(session.rules),
    ]
    count = len(session.rules.departures) + len(session.rules.powers) + len(session.rules.notes)
    brief = {"House": f"`rules` has all {count} house rules."}
    shorter = [
        (label, brief.get(label, text)) for label, text in rows if label in ("Players", "House", "Play", "To win")
    ]
    return [
        heading(f"{sentences.title_of(session)}, with {f'the {preset}' if preset else 'its own'} rules."),
        *or_shorter(labelled(rows, width), lambda: labelled(shorter, width)),
        BLANK,
        *table.preparation(session, width),
    ]


def _demotions(session: Session, number: int) -> View:
    hand = session.hands[number - 1]
    steps = [Step(player, "foul") for player in hand.fouls] + [Step(player, "left") for player in hand.left]
    steps += [Step(hand.bankrupt, "bankrupt")] if hand.bankrupt else []
    return [line(" ".join(sentences.going_out(session, step, hand) for step in steps), "yellow")] if steps else []


def hand_saved(session: Session, width: int, number: int | None = None) -> View:
    inserted = " Later hands move up one." if number and number < len(session.hands) else ""
    number = number or len(session.hands)
    hand = session.hands[number - 1]
    order = sentences.finishing_order(session, Hand(hand.order, shared=hand.shared))
    return [heading(f"Hand {number}: {order}.{inserted}"), *_demotions(session, number), *table.state(session, width)]


def went_out(session: Session, steps: Sequence[Step], width: int) -> View:
    if not session.progress:
        return hand_saved(session, width)
    news = [heading(sentences.going_out(session, step, session.progress.so_far)) for step in steps]
    bankrupt = listing(session.named(session.progress.who("bankrupt")))
    return [*(news or [line(f"{bankrupt} is bankrupt, and has a place already.")]), *table.progress(session, width)]


def echo(session: Session, players: Sequence[int]) -> View:
    """For players who were named just after the close of a hand had placed them."""
    places = listing(f"{session.names[p]} is {sentences.title_in(session, session.hands[-1], p)}" for p in players)
    news = f"Hand {len(session.hands)} is already closed, and {places}. Nothing was recorded."
    if session.is_open:
        news += f" If they are first out of the next hand, type `out --new {' '.join(map(str, players))}`."
    return [line(news)]


def fixed(before: Session, after: Session, event: ev.Fixed, width: int) -> View:
    was = sentences.finishing_order(before, before.hands[event.number - 1])
    if event.hand is None:
        later = " Later hands move down one." if event.number <= len(after.hands) else ""
        view: View = [heading(f"Hand {event.number} deleted.{later}"), *labelled([("Before", was)], width)]
    else:
        rows = [("Before", was), ("After", sentences.finishing_order(after, event.hand))]
        view = [heading(f"Hand {event.number} corrected."), *labelled(rows, width), *_demotions(after, event.number)]
    return [*view, BLANK, *table.state(after, width)]


def joined(session: Session, event: ev.Joined, width: int) -> View:
    names = [f"{session.names[player.number]} (number {player.number})" for player in event.players]
    if session.progress:
        return [heading(f"{agreeing(names, 'is', 'are')} dealt into the next hand."), *table.progress(session, width)]
    return [heading(f"{agreeing(names, 'joins', 'join')}."), *table.preparation(session, width, with_seats=True)]


def redealt(session: Session, width: int) -> View:
    return [heading(f"Hand {len(session.hands) + 1} is dropped: deal it again."), *table.preparation(session, width)]


def left(session: Session, event: ev.Left, width: int) -> View:
    news = heading(f"{agreeing(session.named(event.numbers), 'leaves', 'leave')}, and their points stay.")
    if event.steps:
        return [news, *went_out(session, event.steps, width)]
    return [news, *(table.progress(session, width) or table.preparation(session, width, with_seats=True))]


def adjusted(session: Session, event: ev.Adjusted, width: int) -> View:
    news = heading(sentences.adjustment(session, event).rstrip(".") + ".")
    return [news, *(table.score(session, width) if session.is_open else table.result(session, width))]


def commented(event: ev.Commented) -> View:
    return [line(f"Kept with {f'hand {event.number}' if event.number else 'the session'}: {event.text}")]


def removed(name: str, session: Session | None, width: int) -> View:
    """`session` is the open one, if they sat at it."""
    if session is None:
        return [heading(f"{name} is removed from the league.")]
    now = table.progress(session, width) or table.preparation(session, width, with_seats=True)
    return [heading(f"{name} is removed from the table and the league. `undo` takes that back."), *now]
