"""The last change with one part put right: it is taken back and made again, as one step."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rules.firing import known_powers
from scorekeeper.session import events as ev
from scorekeeper.session.state import Session
from scorekeeper.talk import intents as do
from scorekeeper.talk.meanings.corrections import hand_named, typed_order
from scorekeeper.talk.meanings.house_rules import card_rule
from scorekeeper.talk.meanings.said import Meaning, Said, Unclear
from scorekeeper.talk.scene import Scene

_WHICH = "I can't tell which part of the last change that puts right. `undo` takes it back."


def take_back_last_change(session: Session) -> tuple[do.Step, list[do.Intent]]:
    """The `undo` that takes back the last change with any that it put right, and the intents that it was made by."""
    *earlier, last = ev.places_in_force(session.done)
    if not earlier:
        raise Unclear("Nothing has been entered yet.")
    step = do.Step("undo", last - earlier[-1])
    before = session.without_last(step.count)
    return step, [_intent_of(event, before, session) for event in ev.parts_of(session.done[last].event)]


def _intent_of(event: ev.Event, before: Session, session: Session) -> do.Intent:
    match event:
        case ev.WentOut(steps) if all(how != "tied" for _, how in steps):
            marked = [(session.names[player], how) for player, how in steps if how != "bankrupt"]
            return do.Out([name + ("!" if how == "foul" else "") for name, how in marked])
        case ev.Played(hand, None):
            return do.Hand(typed_order(session, hand))
        case ev.Fixed(number, None):
            return do.Fix(number, how="delete")
        case ev.Fixed(number, hand) if hand and number <= len(before.hands):
            moved = [new for old, new in zip(before.hands[number - 1].order, hand.order, strict=False) if old != new]
            if len(moved) == 2:
                return do.Fix(number, session.named(moved), "swap")
        case ev.Joined(players, after):
            return do.Join(session.named([each.number for each in players]), session.names[after] if after else None)
        case ev.Left(numbers):
            return do.Leave(session.named(numbers))
        case ev.Adjusted(player, points, why):
            return do.Points("bonus" if points > 0 else "penalty", session.names[player], abs(points), why)
        case ev.RulesSet(changes):
            return do.SetRules(changes)
        case ev.Redealt():
            return do.Redeal()
    raise Unclear(_WHICH)


def amend(said: Said, scene: Scene) -> Meaning:
    step, intents = take_back_last_change(scene.table)
    hand, said = hand_named(said, scene)
    denied, said = said.take("denied")
    amended = [(at, _amended(intent, said, hand, denied, scene)) for at, intent in enumerate(intents)]
    ways = [[*intents[:at], new, *intents[at + 1 :]] for at, news in amended for new in news]
    if not ways:
        raise Unclear(_WHICH)
    if ways[-1] == intents:
        raise Unclear("That is what was entered.")
    return Meaning([step, *ways[-1]], is_sure=len(ways) == 1)


def in_its_place(meaning: Meaning, said: Said, scene: Scene) -> Meaning:
    """After "sorry", a change of the same kind as the last one most likely takes its place."""
    try:
        step, last = take_back_last_change(scene.table)
    except Unclear:
        return meaning
    if {type(intent) for intent in last} != {type(intent) for intent in meaning.intents}:
        return meaning._replace(is_sure=meaning.is_sure and not said.has("wrong"))
    return Meaning([step, *meaning.intents], meaning.is_sure and said.has("wrong"))


def likewise(said: Said, scene: Scene) -> Meaning:
    """The last change again, for someone else."""
    name = said.values("player", "name")[0]
    match take_back_last_change(scene.table)[1], name in scene.present:
        case [do.Out(order)], True if scene.table.progress:
            was_a_foul = order[-1].endswith("!")
            return Meaning([do.Out([name + "!" * was_a_foul])], is_sure=not was_a_foul)
        case [do.Leave()], True:
            return Meaning([do.Leave([name])])
        case [do.Points() as points], True:
            return Meaning([replace(points, player=name)])
        case [do.Join()], False:
            return Meaning([do.Join([name])], is_sure=name in scene.known)
    raise Unclear


def _amended(intent: do.Intent, said: Said, hand: int | None, denied: Sequence[str], scene: Scene) -> list[do.Intent]:
    """Each way in which the new part could stand in this intent, the likeliest last."""
    player, name, number, rank = (said.value(kind) for kind in ("player", "name", "number", "rank"))
    player = player or (name if name in scene.present else None)
    match intent:
        case do.Fix(int(fixed)) if step := said.value("step"):
            return [replace(intent, number=fixed + int(step))]
        case do.Fix() if hand:
            return [replace(intent, number=hand)]
        case do.Points() if number:
            return [replace(intent, points=float(number))]
        case do.Points() if said.has("bonus", "penalty"):
            return [replace(intent, command="bonus" if said.has("bonus") else "penalty")]
        case do.Points() if player:
            return [replace(intent, player=player)]
        case do.Join(names, after) if player in scene.present and after:
            return [do.Join(names, player)]
        case do.Join(names, after) if name and not player:
            return [do.Join(each, after) for each in _replacements(names, name, denied)]
        case do.Leave(names) if player:
            return list(map(do.Leave, _replacements(names, player, denied)))
        case do.Out(order) if player:
            return list(map(do.Out, _replacements(order, player, denied)))
        case do.Hand(order) if player:
            # Where nothing says which, it is most likely the winner.
            return list(map(do.Hand, _replacements(order, player, denied)[::-1]))
        case do.Fix(order=pair) if player and pair and player not in pair:
            return [replace(intent, order=each) for each in _replacements(pair, player, denied)]
        case do.SetRules(settings) if rank:
            turned_on = [f"{key}={value}" for key, value in settings.items()]
            powers = (power for setting, power in known_powers() if setting in turned_on)
            return [card_rule(rank, power.does, scene.rules) for power in powers if power.cards and power.does]
        case do.SetRules(settings) if number:
            counted = [key for key in ("jokers", "decks", "end") if key in settings]
            return [do.SetRules({**settings, key: settings[key].rstrip("0123456789") + number}) for key in counted]
    return []


def _replacements(words: Sequence[str], name: str, denied: Sequence[str]) -> list[list[str]]:
    """The words with `name` for each of the others in turn, or just for those `denied`. If it is there, they swap."""
    names = [each for word in words for each in word.rstrip("!").split("=")]

    def with_name_for(old: str) -> list[str]:
        other = {old: name, name: old}
        return [
            "=".join(other.get(each, each) for each in word.rstrip("!").split("=")) + ("!" if word[-1] == "!" else "")
            for word in words
        ]

    return [with_name_for(old) for old in names if (old in denied or not denied) and (old != name or not names[1:])]
