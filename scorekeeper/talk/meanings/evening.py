"""Looking, ending and starting. Whatever ends or deletes a session is only ever offered."""

from scorekeeper.rules.places import MIN_PLAYERS
from scorekeeper.talk import intents as do
from scorekeeper.talk.meanings.said import Meaning, Said, Unclear
from scorekeeper.talk.scene import Scene


def look(said: Said, _: Scene) -> Meaning:
    return Meaning([do.Look(said.values("what")[0], said.value("player"))])


def end(_: Said, __: Scene) -> Meaning:
    return Meaning([do.End()], is_sure=False)


def start(said: Said, _: Scene) -> Meaning:
    names = said.values("name", "player")
    if 0 < len(names) < MIN_PLAYERS:
        raise Unclear(f"A table needs at least {MIN_PLAYERS} players.")
    return Meaning([do.Start(names)], is_sure=False)


def delete_session(_: Said, scene: Scene) -> Meaning:
    return Meaning([do.DeleteSession(scene.table.number)], is_sure=False)
