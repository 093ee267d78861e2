"""How players move and collide with the map.

Start with `movement`, which plays one tick for one player. `steering` turns a bot's goal into a direction to move in.
`terrain` holds the map, which `collision` tests cylinders against and `rays` tests lines against. `lifts` moves its
lifts. `walk_test` simulates a whole run, for reach queries and the map tools.
"""
