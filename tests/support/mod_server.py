"""The arena as the BotPrize mod, served from a thread so that a test can also see the truth."""

from datetime import timedelta
from functools import partial

import trio

from judging.votes import Kind
from tests.support.stock_server import HOST, StockServer
from tourney.arena.botprize_mod.server import ModArena
from tourney.arena.botprize_mod.wire import ModHost, disguised
from tourney.arena.tcp import listen, ports_of


def _put_a_person_ahead(game):
    for person in [each for each in game.participants.values() if each.kind is Kind.HUMAN][:1]:
        person.state["score"] = 1000


class ModServer(StockServer):
    """Stands in for a UT2004 server with the BotPrize mod. It writes its vote log in the folder `user_logs`.

    No port can change its `speed` or limits, so give them here. `began` is its clock at the first map.
    Without `ties`, a person is put far ahead, so that no match goes to overtime.
    """

    def __init__(self, user_logs, speed=1.0, began=None, first_map="DM-Hall", ties=True, **options):
        super().__init__(**options)
        self._ties = ties
        self.user_logs, self._speed, self._began, self._first_map = user_logs, speed, began, first_map

    @property
    def guesses(self):
        """Every tag so far, in a list for each match."""
        return [list(arena.guesses) for arena in self.arenas]

    @property
    def player_port(self):
        return self._player_port

    def players(self):
        """The arena's own `Participant` for each name joined with. Its `name` is the alias."""
        match = self.arena.match
        return self.call(lambda: [{match.joined_as(each): each for each in match.game.participants.values()}])[0]

    def wire_id(self, name):
        """The id that the ports give for whoever joined with this name."""
        return disguised(self.players()[name].id)

    def run_out_the_clock(self):
        """The match ends as soon as one player leads."""
        self.call(self.arena.match.game.state.__setitem__, "match_tick", -(10**9))

    def _load(self, name, old=None):
        # A minute is skipped, so that no two matches share a time in the log, however short they are.
        began = old.now + timedelta(minutes=1) if old else self._began
        arena = ModArena(self._levels[name], self._options, self.user_logs, [*self._levels], self._max_players, began)
        arena.match.speed = self._speed
        if not self._ties:
            arena.match.before_tick.append(partial(_put_a_person_ahead, arena.match.game))
        self.arenas.append(arena)
        return arena

    async def _serve(self):
        people = await listen(HOST, {"player": 0})
        self._player_port, self._token = ports_of(people)["player"], trio.lowlevel.current_trio_token()
        host = ModHost(self._load(self._first_map), self._load, self._announce)
        async with trio.open_nursery() as nursery:
            self._scope = nursery.cancel_scope
            nursery.start_soon(host.run, HOST, self.ports)
            await trio.serve_listeners(host.serve_person, people["player"])
