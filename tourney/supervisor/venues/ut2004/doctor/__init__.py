"""Checks a UT2004 server."""
