"""Evolves a network with neat-python, scoring each genome on all the cases at once."""

import random
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import neat
import numpy as np

from judging.neural_gas.gas import Floats

from ..network import NeatNetwork, Neuron

Fitness = Callable[[Floats], float]  # of a network's answers: a row for each output, a column for each case
Answering = Callable[[Any, Any, Floats], Floats]  # a genome, neat's configuration and the inputs

_STEEPNESS = 5.0  # neat-python's sigmoid multiplies its input by this

_CONFIGURATION = """
[NEAT]
pop_size = {population}
fitness_criterion = max
fitness_threshold = 0
no_fitness_termination = True
reset_on_extinction = True

[DefaultGenome]
num_inputs = {inputs}
num_outputs = 1
num_hidden = 0
feed_forward = True
initial_connection = full_direct
single_structural_mutation = False
structural_mutation_surer = True
conn_add_prob = 0.3
conn_delete_prob = 0.05
node_add_prob = 0.1
node_delete_prob = 0.03
compatibility_disjoint_coefficient = 1.0
compatibility_weight_coefficient = 0.5
activation_default = sigmoid
activation_options = sigmoid
activation_mutate_rate = 0
aggregation_default = sum
aggregation_options = sum
aggregation_mutate_rate = 0
enabled_default = True
enabled_mutate_rate = 0.005
enabled_rate_to_true_add = 0
enabled_rate_to_false_add = 0
{genes}

[DefaultSpeciesSet]
compatibility_threshold = 1.2

[DefaultStagnation]
species_fitness_func = max
max_stagnation = 15
species_elitism = 1

[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
min_species_size = 2
"""
_GENE = """
{0}_init_type = gaussian
{0}_init_mean = {mean}
{0}_init_stdev = {spread}
{0}_mutate_rate = {rate}
{0}_mutate_power = {spread}
{0}_replace_rate = 0
{0}_min_value = -30
{0}_max_value = 30
"""


def express(genome: Any, configuration: Any) -> NeatNetwork:
    """The genome's network, without the neurons that no output depends on."""
    inputs, incoming = configuration.genome_config.input_keys, dict[int, list[Any]]()
    for gene in genome.connections.values():
        if gene.enabled:
            incoming.setdefault(gene.key[1], []).append(gene)
    places, neurons = {key: place for place, key in enumerate(inputs)}, list[Neuron]()

    def place_of(key: int) -> int:
        genes = incoming.get(key, ())
        sources = tuple([places[g.key[0]] if g.key[0] in places else place_of(g.key[0]) for g in genes])
        weights = tuple([_STEEPNESS * gene.weight for gene in genes])
        neurons.append(Neuron(_STEEPNESS * genome.nodes[key].bias, sources, weights))
        return places.setdefault(key, len(places))

    outputs = tuple(place_of(key) for key in configuration.genome_config.output_keys)
    return NeatNetwork(len(inputs), tuple(neurons), outputs)


def answer_at_once(genome: Any, configuration: Any, columns: Floats) -> Floats:
    return express(genome, configuration).activate_all(columns)


def evolve(
    cases: Floats,
    fitness: Fitness,
    seed: int,
    generations: int,
    population: int,
    on_generation: Callable[[], None] = lambda: None,
    answer: Answering = answer_at_once,
) -> NeatNetwork:
    """The fittest network of one output that was ever seen. `cases` has a row of inputs for each."""
    # One size of mutation suits every input only when they all have the same spread.
    # An input that never varies gets no weight, since an untested weight would take over if it varied in play.
    centre, spread = cases.mean(axis=0), np.where(np.ptp(cases, axis=0), np.maximum(cases.std(axis=0), 0.02), np.inf)
    columns = np.ascontiguousarray(((cases - centre) / spread).T)
    configuration = _configure(cases.shape[1], population)

    def score(genomes: list[tuple[int, Any]], _: Any) -> None:
        for _key, genome in genomes:
            genome.fitness = fitness(answer(genome, configuration, columns))
        on_generation()

    state = random.getstate()  # neat-python draws from the global generator
    try:
        champion = neat.Population(configuration, seed=seed).run(score, generations)
    finally:
        random.setstate(state)
    return _for_raw_inputs(express(champion, configuration), centre.tolist(), spread.tolist())


def _configure(inputs: int, population: int) -> Any:
    genes = "".join(_GENE.format(name, mean=0, spread=0.12, rate=0.25) for name in ("weight", "bias"))
    genes += _GENE.format("response", mean=1, spread=0, rate=0)
    with TemporaryDirectory() as folder:  # it reads its settings only from a file
        path = Path(folder, "neat.ini")
        path.write_text(_CONFIGURATION.format(inputs=inputs, population=population, genes=genes))
        kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
        return neat.Config(*kinds, str(path))


def _for_raw_inputs(network: NeatNetwork, centre: list[float], spread: list[float]) -> NeatNetwork:
    centre, spread = centre + [0.0] * len(network.neurons), spread + [1.0] * len(network.neurons)
    neurons = []
    for neuron in network.neurons:
        weights = {s: weight / spread[s] for s, weight in zip(neuron.sources, neuron.weights, strict=True)}
        bias = neuron.bias - sum(weight * centre[source] for source, weight in weights.items())
        neurons.append(Neuron(round(bias, 6), neuron.sources, tuple(round(weight, 6) for weight in weights.values())))
    return NeatNetwork(network.inputs, tuple(neurons), network.outputs)
