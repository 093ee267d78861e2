"""Builds a journal from a UT2004 server's streams."""
