"""Fits the understudy to recordings. The bot itself imports nothing from here."""
