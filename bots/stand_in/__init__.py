"""A scripted imitation of a human judge."""

from .bot import StandIn

__all__ = ["StandIn"]
