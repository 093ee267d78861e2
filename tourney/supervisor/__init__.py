"""Rounds, seats, the gateway and the referee."""
