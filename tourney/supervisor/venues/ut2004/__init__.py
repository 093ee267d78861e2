"""Tournaments on a UT2004 server."""
