"""Builds a map from a blueprint."""
