"""The GameBots2004 protocol for both ends, without I/O."""
