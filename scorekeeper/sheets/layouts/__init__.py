"""The ways in which people set out their hands. Each is one file; `text.py` is for a sheet with no header."""

from scorekeeper.sheets.layouts import (
    across,
    exported_wide,
    long,
    order_in_a_cell,
    places,
    players,
    seats,
    titles,
    totals_only,
)

LAYOUTS = (
    exported_wide.LAYOUT,
    across.LAYOUT,
    totals_only.LAYOUT,
    order_in_a_cell.LAYOUT,
    seats.LAYOUT,
    long.LAYOUT,
    places.LAYOUT,
    titles.LAYOUT,
    players.LAYOUT,
)
"""In the order in which they are tried on a header: the more particular first."""
