"""The learned model of movement."""
