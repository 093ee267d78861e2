"""Turns what the arena says on one connection into the lines that the stock mod would write."""

from collections.abc import Iterator

from tourney.arena.stock import item_classes
from tourney.arena.stock.server import StockArena
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.items import ItemKind

_DEATH_STRING = "%o couldn't get out of %k's way."
_BRACES = str.maketrans("{}", "__")
_VOLUME = (
    "{ZoneVelocity 0.00,0.00,0.00} {ZoneGravity 0.00,0.00,-950.00} {GroundFriction 8.00} {FluidFriction 0.30} "
    "{TerminalVelocity 2500.00} {WaterVolume False} {PainCausing False} {Destructive False} {DamagePerSec 0.00} "
    "{DamageType None} {NoInventory False} {MoveProjectiles False} {NeutralZone False}"
)
_DEAD_SELF = ("Id", "BotId", "Rotation", "Location", "Velocity", "Name", "Team")


def _is_remote(player_id: str | None) -> bool:
    return "RemoteBot" in (player_id or "").rpartition(".")[2]


class StockWriter:
    """Writes one connection's messages, adding the lines that the mod adds and dropping those that it omits."""

    def __init__(self, arena: StockArena, role: Role) -> None:
        self._arena, self._game, self._role = arena, arena.match.game, role
        self._own_id = self._own_name = ""
        self._known: set[ItemKind] = set()  # the classes that it has been told of
        self._in_handshake = self._listing_classes = False

    def lines(self, messages: list[Message]) -> Iterator[str]:
        for message in self._without_unreported_hits(messages):
            yield from self._before(message)
            if not (self._listing_classes and isinstance(message, m.ItemClass)):
                yield self._line(message)
            yield from self._after(message)

    def _without_unreported_hits(self, messages: list[Message]) -> list[Message]:
        """A killing hit is reported only on a remote bot, and a person's hits on natives never."""
        kept: list[Message] = []
        for message in messages:
            if isinstance(message, m.Self | m.Inited):
                self._own_id = message.bot_id
            elif isinstance(message, m.Hit) and not _is_remote(self._own_id) and ".GBxBot" in message.id:
                continue
            elif isinstance(message, m.Killed) and message.killer == self._own_id and not _is_remote(message.id):
                _drop_last(kept, [isinstance(each, m.Hit) and each.id == message.id for each in kept])
            elif isinstance(message, m.Died) and not _is_remote(self._own_id):
                _drop_last(kept, [isinstance(each, m.Damaged) for each in kept])
            kept.append(message)
        return kept

    def _before(self, message: Message) -> Iterator[str]:
        match message:
            case m.Spawned():
                yield f"ZCB {{Id {self._game.id_of('LevelInfo0')}}}"
                yield f"VCH {{Id {self._game.id_of('DefaultPhysicsVolume0')}}} {_VOLUME}"
            case m.PlayersEnd() | m.BatchEnd() if self._role is Role.CONTROL or self._in_handshake:
                yield from map(self._line, self._arena.spectators())
            case m.BatchEnd() if self._role is Role.OBSERVER and self._is_alive():
                yield f"VEH {{Id {self._game.id_of('ASTurret0')}}} {{Location 0.00,0.00,0.00}} {{Driver None}}"
            case m.StartedShooting() if not _is_remote(self._own_id):
                who = f"{{PlayerId {self._own_id}}} {{PlayerName {self._own_name}}}"
                yield f"KEYEVENT {who} {{Key LEFTMOUSE}} {{Action PRESS}}"
            case m.PickedUp() if self._role is Role.BOT:
                if (kind := ItemKind.of_class(message.type)) not in self._known:
                    self._known.add(kind)
                    yield item_classes.at_full_length(kind).line()

    def _after(self, message: Message) -> Iterator[str]:
        match message:
            case m.HandshakeStart() | m.HandshakeEnd():
                self._in_handshake = isinstance(message, m.HandshakeStart)
            case m.ItemClassesStart():
                new = [kind for kind in self._game.item_kinds if kind not in self._known]
                self._known |= {*new, *item_classes.STARTING}
                self._listing_classes = True
                yield from (each.line() for each in item_classes.item_block(new))
            case m.ItemClassesEnd():
                self._listing_classes = False
            case m.Damaged():
                yield "SOAKED"
            case m.Joined() if self._role is Role.CONTROL:
                yield f"PLI {{Id {message.id}}}"
                yield "SEL"
            case m.MapChanging() if self._role is Role.BOT:
                yield "FIN"  # and the arena's own follows

    def _line(self, message: Message) -> str:
        attributes = self._attributes(message)
        jump = isinstance(message, m.NavLink) and message.needed_jump
        names = [*attributes, *(("CalculatedGravityZ", "NeededJump") if jump else ())]  # a jump's come twice
        return " ".join([message.keyword, *(f"{{{name} {attributes[name]}}}" for name in names)])

    def _attributes(self, message: Message) -> dict[str, str]:
        attributes = message.attributes()
        if "Name" in attributes and not isinstance(message, m.MapName | m.Mutator):
            attributes["Name"] = getattr(message, "name", "")  # as it is, whatever it holds
        match message:
            case m.Chat() | m.PrivateChat():
                attributes["Text"] = message.text.translate(_BRACES)
            case m.GameInfo():
                attributes["TimeLimit"] = str(self._arena.time_limit)
            case m.NavPoint() | m.Item() if not message.visible:
                attributes["Visible"] = "false"
            case m.Noise() if _is_remote(message.source):
                attributes["Type"] = "GameBots2004.GBxPawn"
            case m.Killed() if _is_remote(message.id):
                attributes["KilledPawn"] = self._game.id_of("GBxPawn")
            case m.Self():
                self._own_name = message.name
                if self._role is Role.OBSERVER and not self._is_alive():
                    attributes = {name: attributes[name] for name in _DEAD_SELF}
        if "DeathString" in attributes:
            attributes["DeathString"] = _DEATH_STRING
        if self._role is Role.OBSERVER and isinstance(message, m.Damaged | m.Died | m.Killed):
            instigator = {"Instigator": attributes.pop("Instigator")} if "Instigator" in attributes else {}
            attributes |= {"WeaponName": ""} | instigator
        return attributes

    def _is_alive(self) -> bool:
        player = self._game.by_id.get(self._own_id)
        return bool(player and player.state["alive"])


def _drop_last(messages: list[Message], matches: list[bool]) -> None:
    if True in matches:
        del messages[len(matches) - 1 - matches[::-1].index(True)]
