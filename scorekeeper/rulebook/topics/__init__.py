"""The model that finds a question's topic."""
