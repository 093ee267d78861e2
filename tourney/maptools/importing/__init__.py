"""Builds a playable map from what is known of a real one."""
