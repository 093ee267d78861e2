"""Drives one round's connections: control, a bot connection for each entrant, and an observer for each person."""

from collections.abc import Callable, Iterable
from functools import partial

import trio

from tourney.errors import InputError, ServerError
from tourney.gamebots import commands as c
from tourney.gamebots.handshake import Role
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.venues.bot_connection import keep_connected
from tourney.supervisor.venues.client import ServerAddress
from tourney.supervisor.venues.ut2004.control import Control
from tourney.supervisor.venues.ut2004.journal.stream_reader import StreamReader
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of
from tourney.supervisor.venues.ut2004.round import Ut2004Round
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_SECONDS_A_TURN = 0.1
_TURNS_TO_TAKE_EFFECT = 20


def check_the_bot_port(entrants: Iterable[Entrant], address: ServerAddress, overdue: bool) -> None:
    """The supervisor does a bot's handshake for it, so a failure there is the server's."""
    for entrant in entrants:
        if not entrant.has_map and (entrant.out or overdue):
            why = "it refused or dropped the connection" if entrant.out else "its handshake never ended"
            raise ServerError(f"{address.of(Role.BOT)} failed: {why}")


class RoundConnections:
    """Does a `Ut2004Round`'s I/O in short turns, and checks after each that the server still does as it is told."""

    def __init__(
        self,
        round_: Ut2004Round,
        control: Control,
        address: ServerAddress,
        timeouts: Timeouts,
        on_note: Callable[[str], None],
    ) -> None:
        self._round, self._control, self._address, self._on_note = round_, control, address, on_note
        self._timeouts = timeouts
        self._readers = {seat: StreamReader(round_.journal_builder, seat) for seat in round_.entrants}
        self._wants_pause = self._bots_paused = False
        self._turns = self._turns_out_of_step = self._turns_finished = self._turns_unstarted = 0

    async def play(self, game_address: str) -> None:
        round_, control, ready_at = self._round, self._control, trio.current_time()
        round_.roster.bar(player_id for player_id in control.players if type_of(player_id) is PlayerType.NATIVE)
        control.listener = round_.journal_builder.on_control_messages
        try:
            async with trio.open_nursery() as nursery:
                host, port = self._address.host, self._address.ports[Role.BOT]
                for seat, entrant in round_.entrants.items():
                    nursery.start_soon(keep_connected, entrant, host, port, self._readers[seat].on_messages)
                await trio.sleep(_SECONDS_A_TURN)
                while round_.phase is not Phase.OVER:
                    control.check()
                    commands = round_.commands_for_the_server(trio.current_time() - ready_at)
                    self._note_pause([each for each in commands if isinstance(each, c.Pause)])
                    await control.say(*commands, *self._unpause_bots())
                    self._follow_newcomers(nursery, game_address)
                    await trio.sleep(_SECONDS_A_TURN)
                    round_.update()
                    self._check_the_match()
                    self._check_the_bot_port()
                    while round_.remarks:
                        self._on_note(round_.remarks.pop(0))
                nursery.cancel_scope.cancel()
        finally:
            control.listener = None

    def _follow_newcomers(self, nursery: trio.Nursery, game_address: str) -> None:
        round_, address = self._round, self._address
        for observer in round_.invite_people(game_address):
            nursery.start_soon(observer.follow, address, self._timeouts, partial(round_.note_unobserved, observer.seat))

    def _note_pause(self, pauses: list[c.Pause]) -> None:
        self._wants_pause = bool(pauses[-1].pause_all) if pauses else self._wants_pause
        as_wanted = self._control.info.game_paused == self._wants_pause
        self._turns_out_of_step = 0 if as_wanted else self._turns_out_of_step + 1
        if self._turns_out_of_step == _TURNS_TO_TAKE_EFFECT:
            refused = "The game plays on: its ini must have bAllowPause=True for the control connection"
            self._on_note(refused if self._wants_pause else "Somebody else has paused the game: the round waits")

    def _unpause_bots(self) -> list[c.Pause]:
        """A pause of the bots alone stops neither the clock nor the people."""
        was_paused, self._bots_paused = self._bots_paused, self._control.info.bots_paused
        if was_paused or not self._bots_paused:
            return []
        self._round.add_fault("server", "paused", "somebody paused the bots alone, which tourney countermanded")
        return [c.Pause(pause_bots=False)]

    def _check_the_bot_port(self) -> None:
        self._turns += 1
        overdue = self._turns * _SECONDS_A_TURN > self._timeouts.bot_handshake
        check_the_bot_port(self._round.entrants.values(), self._address, overdue)

    def _check_the_match(self) -> None:
        round_, readers = self._round, self._readers.values()
        if not round_.has_reached(Phase.STARTING) and any(reader.turned_away for reader in readers):
            needed = len(round_.alias_table.join_order) + len(round_.roster.strangers()) + 1
            raise InputError(f"the server is full: start it with ?MaxPlayers={needed} or more")
        # Control is not told when a match ends. A bot gets FIN, as it does when kicked, but then it stays.
        finished = any(reader.finished and reader.player_id in self._control.players for reader in readers)
        self._turns_finished = self._turns_finished + 1 if finished else 0
        if self._turns_finished >= _TURNS_TO_TAKE_EFFECT:
            raise ServerError("the server ended the match itself: check that nobody sets a frag, time or life limit")
        self._turns_unstarted += round_.phase is Phase.STARTING
        if self._turns_unstarted * _SECONDS_A_TURN > self._timeouts.answer:
            raise ServerError("the server did not restart the match when told to")
