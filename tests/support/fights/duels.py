"""Synthetic duels whose differences are known, and their files."""

import csv
import gzip

import numpy as np
from scipy.ndimage import gaussian_filter1d

from judging.fights.match import Match, Track
from judging.votes import Kind

COLUMNS = ("t", "player", "x", "y", "z", "yaw", "pitch", "alive", "firing")


def still(player, place, seconds=5, rate=20, yaw=0.0, **more):
    """A player who stands at `place`, fires, and looks the same way throughout."""
    t = np.arange(seconds * rate + 1) / rate
    columns = {"t": t, "position": np.tile(np.array(place, float), (len(t), 1)), "yaw": yaw + 0 * t, "pitch": 0 * t}
    return Track(player, None, **columns | {"firing": t >= 0} | more)


def duel(seed, names=("ann", "bo"), errors=(6.0, 6.0), kinds=(Kind.HUMAN, Kind.HUMAN), seconds=24, rate=40):
    """Two who strafe and fire at each other. Each one's aim wanders by about its `errors`, in degrees."""
    rng, t = np.random.default_rng(seed), np.arange(seconds * rate + 1) / rate

    def wander(size, seconds):
        noise = gaussian_filter1d(rng.normal(size=len(t)), seconds * rate)
        return size * noise / noise.std()

    places = [np.column_stack([x + wander(90, 0.4), x + wander(150, 0.4), wander(150, 1.5)]) for x in (0, 500)]
    tracks = []
    for name, kind, error, own, other in zip(names, kinds, errors, places, places[::-1], strict=True):
        x, y, z = (other - own).T
        yaw, pitch = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        yaw, pitch = yaw + wander(error, 0.1), pitch + wander(error / 2, 0.15)
        tracks.append(Track(name, kind, t, own.round(2), yaw.round(2), pitch.round(2), t % 1 < 0.5))
    return Match(f"duel {seed}", tracks)


def crowd(first, duels, **how):
    return [duel(seed, (f"p{seed}", f"q{seed}"), **how) for seed in range(first, first + duels)]


def rows_of(match, kinds=True):
    """The rows of its fight recording, header first."""
    rows = [
        [t, track.player, *place, yaw, pitch, 1, int(firing), *[track.kind] * kinds]
        for track in match.tracks
        for t, place, yaw, pitch, firing in zip(
            *(each.tolist() for each in (track.t, track.position, track.yaw, track.pitch, track.firing)), strict=True
        )
    ]
    return [[*COLUMNS, *["kind"] * kinds], *sorted(rows)]


def write_rows(path, rows, **dialect):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path
