"""Typer commands and the live prompt."""
