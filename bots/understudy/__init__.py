"""A bot that learns how to move and where to look from recordings of people."""
