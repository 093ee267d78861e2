import itertools

import pytest
import trio
import trio.testing

from tourney.supervisor.rounds.phase import TRANSITIONS, Lifecycle, Phase

HELD_ROUND = (Phase.JOINING, Phase.HELD, Phase.READY, Phase.JOINING, Phase.STARTING, Phase.PLAYING, Phase.OVER)


def in_phase(phase):
    lifecycle = Lifecycle()
    for each in HELD_ROUND[1 : HELD_ROUND.index(phase) + 1]:
        lifecycle.move_to(each)
    return lifecycle


def test_a_held_round_takes_every_transition_that_there_is():
    assert set(itertools.pairwise(HELD_ROUND)) == TRANSITIONS
    assert all(map(in_phase(Phase.OVER).has_reached, Phase))


def test_any_other_transition_is_refused_and_changes_nothing():
    for old, new in set(itertools.product(Phase, Phase)) - TRANSITIONS:
        lifecycle = in_phase(old)
        with pytest.raises(RuntimeError, match=f"from {old.name} to {new.name}"):
            lifecycle.move_to(new)
        assert lifecycle.phase is old


def test_waiting_for_a_phase_ends_when_it_comes_or_at_once_if_it_is_past():
    lifecycle, seen = in_phase(Phase.STARTING), []

    async def wait_for(phase):
        await lifecycle.reached(phase)
        seen.append(phase)

    async def main():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(wait_for, Phase.READY)
            nursery.start_soon(wait_for, Phase.PLAYING)
            await trio.testing.wait_all_tasks_blocked()
            assert seen == [Phase.READY]
            lifecycle.move_to(Phase.PLAYING)

    trio.run(main)
    assert seen == [Phase.READY, Phase.PLAYING]
