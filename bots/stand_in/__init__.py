"""A scripted imitation of a human judge."""

from .stand_in import StandIn

__all__ = ["StandIn"]
