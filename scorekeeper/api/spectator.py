"""The league for those who may only look."""

from typing import TYPE_CHECKING

from scorekeeper.api.access import Access, FileName, Listener
from scorekeeper.api.referee import Referee, rules_in_force
from scorekeeper.api.watch import Watch

if TYPE_CHECKING:
    from scorekeeper.rulebook.answer import Answer
    from scorekeeper.talk.context import Context


class _Onlooker(Listener):
    only_reads_results = True


class Spectator:
    """It has no way to change anything, and does not even mend a damaged copy."""

    def __init__(self, home: FileName) -> None:
        self._access = Access(home, _Onlooker(), mends=False)
        self.watch = Watch(self._access)

    def referee(self) -> Referee:
        """Under the rules that `ask` would use now."""
        return Referee(self._access, rules_in_force(self._access, None, None), can_type=False)

    def enquire(self, text: str, context: "Context") -> "tuple[Answer, str, Context]":
        """The answer to a question that may lean on the last one, whose rules it is under, and the next context."""
        from scorekeeper.api.enquiries import enquire
        from scorekeeper.talk.scene import Scene

        referee, store = self.referee(), self._access.store()
        roster = store.catalog.roster
        given, context = enquire(text, referee, Scene(store.current(), roster.people, roster.nicknames, context))
        return given, referee.source, context
