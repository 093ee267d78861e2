"""`falcon` is FALCONBot, which learns to fight while it plays. Read `bot.py` first.

It follows Wang and Tan (2014), "Creating Autonomous Adaptive Agents in a Real-Time First-Person Shooter Computer Game".
Numbers of sections, equations and tables in this package are that paper's.

- The learning method, which is public and does not depend on the game: `network`, `dynamics`, `learner`, `parameters`.
- Playing: `state`, `behaviours`, `fighting`, `items`, `weapons`, `pending_shots`.
- What it starts from and saves: `options`, `knowledge`, and `version1` for files of that version.
"""

from .learner import TdFalcon
from .network import Network
from .parameters import Operations, Parameters, Teaching

__all__ = ["Network", "Operations", "Parameters", "TdFalcon", "Teaching"]
