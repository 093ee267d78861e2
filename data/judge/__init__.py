"""The conduct judge's model, fitted to real people, and synthetic rehearsals for a lab's own fit to start from."""
