"""Many evenings: the roster, records and ratings. Pure."""
