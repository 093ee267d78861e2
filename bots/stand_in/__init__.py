"""A scripted imitation of a human judge."""
