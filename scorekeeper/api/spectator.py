"""The league for those who may only look."""

from scorekeeper.api.access import Access, FileName, Listener
from scorekeeper.api.referee import Referee, rules_in_force
from scorekeeper.api.watch import Watch


class Spectator:
    """It has no way to change anything, and does not even mend a damaged copy.

    The watch and the referees share nothing, so one thread can use the watch while another asks a question.
    """

    def __init__(self, home: FileName) -> None:
        self.watch = Watch(Access(home, Listener(), mends=False))
        self._asking = Access(home, Listener(), mends=False)

    def referee(self) -> Referee:
        """Under the rules that `ask` would use now."""
        return Referee(self._asking, rules_in_force(self._asking, None, None))
