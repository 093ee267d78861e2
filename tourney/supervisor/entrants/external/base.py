"""What both kinds of external bot have: time limits, a way to be launched, and a process to stop."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from tourney.agent.client import Briefing
from tourney.errors import InputError
from tourney.processes.child import ChildProcess
from tourney.processes.fork_server import PythonModule
from tourney.supervisor.entrants.driver import HANG_TIMEOUT, START_TIMEOUT, BotFault, Driver, FaultKind
from tourney.supervisor.settings import within

MOST_PRINTED = 50_000_000  # bytes, beyond which a `print_to` file is no longer added to
_TIME_TO_EXIT = 1.0  # for a process that has lost its connection, before it is told to stop
_ENDING_ANYWAY = (FaultKind.DISCONNECTED, FaultKind.CRASH, FaultKind.NO_START)


@attrs.frozen
class ProcessOptions:
    """The options that any external bot's seat takes. Time-outs are in wall-clock seconds."""

    start_timeout: float = attrs.field(default=START_TIMEOUT, validator=within(0.1, 3600))
    hang_timeout: float = attrs.field(default=HANG_TIMEOUT, validator=within(0.1, 3600))
    print_to: Path | None = None


@attrs.frozen
class ExternalBot:
    """How to start an external bot. `launch` starts one run of it."""

    folder: Path  # absolute: where its process runs, and its paths start
    process_options: ProcessOptions

    def __attrs_post_init__(self) -> None:
        if not self.folder.is_dir():
            raise InputError(f"the bots' folder {self.folder} is not there")
        if self.process_options.print_to and (
            (log := self.folder / self.process_options.print_to).is_dir() or not log.parent.is_dir()
        ):
            raise InputError(f"print-to must be a file in a folder that exists, not {log}")

    @property
    def needs_real_time(self) -> bool:
        return False

    @property
    def invitation(self) -> str | None:
        """The address to connect it to, if the organiser has to start it by hand."""
        return None

    def launch(self, briefing: Briefing, lockstep: bool) -> Driver:
        raise NotImplementedError

    def child(self, command: Sequence[str] | PythonModule, environment: Mapping[str, str] = {}) -> ChildProcess:
        return ChildProcess(command, self.folder, environment, on_bytes=self._print)

    def _print(self, data: bytes) -> None:
        if self.process_options.print_to:
            with suppress(OSError), open(self.folder / self.process_options.print_to, "ab") as log:
                log.write(data[: max(0, MOST_PRINTED - log.tell())])


class ExternalDriver(Driver):
    """One run of an external bot: stops its process, and works out the cause of a lost connection."""

    def __init__(self, process_options: ProcessOptions, child: ChildProcess | None) -> None:
        self._process_options, self._child = process_options, child
        self._stopped = self._joined = False

    @property
    def output(self) -> str:
        return self._child.output if self._child else ""

    def stop(self, fault: BotFault | None = None) -> None:
        if not self._stopped:
            self._stopped = True
            if self._child:
                leaving = fault is None or (fault.kind in _ENDING_ANYWAY and not fault.timed_out)
                self._child.release(after=_TIME_TO_EXIT if leaving else 0.0)
            self._close_connection()

    def has_stopped(self) -> bool:
        return self._child is None or self._child.ended

    def wait(self) -> None:
        if self._child:
            self._child.join()

    def explain(self, fault: BotFault) -> BotFault:
        """A lost connection is a crash if the process then ended badly, and a failure to start if it came early."""
        if fault.kind is not FaultKind.DISCONNECTED:
            return fault
        kind, detail, child = FaultKind.DISCONNECTED, fault.detail, self._child
        if child and not child.was_stopped:
            kind, detail = FaultKind.CRASH if child.status else kind, f"it {child.ending}"
        return BotFault(kind if self._joined else FaultKind.NO_START, detail)

    def _close_connection(self) -> None:
        raise NotImplementedError
