"""UT2004's numbers, which the arena simulates and bots plan with.

`physics` has a player's size and speeds, and is the place to start. `weapons` and `items` have the fire modes and
pickups, and `geometry` has helpers for positions and angles. Lengths are Unreal units, times are game seconds, and a
full turn is 65536. An edit here recompiles the engine.
"""
