"""Reads the recordings for the movement test of `judging.movement`.

Start with `sources`, which takes any file or folder. `traces` reads the CSV files of people's play.
"""
