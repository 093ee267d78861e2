"""`tourney understudy train`, which fits the movement model to recordings. Read `fitting.py` first.

`infer_inputs` works out a recorded player's mouse and keys, and `examples` turns those into training rows.
"""
