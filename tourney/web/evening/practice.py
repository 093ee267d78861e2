"""The practice room: an arena of its own with two weak natives, of which nothing is recorded."""

import secrets
from collections.abc import Callable

import trio

from judging.votes import Rules
from tourney.arena import journal
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.arena.options import GameOptions
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.supervisor.settings import MOST_HUMANS
from tourney.supervisor.venues.arena_process import arena_process
from tourney.supervisor.venues.real_time import control_arena
from tourney.web.evening.connections.relay import ArenaRelay
from tourney.web.evening.judges import HumanJudge

_MAP = "DM-Warren"
TARGETS = ("Target A", "Target B")
# Under their own names, judges would learn one another's styles here.
_ALIASES = tuple(f"Guest {number + 1}" for number in range(MOST_HUMANS))


class Practice:
    """Runs the room, and notes which verdicts each judge has tried there."""

    def __init__(self, rules: Rules, damage: float | None = None) -> None:
        self._level, self._password = load_map(_MAP), secrets.token_hex(16)
        self.options = GameOptions(
            judging=rules.judging, recording=True, damage_scale=damage or rules.damage, password=self._password
        )
        looks = {name: secrets.randbelow(10**6) for name in (*TARGETS, *_ALIASES)}
        self.room = ArenaRelay(self._level, Rules.BOTPRIZE2012 if rules.judging else rules, looks, self._password)
        self._judges: dict[str, HumanJudge] = {}

    def name_of(self, judge: HumanJudge) -> str:
        self._judges = {name: other for name, other in self._judges.items() if other.practising and not other.removed}
        if name := next((name for name, other in self._judges.items() if other is judge), None):
            return name
        name = secrets.choice([name for name in _ALIASES if name not in self._judges])
        self._judges[name] = judge
        return name

    async def run(self, on_note: Callable[[str], None], compiled: trio.Event) -> None:
        """Goes on until it is cancelled. It also gets the engine compiled before the first round needs it."""
        try:
            async with arena_process() as arena, trio.open_nursery() as nursery:
                await arena.set_up(map_text(self._level), self.options, on_note)
                compiled.set()
                control = await nursery.start(control_arena, arena.ports[Role.CONTROL], self._password)
                await control.say(c.EndPlayers(), *(c.AddBot(name, 1) for name in TARGETS))
                self.room.port, names = arena.browser_port, dict[int, str]()
                while True:
                    for entry in (await arena.journal()).entries:
                        if isinstance(entry, journal.Entered):
                            names[entry.slot] = entry.name
                        elif isinstance(entry, journal.Tagged) and (judge := self._judges.get(names[entry.judge])):
                            judge.practise(names[entry.target], entry.alternate)
        finally:
            compiled.set()
            self.room.close()
