"""The maps and trained models that ship with tourney, installed as `tourney_data`.

Each folder's README gives the commands that made its files.
"""
