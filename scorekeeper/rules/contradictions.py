"""Rules that cannot go together."""

from collections.abc import Iterator, Mapping

from scorekeeper.rules.cards import PACKS
from scorekeeper.rules.option_values import stored_card
from scorekeeper.rules.options import OPTIONS


def contradictions(values: Mapping[str, str]) -> Iterator[str]:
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
    pack, ranks = values["pack"], PACKS[values["pack"]]
    if values["twos"] != "plain" and "2" not in ranks:
        yield f"twos={values['twos']} is about 2s, which a pack of {pack} does not have. Set twos=plain."
    if (
        values["first-lead"] not in OPTIONS["first-lead"].choices
        and stored_card(values["first-lead"]).rank not in ranks
    ):
        yield (
            f"first-lead={values['first-lead']} names a card that a pack of {pack} does not have. "
            "Set first-lead to one that it has, or to 3C for its lowest club."
        )
