"""Topics worded for a table's rules, and the way from a question to its topic."""
