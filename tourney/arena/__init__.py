"""The built-in game."""
