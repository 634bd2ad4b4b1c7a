"""What the terminal says when the board goes up."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from scorekeeper.phrasing import listing
from scorekeeper.views.screen import View, hint, line, printable

WHO_CAN_SEE = (
    "Anyone on this network who has the address can see the names, scores and notes, and ask about earlier evenings. "
    "They can change nothing. It is not encrypted."
)
WHO_CAN_RECORD = (
    "Anyone on this network who has the scoring address can record, correct and undo this table's hands, so give it "
    "only to the scorer. The watchers' address can change nothing. Neither is encrypted."
)
# Two rows of the code go in one of text. The light squares are drawn, so it is right on a dark screen with no colour.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


class Notice(NamedTuple):
    url: str
    scoring_url: str | None
    is_shared: bool
    other_addresses: Sequence[str]
    """This machine's, in case the likeliest is not the one that phones can reach."""
    is_at_prompt: bool


def _address(url: str) -> Text:
    return Text(url, "bold cyan", no_wrap=True)


def _how_to_stop(is_at_prompt: bool) -> str:
    return "It stays up until you quit, or `board --stop`." if is_at_prompt else "Ctrl-C stops it."


def _qr_code(url: str, width: int) -> View:
    """Nothing, where the terminal cannot draw it."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=4)]
    if len(rows) > width or printable("▀") != "▀":
        return []
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
    drawn = ("".join(_BLOCKS[squares] for squares in zip(upper, lower, strict=True)) for upper, lower in pairs)
    return [Text.assemble(("\n".join(drawn), "bright_white on black"), no_wrap=True)]


def view(notice: Notice, width: int) -> View:
    url, scoring_url, is_shared, others, is_at_prompt = notice
    addresses = [_address(url)]
    if scoring_url:
        scanned = ", which the code opens" if is_shared else ""
        addresses = [line("To watch:"), *addresses, line(f"To keep score{scanned}:"), _address(scoring_url)]
    if not is_shared:
        who = "Only this machine can see it" + (", or record from it" if scoring_url else "")
        return [
            line("The board is up. Open this in a browser:"),
            *addresses,
            hint(f"{who}. `board --share` opens it to phones on the Wi-Fi."),
            hint(_how_to_stop(is_at_prompt)),
        ]
    otherwise = [hint(f"If the address fails, put {listing(others, 'or')} in place of its numbers.")] if others else []
    return [
        line(f"{WHO_CAN_RECORD if scoring_url else WHO_CAN_SEE} {_how_to_stop(is_at_prompt)}"),
        *otherwise,
        *_qr_code(scoring_url or url, width),
        *addresses,
    ]
