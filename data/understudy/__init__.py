"""The understudy's fitted model."""
