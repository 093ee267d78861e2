"""Recorded rounds in the browser, and third-person judging."""
