"""A referee and scorekeeper for the card game President."""

__version__ = "1.0.0"
