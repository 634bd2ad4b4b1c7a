"""Clauses that ask to see something, or to end or start a session."""

from scorekeeper.rules.places import MIN_PLAYERS
from scorekeeper.talk.clauses import Clause
from scorekeeper.talk.people import newcomers, spelt
from scorekeeper.talk.scene import Doubt, Meaning, Scene

_SHOWN = {"export": ["export", "--format", "text"]}

_ABOUT_STARTING = ("restart", "start", "same", "show", "look", "change", "wish", "hand", "number", "session", "delete")


def showing(clause: Clause) -> Meaning | None:
    wanted = clause.values("show")
    is_asked = clause.has("look", "polite")
    is_counted = clause.has("number") and (clause.has("limit") or not is_asked)
    if not wanted or (clause.players and "stats" not in wanted) or is_counted:
        return None
    # "The hands so far" are the hands, whatever else is named with them.
    name = next((name for name in ("export", "stats", "show", "rules") if name in wanted), wanted[0])
    explained = ("show", "look", "hand", "then", "place", "order", "number", "change", *(["wish"] if is_asked else []))
    doubt = clause.doubt(*explained, sure=2 if is_asked else 0, likely=3 if is_asked else 0)
    return Meaning([[*_SHOWN.get(name, [name]), *clause.players[:1]]], doubt)


def ending(clause: Clause, whole: Clause, scene: Scene) -> Meaning | None:
    """Always offered, and never just done."""
    if (
        clause.has("restart")
        or (clause.has("start") and clause.tags[0].has("start") and scene.session is None)
        or (clause.has("start") and clause.has("with") and len(whole.players) > 2)
    ):
        new = newcomers(whole, scene)
        tags = [tag for tag in whole.tags if tag.has("player") or tag in new]
        names = spelt(tags, scene, "") if len(tags) >= MIN_PLAYERS else []
        rest = clause._replace(tags=[tag for tag in clause.tags if not names or tag not in tags])
        doubt = rest.doubt(*_ABOUT_STARTING, likely=3)
        return Meaning([["start", *(names or ["--again"])]], doubt).doubted(Doubt.LIKELY)
    if clause.has("end") and not clause.players:
        return Meaning([["end"]], clause.doubt("end", "session", "change", "hand", "then", likely=2)).doubted(
            Doubt.LIKELY
        )
    return None
