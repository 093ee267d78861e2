"""`understudy` moves and looks about as recorded people did, and fights and judges by scripted rules.

It is tourney's own, and follows no paper. Read `life.py` first: ten times a second it chooses an act (`acts`), which is
a turn of the mouse, the keys held and perhaps a jump.

- `movement`: the learned model, which gives the acts when nobody is in view.
- `routes`: where it goes.
- `combat`: the acts when somebody is in view.
- `lab`: fitting the model to recordings.
"""
