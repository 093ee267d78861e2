"""Holds a seat's place in the game while its bot starts, fails and starts again.

The server sees one connection and one player all round, unless it drops them. Each run of the bot gets a handshake of
its own, replayed from the first. So a restart shows nobody a player leaving. It gains the bot no score or health,
nor does it tell the bot which items are present.
"""

from enum import Enum, auto

from tourney.agent.bot import COMMON_CYCLE
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.vocabulary import Command, Message
from tourney.gamedata.physics import ROTATION_RATE
from tourney.supervisor.entrants.driver import BotFault, FaultKind

_MOST_DESCRIPTIONS, _MOST_HELD = 3, 100
_INVENTORY = (m.ItemClass, m.WeaponAdded, m.PickedUp, m.WeaponChanged, m.WeaponPutAway, m.Thrown)
_REMEMBERED_TYPES = frozenset((m.Spawned, m.Finished, *_INVENTORY))
_NAV_TYPES = frozenset((m.NavPoint, m.LinksStart, m.NavLink, m.LinksEnd))
_NOT_PASSED_ON = frozenset((c.Quit, c.Init, c.Ready))
_WHILE_RESUMING = (m.Configured, m.Pong, m.ItemClass)


class SessionStage(Enum):
    """How far the present run of the bot has come."""

    ABSENT = auto()
    GREETED = auto()
    WAITING = auto()  # it has sent INIT
    RESUMING = auto()  # it has INITED, and is told of play from the next spawn or batch on
    PLAYING = auto()


_PLAYING = SessionStage.PLAYING  # looking up an enum's member is slow


class BotSession:
    """Acts as the bot towards the server, and as the server towards the bot.

    It does no I/O: whoever delivers `for_bot` and `for_server` empties them.
    """

    def __init__(self, cycle: float) -> None:
        self.stage = SessionStage.ABSENT
        self.for_bot: list[Message] = []
        self.for_server: list[Command] = []
        self.surveyed = False  # the server's description of the game has arrived
        self.entered = self.game_over = False
        self.may_enter = False  # the present connection's handshake is over
        self.batches = 0
        self._cycle = cycle
        self._description: list[Message] = []  # the server's description of the game
        self._descriptions_asked = self._descriptions_given = 0
        self._init = c.Init()
        self._held: list[Command] = []  # sent after INIT, without waiting for the answer
        self._configured = m.Configured()
        self._inited: m.Inited | None = None
        self._classes: dict[str, m.ItemClass] = {}  # told since the description: Pogamut crashes on an unknown one
        self._inventory: dict[tuple[type, str], Message] = {}  # the messages about this life's weapons and ammo

    @property
    def is_ready(self) -> bool:
        """Whether this run of the bot has said READY, or gone straight on to INIT."""
        return self._descriptions_asked > 0 or self.stage not in (SessionStage.ABSENT, SessionStage.GREETED)

    def greet(self) -> None:
        self.stage, self.for_bot = SessionStage.GREETED, [m.HelloBot()]
        self._descriptions_asked = self._descriptions_given = 0

    def disconnect(self) -> None:
        """The character stands idle, as a person's does whose browser has dropped out."""
        if self.stage in (SessionStage.RESUMING, SessionStage.PLAYING):
            self.for_server += [c.Stop(), c.StopShooting(), c.SetWalk(False), c.SetCrouch(False), c.RemoveRay("All")]
            self.for_server.append(
                c.Configure(
                    auto_trace=False,
                    auto_pickup_off=False,
                    sync_nav_points_off=False,
                    vision_time=self._cycle,
                    rotation_rate=ROTATION_RATE,
                )
            )
        self.stage, self.for_bot, self._held = SessionStage.ABSENT, [], []

    def reconnect(self) -> None:
        """Forgets the character, and waits for a new connection's greeting. The first one's map is kept."""
        self.may_enter = self.entered = self.game_over = False
        self.for_server, self._inited, self._inventory = [], None, {}

    def enter(self) -> None:
        """Joins the game as the bot asked to, or plainly if it has not asked yet."""
        self.entered = True
        self.for_server.append(self._init)
        if self._cycle != COMMON_CYCLE:
            self.for_server.append(c.Configure(vision_time=self._cycle))

    def on_messages(self, messages: list[Message]) -> None:
        """`messages` have passed the gateway."""
        if self.stage is _PLAYING:
            self.for_bot += messages
            kinds = [*map(type, messages)]
            self.batches += kinds.count(m.BatchEnd)
            if not _REMEMBERED_TYPES.isdisjoint(kinds):
                for message in messages:
                    if type(message) in _REMEMBERED_TYPES:
                        self._remember(message)
            return
        for message in messages:
            if self._inited is None:
                self._shake_hands(message)
                continue
            if self.stage is SessionStage.RESUMING and isinstance(message, m.BatchStart | m.Spawned):
                self.stage = SessionStage.PLAYING
                self.for_bot += [m.Spawned(), *self._inventory.values()] if isinstance(message, m.BatchStart) else []
            if self.stage is SessionStage.PLAYING or (
                self.stage is SessionStage.RESUMING and isinstance(message, _WHILE_RESUMING)
            ):
                self.for_bot.append(message)
            self._remember(message)

    def on_commands(self, commands: list[Command]) -> None:
        if self.stage is _PLAYING and _NOT_PASSED_ON.isdisjoint(map(type, commands)):
            self.for_server += commands
            return
        for command in commands:
            if type(command) is c.Quit:
                raise BotFault(FaultKind.DISCONNECTED, "it left the game")
            if self.stage is SessionStage.GREETED:
                self._before_init(command)
            elif type(command) in (c.Init, c.Ready):
                pass  # as a server does after INIT
            elif self.stage is not SessionStage.WAITING:
                self.for_server.append(command)
            elif len(self._held) < _MOST_HELD:
                self._held.append(command)

    def _before_init(self, command: Command) -> None:
        """Answers only READY, PING and INIT: Pogamut sends a CONF here, and crashes on a second CONFCH."""
        if isinstance(command, c.Ready):
            self._descriptions_asked = min(self._descriptions_asked + 1, _MOST_DESCRIPTIONS)
        elif isinstance(command, c.Ping):
            self.for_bot.append(m.Pong())
        elif isinstance(command, c.Init):
            self.stage, self._init = SessionStage.WAITING, command
            if self.entered and (command.auto_trace or command.auto_pickup_off):
                self._held.append(c.Configure(auto_trace=command.auto_trace, auto_pickup_off=command.auto_pickup_off))
                self._held += [c.AddRay("Default")] if command.auto_trace else []
        self._answer()

    def _shake_hands(self, message: Message) -> None:
        if type(message) in _NAV_TYPES and not self.surveyed:  # thousands, which need no answer
            self._description.append(message)
            return
        match message:
            case m.HelloBot(server_full=True):
                raise ProtocolError("the server is full")
            case m.HelloBot():
                self.for_server.append(c.Ready())
            case m.Configured():
                self._configured = message
            case m.Inited():
                self._inited = message
            case _ if not self.surveyed:
                self._description.append(message)
        if isinstance(message, m.HandshakeEnd):
            self.surveyed = self.may_enter = True
        self._answer()

    def _answer(self) -> None:
        while (
            self.surveyed
            and self.stage is not SessionStage.ABSENT
            and self._descriptions_given < self._descriptions_asked
        ):
            self._descriptions_given += 1
            self.for_bot += self._description
        if self.stage is SessionStage.WAITING and self._inited:
            self.stage = SessionStage.RESUMING
            self.for_bot += [self._configured, self._inited, *self._classes.values()]
            self.for_server += self._held
            self._held = []

    def _remember(self, message: Message) -> None:
        if type(message) is m.BatchEnd:
            self.batches += 1
            return
        inventory = self._inventory
        match message:
            case m.Spawned():
                inventory.clear()
            case m.WeaponAdded():
                inventory[m.WeaponAdded, message.id] = message
            case m.PickedUp() | m.WeaponPutAway() | m.WeaponChanged() | m.Thrown():
                # The latest of each sort will do, since the next SLF corrects the ammo in hand.
                key = type(message), message.type if isinstance(message, m.PickedUp) else message.id
                inventory.pop(key, None)
                if isinstance(message, m.Thrown):
                    for sort in (m.WeaponAdded, m.WeaponPutAway, m.WeaponChanged):
                        inventory.pop((sort, message.id), None)
                elif not isinstance(message, m.PickedUp) or message.inventory_id:
                    inventory[key] = message
            case m.ItemClass():
                self._classes[message.pickup_type] = message
            case m.Finished():
                self.game_over = True
