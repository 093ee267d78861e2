"""Takes people out of files."""
