"""One game on one map."""
