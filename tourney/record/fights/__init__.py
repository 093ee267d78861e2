"""Reads the matches of `judging.fights`.

Start with `sources`, which takes any file or folder. `recordings` reads fight recordings, which are CSV files from any
game, and `unit_checks` refuses those in other units. `rounds` converts our own rounds. `weapon_kinds` says how each
weapon is aimed.
"""
