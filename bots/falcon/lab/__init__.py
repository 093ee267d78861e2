"""The `tourney falcon` commands: training FALCONBot, printing its rules, and repeating the paper's experiments.

Read `training.py` first. A trial is one duel, a run is a series of trials under one condition, and a study compares
conditions. `experiment` plays `studies` through `scheduler` and `runs`, and reports them through `findings` and
`figures`.
"""
