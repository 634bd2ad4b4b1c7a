"""Which entries of the store a question asks for."""

from collections.abc import Collection, Iterator, Sequence

from scorekeeper.language.question_words import stem_of, stems
from scorekeeper.rulebook.facts.store import Entry, Topic, topics

WAYS_TO_ASK = {
    "<can>": "can, could, may, allowed, ok, okay, legal, possible, cant, cannot, permitted, able to",
    "<must>": "have to, has to, must, need to, needs to, forced, gotta, required, obliged, got to, supposed to, hafta",
}


class Cues:
    """The words and concepts of one question."""

    def __init__(self, words: Sequence[str], concepts: Collection[str]) -> None:
        self._words, self._stems, self._concepts = f" {' '.join(words)} ", set(stems(words)), concepts

    def has(self, cue: str) -> bool:
        """A concept in angle brackets, or some words just as they are."""
        if cue in WAYS_TO_ASK:
            return any(map(self.has, WAYS_TO_ASK[cue].split(", ")))
        return cue[1:-1] in self._concepts if cue.startswith("<") else f" {cue} " in self._words

    def _hints(self, cue: str) -> bool:
        """As `has`, but any form of a word will do."""
        return self.has(cue) if cue.startswith("<") else stem_of(cue) in self._stems

    def entries_asked_for(self) -> Iterator[tuple[Entry, bool]]:
        """Each, with whether it was asked the other way."""
        for entry in (entry for topic in topics().values() for entry in topic.entries):
            for needed, barred, is_the_other_way in entry.askings:
                if all(any(map(self.has, cues)) for cues in needed) and not any(map(self.has, barred)):
                    yield entry, is_the_other_way

    def entries_hinted_at(self, topic: Topic) -> list[Entry]:
        """The best first. A hint of two parts counts for more than one of one, and then more hints than fewer."""

        def fit(entry: Entry) -> list[int]:
            hints = (hint.split(" + ") for hint in entry.hints)
            return sorted((len(parts) for parts in hints if all(map(self._hints, parts))), reverse=True)

        return sorted(filter(fit, topic.entries), key=fit, reverse=True)
