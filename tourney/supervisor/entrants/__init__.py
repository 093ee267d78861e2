"""The bots of a tournament."""
