"""What a command just did, and what `undo` took back."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from scorekeeper.phrasing import agreeing, counted, listing, quoted
from scorekeeper.rules.finishing import Hand, Step
from scorekeeper.rules.places import hand_titles
from scorekeeper.rules.presets import preset_of
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.views import sentences, table
from scorekeeper.views.layout import labelled
from scorekeeper.views.screen import BLANK, View, heading, line, or_shorter

_MOST_STEPS = 4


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


def _title(session: Session, hand: Hand, player: int) -> str:
    return hand_titles(session.rules, hand)[hand.order.index(player)]


def _step(session: Session, step: Step, hand: Hand) -> str:
    name = session.names[step.player]
    standing = f"{sentences.place_of(hand, step.player)}, {_title(session, hand, step.player)}"
    return {
        "foul": f"{name} went out on a foul, and drops to {standing}.",
        "bankrupt": f"{name} did not go out first, so is bankrupt: out of the hand, and {standing}.",
        "left": f"{name} left in mid-hand, and is {standing}.",
    }.get(step.how, f"{name} is out: {standing}.")


def _demotions(session: Session, number: int) -> View:
    hand = session.hands[number - 1]
    steps = [Step(player, "foul") for player in hand.fouls] + [Step(player, "left") for player in hand.left]
    steps += [Step(hand.bankrupt, "bankrupt")] if hand.bankrupt else []
    return [line(" ".join(_step(session, step, hand) for step in steps), "yellow")] if steps else []


def hand_saved(session: Session, width: int, number: int | None = None) -> View:
    inserted = " Later hands move up one." if number and number < len(session.hands) else ""
    number = number or len(session.hands)
    hand = session.hands[number - 1]
    order = sentences.finishing_order(session, Hand(hand.order, shared=hand.shared))
    return [heading(f"Hand {number}: {order}.{inserted}"), *_demotions(session, number), *table.state(session, width)]


def went_out(session: Session, steps: Sequence[Step], width: int) -> View:
    if not session.progress:
        return hand_saved(session, width)
    news = [heading(_step(session, step, session.progress.so_far)) for step in steps]
    bankrupt = listing(session.named(session.progress.who("bankrupt")))
    return [*(news or [line(f"{bankrupt} is bankrupt, and has a place already.")]), *table.progress(session, width)]


def echo(session: Session, players: Sequence[int]) -> View:
    """For players who were named just after the close of a hand had placed them."""
    places = listing(f"{session.names[p]} is {_title(session, session.hands[-1], p)}" for p in players)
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


def edited(session: Session, event: ev.Edited, width: int) -> View:
    moved = session.is_open and (event.seats or event.dealer)
    return [
        heading(f"{sentences.title_of(session)}: changed {_edits(event)}."),
        *(table.preparation(session, width, with_seats=True) if moved else []),
    ]


def _edits(event: ev.Edited) -> str:
    return listing(f"the {field}" for field, value in event._asdict().items() if value is not None)


def _at_table(session: Session) -> Session:
    return Session(session.number, session.done, session.roster_names, at_table=True)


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
        case ev.PowerAdded(declaration):
            return f"the power {quoted(declaration['name'])}"
        case ev.PowerRemoved(name):
            return f"the removal of the power {quoted(name)}"
        case ev.NoteAdded(text):
            return f"the note {quoted(text)}"
        case ev.NoteRemoved(number):
            return f"the removal of the note {quoted(without.rules.notes[number - 1])}"
        case ev.Extended(_, hands):
            return f"the import of {counted(len(hands), 'later hand')}"
        case ev.Adjusted(player, points):
            kind = "bonus" if points > 0 else "penalty"
            return f"{having.names[player]}'s {kind} of {counted(abs(points), 'point')}"
        case ev.Commented(_, text):
            return f"the comment {quoted(text)}"
        case ev.Removed(numbers):
            return f"the removal of {without.names[numbers[0]]}"
        case ev.Several():
            return _parts_described(event, without)
        case ev.Redealt():
            return "the redeal"
        case ev.Ended() | ev.Resumed():
            return f"the {'end' if having.ended else 'reopening'} of {having.label}"
    return f"the import that replaced {having.label}"


def _parts_described(several: ev.Several, without: Session) -> str:
    first = _at_table(without.without_last(several.undoes))
    states = accumulate(several.events, lambda session, part: session.after(part, 0), initial=first)
    parts = [described(part, *pair) for part, pair in zip(several.events, pairwise(states), strict=True)]
    undoing = [f"the undoing of {_in_steps(without, several.undoes)}"] if several.undoes else []
    return listing([*undoing, *parts])


def _in_steps(most: Session, count: int) -> str:
    """The last `count` changes in force in a session, the latest first."""
    states = [most.without_last(steps) for steps in range(1, min(count, _MOST_STEPS) + 1)]
    steps = [described(having.done[-1].event, without, having) for having, without in pairwise([most, *states])]
    if count > _MOST_STEPS:
        steps.append(f"{count - _MOST_STEPS} more")
    return steps[0] if count == 1 else f"{count} changes: {'; '.join(steps)}"


def undone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Took back {_in_steps(before, len(before.done) - len(after.done))}."), *table.state(after, width)]


def redone(before: Session, after: Session, width: int) -> View:
    return [heading(f"Put back {_in_steps(after, len(after.done) - len(before.done))}."), *table.state(after, width)]
