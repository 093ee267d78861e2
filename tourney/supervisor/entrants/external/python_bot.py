"""Another lab's Python bot, which is imported and run only in a process of its own."""

import json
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
from tourney.processes.excerpt import Excerpt
from tourney.record.storage.blobs import MAX_BLOB_BYTES
from tourney.supervisor.entrants.breakpoints import TERMINAL, stop_playing, why_nobody_can_answer
from tourney.supervisor.entrants.driver import BotFault, Driver, FaultKind
from tourney.supervisor.entrants.external.base import ExternalBot, ExternalDriver
from tourney.supervisor.entrants.external.json_messages import message_types, unpack_commands
from tourney.supervisor.entrants.external.python_channel import PythonChannel
from tourney.supervisor.entrants.external.python_requests import MessagePacker

_LONGEST_TURN = 2**18  # bytes
_LONGEST_SAVE = MAX_BLOB_BYTES // 2  # the file's JSON has more spaces
_FAR_BEHIND = 8  # unanswered turns
_POLL = 0.1
_LONGEST_REMARK = 400  # characters


class LoadError(InputError):
    """A Python bot could not be loaded. `output` is what its process printed."""

    def __init__(self, message: str, output: str) -> None:
        super().__init__(message)
        self.output = output


@attrs.frozen
class PythonBot(ExternalBot):
    """An external bot that is a subclass of `tourney.agent.Bot`."""

    source: str  # a file, or an entry point's name
    options: dict[str, Any]  # as they were typed

    def launch(self, briefing: Briefing, lockstep: bool) -> Driver:
        driver = _PythonDriver(self, lockstep, briefing.watched)
        told = attrs.asdict(briefing, recurse=False) | {"options": None}
        driver.ask("begin", self.source, self.options, told)
        return driver

    def run_request(self, *request: Any) -> Any:
        """Starts a process for the bot, makes one request of `python_main`, and stops the process."""
        driver = _PythonDriver(self, lockstep=True)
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


class _PythonDriver(ExternalDriver):
    """Sends requests to one run of a Python bot. In lockstep it waits for each answer; in real time it does not."""

    thinks_apart = True

    def __init__(self, bot: PythonBot, lockstep: bool, watched: bool = False) -> None:
        self._why_no_debugger = why_nobody_can_answer(lockstep)
        self._channel, self._lockstep = PythonChannel(bot, self._why_no_debugger), lockstep
        super().__init__(bot.process_options, self._channel.child)
        self.refused = self._was_debugged = False
        self._unanswered: deque[tuple[str, float, set[type]]] = deque()  # what, when, and the types of its messages
        self._answered_at = self._settled_at = awake_time()
        self._settled = self._wants_updates = False
        self._unread: Set[type] = frozenset()
        self._commands: list[Command] = []
        self._answer: Any = None
        self._watched, self._packer = watched, MessagePacker()
        self._intents: list[Any] = []

    @property
    def socket(self) -> socket.socket | None:
        return self._channel.connection.socket if self._channel.connection else None

    @property
    def settled(self) -> bool:
        return self._settled

    @property
    def interests(self) -> tuple[bool, Set[type]]:
        return self._wants_updates, self._unread

    def ask(self, *request: Any) -> None:
        self._unanswered.append((request[0], awake_time(), set()))
        self._channel.ask(tuple(json.loads(json.dumps(request))))  # as plain values

    def call(self, *request: Any) -> Any:
        self.ask(*request)
        while self._unanswered:
            self._receive(_LONGEST_SAVE, _POLL)
        return self._answer

    def send_ahead(self, messages: list[Message]) -> None:
        kinds: set[type] = set() if self._lockstep and self._settled else set(map(type, messages))
        if m.BatchEnd in kinds and any(m.BatchEnd in earlier for _, _, earlier in self._unanswered):
            self.late_batches += 1
        self._unanswered.append(("play", awake_time(), kinds))
        self._channel.ask(("play", self._packer.pack(messages)))

    def exchange(self, messages: list[Message]) -> list[Command]:
        if messages:
            self.send_ahead(messages)
        if not self._lockstep:
            self._receive(_LONGEST_TURN, 0.0)
        while self._lockstep and self._unanswered:
            self._receive(_LONGEST_TURN, _POLL)
        commands, self._commands = self._commands, []
        return commands

    def take_intents(self) -> list[Any]:
        intents, self._intents = self._intents, []
        return intents

    def learned(self) -> Any:
        return self.call("save")

    def _receive(self, longest: int, wait: float) -> None:
        for status, content in self._channel.answers(longest, wait):
            self._take(status, content)
        if not self._unanswered:
            return
        what, asked_at, _ = self._unanswered[0]
        playing = self._settled and what == "play"
        limit = self._process_options.hang_timeout if playing else self._process_options.start_timeout
        if awake_time() - max(asked_at, self._answered_at) > limit:
            if playing:
                raise BotFault(FaultKind.HANG, f"it had not answered after {limit:g} s (hang-timeout)", timed_out=True)
            kind, doing = (FaultKind.HANG, "saved") if what == "save" else (FaultKind.NO_START, "started")
            raise BotFault(kind, f"it had not {doing} after {limit:g} s (start-timeout)", timed_out=True)

    def _take(self, status: str, content: Any) -> None:
        if status != "done":
            if self._take_from_debugger(status, content):
                return
            self.refused = status == "refused"
            detail = Excerpt(str(content).encode(errors="backslashreplace")).text
            raise BotFault(FaultKind.CRASH if self._joined else FaultKind.NO_START, detail)
        try:
            what, asked_at, message_kinds = self._unanswered.popleft()
            if what == "play":
                self._commands += unpack_commands(content[0])
                self._wants_updates = bool(content[1])
                if self._watched:
                    self._intents += content[2:]
            elif what == "begin":
                self._unread, self._joined = message_types(content), True
            else:
                self._answer = content
        except (ValueError, TypeError, LookupError) as error:
            raise BotFault(FaultKind.CRASH, f"it sent a bad command: {error}") from None
        self._answered_at, limit = awake_time(), self._process_options.hang_timeout
        if not self._settled:
            self._settled, self._settled_at = m.Inited in message_kinds, self._answered_at
        elif len(self._unanswered) > _FAR_BEHIND and self._answered_at - max(asked_at, self._settled_at) > limit:
            raise BotFault(FaultKind.SLOW, f"it had fallen over {limit:g} s behind the game (hang-timeout)")

    def _take_from_debugger(self, status: str, content: Any) -> bool:
        """False if it is not from there. A bot can neither hold up nor stop a game at which nobody can answer."""
        if status == "skipped":
            self.skipped_breakpoint = str(content)[:_LONGEST_REMARK]
        elif status == "prompt" and not self._why_no_debugger:
            self._channel.ask(("typed", TERMINAL.prompt(str(content))))
            self._answered_at, self._was_debugged = awake_time(), True
        elif status == "quit" and self._was_debugged:
            stop_playing()
        else:
            return False
        return True

    def _close_connection(self) -> None:
        self._channel.close()
