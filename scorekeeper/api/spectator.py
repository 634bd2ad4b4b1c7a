"""The league for those who may only look."""

from scorekeeper.api.access import Access, FileName, Listener
from scorekeeper.api.referee import Referee, rules_in_force
from scorekeeper.api.watch import Watch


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
