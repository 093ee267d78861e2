"""Standings in the terminal."""
