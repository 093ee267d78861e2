"""Makes a round's entrants from the seats."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from judging.votes import Rules
from tourney.agent.client import BotClient, Briefing
from tourney.seeds import derive
from tourney.supervisor.entrants.driver import Driver, InProcess
from tourney.supervisor.entrants.entrant import Entrant
from tourney.supervisor.entrants.seats import Seat
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.gateway.gateway import Gateway
from tourney.supervisor.gateway.message_filter import MessageFilter


def seat_entrants(
    seats: Sequence[Seat],
    learned: Mapping[str, Any],
    alias_table: AliasTable,
    seed: int,
    rules: Rules,
    *,
    started: Callable[[], bool],
    password: str | None = None,
    by_ballot: bool = False,
    watched: bool = False,
    message_filter: type[MessageFilter] = MessageFilter,
    timing: Callable[[], tuple[float | None, float | None]] = lambda: (None, None),
) -> dict[int, Entrant]:
    """An entrant for each seat that has a program, by seat and in the order of joining. None is started yet.

    `timing` gives the round's length and the server's time at its start, as far as they are known. They and `watched`
    are for the bots' briefings. The other keywords are the gateway's.
    """

    def launch(index: int, known: Any, earlier_runs: int, lockstep: bool) -> Driver:
        seat, (length, began) = seats[index], timing()
        assert seat.program
        briefing = Briefing(
            name=alias_table.by_seat[index],
            seed=derive(seed, "seat", index, *([earlier_runs] if earlier_runs else [])),
            rules=rules,
            options=seat.options,
            learned=known if seat.external else json.loads(json.dumps(known)),
            skill=seat.grant.skill,
            cycle=seat.grant.cycle,
            fastest_turn=seat.grant.fastest_turn,
            round_length=length,
            round_began=began,
            by_ballot=by_ballot,
            watched=watched,
        )
        if seat.external:
            return seat.external.launch(briefing, lockstep)
        assert seat.program.kind
        return InProcess(BotClient(seat.program.kind, briefing), seat.time_limits, lockstep)

    return {
        index: Entrant(
            partial(launch, index, learned.get(seat.name)),
            Gateway(
                alias_table,
                index,
                seat.grant,
                rules,
                started=started,
                password=password,
                by_ballot=by_ballot,
                message_filter=message_filter,
                judges=seat.judges,
            ),
            seat.grant.cycle,
            blameless=seat.is_person,
        )
        for index in alias_table.join_order
        if (seat := seats[index]).program
    }
