"""The parts of the layout that has no header: results typed as text."""
