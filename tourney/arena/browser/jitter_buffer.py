"""Gives the engine exactly one input a tick, however unevenly they arrive."""

from collections import deque

from attrs import evolve

from tourney.arena.browser.constants import FARTHEST_AHEAD, LONGEST_GUESS, STALE
from tourney.arena.browser.inputs import Input, InputRefused


class JitterBuffer:
    """Holds early inputs until their tick, merges late ones into the next, and guesses briefly when none comes."""

    def __init__(self) -> None:
        # The fewest ticks by which an input was early since the last state. The browser sets its clock by this.
        self.early: int | None = None
        self._waiting: deque[Input] = deque()
        self._late: Input | None = None
        self._held, self._guesses = Input(), 0
        self._newest = -1

    def add(self, new: Input, next_tick: int) -> None:
        if new.tick is not None:
            if new.tick <= self._newest or new.tick > next_tick + FARTHEST_AHEAD:
                raise InputRefused("inputs come faster than the game runs")
            self._newest, early = new.tick, new.tick - next_tick
            self.early = early if self.early is None else min(self.early, early)
            if early >= 0:
                self._waiting.append(new)
                return
            if early < -STALE:
                new = evolve(new, fire=0, jump=False, dodge=0)
        self._late = _merged(self._late, new)

    def take(self, tick: int) -> tuple[Input, bool]:
        """The input for this tick, and whether its trigger is only a guess."""
        due, self._late = self._late, None
        while self._waiting and (self._waiting[0].tick or 0) <= tick:
            due = _merged(due, self._waiting.popleft())
        if due:
            self._held, self._guesses = evolve(due, jump=False, dodge=0, weapon=0, combo=0), 0
            return due, due.tick is not None and due.tick < tick - STALE
        # A character that stopped at each late input would give a person away, and so would one that ran on for long.
        self._guesses += 1
        seen = self._held.seen
        self._held = Input() if self._guesses > LONGEST_GUESS else evolve(self._held, seen=seen and seen + 1)
        return self._held, True


def _merged(older: Input | None, newer: Input) -> Input:
    """Two inputs for one tick: the newer keys, and no press lost."""
    if older is None:
        return newer
    if older.fire and not newer.fire:
        newer = evolve(newer, fire=older.fire, yaw=older.yaw, pitch=older.pitch, seen=older.seen)
    return evolve(
        newer,
        jump=newer.jump or older.jump,
        dodge=newer.dodge or older.dodge,
        weapon=newer.weapon or older.weapon,
        combo=newer.combo or older.combo,
    )
