"""Makes, checks and draws maps."""
