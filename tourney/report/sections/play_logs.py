"""Each player's play log, with the neural gas that the ICE paper's judge would make of it."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from judging.neural_gas.library import LONGEST_LOG, SHORTEST_LOG, KnownLog
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.known_players import ENCODING, logs_of_round
from tourney.report.document import Document
from tourney.report.figures import COLOURS, MOST_PLAYERS, SHAPES, Sheet, drawn, label
from tourney.report.play_totals import PlayLog
from tourney.report.wording import both, in_order, listed, named

_WEAPON, _SPEED = 1, 2  # of the encoding's three axes


def add_play_logs(document: Document, logs: Mapping[str, PlayLog], kinds: Mapping[str, Kind]) -> None:
    names = in_order(kinds, kinds)
    try:
        known = [
            log
            for name in [name for name in names if name in logs][:MOST_PLAYERS]
            for samples in [logs[name].samples]
            for log in logs_of_round((("", s) for s in samples), {samples[0].opponent: (name, kinds[name])})
        ]
    except (ArithmeticError, ValueError) as error:
        raise InputError("a file is damaged: a play log has an impossible sample") from error
    if not known:
        return
    marks = "Grey dots are the samples, whose number is in brackets, and coloured marks are the 27 neurons."
    speeds = document.figure(
        "play-logs-speed",
        f"Play logs and their neural gases: the player’s speed, positive toward the observer, by distance. {marks}",
        _scatter_plots(document.mark, known, _SPEED),
    )
    weapons = document.figure(
        "play-logs-weapon",
        "The same logs and gases: the weapon held, in order of the game's rating, by distance. "
        "The Link Gun counts as the weapon held before it. "
        "Samples are spread up and down a little so that they show. A neuron may lie between two weapons.",
        _scatter_plots(document.mark, known, _WEAPON),
    )
    missing = [name for name in names if all(log.player != name for log in known)]
    document.say(
        "A play log is what one observer saw of one opponent: its distance, its weapon and its speed (Thawonmas,",
        "Murakami and Sato, 2011). A neural gas sums a log up as 27 points in those three dimensions, and a judging",
        f"bot compares players by their gases. {both(speeds, weapons)} show, for each player, the first {LONGEST_LOG}",
        "samples of the longest log that anyone kept in one round. That is one stretch of play, and need not be",
        f"typical. Distances beyond {ENCODING.far:,.0f} units and speeds beyond {ENCODING.fast:,.0f} are drawn at",
        "those limits.",
        f"Not shown: {listed(map(named, missing))}. A log needs {SHORTEST_LOG} samples." if missing else "",
        f"A figure holds {MOST_PLAYERS} players." if len(logs) > MOST_PLAYERS else "",
    )


@drawn
def _scatter_plots(logs: Sequence[KnownLog], axis: int) -> Figure:
    columns = min(5, max(len(logs), 3))
    left, height = (1.05, 1.2) if axis == _WEAPON else (0.65, 1.1)
    sheet = Sheet(len(logs), columns, height, left=left, bottom=0.45, top=0.32, gap=(0.14, 0.45))
    jitter = np.random.default_rng(0).uniform(-0.035, 0.035, LONGEST_LOG) * (axis == _WEAPON)
    if axis == _WEAPON:
        ticks = [weapon.replace("-", " ").title() for weapon in ENCODING.weapons]
    else:
        ticks = [f"−{ENCODING.fast:.0f}", "0", f"{ENCODING.fast:.0f}"]
    for index, (axes, log) in enumerate(zip(sheet.panels, logs, strict=True)):
        points = ENCODING.points(log.readings)
        # One path of dots is a third of the size of as many markers.
        dots = np.repeat(np.column_stack([points[:, 0], points[:, axis] + jitter[: len(points)]]), 3, axis=0)
        dots[1::3, 0] += 1e-3
        dots[2::3] = np.nan
        axes.plot(*dots.T, color="#b0b5bd", linewidth=1.6, solid_capstyle="round", snap=False)
        axes.plot(log.gas[:, 0], log.gas[:, axis], SHAPES[log.kind], color=COLOURS[log.kind], ms=3.6, mec="w", mew=0.3)
        about = f"synthetic, {len(points)}" if log.kind is Kind.STAND_IN else len(points)
        axes.set_title(f"{label(log.player, 16)}\n({about})", pad=3, y=1, size=8)
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.07, 1.07))
        lowest, first = index + columns >= len(logs), index % columns == 0
        axes.set_xticks([0, 1 / 3, 2 / 3, 1], ["0", "1", "2", "3"] if lowest else [""] * 4, size=7.5)
        axes.set_yticks(np.linspace(0, 1, len(ticks)) if first else [], ticks if first else [], size=7.5)
        if first and axis == _SPEED:
            axes.set_ylabel("Speed (units/s)", size=8)
    sheet.figure.supxlabel("Distance from the observer (thousands of units)", size=8, y=0.06 / sheet.height)
    return sheet.figure
