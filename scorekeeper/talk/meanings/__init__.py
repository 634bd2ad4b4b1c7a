"""A line's marks → its intents, at this table. Both readers end here."""
