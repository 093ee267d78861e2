"""The stand-in: a synthetic, scripted imitation of a human judge, which fills a person's seat in a rehearsal.

It is tourney's own, and follows no paper. Read `bot.py` first.

- `temperament`: the random traits that make one stand-in differ from the next.
- `attention` and `mouse_keys`: a person's limits in seeing and in steering. The aim is `imitation`'s, which is learned.
- `goals`, `travel`, `fight_movement` and `weapons`: playing.
- `impression` and `voting`: judging.
"""

from .bot import StandIn

__all__ = ["StandIn"]
