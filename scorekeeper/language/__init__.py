"""Text → tokens, for statements and questions alike. `words/` is its data."""
