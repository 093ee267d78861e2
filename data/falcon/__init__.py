"""FALCONBot's trained knowledge."""
