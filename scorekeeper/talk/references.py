"""What "I", "she", "that one", a nickname and "two hands ago" stand for in a question."""

from collections.abc import Mapping

from scorekeeper.language.card_phrases import mentions
from scorekeeper.language.question_words import words_of
from scorekeeper.language.tags import Clause
from scorekeeper.spelling import fold
from scorekeeper.talk.cues import tagged
from scorekeeper.talk.exact import Line
from scorekeeper.talk.meanings.corrections import hand_named
from scorekeeper.talk.meanings.said import Said, Unclear

Span = tuple[int, int]
"""Where some tokens start and end."""
_THIRD_PERSON = {"am": "is", "do": "does", "have": "has"}


def with_replaced(line: Line, replacements: Mapping[Span, str]) -> str:
    text = line.text
    for (start, end), words in sorted(replacements.items(), reverse=True):
        text = text[: line.tokens[start].start] + words + text[line.tokens[end - 1].end :]
    return text


def with_references_named(line: Line) -> str:
    """Raises `Unclear` where it could be either of two players. "I" is left, since most questions need no name."""
    replacements: dict[Span, str] = {}
    for at, token in enumerate(line.tokens):
        if token.player and fold(line.text[token.start : token.end]) != fold(token.player):
            replacements[at, at + 1] = token.player
    # Among cards, "he" and "that one" belong to the story that the question tells.
    if len(mentions(words_of(line.text))) < 2:
        replacements |= _pronouns(line) | _hands(line)
    return with_replaced(line, replacements)


def _pronouns(line: Line) -> dict[Span, str]:
    spoken_of, found = line.scene.context.players, dict[Span, str]()
    for at, token in enumerate(line.tokens):
        if token.player and (at == 0 or found):
            # In "Ben passed, can he...", and once "he" has been settled, any later one is this line's own.
            spoken_of = []
        elif token.player:
            # In "how far behind Ana is he", he is not Ana.
            spoken_of = [name for name in spoken_of if name != token.player]
        elif token.key in ("he", "she", "him", "her", "his") and spoken_of:
            if spoken_of[1:]:
                raise Unclear(f"Who is that: {' or '.join(spoken_of)}?")
            owns = token.key == "his" or _is_contracted(line, at)
            found[at, at + 1] = spoken_of[0] + ("'s" if owns else "")
    return found


def _is_contracted(line: Line, at: int) -> bool:
    """Both tokens of "she's" or "I'm" stand for the same text."""
    return at + 1 < len(line.tokens) and line.tokens[at + 1].start == line.tokens[at].start


def _hands(line: Line) -> dict[Span, str]:
    for at in range(len(line.tokens)):
        for end, marks in line.matches("hand-meant", at)[:1]:
            said = Said(marks)
            is_plain_already = said.value("number") == "1" and "ago" not in line.text.lower()
            if is_plain_already or (said.has("spoken-of") and not line.scene.context.hand):
                continue
            has_in = at > 0 and line.tokens[at - 1].key in ("in", "won", "lost", "of", "for", "win")
            return {(at, end): f"{'' if has_in else 'in '}hand {hand_named(said, line.scene)[0]}"}
    return {}


def as_asked_of(line: Line, name: str) -> str | None:
    """The question with this name for "I"; None if it has no such word."""
    replacements: dict[Span, str] = {}
    for at, token in enumerate(line.tokens):
        if token.key in ("i", "me", "my", "mine") and not token.player:
            verb = f" {_THIRD_PERSON[line.tokens[at + 1].key]}" if _is_contracted(line, at) else ""
            is_only_polite = (
                token.key == "me" and at > 0 and line.tokens[at - 1].key in ("tell", "remind", "show", "it")
            )
            if not is_only_polite:
                replacements[at, at + 1] = name + ("'s" if token.key in ("my", "mine") else verb)
            if token.key == "i" and at and line.tokens[at - 1].key in _THIRD_PERSON:
                replacements[at - 1, at] = _THIRD_PERSON[line.tokens[at - 1].key]
    return with_replaced(line, replacements) if replacements else None


def hand_asked_about(line: Line) -> int | None:
    tags = Clause(tagged(line.tokens))
    numbers = [int(number) for number in tags.values("hand-number")]
    return numbers[0] if numbers else line.scene.hands if tags.has("latest") else None


def request_for_a_hand(line: Line) -> str | None:
    """The question that "show me the hand before last" comes to."""
    parses = line.parses("one-hand-asked-for")
    return f"What happened in hand {hand_named(Said(parses[0]), line.scene)[0]}?" if parses else None
