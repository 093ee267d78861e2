"""Follows a person through the observer port, so that their hits, deaths and play log are recorded like a bot's."""

from collections.abc import Callable
from contextlib import closing

import trio

from judging.playlog import PlayLogger, Position, Sample
from tourney.agent.bot import COMMON_CYCLE
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import ClientHandshake, NativeNotObservable, Role
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of
from tourney.supervisor.venues.ut2004.journal.builder import JournalBuilder
from tourney.supervisor.venues.ut2004.journal.stream_reader import StreamReader
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_TRIES_BEFORE_COMPLAINT = 3


class Observer:
    """One person's observer connection, which is opened again if it fails."""

    def __init__(self, journal_builder: JournalBuilder, seat: int, player_id: str, alias: str = "") -> None:
        """With an `alias` it asks by that, as it must on the BotPrize mod."""
        self.on_answer: Callable[[bool], None] = lambda _: None  # told whether the player is a native, who is let be
        self._init = c.Init(name=alias) if alias else c.Init(id=player_id)
        self.seat, self.player_id = seat, player_id
        self.samples: list[Sample] = []  # of opponents by their ids, and on the server's clock
        self._roster, self._reader = journal_builder.roster, StreamReader(journal_builder, seat, player_id)
        self._logger = PlayLogger()
        self._position: Position | None = None
        self._in_sight: dict[str, tuple[Position, str]] = {}

    async def follow(self, address: ServerAddress, timeouts: Timeouts, on_fault: Callable[[str], None]) -> None:
        """Returns when the person has left. They play on even if they cannot be followed."""
        failures = 0
        while self.player_id in self._roster.listed and self.player_id in self._roster.seats:
            try:
                await self._watch(address, timeouts.answer)
            except NativeNotObservable:
                self.on_answer(True)
                return
            except (*BROKEN, ProtocolError) as error:
                failures += 1
                if failures == _TRIES_BEFORE_COMPLAINT:
                    self._roster.note_spawn(self.player_id)
                    on_fault(f"{address.of(Role.OBSERVER)} failed ({cause_of(error)}), so their play log has gaps")
            await trio.sleep(timeouts.observer_retry)

    async def _watch(self, address: ServerAddress, timeout: float) -> None:
        with (
            closing(await ServerConnection.dial(address, Role.OBSERVER)) as connection,
            connection.within(timeout) as handshake,
        ):
            greeting = ClientHandshake(Role.OBSERVER, self._init, address.password)
            await connection.shake_hands(greeting)
            if self._init.name and greeting.player_id != self.player_id:  # only a native can share a player's alias
                raise NativeNotObservable
            self.on_answer(False)
            await connection.say(c.Configure(details={"UpdateTime": str(COMMON_CYCLE)}))
            handshake.deadline = float("inf")
            self._roster.note_spawn(self.player_id)
            while self.player_id in self._roster.seats:
                messages = await connection.read()
                self._reader.on_messages(messages)
                self._log(messages)
                if any(isinstance(message, m.ObservedLeft) for message in messages):
                    return

    def _log(self, messages: list[Message]) -> None:
        for message in messages:
            match message:
                case m.BatchStart():
                    self._position, self._in_sight = None, {}
                case m.Self():
                    self._position = message.location
                case m.Player() if message.location and message.id in self._roster.seats.keys() - {self.player_id}:
                    weapon = Weapon.named(message.weapon)
                    self._in_sight[message.id] = message.location, WEAPON_NAMES[weapon] if weapon else "unknown"
                case m.BatchEnd() if self._position:
                    if sample := self._logger.observe(message.time, self._position, self._in_sight):
                        self.samples.append(sample)
                case m.Died() | m.Spawned():
                    self._logger.interrupt()
                case m.Killed():
                    self._logger.interrupt(message.id)
