"""Generates and checks a map's navigation graph."""
