"""Telling the keeper what happened, a line at a time, in the table's own words."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorekeeper.api.access import Access, Listener, Part
from scorekeeper.api.answering import answered, is_about_the_game
from scorekeeper.api.boundary import offered
from scorekeeper.api.performing import perform
from scorekeeper.errors import BadUsage, Refusal
from scorekeeper.language.tags import Clause
from scorekeeper.phrasing import listing
from scorekeeper.session.state import Session
from scorekeeper.talk import intents as do
from scorekeeper.talk.context import Context
from scorekeeper.talk.cues import tagged
from scorekeeper.talk.exact import Line
from scorekeeper.talk.meanings.line import SpeakerUnknown
from scorekeeper.talk.meanings.said import Meaning
from scorekeeper.talk.reading import Reading, read_line
from scorekeeper.talk.scene import Scene
from scorekeeper.talk.suggestions import nearest_lines
from scorekeeper.views import plain

if TYPE_CHECKING:
    from scorekeeper.api.keeper import Scorekeeper
    from scorekeeper.rulebook.answer import Answer


class Reply(NamedTuple):
    """What a line came to."""

    outcome: Literal["done", "offered", "answered", "unread"]
    commands: list[list[str]]
    """Those that were run, or are offered."""
    text: str
    answer: "Answer | None" = None
    read_as: str = ""
    """The whole question, where the line was only part of it."""
    was_refused: bool = False
    """Whether it would have been offered, but that could not be done."""


class _Quiet(Listener):
    only_reads_results = True

    def warn(self, message: str) -> None:
        """A rehearsal's warnings are about nothing that has happened."""


@offered
class Conversation(Part):
    """It remembers the speaker, the last question and an open offer. None of that is stored."""

    def __init__(self, access: Access, keeper: "Scorekeeper", session: int | None, speaker: str | None) -> None:
        super().__init__(access)
        self._keeper, self._number = keeper, session
        self._context = Context(speaker)

    @property
    def speaker(self) -> str | None:
        """Who "I" is."""
        return self._context.speaker

    def tell(self, line: str) -> Reply:
        """Does what the line wholly and surely says; else offers, answers or asks. `y` takes an offer."""
        scene = self._scene()
        self._context = scene.context._replace(offer=(), waiting=None)
        reply, context = self._reply(self._read(line, scene), scene, is_real=True)
        self._context = context._replace(saved_nothing=reply.outcome != "done" and bool(reply.text))
        return reply

    def preview(self, line: str) -> Reply:
        """What `tell` would reply, with nothing saved or remembered."""
        scene = self._scene()
        return self._reply(self._read(line, scene), scene, is_real=False)[0]

    def _read(self, line: str, scene: Scene) -> Reading:
        return read_line(line, scene)

    def _session_number(self) -> int | None:
        """None for whichever was last played."""
        return self._number

    def _scene(self) -> Scene:
        store, number = self._access.store(), self._session_number()
        session: Session | None = store.current() if number is None else store.pick(str(number))
        return Scene(session, store.catalog.roster.people, store.catalog.roster.nicknames, self._context)

    def _reply(self, reading: Reading, scene: Scene, is_real: bool) -> tuple[Reply, Context]:
        context = scene.context._replace(speaker=reading.speaker, offer=(), waiting=None)
        scene = scene._replace(context=context)
        question = reading.question or _typed_question(reading.meaning)
        if question is None and reading.meaning:
            return self._act_on(reading.meaning, scene, is_real)
        if question is None and not (reading.asking_back or reading.waiting) and is_about_the_game(reading.text, scene):
            question = reading.text
        try:
            if question is not None:
                text, given, whole, context = answered(
                    question, self._keeper.referee(session=self._session_number()), scene
                )
                return Reply("answered", [], text, given, "" if whole in reading.text else whole), context
        except SpeakerUnknown:
            reading = reading._replace(waiting=True)
        if reading.waiting:
            asking = f"Who is typing? {listing(scene.present, 'or')}?" if scene.present else "Who is typing?"
            return Reply("unread", [], asking), context._replace(waiting=reading.text)
        return Reply("unread", [], reading.asking_back or _something_to_type(reading.text, scene)), context

    def _act_on(self, meaning: Meaning, scene: Scene, is_real: bool) -> tuple[Reply, Context]:
        intents, context = meaning.intents, scene.context
        commands = [intent.words for intent in intents]
        if not intents:
            is_new_speaker = context.speaker != self._context.speaker
            return Reply("answered", [], f"Hello, {context.speaker}." if is_new_speaker else ""), context
        only_looks = all(isinstance(intent, do.Look) for intent in intents)
        if not (meaning.is_sure or only_looks):
            try:
                text = " ".join(filter(None, [self._rehearse(intents), meaning.remark]))
            except Refusal as refusal:
                return Reply("unread", [], refusal.message, was_refused=True), context
            return Reply("offered", commands, text), context._replace(offer=intents)
        text = self._carry_out(intents) if is_real else self._rehearse(intents)
        return Reply("done", commands, text), context if only_looks else _after_change(intents, scene)

    def _carry_out(self, intents: Sequence[do.Intent]) -> str:
        """All as one change. Gives the news, and what the table does next."""
        changes = changes_among(intents)
        with self._keeper.together(then_start=isinstance(changes[-1], do.Start)) if changes[1:] else nullcontext():
            news = [perform(intent, self._keeper, self._session_number()) for intent in changes]
        session = self._scene().session
        is_play = any(intent.words[0] in ("hand", "out", "fix", "undo", "redo", "join", "leave") for intent in changes)
        news += plain.what_next(session) if session and is_play else []
        looks = [perform(intent, self._keeper, self._session_number()) for intent in intents if intent not in changes]
        return "\n".join([*news, *looks])

    @cached_property
    def _understudy(self) -> "Scorekeeper":
        return type(self._keeper)(self._keeper.home, listener=_Quiet())

    def _rehearse(self, intents: Sequence[do.Intent]) -> str:
        """What would happen, found by going through it without saving. Raises what it would be refused with."""
        changes_among(intents)
        with self._understudy._access.rehearsing():
            return " ".join(self._rehearsed(intent) for intent in intents)

    def _rehearsed(self, intent: do.Intent) -> str:
        if isinstance(intent, do.Start):
            # Even a rehearsal of the very first start would write a file.
            return f"Starts a new session, with {listing(intent.names) or 'the same table'}."
        try:
            return perform(intent, self._understudy, self._session_number())
        except Refusal as refusal:
            if isinstance(intent, do.Typed) and refusal.code == "not-here":
                return f"Runs `{do.as_line([intent])}`."
            raise


def changes_among(intents: Sequence[do.Intent]) -> list[do.Intent]:
    """Those that are no looks. Refuses them if one `undo` could not take back all."""
    changes: list[do.Intent] = [intent for intent in intents if not isinstance(intent, do.Look)]
    for command in (intent.words[0] for intent in changes if changes[1:]):
        if command in ("delete", "players"):
            raise BadUsage(f"`undo` cannot take back `{command}`, so give it a line of its own. Nothing was saved.")
    return changes


def needs_a_yes(commands: Sequence[Sequence[str]], session: Session | None) -> bool:
    """Whether an offer would end or delete a session, which a stray Enter must not do."""
    ending = ("end", "delete", "start") if session and session.is_open else ("end", "delete")
    return any(command[0] in ending for command in commands)


def _typed_question(meaning: Meaning | None) -> str | None:
    match meaning.intents if meaning else ():
        case [do.Typed(["ask", *words])] if not any(word.startswith("-") for word in words):
            return " ".join(words)
    return None


def _after_change(intents: Sequence[do.Intent], scene: Scene) -> Context:
    """A described trick outlasts a change, until a hand is recorded. Any other question is over."""
    words = " ".join(word for intent in intents for word in intent.words[1:])
    fixes = [intent.number for intent in intents if isinstance(intent, do.Fix) and isinstance(intent.number, int)]
    joined = [name for intent in intents if isinstance(intent, do.Join) for name in intent.names]
    asked = scene.context.question
    return scene.context._replace(
        question=asked if asked and asked.play else None,
        players=joined or list(dict.fromkeys(token.player for token in Line(words, scene).tokens if token.player)),
        hand=fixes[-1] if fixes else None,
    )


def _something_to_type(text: str, scene: Scene) -> str:
    lines = nearest_lines(Clause(tagged(Line(text, scene).tokens)), scene)
    return f"To tell me what happened, type something like {listing((f'`{line}`' for line in lines), 'or')}."
