"""Takes one port through its handshake a step at a time, so that a failure has a place and a fix."""

from collections.abc import Callable

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import GameDescription, Role
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of
from tourney.supervisor.venues.ut2004.doctor.findings import Finding, Grade

_TIMEOUT = 10.0
_GREETINGS = tuple(role.value for role in Role)
_PORTS_ORDER = "give --server-ports as bot,control,observer, from the server's line that starts with BotServerPort"


class Stuck(Exception):
    """A step failed, and has been reported. The later ones on that port cannot be tried."""


class PortCheck:
    """The doctor's connection to one port. A step that fails is reported with its fix, and raises Stuck."""

    connection: ServerConnection

    def __init__(self, address: ServerAddress, role: Role, tell: Callable[[Finding], None]) -> None:
        self.description, self.kinds = GameDescription(), set[type[Message]]()
        self._address, self._role, self._tell = address, role, tell

    def note(self, grade: Grade, text: str, fix: str = "") -> None:
        self._tell(Finding(grade, f"{self._role.name.lower()} port {self._address.ports[self._role]}: {text}", fix))

    def stuck(self, text: str, fix: str) -> Stuck:
        self.note(Grade.PROBLEM, text, fix)
        return Stuck()

    async def ask(self, command: Command | None, *answers: type[Message], fix: str) -> list[Message]:
        """Sends the command, and gives the messages up to the first of `answers`."""
        try:
            with self.connection.within(_TIMEOUT):
                await self.connection.say(*filter(None, [command]))
                return await self.connection.read_until(*answers)
        except (*BROKEN, ProtocolError) as error:
            after = f" after {command.keyword}" if command else ""
            raise self.stuck(f"no {answers[0].keyword}{after}: {cause_of(error)}", fix) from error

    async def connect(self) -> None:
        try:
            self.connection = await ServerConnection.dial(self._address, self._role)
        except BROKEN as error:
            fix = "start the server with ?game=GameBots2004.BotDeathMatch, open the firewall, and " + _PORTS_ORDER
            fix += ". A port also closes when it is full, and from the end of a match until the next map"
            fix += ". This one needs bAllowObservingServer=True" if self._role is Role.OBSERVER else ""
            raise self.stuck(f"cannot connect to {self._address.host}: {cause_of(error)}", fix) from error

    async def shake_hands(self) -> None:
        fix = f"this is not GameBots2004: {_PORTS_ORDER}"
        greeting = (await self.ask(None, self._role.value, *_GREETINGS, fix=fix))[-1]
        if not isinstance(greeting, self._role.value):
            raise self.stuck(f"it says {greeting.keyword}, so it is another of the three", _PORTS_ORDER)
        if isinstance(greeting, m.HelloBot) and greeting.server_full:
            raise self.stuck("the game is full", "start the server with ?MaxPlayers=32")
        self.note(Grade.OK, f"says {greeting.keyword}")
        fix = "look for script errors in the server's log, and install GameBots2004 again"
        if isinstance((await self.ask(c.Ready(), m.HandshakeStart, m.PasswordNeeded, fix=fix))[-1], m.PasswordNeeded):
            await self._give_password(fix)
        elif self._role is Role.CONTROL:
            self.note(Grade.WARNING, "no password: whoever reaches it controls the game", "start it with ?Password=...")
        messages = await self.ask(None, m.HandshakeEnd, fix=fix)
        for message in messages:
            self.description.add(message)
            self.kinds.add(type(message))
        self.note(Grade.OK, f"describes the game in {len(messages)} lines")

    async def _give_password(self, fix: str) -> None:
        if self._address.password is None:
            raise self.stuck("asks for a password", "give it with --password")
        reply = await self.ask(c.Password(self._address.password), m.PasswordRight, m.PasswordWrong, fix=fix)
        if isinstance(reply[-1], m.PasswordWrong):
            raise self.stuck("refuses the password", "give --password as in the server's ?Password=; case matters")
        self.note(Grade.OK, "accepts the password")
