"""Names given to `start` and `join`: which are new, and which may be slips."""

from collections.abc import Sequence

from scorekeeper.cli.desk import Desk
from scorekeeper.phrasing import listing
from scorekeeper.spelling import fold
from scorekeeper.views import sentences
from scorekeeper.views.screen import View, line


def greet(desk: Desk, names: Sequence[str], seated: Sequence[str] = ()) -> tuple[list[str], View]:
    """The names to use, and what to say about them. It may ask, so it comes before the lock."""
    roster = desk.store().catalog.roster
    chosen, notes = list(names), []
    for index, name in enumerate(names):
        known = roster.find(name)
        if known and known.name.casefold() != name.casefold():
            notes.append(f"{name} is taken to be {known.name}.")
        elif not known and (similar := roster.lookalike(name)):
            if fold(similar) in map(fold, [*chosen, *seated]):
                notes.append(f"{name} is close to {similar}, who is playing too.")
            elif not desk.can_ask:
                desk.warn(sentences.lookalike(name, similar))
            elif desk.ask(f"{name} is new here. Did you mean {similar}?", default=False):
                chosen[index] = similar
    new = [name for name in chosen if not roster.find(name)]
    if new:
        notes.append(f"New here: {listing(new)}.")
    return chosen, [line(" ".join(notes))] if notes else []
