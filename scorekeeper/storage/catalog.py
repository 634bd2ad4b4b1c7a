"""The roster file: the players, the saved rules, and which sessions exist. Its size does not grow with them."""

from collections.abc import Iterator
from typing import Any

from tinydb import TinyDB

from scorekeeper.league.roster import Member, Roster
from scorekeeper.rules.house import Rules, bare
from scorekeeper.rules.options import DEFAULTS

ROSTER_FILE = "roster"


def session_file(number: int) -> str:
    return f"session-{number:05}"


class Catalog:
    """The roster file's contents. `write` hands any changes back to its database."""

    def __init__(self, database: TinyDB) -> None:
        self.database = database
        ledger: dict[str, Any] = next(iter(database.table("ledger")), {})
        self.issued: int = ledger.get("issued", 0)
        """The highest session number given out."""
        self.current: int | None = ledger.get("current")
        """The session last started or resumed: the only one that can be open."""
        self.latest: int | None = ledger.get("latest")
        self.aside: int | None = ledger.get("aside")
        """An earlier session that was corrected since, so that `undo` can find the correction."""
        self.deleted: list[int] = list(ledger.get("deleted", ()))
        self.skipped: list[int] = list(ledger.get("skipped", ()))
        """Numbers whose files were written by a command that was cut off."""
        self.batches: list[str] = list(ledger.get("batches", ()))
        """Finished imports that changed existing sessions."""
        self.roster = Roster(
            Member(member["id"], member["name"], member["merged_into"], tuple(member["former_names"]))
            for member in database.table("players")
        )
        self.saved_rules = {
            saved["name"]: Rules({**DEFAULTS, **saved["rules"]}, tuple(saved["notes"]))
            for saved in database.table("saved_rules")
        }
        self._as_loaded = self._documents()

    def was_issued(self, number: int) -> bool:
        return 1 <= number <= self.issued and number not in self.skipped

    def numbers(self, with_deleted: bool = False) -> Iterator[int]:
        hidden = {*self.skipped, *(() if with_deleted else self.deleted)}
        return (number for number in range(1, self.issued + 1) if number not in hidden)

    def rules_called(self, name: str) -> str | None:
        """The saved rules' own spelling of this name."""
        return next((known for known in self.saved_rules if bare(known) == bare(name)), None)

    def save_rules(self, name: str, rules: Rules) -> bool:
        """Whether they took the place of others."""
        old = self.rules_called(name)
        if old:
            del self.saved_rules[old]
        self.saved_rules[name] = rules
        return old is not None

    @property
    def is_changed(self) -> bool:
        return self._documents() != self._as_loaded

    def write(self) -> None:
        for name, documents in self._documents().items():
            table = self.database.table(name)
            table.truncate()
            table.insert_multiple(documents)

    def _documents(self) -> dict[str, list[dict[str, Any]]]:
        pointers = {"issued": self.issued, "current": self.current, "latest": self.latest, "aside": self.aside}
        lists = {"deleted": list(self.deleted), "skipped": list(self.skipped), "batches": list(self.batches)}
        return {
            "ledger": [{**pointers, **lists}],
            "players": [member._asdict() for member in self.roster.members.values()],
            "saved_rules": [
                {"name": name, "rules": dict(rules.values), "notes": rules.notes}
                for name, rules in self.saved_rules.items()
            ],
        }
