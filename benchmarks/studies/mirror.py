"""Measures `mirror`. Its judges and most of its subjects are synthetic stand-ins.

    python -m benchmarks.studies.mirror copying [--games 18] [--plot FILE.png]
    python -m benchmarks.studies.mirror duels [--games 24]
    python -m benchmarks.studies.mirror humanness [--tournaments 12]
    python -m benchmarks.studies.mirror stuck [MAP...]

Intervals are 95%. Those of `humanness` are tourney's own; the others resample whole games.
"""

import json
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import cyclopts
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from judging.votes import Rules
from tourney.arena.engine.players import HALT, TICKS_PER_SECOND
from tourney.arena.maps.catalogue import ROTATION, load_map, shipped_maps
from tourney.gamedata.physics import FULL_TURN, GAME_SECONDS_PER_SECOND
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.settings import load_settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.training_game import TrainingGame

app = cyclopts.App(help=__doc__, help_format="plaintext")

STEP = 0.05  # game seconds between samples
LAGS = np.arange(17)  # in steps
FIELDS = ["x", "y", "vx", "vy", "yaw", "alive", "life", "route"]
X, Y, VX, VY, YAW, ALIVE, LIFE, ROUTE = range(len(FIELDS))
NOBODY = -1


def watch(map_name, seed, minutes=10):
    """A rehearsal: samples by time, seat and field; whom mirror (seat 0) copies, and whom it sees, at each.

    Of those that it sees, that is its subject, or else the nearest.
    """
    seats = arrange_seats(*load_settings(None, {"bots": "mirror,hunter"}))
    game = TrainingGame(load_map(map_name), seats, seed, Rules.BOTPRIZE2012)
    engine, mirror, slots = game.arena.match.game, game.bot(0), [player.slot for player in game.players]
    players, samples, subjects, seen = engine.world.players[FIELDS][: max(slots) + 1], [], [], []

    def seat_of(opponent):
        return game.alias_table.by_seat.index(opponent.name) if opponent else NOBODY

    for _ in range(round(minutes * 60 * GAME_SECONDS_PER_SECOND / STEP)):
        due = engine.tick + round(STEP * TICKS_PER_SECOND)
        while engine.tick < due:
            game.step(due)
        samples.append(players.tolist())
        subject, visible = mirror.subject, mirror.world.visible
        subjects.append(seat_of(subject))
        seen.append(seat_of(subject if subject in visible else next(iter(visible), None)))
    return np.array(samples, dtype=float)[:, slots], np.array(subjects), np.array(seen)


def copying_periods(subjects):
    """The start, the end and the subject's seat of each period of copying."""
    edges = [0, *np.flatnonzero(np.diff(subjects)) + 1, len(subjects)]
    return [(a, b, subjects[a]) for a, b in pairwise(edges) if subjects[a] != NOBODY]


def agreement(samples, others):
    """For each lag, sums from which follows the cosine between mirror's velocities and the other's earlier ones."""
    times = np.flatnonzero(others != NOBODY)
    times = times[times >= LAGS[-1]]
    own, theirs = samples[times, 0, VX : VY + 1], samples[times - LAGS[:, None], others[times], VX : VY + 1]
    return np.array([(own * theirs).sum((1, 2)), (theirs**2).sum((1, 2)), np.full(len(LAGS), (own**2).sum())])


def cosines(sums):
    return sums[0] / np.sqrt(sums[1] * sums[2])


def best_lag(sums):
    """In milliseconds by the wall, at the top of a parabola through the best three."""
    curve = cosines(sums)
    top = np.clip(curve.argmax(), 1, len(curve) - 2)
    before, at, after = curve[top - 1 : top + 2]
    return (top + (before - after) / (2 * (before - 2 * at + after))) * STEP / GAME_SECONDS_PER_SECOND * 1000


def show(label, figure, games, form):
    """`figure` is given the sum of the games' rows."""
    games, rng = np.array(games, dtype=float), np.random.default_rng(1)
    draws = [figure(games[rng.integers(len(games), size=len(games))].sum(axis=0)) for _ in range(2000)]
    low, high = np.percentile(draws, [2.5, 97.5])
    print(f"| {label} | {figure(games.sum(axis=0)):{form}} | {low:{form}} to {high:{form}} |", flush=True)


def ratio(sums):
    return sums[0] / sums[1]


@app.command
def copying(*, games: int = 18, plot: Path | None = None):
    """How much it copies in a rehearsal with hunter, four stand-ins and two natives, how closely, and how late."""
    time, in_company, count, length, copied, in_view, otherwise, paths = ([] for _ in range(8))
    for seed in range(games):
        samples, subjects, seen = watch(ROTATION[seed % len(ROTATION)], seed)
        copies, found = subjects != NOBODY, copying_periods(subjects)
        time.append((copies.sum(), samples[:, 0, ALIVE].sum()))
        in_company.append(((copies & (seen != NOBODY)).sum(), (seen != NOBODY).sum()))
        count.append((len(found), 1))
        length.append((copies.sum() * STEP / GAME_SECONDS_PER_SECOND, len(found)))
        copied.append(agreement(samples, subjects))
        in_view.append(agreement(samples, np.where(seen == subjects, subjects, NOBODY)))
        otherwise.append(agreement(samples, np.where(copies, NOBODY, seen)))
        paths += [samples[a:b, [0, seat]] for a, b, seat in found if (seen[a:b] == seat).sum() * STEP >= 4]
    print(f"| {games} rounds of 10 minutes | | 95% |\n|---|---|---|")
    show("Copying, of its time alive", ratio, time, ".1%")
    show("Copying, of its time with somebody in view", ratio, in_company, ".1%")
    show("Periods of copying in a round", ratio, count, ".1f")
    show("Seconds in a period", ratio, length, ".1f")
    show("Delay at which the velocities agree best, ms", best_lag, copied, ".0f")
    show("Agreement at that delay", lambda sums: cosines(sums).max(), copied, ".2f")
    show("Agreement while the subject is in view", lambda sums: cosines(sums).max(), in_view, ".2f")
    show("Agreement with the nearest in view, when not copying", lambda sums: cosines(sums).max(), otherwise, ".2f")
    if plot:
        draw(paths[:12], plot)


def draw(paths, file):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(16, 12), layout="constrained")
    figure.suptitle(
        "The first periods with 4 s in view: mirror (red) and its synthetic subject (blue), with their facings"
    )
    for axes, path in zip(figure.subplots(3, 4).flat, paths, strict=False):
        for track, colour in zip(path.swapaxes(0, 1), ("tab:red", "tab:blue"), strict=True):
            axes.plot(track[:, X], track[:, Y], "-o", color=colour, markevery=[0])
            x, y, yaw = track[::10, X], track[::10, Y], track[::10, YAW] / FULL_TURN * 2 * np.pi
            axes.quiver(x, y, np.cos(yaw), np.sin(yaw), color=colour, angles="xy", alpha=0.4, width=0.004)
        axes.set_aspect("equal", "datalim")
        axes.invert_yaxis()
    figure.savefig(file, dpi=80)


def run(*settings):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tourney", "run", "--json", "--out", Path(folder, "played"), *settings]
        return json.loads(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)


@app.command
def duels(*, games: int = 24):
    """Its share of the frags in five-minute deathmatch duels with hunter, both at skill 5."""
    shares = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(games):
            flags = {"bots": "mirror,hunter", "rules": "deathmatch", "stand_ins": 0, "natives": 0, "rounds": 1}
            flags |= {"minutes": 5, "seed": seed, "maps": shipped_maps()[seed % 8], "out": f"{folder}/{seed}.db"}
            settings, home = load_settings(None, flags)
            outcome = Tournament(settings, arrange_seats(settings, home), home).play(lambda _: None, lambda: False)
            frags = {player.name: player.frags for player in outcome.results.players}
            shares.append((frags["mirror"], sum(frags.values())))
    show(f"Share of {sum(total for _, total in shares)} frags in {games} duels", ratio, shares, ".1%")


@app.command
def humanness(*, tournaments: int = 12):
    """The stand-ins' votes on it and on hunter, and its own accuracy. Each tournament has four new temperaments."""
    played = run("--bots", "mirror,hunter", "--rounds", 3, "--seed", 1, "--repeat", tournaments, "--jobs", 1)
    panel = played["first_person"]
    for player in panel["players"]:
        if player["kind"] != "stand-in":
            print(f"{player['name']}: judged human {percent(player['humanness'])} of {player['votes']['of']} votes")
    print(f"stand-ins: judged human {panel['humans']['count'] / panel['humans']['of']:.0%} of {panel['humans']['of']}")
    right = next(player["accuracy"] for player in played["players"] if player["name"] == "mirror")
    print(f"mirror: right in {percent(right | {'value': right['count'] / right['of']})} of {right['of']} votes")


def percent(estimate):
    return "{value:.0%} ({low:.0%} to {high:.0%})".format(**estimate)


@app.command
def stuck(*maps: str):
    """The share of its life that begins 3 s in which it gets under 50 units, unless its subject makes it stand."""
    window = round(3 / STEP)
    for name in maps or shipped_maps():
        samples, subjects, _ = watch(name, seed=1)
        own = samples[:, 0]
        trying = (own[:, ALIVE] > 0) & ((own[:, ROUTE] != HALT) | (subjects == NOBODY))
        moved = own[window:] - own[:-window]
        stayed = (np.hypot(moved[:, X], moved[:, Y]) < 50) & (moved[:, LIFE] == 0)
        share = (sliding_window_view(trying, window + 1).all(axis=1) & stayed).sum() / own[:, ALIVE].sum()
        print(f"| {Path(name).stem} | {share:.1%} |", flush=True)


if __name__ == "__main__":
    app()
