"""The page for the room. It reads through `api`, and can change nothing."""
