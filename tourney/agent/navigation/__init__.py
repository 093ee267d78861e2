"""Finding a way across a map."""
