"""The observations and actions of a trained policy, which are the same in `tourney.env` and in a tournament.

`layout` says what each number of an observation is, and `actions` what an action is. `observing` and `ways` work an
observation out, and `bot` feeds them from GameBots messages.

`tourney.env` compiles the functions of `actions`, `observing` and `ways`, and feeds them from the engine. So these
follow the engine's rules for compiled code: they allocate nothing, and take arguments by position.
"""
