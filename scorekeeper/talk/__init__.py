"""A line at the table → intents. Only `exact.py` gives any that are saved unasked. Nothing here saves."""
