"""A house rule as data: "these cards do this". `firing.py` applies them, and `power_reader.py` checks them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.phrasing import listing
from scorekeeper.rules.cards import JOKER, Card, rank_name, set_name

MAX_POWERS = 50
COLOURS = {"red": "DH", "black": "CS"}
DEEDS = {
    "clears": "clears the pile",
    "skips": "skips the next player",
    "skips-each": "skips a player for each card",
    "reverses": "reverses the direction of play",
    "flips": "flips the card order until the pile clears",
    "revolution": "makes a revolution",
    "transparent": "leaves the next player to beat what lay beneath",
    "next-lower": "has the next play judged in the opposite order",
    "next-equal": "forces the next play to be of the same rank",
    "wild": "counts as wild in a set or a run",
    "out-of-turn": "is allowed out of turn",
    "no-lead": "is not allowed as a lead",
    "foul": "is a foul if they are the player's last cards",
    "forbidden": "is not legal",
}
"""What a power's `does` can hold, each in words."""
BEATS = {"same-count": "beats any set of its own size", "anything": "beats any pile"}


class Power(NamedTuple):
    """It fires on a play that meets all its conditions, which are every field but `beats`, `does` and `say`."""

    name: str
    cards: tuple[str, ...] = ()
    """Ranks, cards such as `3S`, `red 3`, `black 7`, `top` or `joker`. None at all is any."""
    count: str = ""  # type: ignore[assignment]  # It hides tuple.count, and is what tables call it.
    """`2`, `4+`, or nothing for any."""
    shape: str = "set"
    on: tuple[str, ...] = ()
    """As `cards`, or just `lead`, or just `same-rank`."""
    last: bool = False
    beats: str = ""
    does: tuple[str, ...] = ()
    say: str = ""
    on_count: str = ""
    """How many cards the play beneath has: `2`, `1-3`, `4+`, or nothing for any."""
    first_out: bool = False

    @property
    def least(self) -> int:
        """The fewest cards that it takes."""
        return int(self.count.rstrip("+") or (3 if self.shape == "run" else 1))

    def fits_size(self, size: int) -> bool:
        return size == self.least if self.count.isdigit() else size >= self.least

    def fits_beneath(self, size: int) -> bool:
        """Whether its `on_count` allows a play of this size beneath. A lead has 0."""
        least, _, most = self.on_count.rstrip("+").partition("-")
        return not least or (int(least) <= size and (self.on_count.endswith("+") or size <= int(most or least)))

    @property
    def declaration(self) -> dict[str, Any]:
        """As it stands in a rules file, in JSON and in storage. A field at its default is left out."""
        fields = {
            key.replace("_", "-"): value
            for key, value in self._asdict().items()
            if value != self._field_defaults.get(key)
        }
        return fields | {key: ",".join(fields[key]) for key in ("cards", "on") if key in fields}

    @property
    def sentence(self) -> str:
        """The whole rule, in plain words."""
        deeds = [DEEDS[deed] for deed in self.does]
        if self.beats:
            beats = "beats it, whatever its rank" if self.on_count and self.beats == "anything" else BEATS[self.beats]
            deeds.insert(0, beats + ("" if JOKER in self.on else ", jokers aside" if "," in beats else " but jokers"))
        if self.on == ("same-rank",) and "forbidden" not in self.does:
            deeds.insert(0, "is legal")
        if self.say:
            deeds.append(f'comes with the reminder "{self.say.replace("{n}", "N")}"')
        return f"Playing {self.play_in_words}{self.occasion_in_words} {listing(deeds)}."

    @property
    def play_in_words(self) -> str:
        more = " or more" if self.count.endswith("+") else ""
        if self.shape == "run":
            holding = f" that holds {listing(map(one_of, self.cards), 'or')}" if self.cards else ""
            return (f"a run of {self.least}{more}" if self.count else "a run") + holding
        if not self.count:
            return listing(map(several_of, self.cards), "or") or "any card or set"
        if self.count == "1":
            return listing((one_of(item, "lone ") for item in self.cards), "or") or "any single card"
        kinds = listing(map(several_of, self.cards), "or").removeprefix("the ") or "cards of one rank"
        return f"{self.least}{more} {kinds}" if more else set_name("?", self.least).replace("?s", kinds)

    @property
    def occasion_in_words(self) -> str:
        """Its other conditions, with a space before each."""
        places: dict[tuple[str, ...], str] = {(): "", ("lead",): " as a lead", ("same-rank",): " on the same rank"}
        where = places[self.on] if self.on in places else f" on {listing(map(several_of, self.on), 'or')}"
        if self.on_count:
            count = self.on_count.replace("-", " to ").replace("+", " or more")
            where += f" {'in' if where else 'on'} a play of {count} card{'' if count == '1' else 's'}"
        if self.first_out:
            return f"{where} to be the first one out"
        return where + (" as one's last cards" if self.last else "")


def rank_and_suits(item: str) -> tuple[str, str]:
    """An item of `cards` → its rank (or `top`), and the suits that it is limited to, if any."""
    colour, _, rank = item.rpartition(" ")
    if colour:
        return rank, COLOURS[colour]
    return (item[:-1], item[-1]) if item[-1] in "CDHS" else (item, "")


def one_of(item: str, adjective: str = "") -> str:
    """'a red 3', 'the queen of spades'."""
    rank, suits = rank_and_suits(item)
    if len(suits) == 1:
        return f"the {adjective}{Card(rank, suits).spoken}"
    noun = adjective + ("card of the top rank" if rank == "top" else item.removesuffix(rank) + rank_name(rank))
    return f"{'an' if noun[0] in 'a8' else 'a'} {noun}"


def several_of(item: str) -> str:
    """'red 3s', 'the queen of spades'."""
    rank, suits = rank_and_suits(item)
    if len(suits) == 1:
        return one_of(item)
    return "cards of the top rank" if rank == "top" else f"{item.removesuffix(rank)}{rank_name(rank)}s"


def stored_powers(declarations: Sequence[dict[str, Any]]) -> tuple[Power, ...]:
    """From their own `declaration`, which needs no checking."""
    return tuple(map(_stored_power, declarations))


def _stored_power(declaration: dict[str, Any]) -> Power:
    lists: dict[str, Any] = {key: tuple(declaration[key].split(",")) for key in ("cards", "on") if key in declaration}
    fields = {key.replace("-", "_"): value for key, value in declaration.items()}
    return Power(**fields | lists)._replace(does=tuple(declaration.get("does", ())))
