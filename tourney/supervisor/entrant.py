"""One Python bot behind its gateway for one round. Whatever it raises is its own fault, and ends only its round."""

import copy
import json
import traceback
from collections.abc import Mapping, Sequence
from typing import Any

from judging.votes import Rules
from tourney.agent.client import BotClient, Briefing
from tourney.gamebots.vocabulary import Command, Message
from tourney.seeds import derive
from tourney.supervisor.gateway import Gateway
from tourney.supervisor.masks import Masks
from tourney.supervisor.seats import Seat

# What a command raises, in the arena or the codec, when it holds a value that the wire cannot carry.
BAD_VALUE = (TypeError, ValueError, IndexError, OverflowError)


class Entrant:
    def __init__(self, client: BotClient, gateway: Gateway) -> None:
        self.client, self.gateway = client, gateway
        self.faults: list[tuple[str, str]] = []  # kind and detail, until the round takes them
        self.out = False  # of this round
        self.batches = self.late_batches = 0  # counted in real time, where a newer one may already be waiting

    def exchange(self, messages: list[Message]) -> list[Command]:
        if self.out:
            return []
        for_the_bot = self.gateway.to_bot(messages)
        try:
            return self.gateway.to_server(self.client.receive(for_the_bot))
        except (Exception, SystemExit):
            self.crash()
            return []

    def crash(self) -> None:
        """Blames the exception being handled on the bot."""
        self.fail("crash", traceback.format_exc())

    def fail(self, kind: str, detail: str) -> None:
        if not self.out:
            self.faults.append((kind, detail))
        self.out = True

    def learned(self, before: Any) -> Any:
        """As the file will hold it, so that the next round starts from exactly what a resumed one would."""
        if self.out:
            return before
        try:
            saved = json.loads(json.dumps(self.client.learned()))
        except Exception:
            self.crash()
            return before
        return before if saved is None else saved  # a bot that only loads keeps its models


def seat_entrants(
    seats: Sequence[Seat],
    learned: Mapping[str, Any],
    masks: Masks,
    seed: int,
    rules: Rules,
    password: str | None = None,
    by_ballot: bool = False,
) -> dict[int, Entrant]:
    """An entrant for each seat that has a program, by seat and in the order of joining."""
    entrants = {}
    for index in masks.join_order:
        seat = seats[index]
        if seat.program:
            briefing = Briefing(
                name=masks.aliases[index],
                seed=derive(seed, "seat", index),
                rules=rules,
                options=seat.options,
                learned=copy.deepcopy(learned.get(seat.name)),
                skill=seat.grant.skill,
                cycle=seat.grant.cycle,
                by_ballot=by_ballot,
            )
            gateway = Gateway(masks, index, seat.grant, rules, password, by_ballot)
            entrants[index] = Entrant(BotClient(seat.program.kind, briefing), gateway)
    return entrants
