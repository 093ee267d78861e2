"""Another lab's Python bot, which is imported and run only in a process of its own."""

import socket
from collections import deque
from collections.abc import Set
from typing import Any

import attrs

from tourney.agent.client import Briefing
from tourney.errors import InputError
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Command, Message
from tourney.processes.awake_clock import awake_time
from tourney.processes.child import MOST_OUTPUT
from tourney.record.storage.blobs import MAX_BLOB_BYTES
from tourney.supervisor.entrants.driver import BotFault, Driver, FaultKind
from tourney.supervisor.entrants.external.base import ExternalBot, ExternalDriver
from tourney.supervisor.entrants.external.json_messages import message_types, pack, unpack_commands
from tourney.supervisor.entrants.external.python_channel import PythonChannel

_LONGEST_TURN = 2**18  # bytes
_LONGEST_SAVE = MAX_BLOB_BYTES // 2  # the file's JSON has more spaces
_FAR_BEHIND = 8  # unanswered turns
_A_WHILE = 0.1


class LoadError(InputError):
    def __init__(self, message: str, output: str) -> None:
        super().__init__(message)
        self.output = output


@attrs.frozen
class PythonBot(ExternalBot):
    source: str  # a file, or an entry point's name
    options: dict[str, Any]  # as they were typed

    def launch(self, briefing: Briefing, lockstep: bool) -> Driver:
        driver = _Driver(self, lockstep)
        told = attrs.asdict(briefing, recurse=False) | {"options": None}
        driver.ask("begin", self.source, self.options, told)
        return driver

    def enquire(self, *request: Any) -> Any:
        """Asks a process that is started for the purpose."""
        driver = _Driver(self, lockstep=True)
        try:
            answer = driver.call(*request)
        except BotFault as fault:
            driver.stop(fault)
            driver.wait()
            cause = driver.explain(fault).detail
            if not driver.refused:
                cause = f"{self.source} cannot be loaded: {cause.rpartition(chr(10))[2]}"
            raise LoadError(cause, driver.output) from None
        finally:
            driver.stop()
            driver.wait()
        return answer


class _Driver(ExternalDriver):
    def __init__(self, bot: PythonBot, lockstep: bool) -> None:
        self._channel, self._lockstep = PythonChannel(bot), lockstep
        super().__init__(bot.process_options, self._channel.child)
        self.refused = False
        self._asked: deque[tuple[str, float, set[type]]] = deque()  # what, when, and the types of its messages
        self._heard_at = self._settled_at = awake_time()
        self._settled = self._wants_updates = False
        self._unread: Set[type] = frozenset()
        self._said: list[Command] = []
        self._answer: Any = None

    @property
    def socket(self) -> socket.socket | None:
        return self._channel.wire.socket if self._channel.wire else None

    @property
    def settled(self) -> bool:
        return self._settled

    @property
    def interests(self) -> tuple[bool, Set[type]]:
        return self._wants_updates, self._unread

    def ask(self, *request: Any, holds: set[type] | None = None) -> None:
        self._asked.append((request[0], awake_time(), holds or set()))
        self._channel.ask(*request)

    def call(self, *request: Any) -> Any:
        self.ask(*request)
        while self._asked:
            self._listen(_LONGEST_SAVE, _A_WHILE)
        return self._answer

    def exchange(self, messages: list[Message]) -> list[Command]:
        if messages:
            holds: set[type] = set(map(type, messages))
            if m.BatchEnd in holds and any(m.BatchEnd in earlier for _, _, earlier in self._asked):
                self.late_batches += 1
            self.ask("play", pack(messages), holds=holds)
        if not self._lockstep:
            self._listen(_LONGEST_TURN, 0.0)
        while self._lockstep and self._asked:
            self._listen(_LONGEST_TURN, _A_WHILE)
        said, self._said = self._said, []
        return said

    def learned(self) -> Any:
        return self.call("save")

    def _listen(self, longest: int, wait: float) -> None:
        for verdict, content in self._channel.answers(longest, wait):
            self._take(verdict, content)
        if not self._asked:
            return
        what, asked_at, _ = self._asked[0]
        playing = self._settled and what == "play"
        limit = self._process_options.hang_timeout if playing else self._process_options.start_timeout
        if awake_time() - max(asked_at, self._heard_at) > limit:
            if playing:
                raise BotFault(FaultKind.HANG, f"it had not answered after {limit:g} s (hang-timeout)", timed_out=True)
            kind, doing = (FaultKind.HANG, "saved") if what == "save" else (FaultKind.NO_START, "started")
            raise BotFault(kind, f"it had not {doing} after {limit:g} s (start-timeout)", timed_out=True)

    def _take(self, verdict: str, content: Any) -> None:
        if verdict != "done":
            self.refused = verdict == "refused"
            raise BotFault(FaultKind.CRASH if self._joined else FaultKind.NO_START, str(content)[-MOST_OUTPUT:])
        try:
            what, asked_at, holds = self._asked.popleft()
            if what == "play":
                self._said += unpack_commands(content[0])
                self._wants_updates = bool(content[1])
            elif what == "begin":
                self._unread, self._joined = message_types(content), True
            else:
                self._answer = content
        except (ValueError, TypeError, LookupError) as error:
            raise BotFault(FaultKind.CRASH, f"it sent a bad command: {error}") from None
        self._heard_at, limit = awake_time(), self._process_options.hang_timeout
        if not self._settled:
            self._settled, self._settled_at = m.Inited in holds, self._heard_at
        elif len(self._asked) > _FAR_BEHIND and self._heard_at - max(asked_at, self._settled_at) > limit:
            raise BotFault(FaultKind.SLOW, f"it had fallen over {limit:g} s behind the game (hang-timeout)")

    def _hang_up(self) -> None:
        self._channel.close()
