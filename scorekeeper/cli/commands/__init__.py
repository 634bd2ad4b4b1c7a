"""One module for each family of commands. `registry` loads only the one that was typed."""
