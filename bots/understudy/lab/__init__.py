"""`tourney understudy train`, which fits the models to recordings. Read `training.py` first.

For movement, `infer_inputs` works out a player's mouse and keys, `examples` makes training rows, and `fitting` fits.
For fighting, `bouts` works out whom a player fought, `aim_examples` makes training rows, and `fight_fitting` fits.
"""
