"""`understudy` moves, aims and fires as recorded people did. Its tactics and judging are scripted.

It is tourney's own, and follows no paper. Read `life.py` first: ten times a second it chooses an act (`acts`), which is
a turn of the mouse, the keys held and perhaps a jump.

- `movement`: the learned model, which gives the acts when nobody is in view.
- `routes`: where it goes.
- `combat`: the acts when somebody is in view. The learned aim and strafing are in `imitation`, beside this package.
- `lab`: fitting the models to recordings.
"""
