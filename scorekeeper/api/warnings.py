"""What a table should hear after a change that was saved. Each gives its warning, or None."""

from scorekeeper.rules.places import points_misfit
from scorekeeper.session import events as ev
from scorekeeper.session import hand_checks
from scorekeeper.session.state import Session


def old_session(session: Session, now: float) -> str | None:
    if not session.is_stale(now):
        return None
    return (
        f"This went into an old session: {session.label}, from {session.date}, was idle for over twelve hours. "
        "For a new evening, `undo` and then `start --again`."
    )


def misfit_bankruptcy(before: Session, after: Session, event: ev.Played | ev.Fixed) -> str | None:
    number = hand_checks.misfit_bankruptcy(before, after, event)
    if not number:
        return None
    remedy = f"`fix {number} NAME...` enters it again" if number <= len(after.hands) else "`redeal` drops it"
    return f"Bankruptcy in hand {number} no longer fits who won the hand before. Its order stands; {remedy}."


def misfit_points(session: Session) -> str | None:
    return points_misfit(session.rules, len(session.present))
