"""Reads recordings of movement."""
