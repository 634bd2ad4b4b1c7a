"""The facts of the game, as data. `README.md` has the format."""
