"""A name that is taken back in the same breath: "Tom won, I mean Sam"."""

from collections.abc import Sequence

from scorekeeper.language.tagging import Tag
from scorekeeper.talk.clauses import Clause


def without_retractions(parts: Sequence[Clause]) -> list[Clause] | None:
    """With the right name where the wrong one stood. None if nothing is taken back."""
    if not any(clause.has("retract") for clause in parts):
        return None
    kept: list[list[Tag]] = []
    is_taken_back = has_changed = False
    for clause in parts:
        kept.append([])
        for at, tag in enumerate(clause.tags):
            named = [(tags, index) for tags in kept for index, each in enumerate(tags) if each.has("player")]
            is_new = tag.has("player") and all(_name(tags[index]) != _name(tag) for tags, index in named)
            rest = clause.tags[at + 1 :]
            says_so_after = bool(rest) and rest[0].has("retract") and rest[0].key != "sorry" and not kept[-1]
            if named and is_new and (is_taken_back or says_so_after) and all(each.has("retract") for each in rest):
                tags, index = named[-1]
                tags[index], has_changed = tags[index]._replace(meanings=tag.meanings), True
            elif not (named and tag.has("retract")):
                kept[-1].append(tag)
            is_taken_back = tag.has("retract") or (is_taken_back and tag.key in ("it", "was"))
    return [Clause(tags, parts[0].line) for tags in kept if tags] if has_changed else None


def _name(tag: Tag) -> str:
    return tag.meanings["player"]
