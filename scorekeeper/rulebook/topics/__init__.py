"""Topics: each one's page, and the model that finds a question's topic."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.rulebook.topics.pages import Asker, Page


class Topic(NamedTuple):
    """One subject that `ask` can speak on."""

    summary: str
    page: Callable[[Asker], Page]
    see_also: str
