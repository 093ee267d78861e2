"""The character's surroundings from above. It shows only the players that the character sees."""

from collections import defaultdict

from tourney.agent import Category, Vec
from tourney.arena.maps.model import Map
from tourney.gamedata.physics import FULL_TURN, HALF_HEIGHT
from tourney.maptools.navigation.floor_samples import SPACING, playing_floor
from tourney.terminal.live.grid import Line

from ..bot import Ice

_SHOWN = 3400.0  # units from the top of the view to the bottom, at most
_STOREY = 100.0
_HEADINGS = "→↘↓↙←↖↑↗"
_ASCII_HEADINGS = ">>v<<<^>"
_WALL, _BELOW, _LEVEL, _ABOVE = (" ", ""), (",", "blue"), (".", "bright_black"), (":", "cyan")
_ITEMS = {Category.HEALTH: ("+", "bold green"), Category.ARMOUR: ("a", "bold green"), Category.WEAPON: ("w", "yellow")}

LEGEND: tuple[Line, ...] = (
    [
        ("@", "bold reverse"),
        (" you  ", ""),
        ("T", "bold reverse red"),
        (" target  ", ""),
        ("o", "bold red"),
        (" other", ""),
    ],
    [("?", "bold red"), (" last seen  ", ""), _ITEMS[Category.WEAPON], (" weapon", "")],
    [_ITEMS[Category.HEALTH], (" health  ", ""), _ITEMS[Category.ARMOUR], (" armour", "")],
    [_LEVEL, (" floor ", ""), _ABOVE, (" above ", ""), _BELOW, (" below", "")],
)


class Radar:
    """Draws the floor, items and players around the character as a grid of text."""

    def __init__(self, level: Map, unicode: bool) -> None:
        self._headings = _HEADINGS if unicode else _ASCII_HEADINGS
        self._floors: dict[tuple[int, int], list[float]] = defaultdict(list)
        for column, row, floor, _ in playing_floor(level)[1]:
            self._floors[column, row].append(floor)

    def draw(self, bot: Ice, width: int, height: int) -> list[Line]:
        # A terminal's cell is about twice as tall as it is wide.
        across = max(1, min(3, round(_SHOWN / height / 2 / SPACING)))
        x, y, z = bot.me.position
        left, top = round(x / SPACING / across) - width // 2, round(y / SPACING / across / 2) - height // 2
        cells = [
            [
                self._ground((left + column) * across, (top + row) * across * 2, z - HALF_HEIGHT)
                for column in range(width)
            ]
            for row in range(height)
        ]

        def put(place: Vec, mark: tuple[str, str], at_the_edge: bool = False) -> None:
            column, row = round(place[0] / SPACING / across) - left, round(place[1] / SPACING / across / 2) - top
            if at_the_edge or (0 <= column < width and 0 <= row < height):
                cells[min(max(row, 0), height - 1)][min(max(column, 0), width - 1)] = mark

        for item in bot.world.available_items():
            if mark := _ITEMS.get(item.kind.category):
                put(item.position, mark)
        eighth = round(bot.me.yaw / FULL_TURN * 8) % 8
        right, down = (1, 1, 0, -1, -1, -1, 0, 1)[eighth], (0, 1, 1, 1, 0, -1, -1, -1)[eighth]
        cells[height // 2 + down][width // 2 + right] = self._headings[eighth], "bold"
        for other in bot.world.visible:
            put(other.position, ("o", "bold red"), at_the_edge=True)
        if bot.target:
            mark = ("T", "bold reverse red") if bot.target.visible else ("?", "bold red")
            put(bot.target.position, mark, at_the_edge=True)
        put(bot.me.position, ("@", "bold reverse"))
        return cells

    def _ground(self, column: int, row: int, feet: float) -> tuple[str, str]:
        floors = self._floors.get((column, row))
        if not floors:
            return _WALL
        rise = min((floor - feet for floor in floors), key=abs)
        return _ABOVE if rise > _STOREY else _BELOW if rise < -_STOREY else _LEVEL
