"""How a tournament file is stored."""
