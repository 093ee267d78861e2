"""Other labs' bots, each in a process of its own."""
