"""Estimates and intervals from a table of votes."""
