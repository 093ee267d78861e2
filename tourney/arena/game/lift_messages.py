"""What GameBots says of a lift: a MOV for the platform, and a NAV for the point that rides on its middle."""

import math

from tourney.arena.engine.jit.records import by_attribute
from tourney.arena.engine.players import TICK
from tourney.arena.engine.senses import sees_lift
from tourney.arena.game.state import Game, Participant
from tourney.arena.maps.model import NodeKind
from tourney.arena.maps.node_names import mover_ids, names_of_kind
from tourney.gamebots import messages as m
from tourney.gamebots.values import Vec
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.lifts import DELAY
from tourney.gamedata.physics import HALF_HEIGHT

LIFT_OFFSET = f"0.00,0.00,{HALF_HEIGHT:.2f}"  # of the NAV from the MOV
_MOVER_WITHIN, _CENTRE_WITHIN = 300.0, 500.0  # these are reported even when out of sight


class LiftMessages:
    """Describes a game's lifts as they are now. A lift is known by its index in the map."""

    def __init__(self, game: Game) -> None:
        self._game, self._rows = game, by_attribute(game.world.terrain.lifts)
        self.mover_ids = mover_ids(game.level)
        self._centre_ids = {index: game.id_of(n) for index, n in names_of_kind(game.level, NodeKind.LIFT).items()}

    def centre(self, index: int) -> Vec:
        lift = self._rows[index]
        return lift.x, lift.y, round(lift.top + HALF_HEIGHT, 2)

    def in_handshake(self) -> list[m.Mover]:
        movers = [self._mover(index, None) for index in range(len(self._rows))]
        for index, (mover, lift) in enumerate(zip(movers, self._rows, strict=True)):
            mover.details |= {"BasePos": f"{lift.x:.2f},{lift.y:.2f},{lift.low:.2f}", "BaseRot": "0,0,0"}
            mover.details |= {"DelayTime": f"{DELAY:.2f}", "NavPointMarker": self._centre_ids[index]}
        return movers

    def perceived(self, viewer: Participant, here: Vec) -> tuple[list[Message], list[Message]]:
        """The MOVs and the NAVs of a batch."""
        movers, centres = list[Message](), list[Message]()
        for index, lift in enumerate(self._rows):
            seen = sees_lift(self._game.world, viewer.slot, index)
            if seen or max(abs(lift.x - here[0]), abs(lift.y - here[1]), abs(lift.top - here[2])) < _MOVER_WITHIN:
                movers.append(self._mover(index, True))
            if seen or math.dist(self.centre(index), here) < _CENTRE_WITHIN:
                centres.append(m.NavPoint(self._centre_ids[index], self.centre(index), visible=True))
        return movers, centres

    def _mover(self, index: int, visible: bool | None) -> m.Mover:
        lift = self._rows[index]
        return m.Mover(
            self.mover_ids[index], (lift.x, lift.y, round(lift.top, 2)), visible, "Engine.Mover", lift.rise != 0,
            (0.0, 0.0, round(lift.rise / TICK, 2)), "StandOpenTimed",
            {"DamageTrig": "False", "MoveTime": f"{lift.seconds:.2f}", "OpenTime": f"{lift.wait:.2f}"},
        )  # fmt: skip
