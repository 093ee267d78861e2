"""Judges' and spectators' connections."""
