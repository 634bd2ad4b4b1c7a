"""What a line asks for. Each intent's `words` are the command that does the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.phrasing import figure
from scorekeeper.session.names import as_typed

Flags = Mapping[str, Any]
"""What a typed command's other flags say, as keywords for `Table`'s method. Speech never gives any."""


def _flag(name: str, value: object) -> list[str]:
    return [name, str(value)] if value else []


@dataclass
class Hand:
    order: Sequence[str]
    """As `hand` takes it, with `!`, `=` and `...`."""
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["hand", *self.order]


@dataclass
class Out:
    order: Sequence[str]
    is_new: bool = False
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["out", *self.order, *(["--new"] if self.is_new else [])]


@dataclass
class Fix:
    """A hand entered again; with `how`, two of its players swapped, or the hand deleted."""

    number: int | str
    order: Sequence[str] = ()
    how: str = ""
    """`swap`, `delete`, or nothing."""
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["fix", str(self.number), *([f"--{self.how}"] if self.how else []), *self.order]


@dataclass
class Step:
    """`undo` or `redo`."""

    command: str
    count: int = 1

    @property
    def words(self) -> list[str]:
        return [self.command, *([str(self.count)] if self.count != 1 else [])]


@dataclass
class Redeal:
    @property
    def words(self) -> list[str]:
        return ["redeal"]


@dataclass
class Join:
    names: Sequence[str]
    after: str | None = None
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["join", *self.names, *_flag("--after", self.after)]


@dataclass
class Leave:
    names: Sequence[str]
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["leave", *self.names]


@dataclass
class Points:
    """`command` is `bonus` or `penalty`."""

    command: str
    player: str
    points: float
    why: str | None = None

    @property
    def words(self) -> list[str]:
        return [self.command, self.player, figure(self.points), *_flag("--why", self.why)]


@dataclass
class Comment:
    text: str
    flags: Flags = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        return ["comment", self.text]


@dataclass
class SetRules:
    settings: Mapping[str, str]

    @property
    def words(self) -> list[str]:
        return ["rules", "set", *(f"{key}={value}" for key, value in self.settings.items())]


@dataclass
class AddPower:
    name: str
    fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        flags = (word for key, value in self.fields.items() for word in _flag(f"--{key}", value))
        return ["rules", "add", self.name, *flags]


@dataclass
class RemovePower:
    name: str

    @property
    def words(self) -> list[str]:
        return ["rules", "remove", self.name]


@dataclass
class AddNote:
    text: str

    @property
    def words(self) -> list[str]:
        return ["rules", "note", self.text]


@dataclass
class Name:
    """`command` is `rename` or `nickname`."""

    command: str
    player: str
    name: str

    @property
    def words(self) -> list[str]:
        return ["players", self.command, self.player, self.name]


@dataclass
class Start:
    """With no names, the same table again."""

    names: Sequence[str] = ()

    @property
    def words(self) -> list[str]:
        return ["start", *(self.names or ["--again"])]


@dataclass
class End:
    @property
    def words(self) -> list[str]:
        return ["end"]


@dataclass
class DeleteSession:
    number: int

    @property
    def words(self) -> list[str]:
        return ["delete", str(self.number)]


@dataclass
class Look:
    """`what` is `standings`, `show`, `next`, `rules`, `stats`, `recap` or `club`."""

    what: str
    player: str | None = None

    @property
    def words(self) -> list[str]:
        if self.what == "recap":
            return ["export", "--format", "text"]
        return [self.what, *([self.player] if self.player else [])]


@dataclass
class Club:
    """`action` is `start`, with those at the table; or `next`, `undo` or `end`."""

    action: str
    top: int | None = None
    top_each: int | None = None
    tables: int | None = None
    by: str | None = None

    @property
    def words(self) -> list[str]:
        flags = {"--top": self.top, "--top-each": self.top_each, "--tables": self.tables, "--by": self.by}
        given = [word for flag, value in flags.items() if value is not None for word in (flag, str(value))]
        return ["club", self.action, *(["--again"] if self.action == "start" else []), *given]


@dataclass
class AboutTheNight:
    """`what` is `seats`, `qualified` or `night`; or `any-table`, to stay with one no longer."""

    what: str
    player: str | None = None

    @property
    def words(self) -> list[str]:
        return ["club"]


@dataclass
class Typed:
    """A command as someone typed it, which its front end has still to parse."""

    words: list[str]


Intent = (
    Hand | Out | Fix | Step | Redeal | Join | Leave | Points | Comment | SetRules | AddPower | RemovePower | AddNote
    | Name | Start | End | DeleteSession | Look | Club | AboutTheNight | Typed
)  # fmt: skip


def as_line(intents: Sequence[Intent]) -> str:
    """As they would be typed at the prompt."""
    return " ; ".join(" ".join(map(as_typed, intent.words)) for intent in intents)
