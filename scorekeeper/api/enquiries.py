"""Questions from someone who may only look. Each leans on the one before, as at the prompt, and nothing is saved."""

from scorekeeper.api.answering import answered
from scorekeeper.api.referee import Referee
from scorekeeper.phrasing import listing
from scorekeeper.rulebook.answer import Answer
from scorekeeper.talk.context import Context
from scorekeeper.talk.meanings.line import SpeakerUnknown
from scorekeeper.talk.reading import read_line
from scorekeeper.talk.scene import Scene


def enquire(text: str, referee: Referee, scene: Scene) -> tuple[Answer, Context]:
    """The answer, and the context for the next question. A line that would change something is asked as it stands."""
    reading = read_line(text, scene)
    context = scene.context._replace(speaker=reading.speaker, waiting=None)
    if reading.speaker != scene.context.speaker and not reading.text:
        return Answer(None, f"Hello, {reading.speaker}.", []), context
    if reading.asking_back and scene.context.question:
        return Answer(None, reading.asking_back, []), context
    try:
        _, given, whole, context = answered(reading.question or reading.text, referee, scene._replace(context=context))
    except SpeakerUnknown:
        return Answer(None, f"Who is asking? {listing(scene.present, 'or')}?", []), context._replace(
            waiting=reading.text
        )
    is_filled_in = whole not in reading.text and given.ruling is None
    return given._replace(text=f"{given.text} (Read as: {whole})") if is_filled_in else given, context
