"""FALCONBot (Wang and Tan 2014), which learns to fight while it plays. The names here know no game, and are public."""

from .learner import TdFalcon
from .network import Network
from .parameters import Operations, Parameters, Teaching

__all__ = ["Network", "Operations", "Parameters", "TdFalcon", "Teaching"]
