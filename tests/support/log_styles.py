"""Synthetic play logs in two styles that are easy to tell apart."""

import random

import attrs

from judging.neural_gas.encoding import readings_of
from judging.neural_gas.gas import train_gas
from judging.neural_gas.library import UPDATE, KnownLog, Library
from judging.playlog import Sample
from judging.sightings import Sighting, as_sightings
from judging.votes import Kind
from tourney.record.known_players import ENCODING

# Usual distance, weapon and speed.
LURKER, CHARGER = (1500, "shock-rifle", 0), (500, "flak-cannon", 400)


def samples(style, seed, size=60, opponent="other"):
    rng, (distance, weapon, speed) = random.Random(repr(seed)), style
    return [
        Sample(t / 4, opponent, abs(rng.gauss(distance, 200)), weapon, rng.gauss(speed, 60) / 4, 0.25)
        for t in range(size)
    ]


def gas_of(style, seed=0):
    return known("", Kind.BOT, style, seed).gas


def known(player, kind, style, seed=0, size=60):
    readings = readings_of(samples(style, (player, seed), size))
    return KnownLog(player, kind, readings, train_gas(ENCODING.points(readings), UPDATE).round(4))


def with_sightings(log, wobble, weapon=2):
    """Of a player who strafes, and whose aim is off by about `wobble` degrees."""
    rng = random.Random(repr(log.readings))
    rows = [
        Sighting(250 * (n > 0), 900, 0, 0, rng.gauss(0, 99), rng.gauss(0, 300), 0, yaw, 0, 0, n % 2, weapon, 0, 0)
        for n in range(len(log.readings) + 1)
        for yaw in [rng.gauss(180, wobble) * 65536 / 360]
    ]
    return attrs.evolve(log, sightings=as_sightings(rows))


def players(kind, style, count, logs=2):
    return [known(f"{kind}-{number}", kind, style, seed) for number in range(count) for seed in range(logs)]


def library(*groups):
    return Library([log for group in groups for log in group], ENCODING)
