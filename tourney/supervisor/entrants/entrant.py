"""Runs one seat's bot for one round, and deals with its faults."""

from collections.abc import Callable
from typing import Any

from judging.playlog import Sample
from tourney.gamebots.commands import Vote
from tourney.gamebots.vocabulary import Command, Message
from tourney.processes.awake_clock import awake_time
from tourney.rate_limit import TokenBucket
from tourney.supervisor.entrants.breakpoints import SKIPPED
from tourney.supervisor.entrants.driver import BotFault, Driver, FaultKind, current_crash
from tourney.supervisor.entrants.session import BotSession, SessionStage
from tourney.supervisor.gateway.gateway import Gateway

MOST_STRIKES = 5  # a fault is one, and a time-out two
MOST_AT_ONCE = 1000  # commands
_EARNED = 100  # commands that it may send for each batch, and for each second
_FORGIVEN_AFTER = 30.0  # seconds of play without a fault
_TOLERABLY_LATE = 0.02  # of its batches
_GREETED, _PLAYING = SessionStage.GREETED, SessionStage.PLAYING  # looking up an enum's member is slow


class Entrant:
    """A bot behind its gateway. A fault stops only that bot, which is started again after a delay.

    Each fault is a strike. The delay doubles with each, and after `MOST_STRIKES` the bot is out of the round.
    """

    def __init__(self, launch: Callable[[int, bool], Driver], gateway: Gateway, cycle: float, blameless: bool) -> None:
        """`launch` takes the number of earlier runs, and whether the clock is lockstep.

        A `blameless` entrant holds a person's place, so its faults are not recorded.
        """
        self._gateway, self.session = gateway, BotSession(cycle)
        self.driver: Driver | None = None  # None while the bot is down
        self.faults: list[tuple[str, str]] = []  # kind and detail, until the round takes them
        self.out = False  # of this round, and its character has left the game
        self.may_enter: Callable[[], bool] = lambda: True
        self.hurried = False  # its character joins even if the bot has not started
        self.batches = self.late_batches = 0  # counted in real time, where a newer one may already be waiting
        self._launch, self._blameless, self._lockstep = launch, blameless, True
        self._stopping: tuple[Driver, BotFault, bool] | None = None  # and whether it is excused
        self._runs = self._strikes = 0
        self._told_of_breakpoint = False
        self._intents: list[Any] = []  # of runs that have ended
        self._now = self._due_at = self._asked_at = 0.0
        self._commands = TokenBucket(_EARNED, MOST_AT_ONCE)

    @property
    def starting(self) -> bool:
        """Whether nobody should join yet, because this bot is still starting. Only its first try is waited for."""
        first_try = self._runs == 1 and self.session.stage is SessionStage.GREETED
        return first_try and not (self._lockstep or self.out or self.hurried)

    @property
    def down(self) -> bool:
        return self.out or (self._strikes > 0 and self.session.stage in (SessionStage.ABSENT, SessionStage.GREETED))

    @property
    def settled(self) -> bool:
        """Whether the round may start without the bot missing its first moments, or seeing earlier ones."""
        if self.down or self.driver is None:
            return True
        return self.driver.settled and self.session.stage in (SessionStage.RESUMING, SessionStage.PLAYING)

    @property
    def has_map(self) -> bool:
        """Whether the server has described the game to this seat."""
        return self.session.surveyed

    @property
    def said_ready(self) -> bool:
        return self.session.is_ready

    @property
    def joined(self) -> bool:
        """Whether the bot has finished its handshake, and waits for its first spawn or batch."""
        return self.session.stage is SessionStage.RESUMING

    @property
    def playing(self) -> bool:
        return self.session.stage is _PLAYING

    @property
    def blocked(self) -> list[str]:
        return self._gateway.blocked

    @property
    def asked_for_gun(self) -> bool:
        return self._gateway.asked_for_gun

    def take_faults(self) -> list[tuple[str, str]]:
        faults, self.faults = self.faults, []
        return faults

    def take_samples(self) -> list[Sample]:
        return self._gateway.take_samples()

    def take_intents(self) -> list[Any]:
        intents, self._intents = self._intents, []
        return intents + (self.driver.take_intents() if self.driver else [])

    def take_ballots(self) -> list[Vote]:
        return self._gateway.take_ballots()

    def start(self, lockstep: bool) -> None:
        self._lockstep = lockstep
        self._run()

    def exchange(self, messages: list[Message], now: float) -> list[Command]:
        """`now` is the game's clock in lockstep, and otherwise the wall's."""
        if self.out:
            return []
        session, self._now = self.session, now
        if messages:
            session.on_messages(self._gateway.to_bot(messages))
        if self.driver is None:
            self._recover()
        if self.driver:
            try:
                self._exchange_with(self.driver)
            except BotFault as fault:
                self._on_fault(fault)
        if not session.entered and session.may_enter and not self.starting and (self._lockstep or self.may_enter()):
            session.enter()
        commands, session.for_server = session.for_server, []
        try:
            return self._gateway.to_server(commands)
        except Exception:
            self.crash()
            return []

    def send_ahead(self, messages: list[Message]) -> None:
        """Lets a playing bot whose driver `thinks_apart` start on these. The next `exchange` gives its commands."""
        assert self.driver
        session = self.session
        session.on_messages(self._gateway.to_bot(messages))
        if session.for_bot:
            self.driver.send_ahead(session.for_bot)
            session.for_bot = []

    def crash(self) -> None:
        """Blames the exception being handled on a value that the bot put in a command."""
        self._on_fault(current_crash())

    def lose_connection(self, reason: str, now: float) -> float:
        """Its character is gone. Gives the seconds after which to connect again, unless the bot is `out`."""
        fault, self._now = BotFault(FaultKind.DROPPED, reason), now
        self.faults.append((str(fault.kind), reason))  # a person's too, since it blames the server
        if self.driver:
            self._on_fault(fault)
        else:
            self._strike(fault)
        # A port that never described the game is at fault as a whole, which is for the venue to report.
        self.out |= self._strikes >= MOST_STRIKES or not self.session.surveyed
        self.session.reconnect()
        self._gateway.reconnect()
        return self._due_at - now

    def fail(self, kind: str, detail: str) -> None:
        """Puts it out of the round."""
        if not self.out:
            self._record(kind, detail)
        self.out = True

    def learned(self, before: Any) -> Any:
        if self.down or self.driver is None:
            return before
        try:
            saved = self.driver.learned()
            self._tell_of_breakpoint(self.driver)
        except BotFault as fault:
            self._on_fault(fault)
            return before
        return before if saved is None else saved  # a bot that only loads keeps its models

    def release(self) -> None:
        """Asks its process to stop without waiting, so that all the bots can stop at once."""
        if self.driver:
            self.driver.stop()

    def close(self) -> None:
        """After `release`. Adds the faults that are reported once a round."""
        if self.driver:
            self.driver.wait()
            self.late_batches += self.driver.late_batches
            if self.driver.extra_connections:
                self._record("blocked", self.driver.extra_connections)
        self._reap(wait=True)
        if blocked := self.blocked:
            self._record("blocked", f"the gateway dropped or cut down its {', '.join(blocked)}")
        if self.late_batches > _TOLERABLY_LATE * self.batches:
            late = f"{min(self.late_batches, self.batches)} of its {self.batches} batches were out of date"
            self._record("lagging", f"{late} when it read them, which handicaps it: lower --speed")

    def _run(self) -> None:
        self._runs, self._asked_at = self._runs + 1, awake_time()
        self._commands = TokenBucket(_EARNED, MOST_AT_ONCE)
        self.session.greet()
        try:
            self.driver = self._launch(self._runs - 1, self._lockstep)
        except OSError as error:
            self.driver = Driver()
            self._on_fault(BotFault(FaultKind.NO_START, f"it could not be started: {error}"))

    def _exchange_with(self, driver: Driver) -> None:
        session = self.session
        while True:
            messages, session.for_bot = session.for_bot, []
            said = driver.exchange(messages)
            if said or driver.extra_cost:
                self._charge(len(said) + driver.extra_cost)
                driver.extra_cost = 0.0
                session.on_commands(said)
            if not session.for_bot:
                break
        if driver.skipped_breakpoint:
            self._tell_of_breakpoint(driver)
        if session.stage is _GREETED:
            if not session.surveyed:  # a slow server is not the bot's fault
                self._asked_at = awake_time()
            driver.check_start(awake_time() - self._asked_at)

    def _tell_of_breakpoint(self, driver: Driver) -> None:
        if driver.skipped_breakpoint and not self._told_of_breakpoint:
            self._told_of_breakpoint = True
            self._record(SKIPPED, driver.skipped_breakpoint)

    def _charge(self, cost: float) -> None:
        if not self._commands.allows(self._now + self.session.batches, cost):
            raise BotFault(FaultKind.FLOOD, f"it sent over {MOST_AT_ONCE} commands at once, or {5 * _EARNED} a second")

    def _on_fault(self, fault: BotFault) -> None:
        driver, self.driver = self.driver, None
        if driver is None:
            return
        self._strike(fault)
        self.late_batches += driver.late_batches
        self._intents += driver.take_intents()
        self.session.disconnect()
        driver.stop(fault)
        # A program may well leave when the server says FIN, as it does before a kick.
        self._stopping = driver, fault, fault.kind is FaultKind.DROPPED or self.session.game_over
        self._reap(wait=self._lockstep)

    def _strike(self, fault: BotFault) -> None:
        if self.playing and self._now - self._due_at >= _FORGIVEN_AFTER:
            self._strikes = 0
        self._strikes += 2 if fault.timed_out else 1
        self._due_at = self._now + 2 ** (self._strikes - 1)

    def _reap(self, wait: bool) -> None:
        """The fault is recorded once the process is gone, since only then are its output and exit status known."""
        if self._stopping is None:
            return
        driver, fault, excused = self._stopping
        if wait:
            driver.wait()
        if driver.has_stopped():
            self._stopping, fault = None, driver.explain(fault)
            if not excused:
                cause = ". Then ".join(filter(None, (driver.extra_connections, fault.detail)))
                self._record(fault.kind, f"{driver.output.rstrip()}\n{cause}".lstrip("\n"))
                self.out |= self._strikes >= MOST_STRIKES or self._blameless

    def _recover(self) -> None:
        self._reap(wait=False)
        if not (self._stopping or self.out or self.session.game_over) and self._now >= self._due_at:
            self._run()

    def _record(self, kind: str, detail: str) -> None:
        if not self._blameless:
            self.faults.append((str(kind), detail))
