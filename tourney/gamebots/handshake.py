"""The greeting, password and description of the game with which every connection begins, for both ends."""

from enum import Enum

from attrs import Factory, define

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.vocabulary import Command, Message

# Our arena lists this beside the BotPrize mutator of its judging gun, so that it is not taken for the mod.
ARENA_MUTATOR = "TourneyArena"


class NativeNotObservable(ProtocolError):
    """The player that an observer asked for is one of the game's own bots."""


class Role(Enum):
    """The kind of client, each of which has a port of its own. The value is that port's greeting."""

    BOT = m.HelloBot
    CONTROL = m.HelloControl
    OBSERVER = m.HelloObserver


@define
class GameDescription:
    """The map, items and players, as a server lists them for a new client. Its settings may leave out any part."""

    info: m.GameInfo = Factory(m.GameInfo)
    mutators: list[m.Mutator] = Factory(list)
    item_classes: list[m.ItemClass] = Factory(list)
    nav_points: list[m.NavPoint] = Factory(list)
    links: dict[str, list[m.NavLink]] = Factory(dict)  # by the id of the point they leave
    movers: list[m.Mover] = Factory(list)
    items: list[m.Item] = Factory(list)
    players: list[m.Player] = Factory(list)

    @property
    def has_judging_gun(self) -> bool:
        """Whether the BotPrize mod is loaded, or our arena plays its part."""
        return any("botprize" in f"{mutator.id} {mutator.name}".lower() for mutator in self.mutators)

    def add(self, message: Message) -> None:
        match message:
            case m.NavLink() if self.nav_points:
                self.links.setdefault(self.nav_points[-1].id, []).append(message)
            case m.NavPoint():
                self.nav_points.append(message)
            case m.Item():
                self.items.append(message)
            case m.ItemClass():
                self.item_classes.append(message)
            case m.Player():
                self.players.append(message)
            case m.Mover():
                self.movers.append(message)
            case m.Mutator():
                self.mutators.append(message)
            case m.GameInfo():
                self.info = message

    def nav_block(self) -> list[Message]:
        block: list[Message] = [m.NavPointsStart()]
        for point in self.nav_points:
            block += [point, m.LinksStart(), *self.links.get(point.id, ()), m.LinksEnd()]
        return [*block, m.NavPointsEnd()]

    def item_block(self) -> list[Message]:
        return [m.ItemsStart(), *self.items, m.ItemsEnd()]

    def player_block(self) -> list[Message]:
        return [m.PlayersStart(), *self.players, m.PlayersEnd()]

    def handshake(self, role: Role) -> list[Message]:
        """The blocks that the shipped GameBots2004.ini gives each kind of client."""
        blocks: list[Message] = []
        if role is not Role.OBSERVER:
            blocks += [m.MutatorsStart(), *self.mutators, m.MutatorsEnd()]
            blocks += [m.ItemClassesStart(), *self.item_classes, m.ItemClassesEnd()]
            blocks += self.nav_block() if role is Role.BOT else []
            blocks += [m.MoversStart(), *self.movers, m.MoversEnd(), *self.item_block()]
        return [m.HandshakeStart(), self.info, *blocks, *self.player_block(), m.HandshakeEnd()]


class ClientHandshake:
    """A client's side of the handshake. Feed it messages until it is `done`, and send what it returns.

    `init` is sent after the description of the game. It says who a bot is, or whom an observer wants to watch.
    """

    def __init__(self, role: Role, init: c.Init | None = None, password: str | None = None) -> None:
        self.description = GameDescription()
        self.player_id = ""  # the bot's own, or the watched player's
        self.done = False
        self._role, self._init, self._password = role, init, password
        self._describing = True

    def receive(self, message: Message) -> list[Command]:
        match message:
            case m.NavLink() | m.NavPoint() if self._describing:  # by far the most frequent, and so tried first
                self.description.add(message)
            case m.LinksStart() | m.LinksEnd():
                pass
            case m.HelloBot(server_full=True):
                raise ProtocolError("the server is full")
            case m.HelloBot() | m.HelloControl() | m.HelloObserver():
                if not isinstance(message, self._role.value):
                    raise ProtocolError(f"this is not the {self._role.name.lower()} port: it says {message.keyword}")
                return [c.Ready()]
            case m.PasswordNeeded():
                if self._password is None:
                    raise ProtocolError("the server asks for a password")
                return [c.Password(self._password)]
            case m.PasswordWrong():
                raise ProtocolError("the server refused the password")
            case m.UnknownPlayer():
                raise ProtocolError("the server has no such player to observe")
            case m.CannotObserve():
                raise NativeNotObservable("a native bot cannot be observed")
            case m.HandshakeEnd():
                self._describing, self.done = False, self._init is None
                return [self._init] if self._init else []
            case m.Inited() | m.Self():
                self.player_id, self.done = message.bot_id, True
            case _ if self._describing:
                self.description.add(message)
        return []


class ServerHandshake:
    """A server's side of the handshake: it admits a client once that has given the password, if there is one."""

    def __init__(self, role: Role, password: str | None = None) -> None:
        self.greeting: Message = role.value()
        self.admitted = password is None
        self.refused = False
        self._password = password

    def receive(self, command: Command) -> list[Message]:
        """The replies to a client that is not yet admitted. Once it is, it gets the game's description unasked."""
        if isinstance(command, c.Ready):
            return [m.PasswordNeeded()]
        if isinstance(command, c.Password):
            self.admitted = command.password == self._password
            self.refused = not self.admitted
            return [m.PasswordRight() if self.admitted else m.PasswordWrong()]
        return []
