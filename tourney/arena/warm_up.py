"""Compiles the engine before play, so that no game stalls for it."""

import gc
from collections.abc import Callable

from judging.votes import Kind
from tourney.arena.engine.jit.compiling import is_cached
from tourney.arena.engine.tick import advance
from tourney.arena.maps.model import Lift, Map, MapNode, NodeKind, Solid, Start
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.gamebots import commands as c

_FLOOR = Solid(((-500, -500), (500, -500), (500, 500), (-500, 500)), (0, 0, -10), (0, 0, 0))
_LIFT = Lift(((300, 300), (400, 300), (400, 400)), 0, 100, 1, 1)
_HERE = (100.0, 0.0, 44.0)


def warm_up(on_note: Callable[[str], None], for_any_client: bool = False) -> None:
    """Plays a few ticks. `for_any_client` also compiles what only external bots and browsers need."""
    if not is_cached(advance):
        on_note("compiling the arena, which takes about 20 seconds, this once")
    was_collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and little garbage
    try:
        _play_a_few_ticks(for_any_client)
    finally:
        if was_collecting:
            gc.enable()


def _play_a_few_ticks(for_any_client: bool) -> None:
    nodes = (MapNode(_LIFT.place, NodeKind.LIFT),)
    arena = Arena(Map("DM-Floor", (_FLOOR,), (Start((0, 0, 0)),), nodes=nodes, lifts=(_LIFT,)), GameOptions())
    bot = arena.connect_bot()
    bot.receive(c.Init())
    other = arena.match.join("", Kind.BOT)
    arena.step(1)
    commands = [c.Jump(), c.Dodge((1, 0, 0), wall=True), c.Shoot(other.id), c.AddInventory(type="XPickups.HealthPack")]
    if for_any_client:
        commands += [c.CheckReach(location=_HERE), c.Trace(to=_HERE), c.Respawn(start_location=_HERE)]
    for command in commands:
        bot.receive(command)
    while arena.match.game.tick < 10:
        arena.step(10)
    if for_any_client:
        from tourney.arena.browser.port import BrowserPort

        browsers = BrowserPort(arena.match)
        browsers.on_line(
            browsers.connect({"guest": "Guest"}), b'{"type": "input", "jump": true, "dodge": 1, "seen": 0}'
        )
        arena.step(11)
        browsers.states()
