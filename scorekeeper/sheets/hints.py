"""What is known about a sheet before it is read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

COLUMN_ROLES = ("date", "hand", "player", "place", "score")


class Hints(NamedTuple):
    """What the person importing has said, and what the league knows."""

    best: str | None = None
    date_order: str | None = None
    sheet: str | None = None
    known_names: Sequence[str] = ()
    encoding: str | None = None
    ignore: Sequence[str] = ()
    game: str | None = None
    skip_bad: bool = False
    numbers: str | None = None
    """`each` or `running`."""
    zero: str | None = None
    """`absent` or `score`."""
    columns: Mapping[str, str] = {}
    """One of `COLUMN_ROLES` → the title of its column."""
    as_read: bool = False
    """Whether to take a reading that does not look like a league's."""
