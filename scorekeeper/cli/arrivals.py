"""1.0.0's name for `api/arrivals.py`."""

from collections.abc import Sequence

from scorekeeper.api.arrivals import welcome
from scorekeeper.cli.desk import Desk
from scorekeeper.views import changes
from scorekeeper.views.screen import View


def greet(desk: Desk, names: Sequence[str], seated: Sequence[str] = ()) -> tuple[list[str], View]:
    """The names to use, and what to say about them."""
    arrivals = welcome(desk.access, names, seated)
    return arrivals.names, changes.remarks(arrivals.remarks)
