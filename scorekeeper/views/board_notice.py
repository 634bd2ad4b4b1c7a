"""What the terminal says when the board goes up."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.views.screen import View, hint, line, printable

WHO_CAN_SEE = (
    "Anyone on this network who has the address can see the names, scores and notes, and ask about earlier evenings. "
    "They can change nothing. It is not encrypted."
)
# Two rows of the code go in one of text. The light squares are drawn, so it is right on a dark screen with no colour.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def _address(url: str) -> Text:
    return Text(url, "bold cyan", no_wrap=True)


def _how_to_stop(is_at_prompt: bool) -> str:
    return "It stays up until you quit, or `board --stop`." if is_at_prompt else "Ctrl-C stops it."


def _qr_code(url: str, width: int) -> View:
    """Nothing, where the terminal cannot draw it."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=2)]
    if len(rows) > width or printable("▀") != "▀":
        return []
    pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
    drawn = ("".join(_BLOCKS[squares] for squares in zip(upper, lower, strict=True)) for upper, lower in pairs)
    return [Text.assemble(("\n".join(drawn), "bright_white on black"), no_wrap=True)]


def own(url: str, is_at_prompt: bool) -> View:
    return [
        line("The board is up. Open this in a browser:"),
        _address(url),
        hint("Only this machine can see it. `board --share` opens it to phones on the Wi-Fi."),
        hint(_how_to_stop(is_at_prompt)),
    ]


def shared(urls: Sequence[str], is_at_prompt: bool, width: int) -> View:
    """`urls` has one for each of this machine's addresses, the likeliest first."""
    return [
        *_qr_code(urls[0], width),
        _address(urls[0]),
        *(hint(f"If that fails: {url}") for url in urls[1:2]),
        line(f"{WHO_CAN_SEE} {_how_to_stop(is_at_prompt)}"),
    ]
