"""Votes, rules, scores and play logs. Knows no game."""
