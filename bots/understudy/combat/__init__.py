"""How the understudy fights."""
