"""A play that a question describes, and the ruling on it."""
