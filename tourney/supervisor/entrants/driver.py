"""One run of a bot, from its start to its first fault or the end of the round."""

import json
import socket
import sys
import traceback
from collections.abc import Callable, Set
from enum import StrEnum
from typing import Any

from attrs import frozen

from tourney.agent.client import BotClient
from tourney.gamebots.vocabulary import Command, Message
from tourney.supervisor.entrants.breakpoints import TERMINAL, answer_breakpoint, stop_playing, why_nobody_can_answer
from tourney.supervisor.entrants.call_timeout import WATCHDOG, Overdue

START_TIMEOUT, HANG_TIMEOUT = 30.0, 10.0  # seconds to start or save, and for a turn


@frozen
class TimeLimits:
    """How many seconds a bot in this process may take, before that counts as a hang."""

    start: float = START_TIMEOUT  # also to save what it has learned
    turn: float = HANG_TIMEOUT
    real_time_turn: float = 5.0  # shorter, since it holds up every other bot


class FaultKind(StrEnum):
    """The kinds of fault that end a run."""

    NO_START = "no-start"
    CRASH = "crash"
    HANG = "hang"
    FLOOD = "flood"
    SLOW = "slow"
    BABBLE = "babble"
    DISCONNECTED = "disconnected"
    DROPPED = "dropped"  # by the server


class BotFault(Exception):
    """Ends a run of a bot. The last line of `detail` is shown live. `timed_out` says that it kept us waiting."""

    def __init__(self, kind: FaultKind, detail: str, timed_out: bool = False) -> None:
        self.kind, self.detail, self.timed_out = kind, detail, timed_out


def current_crash() -> BotFault:
    """Blames the exception being handled on the bot."""
    return BotFault(FaultKind.CRASH, traceback.format_exc().rstrip())


class Driver:
    """Exchanges messages and commands with one run of a bot. In real time, only `learned` and `wait` may block."""

    thinks_apart = False  # it can think, in its own process, while others do
    late_batches = 0  # those that it was sent while still busy with an earlier one
    extra_cost = 0.0  # of reading what it has sent, in commands, until that is charged
    skipped_breakpoint = ""  # where it was and why, if nobody could answer one

    @property
    def socket(self) -> socket.socket | None:
        """What becomes readable when the bot has something to say."""
        return None

    @property
    def settled(self) -> bool:
        """Whether it has finished setting itself up, as far as we can tell."""
        return True

    @property
    def interests(self) -> tuple[bool, Set[type]]:
        """Whether an UPD would change anything now, and the messages that never would."""
        return True, frozenset()

    @property
    def output(self) -> str:
        return ""

    @property
    def extra_connections(self) -> str:
        """Says in words that the bot connected more than once at a time, or is empty."""
        return ""

    def exchange(self, messages: list[Message]) -> list[Command]:
        """Gives what the bot has said by now, or raises BotFault."""
        raise NotImplementedError

    def send_ahead(self, messages: list[Message]) -> None:
        """Only if it `thinks_apart`. The next `exchange` gives the answer."""
        raise NotImplementedError

    def take_intents(self) -> list[Any]:
        """Those of a watched Python bot, since the last call."""
        return []

    def check_start(self, waited: float) -> None:
        """Raises BotFault if a bot should have sent INIT within `waited` seconds."""

    def learned(self) -> Any:
        """What it has learned, as the file will hold it, so that the next round starts as a resumed one would."""

    def stop(self, fault: BotFault | None = None) -> None:
        """Asks it to stop, and does not wait."""

    def has_stopped(self) -> bool:
        return True

    def wait(self) -> None:
        """Returns when it has stopped."""

    def explain(self, fault: BotFault) -> BotFault:
        """Adds what is known only once it has stopped."""
        return fault


class InProcess(Driver):
    """Runs a bot by plain calls. Only the bots that ship with tourney, and those in training, are run so."""

    def __init__(self, client: BotClient, limits: TimeLimits, lockstep: bool) -> None:
        self.client = client
        self._longest_start, self._longest_turn = limits.start, limits.turn if lockstep else limits.real_time_turn
        self._lockstep = lockstep

    @property
    def interests(self) -> tuple[bool, Set[type]]:
        return self.client.wants_updates, self.client.unread

    def exchange(self, messages: list[Message]) -> list[Command]:
        if not messages:
            return []
        seconds = self._longest_turn if self.client.started else self._longest_start
        return self._ask(seconds, self.client.receive, messages)

    def take_intents(self) -> list[Any]:
        intents, self.client.intents = self.client.intents, []
        return intents

    def learned(self) -> Any:
        return self._ask(self._longest_start, lambda client: json.loads(json.dumps(client.learned())), self.client)

    def _ask(self, seconds: float, method: Callable[[Any], Any], argument: Any) -> Any:
        usual_hook, sys.breakpointhook = sys.breakpointhook, self._on_breakpoint
        try:
            return WATCHDOG.call(seconds, method, argument)
        except Overdue as overdue:
            where = "".join(traceback.format_tb(overdue.__traceback__)[2:-1])  # without our own frames
            raise BotFault(FaultKind.HANG, f"{where}it had not answered after {seconds:g} s", timed_out=True) from None
        except (Exception, SystemExit):
            raise current_crash() from None
        finally:
            sys.breakpointhook = usual_hook

    def _on_breakpoint(self, *_: object, **__: object) -> None:
        if skipped := answer_breakpoint(why_nobody_can_answer(self._lockstep), TERMINAL.prompt, stop_playing):
            self.skipped_breakpoint = skipped
