"""Weapons and damage, in the order of a shot.

`weapon_state` decides when a weapon fires, and is the place to start. `aim` points the shot, `shooting` fires it, and
`projectiles` flies it. `hits` finds whom it hits and queues the damage, which `damage` applies. `lag_compensation` and
`delayed_aim` allow for a person's screen being behind the game.
"""
