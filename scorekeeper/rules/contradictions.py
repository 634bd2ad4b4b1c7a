"""Rules that cannot go together."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.phrasing import listing
from scorekeeper.rules.cards import JOKER, PACKS
from scorekeeper.rules.options import DEFAULTS, OPTIONS
from scorekeeper.rules.powers import Power, rank_and_suits, several_of

_NOT_RANKS = ("top", JOKER, "lead", "same-rank")
"""What a power may name that any pack has."""


def contradictions(values: Mapping[str, str], powers: Sequence[Power]) -> Iterator[str]:
    """Each one's cause and remedy."""
    if values["top-card"] == "ace" and values["twos"] != "plain":
        yield (
            f"top-card=ace makes the 2 the lowest card, so it cannot go with twos={values['twos']}. "
            "Set twos=plain or top-card=2."
        )
    if values["end"].startswith("points:") and values["winner"] != "points":
        yield f"end={values['end']} cannot go with winner=president. Set winner=points, or choose another end."
    if values["suit-order"] != "none" and values["equal"] != "no":
        yield (
            f"Under suit-order the same rank needs a higher suit, so it cannot go with equal={values['equal']}. "
            "Set equal=no or suit-order=none."
        )
    if values["pack"] != DEFAULTS["pack"]:
        yield from _cards_that_the_pack_lacks(values, powers)


def _cards_that_the_pack_lacks(values: Mapping[str, str], powers: Sequence[Power]) -> Iterator[str]:
    def are_missing(items: Sequence[str]) -> bool:
        ranks = [rank_and_suits(item)[0] for item in items]
        return bool(ranks) and not any(rank in (*PACKS[values["pack"]], *_NOT_RANKS) for rank in ranks)

    def cause(rule: str, items: Sequence[str]) -> str:
        return f"{rule} is about {listing(map(several_of, items))}, which a pack of {values['pack']} does not have."

    for key, option in OPTIONS.items():
        value, cards = values[key], option.cards
        if key in ("first-lead", "forbidden-finish") and value not in option.choices:
            cards = tuple(value.split(","))
        if value != option.default and are_missing(cards):
            yield f"{cause(f'{key}={value}', cards)} Set {key}={option.default}, or choose another pack."
    for power in powers:
        for items in filter(are_missing, (power.cards, power.on)):
            yield f"{cause(f'The power {power.name}', items)} Leave it out, or choose another pack."
