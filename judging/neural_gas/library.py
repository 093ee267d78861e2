"""The known players: labelled play logs, each with its gas."""

from collections.abc import Iterable

import attrs
import numpy as np

from judging.names import plain_name
from judging.neural_gas.encoding import Encoding, Reading
from judging.neural_gas.gas import Floats, GasUpdate, train_gas
from judging.sightings import Sightings
from judging.votes import Kind

UPDATE = GasUpdate.COTTRELL  # of the gases that a library keeps
SHORTEST_LOG, LONGEST_LOG = 50, 400
ENOUGH_PEOPLE = 4


@attrs.frozen
class KnownLog:
    """What one observer saw of one player in one round. Logs with the same `player` are held out together."""

    player: str
    kind: Kind
    readings: tuple[Reading, ...] = attrs.field(repr=False)
    gas: Floats = attrs.field(eq=False, repr=False)
    sightings: Sightings | None = attrs.field(default=None, eq=False, repr=False)  # behind the same readings
    stock: bool = False  # from a server with no judging gun

    @property
    def identity(self) -> tuple[Kind, str]:
        return self.kind, plain_name(self.player)


class Library:
    """The logs that a judge learns from. One that is given twice counts once, with sightings if either has them."""

    def __init__(self, logs: Iterable[KnownLog], encoding: Encoding) -> None:
        distinct: dict[tuple[Reading, ...], KnownLog] = {}
        for log in logs:
            if log.sightings is not None or distinct.get(log.readings, log).sightings is None:
                distinct[log.readings] = log
        self.logs = list(distinct.values())
        self.encoding = encoding
        self.people = len({log.identity for log in self.logs if log.kind is Kind.HUMAN})

    @property
    def synthetic(self) -> bool:
        """Whether stand-ins count as human. With enough people they count as bots, as in a tournament with people."""
        return self.people < ENOUGH_PEOPLE and any(log.kind is Kind.STAND_IN for log in self.logs)

    @property
    def human_kinds(self) -> set[Kind]:
        return {Kind.HUMAN, Kind.STAND_IN} if self.synthetic else {Kind.HUMAN}

    def labels(self) -> list[bool]:
        """Whether each log counts as a human's."""
        human = self.human_kinds
        return [log.kind in human for log in self.logs]

    def players(self) -> list[tuple[Kind, str]]:
        """Whose each log is, for the conduct judge. Stand-ins that count as bots are one program."""
        merged = None if self.synthetic else Kind.STAND_IN
        return [(log.kind, "") if log.kind is merged else log.identity for log in self.logs]

    def gas(self, log: KnownLog, update: GasUpdate, size: int = LONGEST_LOG) -> Floats:
        """The gas of the log's first `size` readings."""
        if update is UPDATE and len(log.readings) <= size:
            return log.gas
        return train_gas(self.encoding.points(log.readings[:size]), update)

    def gases(self, update: GasUpdate) -> Floats:
        return np.array([self.gas(log, update) for log in self.logs])

    def lack(self, players: int = 1) -> str | None:
        """What is missing, as the end of a sentence, if either class has fewer than this many players."""
        if not self.logs:
            return "is empty"
        for name, label in (("human", True), ("bot", False)):
            count = len({log.identity for log, human in zip(self.logs, self.labels(), strict=True) if human is label})
            if count < players:
                return f"has {count or 'no'} {name} player{'s' * (count != 1)}, and needs at least {players}"
        return None

    def lack_of_sightings(self, players: int) -> str | None:
        """As `lack`, but counting only the players with sightings, which the conduct judge needs."""
        rows = zip(self.logs, self.players(), self.labels(), strict=True)
        seen = {player: human for log, player, human in rows if log.sightings is not None}
        for name, label in (("human", True), ("bot", False)):
            if (count := list(seen.values()).count(label)) < players:
                return f"has sightings of {count or 'no'} {name} player{'s' * (count != 1)}, and needs {players}"
        return None
