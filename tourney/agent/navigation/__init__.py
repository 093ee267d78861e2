"""Shortest paths across a map.

Start with `graph`. `distances` and `floor_index` are tables that make it fast, shared by all the bots on a map.
"""
