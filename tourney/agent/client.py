"""Runs one bot for one round: messages in, commands out, on either clock."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from attrs import frozen

from judging.votes import Rules
from tourney.agent.bot import COMMON_CYCLE, Bot
from tourney.agent.controls import Controls
from tourney.agent.inventory import Inventory
from tourney.agent.navigator import Navigator
from tourney.agent.world import Opponent, World
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import ClientHandshake, Role
from tourney.gamebots.vocabulary import Command, Message
from tourney.gamedata.items import ItemKind
from tourney.gamedata.weapons import Weapon
from tourney.tracks import NOTE_BYTES, PATH_POINTS

_TAG_CAUSE = "xweapons.damtypelinkplasma"
_LINK_GUN = Weapon.LINK_GUN  # looking up an enum's member is slow
_OWN_PICKUP_WITHIN = 180.0  # as far as a bot runs between taking an item and hearing it
_ONLY_FOR_HOOKS: dict[str, set[type]] = {
    "on_noise": {m.Noise, m.PickupNoise},
    "on_damage": {m.Damaged},
    "on_wall": {m.HitWall},
}


@frozen(kw_only=True)
class Briefing:
    """What a bot is told outside the protocol: its name, seed and options, the rules, and what it was granted."""

    name: str
    seed: int
    rules: Rules = Rules.DEATHMATCH
    options: Any = None  # None gives the bot's defaults
    learned: Any = None
    skill: float | None = None  # None asks for the bot's own
    cycle: float | None = None
    fastest_turn: float | None = None
    round_length: float | None = None  # in game seconds; None where play has no set length
    round_began: float | None = None  # on the server's clock; None if the bot is there from the start
    by_ballot: bool = False  # the referee sees no tags, so a verdict is a VOTE
    watched: bool = False  # its intents are recorded


def _ignore(_: Message) -> None:
    pass


class BotClient:
    """Creates a bot, does its handshake, keeps its view of the game up to date, and calls its hooks."""

    def __init__(self, kind: type[Bot], briefing: Briefing) -> None:
        self.bot = kind.__new__(kind)
        self._briefing = briefing
        granted = {"skill": briefing.skill, "cycle": briefing.cycle, "fastest_turn": briefing.fastest_turn}
        for key, value in granted.items():
            if value is not None:
                setattr(self.bot, key, value)  # using `vars` would make every attribute slower to read
        init = c.Init(name=briefing.name, desired_skill=self.bot.skill, should_lead_target=kind.leads_shots)
        self._handshake = ClientHandshake(Role.BOT, init)
        self._controls = Controls()
        self._controls.notes = [] if briefing.watched else None
        self.intents: list[Any] = []  # if watched: time, path, target and notes for each `think`, until they are taken
        self.started = False  # the bot has had its handshake, and set itself up
        self._readers: dict[type, Callable[[Any], None]] = defaultdict(lambda: _ignore)
        self._has_update_hook = kind.on_update is not Bot.on_update
        self._has_message_hook = kind.on_message is not Bot.on_message
        # The messages that would change nothing. In lockstep these are not even built.
        self.unread: set[type] = set()
        if not self._has_message_hook:
            self.unread |= {m.Landed, m.AtLedge, m.Bumped, m.Configured}
            for hook, messages in _ONLY_FOR_HOOKS.items():
                self.unread |= messages if getattr(kind, hook) is getattr(Bot, hook) else set()
            if kind.on_hit is Bot.on_hit and not briefing.rules.judging:
                self.unread.add(m.Hit)
        self._in_view: list[Opponent] = []
        self._just_spawned = False
        self._awaited_at_batch: Weapon | None = None  # the weapon that was on its way when the last `think` began
        self._verdicts: dict[Opponent, bool] = {}

    @property
    def wants_updates(self) -> bool:
        """Whether an UPD would change anything now. In lockstep the others are not even built."""
        if self._has_message_hook or not self.started:
            return self._has_message_hook
        return (self._has_update_hook and self.bot.wants_updates) or self.bot.navigator.wants_updates

    def learned(self) -> Any:
        return self.bot.save() if self.started else self._briefing.learned

    def receive(self, messages: Iterable[Message]) -> list[Command]:
        if not self.started:
            messages = iter(messages)
            replies = self._shake_hands(messages)
            return replies + self.receive(messages) if self.started else replies
        readers, controls = self._readers, self._controls
        if self._has_message_hook:
            for message in messages:
                readers[type(message)](message)
                self.bot.on_message(message)
        else:
            for message in messages:
                readers[type(message)](message)
        return controls.commands(not (controls.shot and self.bot.judging_gun and self._would_tag_unasked()))

    def _shake_hands(self, messages: Iterable[Message]) -> list[Command]:
        """Reads no further than the handshake's end."""
        replies: list[Command] = []
        for message in messages:
            replies += self._handshake.receive(message)
            if self._handshake.done:
                self._start()
                break
        return replies

    def _would_tag_unasked(self) -> bool:
        """Whether pulling the trigger could fire the judging gun when the bot has not asked to tag.

        A real server may fire a gun that is being put away, and may have drawn one whose switch we have just cancelled.
        """
        at_hand = self.bot.inventory.current, self._controls.weapon, self._awaited_at_batch
        return not self.bot._tagging and _LINK_GUN in at_hand

    def _start(self) -> None:
        bot, briefing = self.bot, self._briefing
        bot.world = World(
            self._handshake.description, self._handshake.player_id, briefing.round_length, briefing.round_began
        )
        bot.me, bot.rules, bot.random = bot.world.me, briefing.rules, random.Random(briefing.seed)
        bot.judging_gun = briefing.rules.judging and (
            not briefing.by_ballot or self._handshake.description.has_judging_gun
        )
        bot.inventory = Inventory(bot.judging_gun)
        bot.navigator = Navigator(bot.world, self._controls, bot.random)
        bot.options = bot.Options() if briefing.options is None else briefing.options
        bot._controls, bot._tagging, bot._ballots = self._controls, None, []
        type(bot).__init__(bot)
        if briefing.learned is not None:
            bot.restore(briefing.learned)
        if (cycle := briefing.cycle or bot.cycle) != COMMON_CYCLE:
            bot.send(c.Configure(vision_time=cycle))
        self._read_self, self._read_update = bot.world.readers[m.Self], bot.world.readers[m.Update]
        self._readers |= bot.world.readers
        self._readers |= {
            m.Self: self._self,
            m.Update: self._update,
            m.BatchEnd: self._think,
            m.Spawned: self._spawned,
            m.Died: self._died,
            m.Killed: self._killed,
            m.Damaged: self._damaged,
            m.Hit: self._hit,
            m.PickedUp: self._picked_up,
            m.WeaponChanged: self._weapon_changed,
            m.Noise: self._noise,
            m.PickupNoise: self._noise,
            m.HitWall: lambda message: bot.on_wall(message.normal),
            m.WeaponAdded: bot.inventory.read_added,
            m.WeaponPutAway: bot.inventory.read_put_away,
            m.Thrown: bot.inventory.read_thrown,
        }
        self.started = True

    def _self(self, message: m.Self) -> None:
        self._read_self(message)
        self.bot.inventory.read_self(message)

    def _update(self, message: m.Update) -> None:
        self._read_update(message)
        if self._has_update_hook and self.bot.wants_updates:
            self.bot.on_update()
        if self.bot.navigator.wants_updates:
            self.bot.navigator.follow()

    def _think(self, _: m.BatchEnd) -> None:
        bot, controls = self.bot, self._controls
        me, world = bot.me, bot.world
        if not me.alive:
            return
        world.end_batch()
        self._awaited_at_batch = controls.weapon
        if self._just_spawned:
            self._just_spawned = False
            bot.on_spawn()
        for opponent in world.visible:
            if opponent not in self._in_view:
                controls.repeat_aim(opponent)
                bot.on_sight(opponent)
        self._in_view = world.visible
        if controls.shot and not me.firing and not controls.weapon:
            controls.repeat_shot()
        if bot._tagging:
            bot.hold_fire()  # a tag lasts only while the bot keeps asking for it
        bot.navigator.follow()
        bot.think()
        if bot._tagging:
            self._verdicts.update([bot._tagging])
        if bot._ballots:
            ballots, bot._ballots = bot._ballots, []
            for target, human in ballots:
                bot.on_tag(target, human)
        if controls.notes is not None:
            self._add_intent(controls.notes)

    def _add_intent(self, notes: list[str]) -> None:
        bot, legs, focus = self.bot, self._controls.legs, self._controls.focus
        path = bot.navigator.waypoints() or [point for point in legs or () if point is not None]
        target = focus.position if isinstance(focus, Opponent) else focus if isinstance(focus, tuple) else None
        points = [[float(value) for value in point] for point in (target or (), *path[:PATH_POINTS])]
        self.intents.append((bot.world.time, points[1:], points[0] or None, "\n".join(notes)[:NOTE_BYTES]))
        notes.clear()

    def _spawned(self, _: m.Spawned) -> None:
        self._end_life()
        self._just_spawned = True

    def _died(self, message: m.Died) -> None:
        self.bot.me.alive = False
        self.bot.world.note_death(None)
        self.bot.on_death(self.bot.world.opponent(message.killer), message.damage_type)
        self._end_life()

    def _end_life(self) -> None:
        self.bot.inventory.clear()
        self.bot.navigator.cancel()
        self.bot.world.lose_sight()
        self._controls.reset()
        self.bot._tagging, self._in_view = None, []

    def _killed(self, message: m.Killed) -> None:
        world = self.bot.world
        if victim := world.opponent(message.id):
            world.note_death(victim)
            if self._controls.shot and self._controls.shot.target == victim.id:
                self.bot.hold_fire()  # the server would fire on at the spot
            self._in_view = [opponent for opponent in self._in_view if opponent is not victim]
            self.bot.on_kill(victim, world.me if message.killer == world.me.id else world.opponent(message.killer))

    def _damaged(self, message: m.Damaged) -> None:
        self.bot.on_damage(message.damage, self.bot.world.opponent(message.instigator), message.damage_type)

    def _hit(self, message: m.Hit) -> None:
        bot, victim = self.bot, self.bot.world.opponent(message.id)
        if victim and bot.judging_gun and message.damage_type.lower() == _TAG_CAUSE:
            if self._briefing.by_ballot and victim in self._verdicts:
                bot.send(c.Vote(victim.id, self._verdicts[victim]))
            bot.on_tag(victim, self._verdicts.get(victim, False))
        elif victim:
            bot.on_hit(victim, message.damage, message.damage_type)

    def _picked_up(self, message: m.PickedUp) -> None:
        kind = ItemKind.of_class(message.type)
        self.bot.inventory.read_pickup(message, kind)
        self.bot.world.note_taken(message.id)
        if not self._just_spawned:
            self.bot.on_pickup(kind)

    def _weapon_changed(self, message: m.WeaponChanged) -> None:
        inventory, controls = self.bot.inventory, self._controls
        inventory.read_changed(message)
        if self.bot.judging_gun and controls.last_asked == inventory.ids.get(Weapon.LINK_GUN, ""):
            controls.weapon = Weapon.LINK_GUN  # a change that was called off too late, so the gun is coming back
        if inventory.current is controls.weapon:
            controls.weapon = None

    def _noise(self, message: m.Noise | m.PickupNoise) -> None:
        distance = message.distance or 0.0
        if message.source != self.bot.me.id and (isinstance(message, m.Noise) or distance > _OWN_PICKUP_WITHIN):
            self.bot.on_noise(message.rotation[1], distance)
