"""The control connection: what the server last said of its game, and whether it is still alive."""

from collections.abc import Callable
from typing import Self

import trio

from tourney.errors import ServerError
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import ClientHandshake, GameDescription, Role
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

_MOST_UNANSWERED = 15  # pings


class Control:
    """Keeps the server's latest state, and pings it. Once the connection is `lost`, a new one has to be made."""

    def __init__(
        self,
        connection: ServerConnection,
        description: GameDescription,
        maps: list[str],
        asked_for_password: bool,
        timeouts: Timeouts,
    ) -> None:
        self.description, self.maps, self.asked_for_password = description, maps, asked_for_password
        self.info = description.info
        self.players = {player.id: player for player in description.players}  # as of the last whole batch
        self.scores: dict[str, int] = {}  # by id, likewise
        self.peer: str = connection.stream.socket.getpeername()[0]
        self.local_port = connection.local_port
        self.time = 0.0
        self.lost: str | None = None  # why it is of no more use
        self.changing_map = False
        self.listener: Callable[[list[Message]], None] | None = None
        self._connection, self._timeouts = connection, timeouts
        self._listed: dict[str, m.Player] = {}
        self._scored: dict[str, int] = {}
        self._unanswered = self._pings = self._pongs = 0

    @classmethod
    async def connect(cls, address: ServerAddress, timeouts: Timeouts) -> Self:
        connection = await ServerConnection.dial(address, Role.CONTROL)
        with connection.within(timeouts.answer):
            try:
                handshake = ClientHandshake(Role.CONTROL, password=address.password)
                received = await connection.shake_hands(handshake)
                await connection.say(c.StartPlayers(humans=True, gb_bots=True, unreal_bots=True), c.GetMaps())
                maps = [each.name for each in await connection.read_until(m.MapsEnd) if isinstance(each, m.MapName)]
                return cls(connection, handshake.description, maps, m.PasswordNeeded in received, timeouts)
            except BaseException:
                connection.close()
                raise

    @property
    def paused(self) -> bool:
        return self.info.game_paused or self.info.bots_paused

    async def run(self) -> None:
        """Reads without a break, since the server drops what a slow reader leaves. Ends when the connection does."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._watch)
            try:
                while True:
                    self._on_messages(await self._connection.read())
            except (*BROKEN, ProtocolError) as error:
                self.close(f"the server has stopped: {cause_of(error)}")
            finally:
                self.close()
            nursery.cancel_scope.cancel()

    def close(self, why: str = "the control connection was closed") -> None:
        self.lost = self.lost or why
        self._connection.close()

    def check(self) -> None:
        if self.lost:
            raise ServerError(self.lost)

    async def say(self, *commands: Command) -> None:
        try:
            await self._connection.say(*commands)
        except BROKEN as error:
            self.close(f"the server has stopped: {cause_of(error)}")

    async def say_and_wait(self, *commands: Command) -> None:
        """Returns when the server has dealt with the commands. It acknowledges none, but answers a PING in turn."""
        awaited = await self._ping(*commands)
        while self._pongs < awaited:
            self.check()
            await trio.sleep(0.02)

    async def _ping(self, *before: Command) -> int:
        number = self._pings = self._pings + 1
        await self.say(*before, c.Ping())
        return number

    async def _watch(self) -> None:
        standing, time = 0, self.time
        while not self.lost:
            await trio.sleep(self._timeouts.ping_interval)
            self._unanswered += 1
            standing, time = 0 if self.paused or self.time != time else standing + 1, self.time
            if self._unanswered > _MOST_UNANSWERED:
                silent = f"the server has been silent for {_MOST_UNANSWERED * self._timeouts.ping_interval:g} s"
                nonsense = self._connection.nonsense
                self.close(f"the server does not answer: {nonsense}" if nonsense else silent)
            elif standing > 2 * _MOST_UNANSWERED:
                self.close("the server answers, but its clock has stopped")
            with trio.move_on_after(self._timeouts.answer):
                await self._ping()

    def _on_messages(self, messages: list[Message]) -> None:
        self._unanswered = 0
        for message in messages:
            match message:
                case m.Player():
                    self._listed[message.id] = message
                case m.BatchStart():
                    self._listed, self._scored = {}, {}
                case m.Score():
                    self._scored[message.id] = message.score
                case m.BatchEnd():
                    self.time, self.players, self.scores = message.time, self._listed, self._scored
                case m.Pong():
                    self._pongs += 1
                case m.GameInfo():
                    self.info = message
                case m.MapChanging():
                    self.changing_map = True
                    self.close(f"somebody changed the server's map to {message.map_name}")
        if self.listener:
            self.listener(messages)
