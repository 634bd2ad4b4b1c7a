"""The live prompt and `replay`: lines, and how they become commands."""
