"""The word that a slip of the keys was meant for."""

from collections.abc import Iterable

from scorekeeper.spelling import fold


def meant_word(typed: str, known: Iterable[str]) -> str | None:
    """The nearest of the known words, if one is near enough for a word of that length."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = 1 if len(typed) < 7 else 2 if len(typed) < 10 else 3
    near = []
    for word, distance, _ in process.extract_iter(typed, known, scorer=OSA.distance, score_cutoff=allowed):
        is_shuffled = sorted(word) == sorted(typed)
        # Slips seldom touch the first letter, and in a short word a changed letter usually makes another word.
        if is_shuffled or (word[0] == typed[0] and max(len(typed), len(word)) > 4):
            near.append((distance, not is_shuffled, -len(word), word))
    return min(near)[-1] if near else None


def meant_name(typed: str, names: Iterable[str]) -> str | None:
    """The one name that this is the start of, or is one slip from, or begins with as "Benny" does with Ben."""
    from rapidfuzz.distance import OSA

    def is_near(name: str) -> bool:
        is_short_for_it = name.startswith(typed) and (len(typed) > 2 or len(name) == 3)
        is_a_pet_name = len(name) > 2 and typed.startswith(name) and typed.endswith(("y", "ie", "o"))
        is_a_slip = OSA.distance(typed, name) <= 1 and (typed[0] == name[0] or sorted(typed) == sorted(name))
        return is_short_for_it or is_a_pet_name or is_a_slip

    near = {fold(name): name for name in names if is_near(fold(name))}
    return next(iter(near.values())) if len(near) == 1 else None
