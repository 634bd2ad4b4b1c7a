"""Plain speech → commands, and the players, places and cards in any line. Pure. Its wording is in `words/`."""
