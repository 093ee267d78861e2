"""UT2004's figures."""
