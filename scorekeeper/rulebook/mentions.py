"""Where release 1.0.0 had these names."""

from scorekeeper.talk.mentions import Mention, mentions

__all__ = ["Mention", "mentions"]
