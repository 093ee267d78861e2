"""How the engine is compiled."""
