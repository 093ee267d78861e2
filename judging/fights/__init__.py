"""Fights in any game, and the fight test: whether a classifier can tell how a player aims from how people do.

A `match` holds every player's rows as they were recorded. `view` turns those into what one player did and had before
it, at an even rate and with the recorder's traits removed.

The test is in `comparison`, and runs on the machinery of `judging.movement`. `windows` picks the moments of fights,
`features` measures them, and `fighters` gathers them into the people and matches that are held out.
"""
