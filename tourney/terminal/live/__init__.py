"""What the terminal shows during play."""
