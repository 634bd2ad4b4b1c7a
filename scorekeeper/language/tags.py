"""Tags: the phrases of a line, each with what it may mean."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.language.lexicon import Meanings


class Tag(NamedTuple):
    key: str
    """Its words, as they were understood."""
    meanings: Meanings
    """Empty for an unknown word. A player's is `player`, with their name."""
    start: int
    end: int
    """Indexes of words."""

    def has(self, *concepts: str) -> bool:
        return any(concept in self.meanings for concept in concepts)


NOTHING = Tag("", {}, 0, 0)
"""What stands before the first tag, and after the last."""


class Clause(NamedTuple):
    """Some tags that stand together."""

    tags: Sequence[Tag]

    def has(self, *concepts: str) -> bool:
        return any(tag.has(*concepts) for tag in self.tags)

    def all(self, *concepts: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.has(*concepts)]

    def values(self, concept: str) -> list[str]:
        return [tag.meanings[concept] for tag in self.all(concept)]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(self.values("player")))

    @property
    def line(self) -> str:
        return " ".join(tag.key for tag in self.tags)


def with_hand_numbers(tags: Sequence[Tag]) -> list[Tag]:
    """Makes one tag, `hand-number`, of words such as "hand 2" and "second round"."""
    found: list[Tag] = []
    for tag in tags:
        before = found[-1] if found else NOTHING
        number = None
        if before.has("hand") and tag.has("number") and tag.meanings["number"].isdigit():
            number = tag.meanings["number"]
        elif before.has("hand") and tag.key.startswith("number"):
            number = tag.meanings.get("place")
        elif tag.has("hand") and len(tag.key) > 1 and _is_ordinal(before):
            number = before.meanings["place"]
        if number:
            found[-1] = Tag("", {"hand-number": number}, before.start, tag.end)
        else:
            found.append(tag)
    return found


def _is_ordinal(tag: Tag) -> bool:
    return tag.has("place") and int(tag.meanings["place"]) > 0 and tag.key.endswith(("st", "nd", "rd", "th"))
