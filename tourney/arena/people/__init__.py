"""What lets a person play in the arena: their input, and what their browser may know."""
