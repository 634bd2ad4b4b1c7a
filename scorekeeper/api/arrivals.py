"""Names given to `start` and `join`: which are new, and which may be slips."""

from collections.abc import Sequence

from scorekeeper.api.access import Access, words
from scorekeeper.api.results import Arrivals
from scorekeeper.phrasing import listing
from scorekeeper.session.names import with_known_names_whole
from scorekeeper.spelling import fold
from scorekeeper.views import sentences


def name_words(access: Access, names: Sequence[str]) -> list[str]:
    """What was typed to seat people, with each name that the league knows as one word."""
    return with_known_names_whole(words(names), access.store().catalog.roster.find)


def welcome(access: Access, names: Sequence[str], seated: Sequence[str] = ()) -> Arrivals:
    """It may ask, so it comes before the lock."""
    roster, listener = access.store().catalog.roster, access.listener
    chosen, remarks = list(names), []
    for index, name in enumerate(names):
        known = roster.find(name)
        if known and known.name.casefold() != name.casefold():
            remarks.append(f"{name} is taken to be {known.name}.")
        elif not known and (renamed := roster.once_called(name)) and renamed.name not in [*chosen, *seated]:
            if not listener.can_ask:
                listener.warn(sentences.former_name(name, renamed.name))
            elif listener.ask(f"{renamed.name} used to be called {name}. Is this {renamed.name}?", default=True):
                chosen[index] = renamed.name
        elif not known and (similar := roster.lookalike(name)):
            if fold(similar) in map(fold, [*chosen, *seated]):
                remarks.append(f"{name} is close to {similar}, who is playing too.")
            elif not listener.can_ask:
                listener.warn(sentences.lookalike(name, similar))
            elif listener.ask(f"{name} is new here. Did you mean {similar}?", default=False):
                chosen[index] = similar
    if new := [name for name in chosen if not roster.find(name)]:
        remarks.append(f"New here: {listing(new)}.")
    return Arrivals(chosen, remarks)
