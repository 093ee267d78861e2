"""Only `tag` may fire the judging gun, whatever the order of a bot's other calls and however late they arrive."""

import random
from collections import deque

import pytest

from tests.support.arena.table import Table, dummy, give, seen_by, standing
from tests.support.maps.small_maps import hall
from tourney.agent import Bot, Rules, Weapon


class Scripted(Bot):
    def __init__(self):
        self.script = lambda: None

    def think(self):
        self.script()


class Duel:
    """Counts the ticks in which the server has the judging gun in the bot's hand and its trigger down.

    The arena fires no gun that is being put away, but a real server may.
    """

    def __init__(self, ticks_late=0):
        self.table = Table(hall(), Rules.BOTPRIZE2012)
        self.seat, other = self.table.seat(Scripted, standing(0, 0)), dummy(self.table, standing(400, 0))
        self.table.play(0.5)
        give(self.table, self.seat, "minigun")
        self.bot, self.other = self.seat.bot, seen_by(self.seat, other)
        self.ticks_on_the_trigger, self._on_the_way = 0, deque([[]] * ticks_late)

    def play(self, seconds):
        connection, state = self.seat.connection, self.seat.state
        for _ in range(round(seconds * 40)):
            self.table.arena.step(self.table.game.tick + 1)
            self._on_the_way.append(self.seat.client.receive(connection.take()))
            for command in self._on_the_way.popleft():
                connection.receive(command)
            self.ticks_on_the_trigger += bool(state["weapon"] == Weapon.LINK_GUN and state["trigger"])


def test_one_call_to_shoot_waits_until_the_judging_gun_is_away_and_then_fires():
    duel = Duel()
    duel.bot.switch_to(Weapon.LINK_GUN)
    duel.play(1)
    duel.bot.shoot(duel.other)
    duel.play(2)
    assert duel.ticks_on_the_trigger == 0
    assert (duel.bot.inventory.current, duel.bot.me.firing) == (Weapon.MINIGUN, 1)


@pytest.mark.parametrize("ticks_late", [0, 4])
def test_no_run_of_other_calls_pulls_the_judging_guns_trigger(ticks_late):
    duel, rng = Duel(ticks_late), random.Random(1)
    bot = duel.bot
    calls = [
        lambda: bot.shoot(duel.other, alt=rng.random() < 0.3),
        bot.shoot,
        bot.hold_fire,
        bot.switch_to_best,
        lambda: bot.switch_to(Weapon.LINK_GUN),
        lambda: bot.switch_to(rng.choice([Weapon.LINK_GUN, Weapon.ASSAULT_RIFLE, Weapon.MINIGUN])),
    ]
    held = set()

    def script():
        held.add(bot.inventory.current)
        for call in rng.choices(calls, k=rng.choice([0, 0, 0, 1, 2])):
            call()

    bot.script = script
    duel.play(600)
    assert {Weapon.LINK_GUN, Weapon.ASSAULT_RIFLE, Weapon.MINIGUN} <= held
    assert (duel.ticks_on_the_trigger, duel.table.tags()) == (0, [])


def test_the_trigger_is_let_go_when_the_server_draws_the_judging_gun_by_itself():
    duel = Duel()
    duel.bot.shoot(duel.other)
    duel.play(1)
    duel.seat.state["next_weapon"] = Weapon.LINK_GUN
    duel.play(2)
    assert (duel.seat.state["weapon"], duel.seat.state["trigger"], duel.table.tags()) == (Weapon.LINK_GUN, 0, [])
