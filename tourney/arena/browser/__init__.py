"""What lets a person play in the arena."""
