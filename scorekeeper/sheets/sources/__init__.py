"""From bytes to rows, for each kind of file."""
