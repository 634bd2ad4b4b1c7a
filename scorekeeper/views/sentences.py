"""What there is to say about a session, for the terminal, the recap and the page alike."""

from typing import TYPE_CHECKING

from scorekeeper.phrasing import agreeing, counted, ordinal
from scorekeeper.rules.finishing import Hand
from scorekeeper.rules.places import PRESIDENT, SCUM
from scorekeeper.session.highlights import biggest_climb, longest_streak
from scorekeeper.session.state import Session

if TYPE_CHECKING:
    from scorekeeper.league.records import League, Repeats


def title_of(session: Session) -> str:
    return f"Session {session.number}{f' ({session.name})' if session.name else ''}, {session.date}"


def finishing_order(session: Session, hand: Hand) -> str:
    marks = dict.fromkeys(hand.left, " (left)") | dict.fromkeys(hand.fouls, " (foul)")
    return ", ".join(
        session.names[player] + (" (bankrupt)" if player == hand.bankrupt else marks.get(player, ""))
        for player in hand.order
    )


def outcome(session: Session) -> str:
    """Who wins, and why."""
    winners = session.winners
    if not winners:
        return "No hands yet, so nobody leads." if session.is_open else "No hands were played, so nobody wins."
    opening = "If play stops now, " if session.is_open else ""
    played = [row for row in session.standings if row.hands]
    if session.rules.on("winner"):
        verb = agreeing(winners, "wins with the most points", "share the win, tied on points")
        return f"{opening}{verb} ({played[0].points})."
    leaders = [row.player for row in played if row.points == played[0].points]
    aside = "" if winners[0] in leaders else f"; {agreeing(leaders, 'has', 'have')} most points"
    return f"{opening}{winners[0]} wins as the last {session.rules.title_names[PRESIDENT]}{aside}."


def highlights(session: Session) -> list[tuple[str, str]]:
    """The evening's records, each with its label."""
    found = []
    if reign := longest_streak(session, 0):
        found.append(("Longest reign", f"{reign.player}, {counted(reign.hands, 'hand')} in a row"))
    if climb := biggest_climb(session):
        rise = f"from {ordinal(climb.from_place)} to {ordinal(climb.to_place)}"
        found.append(("Biggest climb", f"{climb.player}, {rise} in hand {climb.hand}"))
    if slump := longest_streak(session, -1):
        scum = session.rules.title_names[SCUM]
        found.append(("Longest slump", f"{slump.player}, {scum} for {counted(slump.hands, 'hand')} in a row"))
    return found


def numbered(session: Session, players: list[int]) -> list[str]:
    """As in `3 Cy`, by number."""
    return [f"{player} {session.names[player]}" for player in sorted(players)]


def lookalike(name: str, similar: str) -> str:
    return f"{name} is new, but close to {similar}. If they are one person, `players merge` joins them."


def unfairness(totals: "League") -> str | None:
    def rate(repeats: "Repeats") -> str:
        return f"{repeats.kept / repeats.chances:.0%} of the time (chance: {repeats.by_chance / repeats.chances:.0%})"

    if not (totals.president.chances and totals.scum.chances):
        return None
    return (
        f"How unfair is the swap? Over {counted(totals.president.chances, 'hand')}, the President kept the chair "
        f"{rate(totals.president)}, and the Scum stayed Scum {rate(totals.scum)}."
    )
