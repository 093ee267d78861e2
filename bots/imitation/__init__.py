"""Fighting as recorded people did, which `understudy` and the stand-in share. `tourney understudy train` fits it.

Read `aim.py` first. At each step `features` describes the situation, a network of `model` gives the odds of each
stroke of the mouse, and `mixture` draws one. `strafing` moves the feet. Angles are in degrees, positive to the right
and up. Times and lengths are the game's.
"""
