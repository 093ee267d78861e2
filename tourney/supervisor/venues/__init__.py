"""Where rounds are played."""
