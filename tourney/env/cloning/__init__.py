"""Recorded play as (observation, action) pairs. Start with `pairs`.

`observations` puts a round's tracks back into the engine, with `projectiles` for what was in flight. `actions` sums up
each step's inputs, which `inferred_inputs` works out for a player who has none recorded.
"""
