"""The match that the ports share: its clock, its players' comings and goings, pauses, restarts and limits."""

from collections.abc import Callable

import numpy as np

from judging.votes import Kind
from tourney.arena import journal
from tourney.arena.engine import players
from tourney.arena.engine.pickups import can_drop, give
from tourney.arena.engine.world import ITEM, put_item
from tourney.arena.game.batches import NO_TEAM, Batches
from tourney.arena.game.events import EventDispatcher
from tourney.arena.game.map_messages import describe_map
from tourney.arena.game.spatial_queries import SpatialQueries
from tourney.arena.game.state import Game, Participant, position_in
from tourney.arena.maps.model import Map
from tourney.arena.options import GameOptions
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import ARENA_MUTATOR, GameDescription, Role
from tourney.gamebots.values import ZERO, Rot, Vec
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.items import Category, ItemKind

_WAIT_AFTER_END = 30 * players.TICKS_PER_SECOND


class Match:
    """A game and its rules of play. Every port changes the game through this class."""

    def __init__(self, level: Map, options: GameOptions) -> None:
        self.game = Game(level, options)
        self.batches, self.queries = Batches(self.game), SpatialQueries(self.game)
        self.dispatcher = EventDispatcher(self.game, self.batches, options.recording)
        self.frag_limit, self.time_limit, self.password = options.frag_limit, options.time_limit, options.password
        self.speed = 1.0
        self.staggers_batches = False  # by slot, so that many bots do not all have to answer in the same tick
        self.paused = self.bots_paused = False
        self.locked: set[Role] = set()
        self.ended_tick: int | None = None
        self.next_map: str | None = None  # once set, this match is over and its connections close
        self.listeners: list[list[Message]] = []  # the outboxes of all connections that are past their handshake
        self.unreported: set[Participant] = set()  # spawned since their last batch
        self.before_tick: list[Callable[[], None]] = []  # while there are any, `advance` plays one tick at most
        self._links: dict[str, list[m.NavLink]] | None = None

    def broadcast(self, *messages: Message) -> None:
        for outbox in self.listeners:
            outbox += messages

    def info(self) -> m.GameInfo:
        game = self.game
        stay = bool(game.state["weapon_stay"])
        return m.GameInfo(
            "BotDeathMatch", stay, self.paused, self.bots_paused, game.level.name, self.frag_limit, self.time_limit
        )

    def describe(self, role: Role = Role.BOT) -> GameDescription:
        """A bot is told only who is playing; the other roles also where they are."""
        description, everyone = describe_map(self.game, self._links), self.game.participants.values()
        description.info, self._links = self.info(), description.links
        if self.game.judging:
            description.mutators.append(m.Mutator(self.game.id_of(ARENA_MUTATOR), ARENA_MUTATOR))
        description.players = [
            m.Player(p.id, name=p.name, team=NO_TEAM) if role is Role.BOT else self.batches.overview(p.slot)
            for p in everyone
        ]
        return description

    def advance(self, until_tick: int) -> None:
        """Plays up to `until_tick`, or less far if something urgent happens, and sends out the events."""
        if self.before_tick and until_tick > self.game.tick:
            self._play(self.game.tick)  # a pending death would otherwise delay the tick, and repeat the calls
            for call in self.before_tick:
                call()
            until_tick = self.game.tick + 1
        self._play(until_tick)
        if self.frag_limit or self.time_limit:
            self._check_limits()

    def _play(self, until_tick: int) -> None:
        self.game.advance(until_tick)
        if spawned := self.dispatcher.dispatch():
            self.unreported.update(spawned)

    def settle(self) -> None:
        """Carries out the throws, deaths and spawns that have been asked for, without playing a tick."""
        self.advance(self.game.tick)

    def join(self, name: str, kind: Kind) -> Participant:
        player = self.game.join(name, kind)
        self._update_frozen()
        self.broadcast(m.Joined(player.id, name))
        self.dispatcher.note(journal.Entered(player.slot, player.id, name))
        return player

    def leave(self, player: Participant) -> None:
        player.send_to_observers(m.ObservedLeft())
        self.game.leave(player)
        self.unreported.discard(player)
        self.broadcast(m.Left(player.id, player.name))

    def kill(self, player: Participant) -> None:
        if self.ended_tick is None:
            player.state["pending_death"] = players.BY_COMMAND
            self.settle()

    def respawn(self, player: Participant, location: Vec | None, rotation: Rot | None) -> None:
        if self.ended_tick is None:
            self.game.set_start(player, location, rotation)
            player.state["respawn_now"] = True
            self.kill(player)

    def throw(self, player: Participant) -> None:
        game, state = self.game, player.state
        allowed = game.weapon_throwing and self.ended_tick is None and can_drop(state["weapon"], game.judging)
        if allowed and state["alive"] and not state["next_weapon"]:
            player.send(m.Thrown(game.weapon_id(state["weapon"])))
            state["throws"] = True
            self.settle()

    def apply_penalty(self, penalty: journal.PenaltyOrder) -> None:
        loser, judge = (self.game.participants.get(slot) for slot in (penalty.loser, penalty.judge))
        self.dispatcher.note(journal.PenaltyApplied(self.game.time, bool(loser and loser.state["alive"])))
        if judge:
            judge.state["score"] += penalty.points
        if loser:
            loser.state["pending_death"] = players.BY_REFEREE
            self.settle()

    def give(self, player: Participant, kind: ItemKind) -> None:
        item = np.zeros(1, ITEM)[0]
        put_item(item, kind, ZERO)
        new_weapon = kind.category is Category.WEAPON and not player.state["owned"] >> (kind.weapon or 0) & 1
        if player.state["alive"] and kind.category is not Category.OTHER and give(player.state, item, self.game.tick):
            self.dispatcher.report_given_item(player, kind, position_in(player.row), new_weapon)

    def pause(self, everything: bool | None, bots: bool | None) -> None:
        before = self.paused, self.bots_paused
        self.paused = self.paused if everything is None else everything
        self.bots_paused = self.bots_paused if bots is None else bots
        self._update_frozen()
        if any(before) != (self.paused or self.bots_paused):
            self.broadcast(m.Resumed() if any(before) else m.Paused(), self.info())

    def _update_frozen(self) -> None:
        for player in self.game.participants.values():
            player.state["frozen"] = self.ended_tick is not None or (self.bots_paused and player.kind is not Kind.HUMAN)

    def restart(self) -> None:
        self.broadcast(m.Restart(started=True))
        for player in self.game.participants.values():
            player.state["pending_death"], player.state["respawn_now"] = players.BY_REFEREE, True
        self._play(self.game.tick)  # the old scores must not end the match once more
        self.game.reset_match()
        self.ended_tick = None
        self._update_frozen()
        self.dispatcher.note(journal.Restarted(self.game.time))
        self.broadcast(m.Restart(finished=True))

    def _check_limits(self) -> None:
        game = self.game
        if self.ended_tick is not None:
            if game.tick >= self.ended_tick + _WAIT_AFTER_END:
                self.next_map = game.level.name
            return
        best, second, *_ = [*sorted((p.state["score"] for p in game.participants.values()), reverse=True), None, None]
        minutes = (game.tick - game.state["match_tick"]) * players.TICK / 60
        reached = (best is not None and 0 < self.frag_limit <= best) or 0 < self.time_limit <= minutes
        if reached and (best is None or best != second):  # a tie goes to overtime
            self._end()

    def _end(self) -> None:
        """Stops everything, so that the scores stand."""
        self.ended_tick = self.game.tick
        self.game.world.projectiles["live"] = False
        self._update_frozen()
        for player in self.game.participants.values():
            player.state["respawn_tick"] = players.NEVER
            if player.outbox is not None:
                player.outbox.append(m.Finished())
