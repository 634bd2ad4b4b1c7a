"""A club night's draws, and questions about them."""

from scorekeeper.club.draw import MIN_CLUB
from scorekeeper.talk import intents as do
from scorekeeper.talk.meanings.said import Meaning, Said, Unclear
from scorekeeper.talk.scene import Scene


def split(said: Said, scene: Scene) -> Meaning:
    if scene.is_club_night:
        return _draw(do.Club("next", tables=_count(said)), scene)
    if len(scene.present) < MIN_CLUB:
        raise Unclear(f"Several tables need at least {MIN_CLUB} players. `club start NAME...` names them all.")
    return Meaning([do.Club("start", tables=_count(said))])


def next_round(said: Said, scene: Scene) -> Meaning:
    _during_a_night(scene)
    top, top_each = (None, _count(said)) if said.has("each") else (_count(said), None)
    return _draw(do.Club("next", top, top_each, 1 if said.has("final") else None, said.value("by")), scene)


def undo(_: Said, scene: Scene) -> Meaning:
    _during_a_night(scene)
    return Meaning([do.Club("undo")])


def end(_: Said, scene: Scene) -> Meaning:
    _during_a_night(scene)
    return Meaning([do.Club("end")], is_sure=False)


def question(said: Said, scene: Scene) -> Meaning:
    _during_a_night(scene)
    return Meaning([do.AboutTheNight(str(said.value("sentence")), said.value("player"))])


def _draw(intent: do.Club, scene: Scene) -> Meaning:
    """At one table's own prompt, "next round" may be only its next hand, and a draw would move the whole room."""
    return Meaning([intent], is_sure=scene.context.table is None)


def _count(said: Said) -> int | None:
    number = said.value("number")
    if number and not number.isdigit():
        raise Unclear
    return int(number) if number else None


def _during_a_night(scene: Scene) -> None:
    if not scene.is_club_night:
        raise Unclear
