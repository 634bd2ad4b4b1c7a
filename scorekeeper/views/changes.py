"""What a command just did, and what `undo` took back."""

from collections.abc import Sequence

from scorekeeper.phrasing import agreeing, counted, listing, ordinal, quoted
from scorekeeper.rules.finishing import Step
from scorekeeper.rules.places import titles
from scorekeeper.rules.presets import preset_of
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.views import sentences, table
from scorekeeper.views.house_rules import essentials
from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, line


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
    preset = preset_of(session.rules)
    rows: list[tuple[str, str | list[str]]] = [
        ("Players", sentences.numbered(session, session.present)),
        *essentials(session.rules),
    ]
    return [
        heading(f"{sentences.title_of(session)}, with {f'the {preset}' if preset else 'its own'} rules."),
        *labelled(rows, width),
        BLANK,
        *table.preparation(session, width),
    ]


def _step(session: Session, step: Step, order: Sequence[int]) -> str:
    place = order.index(step.player)
    standing = f"{ordinal(place + 1)}, {titles(session.rules, len(order))[place]}"
    name = session.names[step.player]
    return {
        "out": f"{name} is out: {standing}.",
        "foul": f"{name} went out on a foul, and drops to {standing}.",
        "bankrupt": f"{name} did not go out first, so is bankrupt: out of the hand, and {standing}.",
        "left": f"{name} left in mid-hand, and is {standing}.",
    }[step.how]


def _demotions(session: Session, number: int) -> View:
    hand = session.hands[number - 1]
    steps = [Step(player, "foul") for player in hand.fouls] + [Step(player, "left") for player in hand.left]
    steps += [Step(hand.bankrupt, "bankrupt")] if hand.bankrupt else []
    return [line(" ".join(_step(session, step, hand.order) for step in steps), "yellow")] if steps else []


def hand_saved(session: Session, width: int, number: int | None = None) -> View:
    inserted = " Later hands move up one." if number and number < len(session.hands) else ""
    number = number or len(session.hands)
    order = ", ".join(session.named(session.hands[number - 1].order))
    return [heading(f"Hand {number}: {order}.{inserted}"), *_demotions(session, number), *table.state(session, width)]


def went_out(session: Session, steps: Sequence[Step], width: int) -> View:
    if not session.progress:
        return hand_saved(session, width)
    order = session.progress.order
    news = [heading(_step(session, step, order)) for step in steps]
    bankrupt = listing(session.named(session.progress.who("bankrupt")))
    return [*(news or [line(f"{bankrupt} is bankrupt, and has a place already.")]), *table.progress(session, width)]


def echo(session: Session, players: Sequence[int]) -> View:
    """For players who were named just after the close of a hand had placed them."""
    order = session.hands[-1].order
    places = listing(f"{session.names[p]} is {titles(session.rules, len(order))[order.index(p)]}" for p in players)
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


def edited(session: Session, event: ev.Edited, width: int) -> View:
    moved = session.is_open and (event.seats or event.dealer)
    return [
        heading(f"{sentences.title_of(session)}: changed {_edits(event)}."),
        *(table.preparation(session, width, with_seats=True) if moved else []),
    ]


def _edits(event: ev.Edited) -> str:
    return listing(f"the {field}" for field, value in event._asdict().items() if value is not None)


def described(event: ev.Event, without: Session, having: Session) -> str:
    """An event in a few words, given the session without it and with it."""
    match event:
        case ev.Played(hand, before):
            return f"hand {before or len(having.hands)} ({sentences.finishing_order(having, hand)})"
        case ev.WentOut(steps, hand):
            out = listing(having.names[player] for player, how in steps if how != "bankrupt")
            return f"{out} going out" + (f", which closed hand {len(having.hands)}" if hand else "")
        case ev.Fixed(number, hand):
            return f"the {'correction' if hand else 'deletion'} of hand {number}"
        case ev.Joined(players):
            return f"{listing(having.names[player.number] for player in players)} joining"
        case ev.Left(numbers):
            return f"{listing(having.named(numbers))} leaving"
        case ev.Edited():
            return f"the change to {_edits(event)}"
        case ev.RulesSet(changes):
            return f"the change to {listing(map(having.rules.setting, changes))}"
        case ev.NoteAdded(text):
            return f"the note {quoted(text)}"
        case ev.NoteRemoved(number):
            return f"the removal of the note {quoted(without.rules.notes[number - 1])}"
        case ev.Extended(_, hands):
            return f"the import of {counted(len(hands), 'later hand')}"
        case ev.Redealt():
            return "the redeal"
        case ev.Ended() | ev.Resumed():
            return f"the {'end' if having.ended else 'reopening'} of {having.label}"
    return f"the import that replaced {having.label}"


def undone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Took back {described(before.done[-1].event, after, before)}."), *table.state(after, width)]


def redone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Put back {described(after.done[-1].event, before, after)}."), *table.state(after, width)]
