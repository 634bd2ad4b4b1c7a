"""What is known of the table when a line is read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.errors import Refusal
from scorekeeper.language.lexicon import lexicon
from scorekeeper.rules.house import Rules
from scorekeeper.session.state import Session
from scorekeeper.spelling import fold
from scorekeeper.talk.context import Context


class Scene(NamedTuple):
    session: Session | None
    known: Sequence[str] = ()
    """Everyone in the league."""
    nicknames: Mapping[str, str] = {}
    context: Context = Context()
    agreed: Rules = Rules()
    """The rules so far, before there is a session."""
    is_club_night: bool = False

    @property
    def table(self) -> Session:
        """The session, for a line that needs one."""
        if self.session is None:
            raise Refusal(
                "no-open-session", "No session is open. `start NAME...` begins one, with the names clockwise."
            )
        return self.session

    @property
    def present(self) -> list[str]:
        return self.session.named(self.session.present) if self.session else []

    @property
    def hands(self) -> int:
        return len(self.session.hands) if self.session else 0

    @property
    def rules(self) -> Rules:
        return self.session.rules if self.session else self.agreed

    @property
    def names(self) -> dict[str, str]:
        """Each exact way to name someone who has sat at this table → their name."""
        players = list(self.session.numbers) if self.session else []
        words = [(word, name) for name in players for word in fold(name).split()]
        uses = Counter(word for word, _ in words)
        short = {word: name for word, name in words if uses[word] == 1 and word[2:] and not lexicon().is_ordinary(word)}
        nicknames = {nickname: name for nickname, name in self.nicknames.items() if name in players}
        return short | nicknames | {name: name for name in players}
