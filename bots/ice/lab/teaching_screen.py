"""The screen at which a person teaches: the radar, the character's state and the four panels."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from time import monotonic

from rich.console import Console, ScreenContext
from rich.text import Text

from tourney.agent import Weapon
from tourney.durations import clock
from tourney.supervisor.settings import Settings
from tourney.terminal.keyboard import Click, Event, listening
from tourney.terminal.live.grid import Line, fit_line, side_by_side
from tourney.terminal.text import encodable, printable

from ..tactics import Tactic
from .lesson import LessonSnapshot
from .radar import LEGEND, Radar
from .teachers import Teacher

# Laid out as on the keyboard.
_PANELS = ((("q", Tactic.RETREAT), ("w", Tactic.APPROACH)), (("a", Tactic.RECOVER), ("s", Tactic.OBSERVE)))
_KEYS = dict(panel for pair in _PANELS for panel in pair)
_PANEL_WIDTH, _PANEL_HEIGHT, _PANELS_TOP = 14, 3, 1
_SIDE = 2 * _PANEL_WIDTH
_SMALLEST = 50, 16
_SECONDS_A_FRAME = 0.1


def tactic_at(click: Click) -> Tactic | None:
    row, column = (click.row - _PANELS_TOP) // _PANEL_HEIGHT, click.column // _PANEL_WIDTH
    return _PANELS[row][column][1] if 0 <= row < 2 and 0 <= column < 2 else None


@contextmanager
def open_teaching_screen(
    console: Console, teacher: Teacher, settings: Settings, speed: float
) -> Iterator["TeachingScreen"]:
    with console.screen() as screen, listening() as wait:
        yield TeachingScreen(screen, wait, teacher, settings, speed)


class TeachingScreen:
    """Draws a lesson in the terminal, and passes a person's keys and clicks to the `Teacher`."""

    def __init__(
        self,
        screen: ScreenContext,
        wait: Callable[[float], list[Event]],
        teacher: Teacher,
        settings: Settings,
        speed: float,
    ) -> None:
        self._screen, self._wait, self._teacher, self._settings, self._speed = screen, wait, teacher, settings, speed
        self._round, self._paused, self._ended = 0, True, False
        self._played = self._due = self._next_frame = 0.0

    def goes_on(self, snapshot: LessonSnapshot) -> bool:
        """Draws and reads input until the next step is due in real time. False once the person ends the lesson."""
        if snapshot.round != self._round:
            self._radar = Radar(snapshot.level, self._screen.console.encoding.startswith("utf"))
            self._round, self._paused, self._played = snapshot.round, True, 0.0
        # Time lost to a pause or a slow terminal is not made up.
        self._due = max(self._due, monotonic() - _SECONDS_A_FRAME) + (snapshot.played - self._played) / self._speed
        self._played = snapshot.played
        while not self._ended:
            if monotonic() >= self._next_frame:
                self._draw(snapshot)
                self._next_frame = monotonic() + _SECONDS_A_FRAME
            until = self._next_frame if self._paused else min(self._due, self._next_frame)
            for event in self._wait(max(0.0, until - monotonic())):
                self._handle(event)
            if not self._paused and monotonic() >= self._due:
                break
        return not self._ended

    def _handle(self, event: Event) -> None:
        tactic = tactic_at(event) if isinstance(event, Click) else _KEYS.get(event)
        if tactic is not None:
            self._teacher.tactic, self._next_frame = tactic, 0.0
        elif event == " ":
            self._paused, self._next_frame = not self._paused, 0.0
        elif event == "x":
            self._ended = True

    def _draw(self, snapshot: LessonSnapshot) -> None:
        console = self._screen.console
        width, height = console.size
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            self._paused = True
            self._screen.update(Text("Paused: the window must be at least {}x{}. X ends.".format(*_SMALLEST)))
            return
        side = [*self._panels(), *_state(snapshot), [], *LEGEND][: height - 2]
        view = self._radar.draw(snapshot.character, width - _SIDE - 2, height - 2)
        body = side_by_side([side, view], [_SIDE, width - _SIDE - 2])
        text = Text(no_wrap=True, end="")
        for line in (fit_line(self._header(snapshot), width), *body, fit_line(self._footer(), width)):
            for style, run in groupby(line, key=lambda piece: piece[1]):
                text.append(encodable("".join(piece for piece, _ in run), console.encoding), style)
            text.append("\n")
        self._screen.update(text)

    def _header(self, snapshot: LessonSnapshot) -> Line:
        left = clock(self._settings.minutes * 60 - snapshot.played)
        where = f"Round {snapshot.round} of {self._settings.rounds}  {printable(snapshot.level.name)}  {left} left"
        return [(where, "bold"), (f"  {snapshot.rows:,} rows logged", "dim")]

    def _footer(self) -> Line:
        if self._paused:
            return [
                (" PAUSED: Space plays ", "bold reverse yellow"),
                ("  X ends and saves. Q W A S pick a tactic.", ""),
            ]
        return [("Q W A S pick a tactic. Space pauses. X ends and saves.", "dim")]

    def _panels(self) -> Iterator[Line]:
        inside = _PANEL_WIDTH - 2
        for pair in _PANELS:
            lines: list[Line] = [[] for _ in range(_PANEL_HEIGHT)]
            for key, tactic in pair:
                chosen = tactic is self._teacher.tactic
                rule = f"+{('=' if chosen else '-') * inside}+"
                texts = rule, f"|{f'{key.upper()} {tactic.word}':^{inside}}|", rule
                for line, text in zip(lines, texts, strict=True):
                    line.append((text, "bold reverse cyan" if chosen else ""))
            yield from lines


def _state(snapshot: LessonSnapshot) -> list[Line]:
    character, me, target = snapshot.character, snapshot.character.me, snapshot.character.target
    if target is None:
        doing = ("Collecting items" if me.alive or not snapshot.played else "Dead", "dim")
    else:
        doing = ("In battle: you choose", "bold red") if target.visible else ("Chasing", "yellow")
    held = character.inventory.current
    health = max(0, me.health) if me.alive or not snapshot.played else 0
    return [
        [doing],
        [(f"Health {health:3} ", ""), ("#" * min(17, math.ceil(health / 10)), "green" if health > 50 else "red")],
        [(f"Armour {me.armour:3} ", ""), ("#" * math.ceil(me.armour / 10), "yellow")],
        [(f"Weapon {_name(held)} {character.inventory.ammo(held) if held else ''}", "")],
        [(f"Target {printable(target.name) if target else '-'}", "bold")],
        [(f"       {math.dist(me.position, target.position):,.0f} away" if target else "", "")],
        [(f"       {_name(target.weapon)}" if target else "", "")],
    ]


def _name(weapon: Weapon | None) -> str:
    return weapon.name.replace("_", " ").title() if weapon else "-"
