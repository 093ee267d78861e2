"""Reads and checks the files that users type or keep."""
