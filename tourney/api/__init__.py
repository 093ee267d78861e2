"""`tourney.run` and `tourney.load`, for scripts and notebooks.

`running` checks the settings and plays, in the process of `process_main`. `results` has what both functions give,
which `display` shows.
"""
