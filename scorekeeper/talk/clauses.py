"""Tags → clauses, each of which may hold one instruction."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.language.tagging import NOTHING, Tag
from scorekeeper.talk.scene import Doubt, by_count

HEDGES = ("not", "wish", "guess", "elsewhen", "joke", "habit")
"""Concepts that say it did not happen, or not here and now."""


class Clause(NamedTuple):
    tags: Sequence[Tag]
    line: str

    def has(self, *concepts: str) -> bool:
        return any(tag.has(*concepts) for tag in self.tags)

    def all(self, *concepts: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.has(*concepts)]

    def values(self, concept: str) -> list[str]:
        return [tag.meanings[concept] for tag in self.all(concept)]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(self.values("player")))

    def strays(self, *explained: str) -> list[Tag]:
        """The tags that are none of these, and are no small word or name."""
        return [tag for tag in self.tags if not tag.has("filler", "break", "player", "polite", "oops", *explained)]

    def hedges(self, *explained: str) -> list[Tag]:
        return [tag for tag in self.all(*HEDGES, "question") if not tag.has(*explained)]

    def doubt(self, *explained: str, sure: int = 0, likely: int = 1) -> Doubt:
        """What is left open when only these concepts are accounted for."""
        if self.hedges(*explained):
            return Doubt.UNCLEAR
        is_guess = any(tag.is_guess and not tag.has("filler") for tag in self.tags)
        return max(by_count(len(self.strays(*explained)), sure, likely), Doubt.LIKELY if is_guess else Doubt.SURE)

    def split_reason(self) -> tuple["Clause", str]:
        """Without its "for peeking", and that reason as it was typed."""
        for at, (before, tag, following) in enumerate(zip(self.tags, self.tags[1:], self.tags[2:], strict=False), 1):
            is_for = tag.key == "for" or (tag.key == "4" and before.has("points", "point"))
            is_reason = not following.has("player", "number", "hand-number", "latest") if is_for else tag.has("because")
            if is_reason:
                return self._replace(tags=self.tags[:at]), self.line[following.start : self.tags[-1].end]
        return self, ""


def as_one(parts: Sequence[Clause]) -> Clause:
    return Clause([tag for clause in parts for tag in clause.tags], parts[0].line)


def clauses(tags: Sequence[Tag], line: str) -> list[Clause]:
    """Cut at punctuation and at "and", but not within a list of names. "He" and "she" become the last one named."""
    found: list[list[Tag]] = [[]]
    for step in (_with_elsewhere, _without_owners, _with_initials, _by_neighbours, with_hand_numbers, _with_pronouns):
        tags = step(tags)
    tags = _with_denials_first(tags)
    for at, tag in enumerate(tags):
        is_in_list = 0 < at < len(tags) - 1 and _could_be_names(tags[at - 1], tag, tags[at + 1])
        if tag.key in ("(", ")") and any(other.has("number") for other in tags[max(at - 1, 0) : at + 2]):
            continue
        if tag.has("break") and not is_in_list and not _is_plus(tags, at):
            found.append([])
        elif tag.key == "then" and found[-1]:
            found.append([tag])
        else:
            found[-1].append(tag)
    return _with_subjects_carried([Clause(part, line) for part in found if part])


def _with_subjects_carried(parts: Sequence[Clause]) -> list[Clause]:
    """In "Tom won and then left", it is probably Tom who left."""
    found = list(parts[:1])
    for before, clause in pairwise(parts):
        joint = clause.line[before.tags[-1].end : clause.tags[0].end].lower().split()
        only_leaves = clause.has("leave", "gone") and not (clause.players or clause.strays("leave", "gone", "then"))
        is_of_a_result = len(before.players) == 1 and before.has("place", "out") and not before.has("leave", "gone")
        is_joined = not {"and", "then", "n", "&"}.isdisjoint(joint) and clause.tags[0].key not in ("i", "im", "we")
        subject = (
            [before.all("player")[0]._replace(is_guess=True)] if only_leaves and is_of_a_result and is_joined else []
        )
        found.append(clause._replace(tags=[*subject, *clause.tags]))
    return found


def _without_owners(tags: Sequence[Tag]) -> list[Tag]:
    """ "Sam's wife" is not Sam."""
    following = zip(tags, [*tags[1:], NOTHING], [*tags[2:], NOTHING, NOTHING], strict=False)
    return [
        tag._replace(meanings={"filler": ""}) if tag.has("player") and owns.key == "s" and who.has("relative") else tag
        for tag, owns, who in following
    ]


def _could_be_names(before: Tag, joint: Tag, after: Tag) -> bool:
    is_joint = joint.key in ("and", "n", "&", "/")
    return is_joint and all(tag.has("player") or not tag.meanings for tag in (before, after))


def _is_plus(tags: Sequence[Tag], at: int) -> bool:
    return tags[at].has("bonus") and any(tag.has("number") for tag in tags[at + 1 : at + 2])


def _with_pronouns(tags: Sequence[Tag]) -> list[Tag]:
    """Where two could be meant, it is a guess. The "who" of "it was Cy who won" asks nothing, and is dropped."""
    found: list[Tag] = []
    named: list[str] = []
    for before, tag in pairwise([NOTHING, *tags]):
        if tag.has("player"):
            is_object = before.has("beside", "above") or before.key in ("at", "with", "to", "from")
            named = [*named, tag.meanings["player"]] if is_object else [tag.meanings["player"]]
        elif not tag.meanings and tag.text[:1].isupper() and found:
            named = []
        elif tag.has("they") and named:
            tag = tag._replace(meanings={"player": named[0], "they": ""}, is_guess=len(named) > 1)
        if not (tag.key in ("who", "who is") and before.has("player")):
            found.append(tag)
    return found


def _with_elsewhere(tags: Sequence[Tag]) -> list[Tag]:
    """A line that opens "In Poland" or "At Grandma's" is about another table."""
    is_elsewhere = len(tags) > 2 and tags[0].key in ("in", "at") and tags[1].is_unknown
    return [tags[0]._replace(meanings={"elsewhen": ""}), *tags[1:]] if is_elsewhere else list(tags)


def _with_initials(tags: Sequence[Tag]) -> list[Tag]:
    """A lone "S" is Scum where the other titles are initials too. Otherwise it is the end of "Ben's"."""
    is_a_list = any(tag.has("place") and len(tag.key) <= 2 for tag in tags)
    return [
        tag._replace(meanings={"place": tag.meanings["initial"]})
        if is_a_list and tag.has("initial") and tag.start > before.end
        else tag
        for before, tag in pairwise([NOTHING, *tags])
    ]


def _by_neighbours(tags: Sequence[Tag]) -> list[Tag]:
    """ "Cy is the last one" is a place, and not the hand before. "Cy no win" is a denial. "Will is" is a name."""
    found: list[Tag] = []
    for tag, following in pairwise([*tags, NOTHING]):
        subject = next((each for each in reversed(found) if each.has("player") or not each.has("filler")), NOTHING)
        if subject.has("player") and tag.has("latest") and tag.has("place"):
            tag = tag._replace(meanings={"place": "-1"})
        elif subject.has("player") and tag.key == "no" and following.has("leave", "place", "out", "join", "foul"):
            tag = tag._replace(meanings={"not": ""})
        elif tag.has("given-name") and following.key.partition(" ")[0] in ("is", "has", "just", "wants"):
            tag = tag._replace(meanings={"given-name": ""})
        found.append(tag)
    return found


def _with_denials_first(tags: Sequence[Tag]) -> list[Tag]:
    """ "Ben wasn't last, Dee was" becomes "not Ben, Dee was last"."""
    spoken = [at for at, tag in enumerate(tags) if tag.has("player", "place") or not tag.has("break", "filler")]
    for span in zip(*(spoken[start:] for start in range(4)), strict=False):
        denied, denial, place, named = (tags[at] for at in span)
        rest = tags[span[-1] + 1 :]
        is_pair = denied.has("player") and denial.has("not") and place.has("place") and named.has("player")
        if is_pair and rest and rest[0].key in ("was", "did", "is"):
            is_said = any(tag.has("place") for tag in rest[:3])
            return [*tags[: span[0]], denial, denied, named, rest[0], *([] if is_said else [place]), *rest[1:]]
    return list(tags)


def with_hand_numbers(tags: Sequence[Tag]) -> list[Tag]:
    """ "Hand 2" and "the second round" become one tag, `hand-number`."""
    found: list[Tag] = []
    for tag in tags:
        before = found[-1] if found else NOTHING
        number = None
        if before.has("hand") and tag.has("number") and tag.meanings["number"].isdigit():
            number = tag.meanings["number"]
        elif before.has("hand") and tag.key.startswith("number"):
            number = tag.meanings.get("place")
        elif tag.has("hand") and len(tag.text) > 1 and _is_ordinal(before):
            number = before.meanings["place"]
        if number:
            found[-1] = Tag(
                f"{before.text} {tag.text}", {"hand-number": number}, before.start, tag.end, "", tag.is_guess
            )
        else:
            found.append(tag)
    return found


def _is_ordinal(tag: Tag) -> bool:
    return tag.has("place") and int(tag.meanings["place"]) > 0 and tag.key.endswith(("st", "nd", "rd", "th"))
