"""A question within a conversation: answered for the speaker where it is about them, and kept for the next line."""

import re
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.api.referee import Referee
from scorekeeper.language.tags import Clause
from scorekeeper.spelling import MAX_TEXT
from scorekeeper.talk.context import Asked, Context
from scorekeeper.talk.cues import tagged
from scorekeeper.talk.exact import Line
from scorekeeper.talk.follow_ups import WHY
from scorekeeper.talk.meanings.line import SpeakerUnknown
from scorekeeper.talk.references import as_asked_of, hand_asked_about
from scorekeeper.talk.scene import Scene

if TYPE_CHECKING:
    from scorekeeper.rulebook.answer import Answer


class Answered(NamedTuple):
    text: str
    answer: "Answer"
    question: str
    """As it was put to the rulebook."""
    context: Context


def answered(question: str, referee: Referee, scene: Scene) -> Answered:
    """Raises `SpeakerUnknown` if the answer turns on who "I" is, and nobody has said."""
    from scorekeeper.rulebook.answer import Answer
    from scorekeeper.rulebook.reasons import reason_for

    context = scene.context
    if question == WHY and context.question:
        why = context.question.why or "I had no answer to that, so no reason either."
        return Answered(why, Answer(context.question.topic, why, []), "", context)
    given = referee.ask(question)
    if given.kind not in ("ruling", "fact", "own rule"):
        question, given = _for_the_speaker(question, given, referee, scene) or (question, given)
    line = Line(question, scene)
    # An answer is about whom the question names, or else about those in its first clause. The speaker is not "she".
    asked_about, told_of = _players_in(line), _players_in(Line(re.split(r"[.;] ", given.text)[0], scene))
    players = asked_about or told_of
    if asked_about == [context.speaker] and (others := [name for name in told_of if name != context.speaker]):
        players = others
    why = reason_for(given, referee.rules, scene.session, players)
    asked = Asked(question, given.topic, why, hands=scene.hands)
    if ruling := given.ruling:
        asked = asked._replace(play=ruling.play, trick=ruling.trick, circumstances=ruling.circumstances)
    context = context._replace(question=asked, players=players, hand=hand_asked_about(line))
    return Answered(given.text, given, question, context)


def _for_the_speaker(
    question: str, for_anyone: "Answer", referee: Referee, scene: Scene
) -> "tuple[str, Answer] | None":
    """The question with the speaker's name for "I", and its answer, if that name makes a difference to it."""
    anyone = next(iter(scene.present), None)
    name = scene.context.speaker or anyone
    personal = as_asked_of(Line(question, scene), name) if name and len(question) < MAX_TEXT - 2 * len(name) else None
    if personal is None or (given := referee.ask(personal)).kind != "score":
        return None
    if scene.context.speaker is None:
        # "Who is winning, is it me?" has its answer whoever asks.
        if for_anyone.text == given.text:
            return None
        raise SpeakerUnknown
    return personal, given


def _players_in(line: Line) -> list[str]:
    return list(dict.fromkeys(token.player for token in line.tokens if token.player))


def is_about_the_game(text: str, scene: Scene) -> bool:
    """For a line that has no form of a question. It takes a play, or a few words that name a rule."""
    from scorekeeper.rulebook.powers import named_power
    from scorekeeper.rulebook.topics.model import names_a_play_or_a_rule

    said = Clause(tagged(Line(text, scene).tokens))
    is_chatter = said.has("player", "wish", "elsewhen", "joke")
    is_a_power = named_power(text, scene.rules) is not None and len(said.tags) < 4
    return is_a_power or names_a_play_or_a_rule(text[:MAX_TEXT], only_plays=is_chatter)
