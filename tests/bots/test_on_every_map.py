import numpy as np
import pytest

from tests.support.arena.mixed_game import KINDS, ten_minutes
from tests.support.arena.stuck_players import stuck_shares, watch
from tests.support.arena.table import Table, put
from tests.support.maps.small_maps import every_map
from tourney.agent import Bot, Journey
from tourney.arena.maps.catalogue import load_map, shipped_maps


@pytest.mark.parametrize("name", every_map())
def test_ten_minutes_of_play(name):
    samples, tags = ten_minutes(name)
    shares = stuck_shares(samples)
    stuck = {kind: shares[kind == KINDS].mean() for kind in KINDS}
    assert max(stuck.values()) < 0.02, stuck

    solids, alive = load_map(name).solids, samples["alive"] > 0
    corners = np.array([corner for solid in solids for corner in solid.outline])
    places = np.column_stack([samples["x"][alive], samples["y"][alive]])
    assert ((corners.min(axis=0) < places) & (places < corners.max(axis=0))).all(), "somebody left the world"
    lowest_floor = min(a * x + b * y + c for solid in solids for a, b, c in [solid.top] for x, y in solid.outline)
    assert samples["z"][alive].min() > lowest_floor, "somebody fell out of the world"

    assert {str(KINDS[tag.judge]) for tag in tags} == {"stand-in"}, "the stand-ins must tag, and nobody else"


def test_a_bot_that_runs_at_a_wall_counts_as_stuck():
    class Stubborn(Bot):
        def think(self):
            self.move((self.me.position[0] + 500, self.me.position[1], 0))

    table = Table(load_map("Warren"))
    table.seat(Stubborn)
    assert stuck_shares(watch(table, 60))[0] > 0.5


@pytest.mark.parametrize("name", shipped_maps())
def test_a_bot_can_fetch_every_item(name):
    level = load_map(name)
    table = Table(level, weapon_stay=False)
    seat = table.seat(Bot)
    bot, state, rows = seat.bot, seat.state, table.game.world.items
    table.play(0.25)
    assert len(bot.world.items) == len(level.items)

    def is_taken(row):
        state["health"], state["armour"], state["small_armour"], state["adrenaline"], state["ammo"] = 99, 0, 0, 0, 1
        return row["back_tick"] > table.game.tick

    for index in range(len(level.items)):
        item, row = bot.world.items[table.game.item_id(index)], rows[index]
        row["back_tick"] = 0
        assert bot.go_to(item)
        table.play(40, until=lambda row=row: is_taken(row) or bot.navigator.state is Journey.FAILED)
        assert is_taken(row), f"{item.kind.name} at {item.position}"
    assert state["deaths"] == 0


@pytest.mark.parametrize("name", shipped_maps())
def test_every_jump_drop_and_pad_gets_a_bot_to_its_end_within_five_seconds(name):
    level = load_map(name)
    table = Table(level)
    seat = table.seat(Bot)
    bot = seat.bot
    table.play(0.25)
    leaps = [link for node in bot.world.graph.nodes.values() for link in node.links if link.gait.name != "WALK"]
    assert leaps
    for leap in leaps:
        seat.state["health"] = 100
        approaches = [node for node in bot.world.graph.nodes.values() for link in node.links if link.end is leap.start]
        start = approaches[0] if leap.gait.name == "PAD" else leap.start
        put(seat, start.position)
        bot.stop()
        table.play(0.75)
        bot.go_to(leap.end.position)
        table.play(5, until=lambda: not bot.navigator.busy)
        assert bot.navigator.state is Journey.ARRIVED, (leap.gait, leap.start.position, leap.end.position)
