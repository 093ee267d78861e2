import math
from itertools import product

import numpy as np
import pytest

from judging.neural_gas.encoding import Encoding, readings_of
from judging.neural_gas.gas import Gas, GasUpdate, train_gas
from judging.playlog import Sample

POINTS = np.random.default_rng(1).beta(2, 5, (40, 3))


def by_the_formula(points, update, epochs):
    neurons = [np.array(start) for start in product((1 / 6, 1 / 2, 5 / 6), repeat=3)]
    for t in range(epochs):
        gain = {k: math.exp(-k / 5 ** ((100 - t) / 100)) for k in range(1, 16)}
        orders = [sorted(range(27), key=lambda i: math.dist(x, neurons[i])) for x in points]
        for i, neuron in enumerate(neurons):
            sets = {k: [x for x, order in zip(points, orders, strict=True) if order[k - 1] == i] for k in gain}
            if not (sets := {k: xs for k, xs in sets.items() if xs}):
                continue
            step = sum(gain[k] * (np.mean(xs, axis=0) - neuron) for k, xs in sets.items())
            neurons[i] = {
                GasUpdate.PRINTED: neuron + step,
                GasUpdate.NORMALISED: neuron + step / sum(gain[k] for k in sets),
                GasUpdate.COTTRELL: sum(gain[k] * sum(xs) for k, xs in sets.items())
                / sum(gain[k] * len(xs) for k, xs in sets.items()),
            }[update]
    return np.array(neurons)


@pytest.mark.parametrize("update", GasUpdate)
def test_each_rule_follows_its_formula(update):
    gas = Gas(POINTS, update)
    gas.train(6)
    assert gas.neurons == pytest.approx(by_the_formula(POINTS, update, 6))


@pytest.mark.parametrize("update", GasUpdate)
def test_training_in_pieces_gives_the_same_gas(update):
    gas, pieces = Gas(POINTS, update), 0
    while not gas.trained:
        gas.train(7)
        pieces += 1
    assert pieces == 15
    assert (gas.neurons == train_gas(POINTS, update)).all()


@pytest.mark.parametrize(
    ("update", "stays"), [(GasUpdate.PRINTED, 0), (GasUpdate.NORMALISED, 1), (GasUpdate.COTTRELL, 1)]
)
def test_only_the_printed_rule_throws_neurons_out_of_the_cube(update, stays):
    gas = Gas(POINTS, update)
    gas.train(5)
    assert ((gas.neurons >= 0) & (gas.neurons <= 1)).all() == stays


def test_the_encoding_orders_weapons_and_does_not_depend_on_the_cycle():
    log = [
        Sample(1, "a", 500, "long", 25, 0.25),
        Sample(2, "a", 500, "long", 20, 0.2),
        Sample(3, "a", 9e3, "?", -999, 1),
    ]
    points = Encoding(("short", "middle", "long"), far=1000, fast=200).points(readings_of(log))
    assert points.tolist() == [[0.5, 1, 0.75], [0.5, 1, 0.75], [1, 0.5, 0]]
