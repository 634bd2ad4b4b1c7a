"""The lines that are wholly understood, as data. `README.md` has the notation."""
