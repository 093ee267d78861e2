"""Generates a map's navigation graph, and checks that a map plays well.

Start with `graph` or `checking`. Both rest on `link_tests`, which simulates a link with the game's own movement, and on
`floor_samples`, which finds where a player fits. `floors` measures distances over those samples, and `routes` over
links.
"""
