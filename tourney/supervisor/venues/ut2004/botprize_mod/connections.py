"""Drives one round's I/O on the mod: control, a connection for each bot, an observer for each person, and the log."""

from collections.abc import Callable
from contextlib import suppress

import trio

from judging.votes import Kind
from tourney.errors import InputError, ServerError
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Message
from tourney.record.vote_logs.live_log import LiveLog
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.venues.bot_connection import keep_connected
from tourney.supervisor.venues.ut2004.botprize_mod.roster import ModPlayer
from tourney.supervisor.venues.ut2004.botprize_mod.round import ModRound
from tourney.supervisor.venues.ut2004.botprize_mod.server import ModServer
from tourney.supervisor.venues.ut2004.botprize_mod.updates import UpdateEstimator
from tourney.supervisor.venues.ut2004.connections import check_the_bot_port
from tourney.supervisor.venues.ut2004.journal.stream_reader import StreamReader
from tourney.supervisor.venues.ut2004.launcher import MOST_PLAYERS
from tourney.supervisor.venues.ut2004.observers import Observer
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_SECONDS_A_TURN, _SECONDS_A_READING = 0.1, 0.5
_LONGEST_OVERTIME = 5  # minutes. Players who stand idle would stay tied for ever


class ModConnections:
    """Does a `ModRound`'s I/O in short turns, until the match is over."""

    def __init__(
        self, round_: ModRound, server: ModServer, log: LiveLog, timeouts: Timeouts, on_note: Callable[[str], None]
    ) -> None:
        self._round, self._server, self._log, self._timeouts, self._on_note = round_, server, log, timeouts, on_note
        self._readers = {seat: StreamReader(round_.journal_builder, seat) for seat in round_.entrants}
        self._observers: dict[ModPlayer, Observer] = {}

    async def play(self) -> None:
        """Returns with the log read to its end. The round is then over."""
        round_, control = self._round, self._server.control
        control.listener = round_.journal_builder.on_control_messages
        try:
            async with trio.open_nursery() as nursery:
                for seat in round_.entrants:
                    nursery.start_soon(self._connect_bot, seat)
                nursery.start_soon(self._keep_reading_the_log)
                await self._take_turns(nursery)
                nursery.cancel_scope.cancel()
        finally:
            control.listener = None
        round_.journal_builder.finish()
        self._update()
        with trio.move_on_after(self._timeouts.vote_log):
            while self._server.log_folders and round_.phase is Phase.PLAYING and not self._log.has_scores:
                await self._read_the_log()
                await trio.sleep(_SECONDS_A_TURN)
        await self._server.round_is_over()  # a server may write what it has kept back as it stops
        await self._read_the_log()
        round_.end_early()

    async def _connect_bot(self, seat: int) -> None:
        address, updates = self._server.address, UpdateEstimator()

        def on_messages(messages: list[Message]) -> None:
            self._readers[seat].on_messages(messages)
            updates.on_messages(messages)

        extras = updates.next_update if self._round.is_promised_updates(seat) else None
        await keep_connected(self._round.entrants[seat], address.host, address.ports[Role.BOT], on_messages, extras)

    async def _take_turns(self, nursery: trio.Nursery) -> None:
        round_, began = self._round, trio.current_time()
        while round_.phase is not Phase.OVER:
            await trio.sleep(_SECONDS_A_TURN)
            if self._match_is_over():
                if not round_.has_reached(Phase.PLAYING):
                    raise ServerError("the match ended before the round could start")
                return
            self._server.control.check()
            waited = trio.current_time() - began
            if not round_.has_reached(Phase.STARTING):
                if any(reader.turned_away for reader in self._readers.values()):
                    raise InputError(f"the server is full: start it with ?MaxPlayers={MOST_PLAYERS}")
                overdue = waited > self._timeouts.bot_handshake
                check_the_bot_port(round_.entrants.values(), self._server.address, overdue)
            round_.commands_for_the_server(waited)
            for player in round_.roster.players.values():
                if player.kind is not Kind.BOT and player.has_played and player not in self._observers:
                    self._observers[player] = Observer(round_.journal_builder, player.slot, player.id, player.alias)
                    nursery.start_soon(self._follow, player)
            round_.invite_people(self._server.game_address)
            self._update()

    def _match_is_over(self) -> bool:
        """Control is never told. A bot gets FIN and, failing that, the next map drops every connection."""
        control = self._server.control
        if control.time > 60 * (control.info.time_limit + _LONGEST_OVERTIME):
            self._on_note("The match has stayed tied for too long, so the round ends here")
            return True
        return any(reader.finished for reader in self._readers.values()) or bool(
            control.lost and self._server.has_reached_a_limit
        )

    async def _follow(self, player: ModPlayer) -> None:
        """Whether it can be observed is all that tells a person from a native, until the log does."""

        def note_kind(is_native: bool) -> None:
            player.kind = player.kind or (Kind.NATIVE if is_native else Kind.HUMAN)

        def note_fault(detail: str) -> None:
            if not self._server.has_reached_a_limit:  # at which the ports close
                self._round.add_fault("server", "unobserved", f"for {player.alias}, {detail}")

        self._observers[player].on_answer = note_kind
        await self._observers[player].follow(self._server.address, self._timeouts, note_fault)

    def _update(self) -> None:
        round_ = self._round
        for player, observer in self._observers.items():
            if player.kind is Kind.HUMAN:
                round_.held.add_samples(player.id, observer.samples)
            observer.samples.clear()
        round_.update()
        while round_.remarks:
            self._on_note(round_.remarks.pop(0))

    async def _keep_reading_the_log(self) -> None:
        while True:
            await self._read_the_log()
            await trio.sleep(_SECONDS_A_READING)

    async def _read_the_log(self) -> None:
        """In a thread, since the folder may be on a slow network."""
        with suppress(trio.TooSlowError), trio.fail_after(self._timeouts.answer):
            tags = await trio.to_thread.run_sync(self._log.read, abandon_on_cancel=True)
            self._round.add_tags(tags, self._log.name)
            return
        self._log.problem = "its folder does not answer"
