"""The standings table."""

from rich.text import Text

from scorekeeper.phrasing import figure, ordinal
from scorekeeper.rules.places import PRESIDENT, SCUM, hand_tiers
from scorekeeper.session.state import Session
from scorekeeper.views.layout import Column, columns, labelled, packed
from scorekeeper.views.screen import View, hint, or_shorter

_TIER_STYLES = ("bold yellow", "green", "", "magenta", "bold red")


def _letters(session: Session) -> str:
    """An initial for each title, small where it is taken already."""
    letters = ""
    for title in session.rules.title_names:
        initial = title[0].upper()
        letters += initial.lower() if initial in letters else initial
    return letters if len(set(letters)) == len(letters) == 5 and letters.isascii() and letters.isalpha() else "PVCvS"


def _recent(session: Session, player: str, count: int) -> Text:
    strip, letters = Text(), _letters(session)
    for hand in session.hands[-count:]:
        order = session.named(hand.order)
        if player in order:
            tier = hand_tiers(hand)[order.index(player)]
            strip.append(letters[tier], _TIER_STYLES[tier])
        else:
            strip.append("-", "dim")
    return strip


def standings(session: Session, width: int) -> View:
    titles, letters = session.rules.title_names, _letters(session)
    present = session.named(session.present)
    specs = [
        Column("Rank", "#"),
        Column("Player", "", "left", wraps=True),
        Column("Points", "Pts"),
        Column("Hands", "Hd"),
        Column(titles[PRESIDENT], letters[PRESIDENT]),
        Column(titles[SCUM], letters[SCUM]),
        Column("Avg place", "Avg"),
        Column("Recent", "", "left", optional=True),
    ]
    rows = [
        (
            ordinal(row.rank),
            f"{row.player} (away)" if session.is_open and row.player not in present else row.player,
            figure(row.points),
            row.hands,
            row.presidencies,
            row.scums,
            "-" if row.average_place is None else f"{row.average_place:.1f}",
            _recent(session, row.player, 10 if width >= 72 else 6),
        )
        for row in session.standings
    ]
    return [columns(specs, rows, width)]


def fitted_standings(session: Session, width: int) -> View:
    """The table, or just the points where other news leaves no room for it."""
    points = [f"{row.player} {figure(row.points)}" for row in session.standings]
    return or_shorter(standings(session, width), lambda: labelled([("Points", points)], width))


def legend(session: Session, width: int) -> View:
    """What the letters under Recent stand for."""
    keys = [f"{letter} {title}" for letter, title in zip(_letters(session), session.rules.title_names, strict=True)]
    return [hint(text) for text in packed([f"Recent: {keys[0]}", *keys[1:], "- away"], width)]
