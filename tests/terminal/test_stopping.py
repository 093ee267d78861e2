import signal

import pytest
import trio

from tourney.terminal.stopping import stop_requests


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def test_the_first_request_is_noted_and_the_second_raises():
    with stop_requests() as should_stop:
        assert not should_stop()
        ctrl_c()
        assert should_stop()
        with pytest.raises(KeyboardInterrupt):
            ctrl_c()


def test_the_second_request_interrupts_a_trio_task():
    async def task():
        ctrl_c()
        with pytest.raises(KeyboardInterrupt):
            ctrl_c()

    with stop_requests():
        trio.run(task)


def test_only_a_third_request_interrupts_code_that_trio_protects():
    @trio.lowlevel.enable_ki_protection
    async def protected():
        ctrl_c()
        ctrl_c()
        with pytest.raises(KeyboardInterrupt):
            ctrl_c()

    with stop_requests():
        trio.run(protected)
