"""The judge of the ICE paper."""
