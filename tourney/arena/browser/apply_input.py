"""Carries out a person's input, by setting the same fields in the engine as a bot's commands do."""

import math

from tourney.arena.browser.constants import MOST_REWIND
from tourney.arena.browser.inputs import Input
from tourney.arena.engine import players
from tourney.arena.engine.physics import movement
from tourney.arena.game.state import Game, Participant
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN


class InputApplier:
    """Controls one player's character from a browser's keys and mouse."""

    def __init__(self, game: Game, player: Participant) -> None:
        self.may_tag = False  # the trigger has been let go since the judging gun came up
        self._game, self._player, self._state = game, player, player.state

    def apply(self, keys: Input, guessed: bool = False) -> None:
        """Sets the input for the coming tick. It is `guessed` if it stands in for one that did not arrive in time."""
        state = self._state
        if not state["alive"] or state["frozen"] or keys.life not in (None, state["life"]):
            keys, guessed = Input(), True
        yaw = float(state["yaw"] if keys.yaw is None else keys.yaw)
        state["focus"], state["aim"] = players.FACE_ANGLES, players.AIM_AHEAD
        state["pitch"] = state["focus_pitch"] = state["pitch"] if keys.pitch is None else keys.pitch
        behind = 0 if keys.seen is None else self._game.tick + 1 - keys.seen
        state["rewind"] = min(max(behind, 0), MOST_REWIND)
        state["yaw"] = state["focus_yaw"] = yaw
        self._move(keys, yaw / UNITS_PER_RADIAN)
        self._choose_weapon(keys.weapon)
        self._pull_trigger(keys.fire, guessed)
        if keys.combo and state["adrenaline"] >= physics.MAX_ADRENALINE and not state["combo"]:
            state["combo"] = keys.combo

    def _move(self, keys: Input, facing: float) -> None:
        state = self._state
        way, pushing = facing + math.atan2(keys.right, keys.forward), bool(keys.forward or keys.right)
        state["wish_x"], state["wish_y"] = (math.cos(way), math.sin(way)) if pushing else (0.0, 0.0)
        state["route"], state["wants_crouch"], state["walking"] = players.FROM_INPUT, keys.crouch, keys.walk
        if keys.dodge:
            way = facing + (keys.dodge - 1) * math.pi / 2
            movement.dodge(self._game.world.terrain, state, math.cos(way), math.sin(way))
        if keys.jump and not movement.jump(state, physics.JUMP_SPEED) and state["airborne"]:
            state["second_jump_ticks"], state["second_jump_speed"] = 1, physics.DOUBLE_JUMP_SPEED

    def _choose_weapon(self, weapon: int) -> None:
        state = self._state
        if weapon == state["weapon"]:
            if state["next_weapon"] != weapon:
                state["next_weapon"], state["switched_at"] = 0, 0.0
        elif weapon and state["owned"] >> weapon & 1:
            state["next_weapon"] = weapon

    def _pull_trigger(self, fire: int, guessed: bool) -> None:
        """A tag needs a new pull of the trigger with the judging gun in hand. A guessed input never tags."""
        state, judging = self._state, self._game.is_judging(self._player)
        if not judging or state["next_weapon"]:
            self.may_tag = False
        elif not fire and not guessed:
            self.may_tag = True
        held_back = judging and (guessed or not self.may_tag)
        # A switch lets go of a charged shot, as it does for a bot.
        state["trigger"] = players.RELEASED if held_back or state["next_weapon"] else fire
