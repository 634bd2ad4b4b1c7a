"""What happened in a session's hands: who came where, and how often."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.phrasing import agreeing, counted, figure, listing, ordinal
from scorekeeper.rulebook.answer import Fact
from scorekeeper.rulebook.score.question import ScoreQuestion, of_standings
from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.places import (
    CITIZEN,
    PRESIDENT,
    SCUM,
    VICE_PRESIDENT,
    VICE_SCUM,
    hand_tiers,
    hand_titles,
    scores,
)
from scorekeeper.session.highlights import streaks
from scorekeeper.session.state import Session

TIERS = {1: PRESIDENT, 2: VICE_PRESIDENT, 0: CITIZEN, -2: VICE_SCUM, -1: SCUM}
"""A place as it is asked about → its title."""


def holders(session: Session, hand: Hand, place: int) -> list[str]:
    if place in TIERS and place != 2:
        return [
            session.names[player]
            for player, tier in zip(hand.order, hand_tiers(hand), strict=True)
            if tier == TIERS[place]
        ]
    return [session.names[player] for player, held in zip(hand.order, hand.places, strict=True) if held == place]


def place_name(session: Session, place: int) -> str:
    return session.rules.title_names[TIERS[place]] if place in TIERS else ordinal(place)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def one_hand(asked: ScoreQuestion, session: Session, number: int) -> Fact:
    if not 0 < number <= len(session.hands):
        return of_standings(
            f"There is no hand {number} yet: {counted(len(session.hands), 'hand has', 'hands have')} been played."
        )
    hand, place = session.hands[number - 1], asked.place
    order = session.named(hand.order)
    whole = f"Hand {number} was {', '.join(' = '.join(session.named(group)) for group in hand.groups)}."
    if len(asked.players) == 2 and set(asked.players) <= set(order):
        places = [hand.places[order.index(name)] for name in asked.players]
        both = listing(f"{name} was {ordinal(held)}" for name, held in zip(asked.players, places, strict=True))
        return of_standings(f"In hand {number}, {both}.", places[0] < places[1] if asked.has("duel") else None)
    if asked.players and asked.players[0] not in order:
        return of_standings(f"{asked.players[0]} did not play hand {number}.", more=whole)
    if asked.players:
        name, at = asked.players[0], order.index(asked.players[0])
        if asked.has("points"):
            scored = scores(session.rules, session.hands)[number - 1][at]
            return of_standings(f"{name} scored {counted(scored, 'point')} in hand {number}.")
        is_so = None if place is None else name in holders(session, hand, place)
        title = hand_titles(session.rules, hand)[at]
        return of_standings(f"{name} came {ordinal(hand.places[at])} in hand {number}, as {title}.", is_so, whole)
    if place is None or not (names := holders(session, hand, place)) or len(asked.all("place")) > 1:
        return of_standings(whole)
    if place == 1:
        return of_standings(f"{names[0]} won hand {number}.", more=whole)
    return of_standings(f"{agreeing(names, 'was', 'were')} {place_name(session, place)} in hand {number}.", more=whole)


def how_often(asked: ScoreQuestion, sessions: Sequence[Session], span: str) -> Fact:
    """`span` says when, as in "tonight"."""
    place = 1 if asked.place is None else asked.place
    counts = Counter(name for session in sessions for hand in session.hands for name in holders(session, hand, place))
    title = place_name(sessions[-1], place)
    if asked.players and not asked.has("most"):
        told = [
            f"{name} has been {title} {times(counts[name])}" if counts[name] else f"{name} has not been {title}"
            for name in asked.players
        ]
        return of_standings(f"{listing(told)} {span}.", counts[asked.players[0]] > 0)
    everyone = list(dict.fromkeys(name for session in sessions for name in session.numbers))
    is_fewest = asked.has("fewest") or any(tag.key == "never" or tag.has("not") for tag in asked.tags)
    best = (min if is_fewest else max)(counts[name] for name in everyone)
    names = [name for name in everyone if counts[name] == best]
    if not best:
        return of_standings(f"{agreeing(names, 'has', 'have')} not been {title} {span}.")
    each = " each" if len(names) > 1 else ""
    extreme = "least" if is_fewest else "most"
    return of_standings(f"{agreeing(names, 'has', 'have')} been {title} {extreme} {span}: {times(best)}{each}.")


def longest_streak(asked: ScoreQuestion, sessions: Sequence[Session], span: str) -> Fact:
    place = -1 if asked.place == -1 else 1
    title = place_name(sessions[-1], place)
    spells = [
        (streak, session.date)
        for session in sessions
        for streak in streaks(session, min(place, 0))
        if streak.player in (asked.players or [streak.player])
    ]
    best, date = max(spells, key=lambda spell: spell[0].hands, default=(None, ""))
    if best is None or best.hands < 2:
        who = f"{asked.players[0]} has not" if asked.players else "Nobody has"
        return of_standings(f"{who} been {title} more than 1 hand in a row {span}.", False)
    return of_standings(f"{best.player} was {title} {best.hands} hands in a row on {date}, the longest {span}.", True)


def duel(first: str, second: str, sessions: Sequence[Session], span: str) -> Fact:
    places = [
        dict(zip(session.named(hand.order), hand.places, strict=True)) for session in sessions for hand in session.hands
    ]
    met = [hand for hand in places if first in hand and second in hand]
    if not met:
        return of_standings(f"{first} and {second} have not played a hand together {span}.", False)
    won, lost = sum(hand[first] < hand[second] for hand in met), sum(hand[first] > hand[second] for hand in met)
    told = f"{first} has finished ahead of {second} in {won} of {counted(len(met), 'hand')} {span}"
    return of_standings(f"{told}, and {second} ahead in {lost}.", won > 0)


def average(asked: ScoreQuestion, sessions: Sequence[Session], span: str) -> Fact:
    places: dict[str, list[float]] = {}
    for session in sessions:
        for hand in session.hands:
            for name, place in zip(session.named(hand.order), hand.mean_places, strict=True):
                places.setdefault(name, []).append(place)
    means = {name: sum(held) / len(held) for name, held in places.items()}
    names = [name for name in asked.players if name in means] or sorted(means, key=means.__getitem__)[:8]
    return of_standings(f"Average place {span}: {', '.join(f'{name} {figure(means[name])}' for name in names)}.")
