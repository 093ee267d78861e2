"""Asks a running server for its map's navigation points, links and items, and changes nothing there."""

from collections.abc import Iterator
from contextlib import closing

from attrs import frozen

from tourney.arena.maps.real_points import ROLE_ATTRIBUTES, ROLE_FLAGS, PointRole
from tourney.errors import InputError
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError
from tourney.gamebots.handshake import ClientHandshake, GameDescription, Role
from tourney.gamebots.values import read_flag
from tourney.gamedata.items import ITEM_KINDS, ItemKind
from tourney.maptools.importing import source
from tourney.supervisor.venues.client import BROKEN, ServerAddress, ServerConnection, cause_of
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

Row = tuple[object, ...]

_COLUMNS = ("id", "x", "y", "z", "role", "item", "attributes")


@frozen
class Capture:
    """A server's map as two CSV tables, which begin with their headers."""

    map: str
    points: list[Row]
    links: list[Row]
    items: int


async def capture_map(address: ServerAddress) -> Capture:
    where = address.of(Role.CONTROL)
    try:
        description = await _survey(address)
    except ProtocolError as error:
        fix = "give it with --password" if str(error).endswith("password") else "check --server-ports"
        raise InputError(f"{where}: {error}: {fix}") from error
    except BROKEN as error:
        raise InputError(f"cannot read the map from {where}: {cause_of(error)}") from error
    points = list(point_rows(description))
    if not points:
        raise InputError(f"{where} lists no navigation points: build the map's paths in UnrealEd")
    ids = {point[0] for point in points}
    links: list[Row] = [
        (start, link.id, link.flags)
        for start, own in description.links.items()
        for link in own
        if {start, link.id} <= ids
    ]
    name = source.map_name(str(points[0][0]).rpartition(".")[0] or description.info.level)
    items = sum(point[_COLUMNS.index("item")] not in ("", source.NO_ITEM) for point in points)
    return Capture(name, [_COLUMNS, *points], [("from", "to", "flags"), *links], items)


async def _survey(address: ServerAddress) -> GameDescription:
    """Asks outright, since the server's settings may leave any of this out of the handshake."""
    with (
        closing(await ServerConnection.dial(address, Role.CONTROL)) as connection,
        connection.within(Timeouts().answer),
    ):
        handshake = ClientHandshake(Role.CONTROL, password=address.password)
        await connection.shake_hands(handshake)
        description = GameDescription(handshake.description.info)
        for question, end in ((c.GetNavPoints(), m.NavPointsEnd), (c.GetItems(), m.ItemsEnd)):
            await connection.say(question)
            for message in await connection.read_until(end):
                description.add(message)
        return description


def point_rows(description: GameDescription) -> Iterator[Row]:
    unplaced = {item.id: item for item in description.items if not item.dropped}
    on_point = {item.nav_point_id: item.id for item in unplaced.values()}
    for point in description.nav_points:
        if point.location:
            said = point.attributes()
            role = next((role for role, flag in ROLE_FLAGS.items() if read_flag(said.get(flag, ""))), PointRole.PATH)
            attributes = (f"{{{name} {said[name]}}}" for name in ROLE_ATTRIBUTES.get(role, ()) if said.get(name))
            held = ""
            if role is PointRole.ITEM:
                item = unplaced.pop(point.item or on_point.get(point.id, ""), None)
                held = _kind(point.item_class or (item.type if item else ""))
            yield point.id, *point.location, role.value, held, " ".join(attributes)
    for item in unplaced.values():
        yield item.id, *item.location, PointRole.ITEM.value, _kind(item.type), ""


def _kind(class_name: str) -> str:
    """Our name for it, or else the server's."""
    name = ItemKind.of_class(class_name).name
    return name if name in ITEM_KINDS or "." in name else source.NO_ITEM
