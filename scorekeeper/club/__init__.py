"""A club night: several tables at once, in rounds. Each table of each round is an ordinary session."""
