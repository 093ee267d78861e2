"""The game's rules as compiled code over arrays."""
