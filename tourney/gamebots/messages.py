"""Every message that a server sends. An attribute that the wire leaves out keeps its default."""

from tourney.gamebots.handshake_messages import *  # noqa: F403
from tourney.gamebots.play_messages import *  # noqa: F403
