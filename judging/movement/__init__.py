"""The movement test: whether a classifier can tell how a player moves from how people do."""
