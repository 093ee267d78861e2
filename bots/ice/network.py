"""A feed-forward network as NEAT evolved it, which runs without neat-python."""

import math
from collections.abc import Sequence

import attrs
import numpy as np

from judging.neural_gas.gas import Floats

_LIMIT = 60.0  # of a neuron's input, as in neat-python
_MOST_NEURONS, _LARGEST_WEIGHT = 1000, 1e9


@attrs.frozen
class Neuron:
    """Gives the logistic function of its weighted sum. `sources` index the inputs, followed by the neurons."""

    bias: float
    sources: tuple[int, ...]
    weights: tuple[float, ...]


@attrs.frozen
class NeatNetwork:
    """Neurons in the order in which they are computed, and which of them are the outputs."""

    inputs: int
    neurons: tuple[Neuron, ...]  # each after its sources
    outputs: tuple[int, ...]  # numbered as sources are

    def check(self, name: str, inputs: int, outputs: int) -> None:
        """Raises ValueError unless the network is well formed and has this many inputs and outputs."""
        if (self.inputs, len(self.outputs)) != (inputs, outputs):
            raise ValueError(f"{name} must have {inputs} inputs and {outputs} output{'s' * (outputs > 1)}")
        if len(self.neurons) > _MOST_NEURONS:
            raise ValueError(f"{name} has over {_MOST_NEURONS} neurons")
        for index, neuron in enumerate(self.neurons):
            if len(neuron.sources) != len(neuron.weights) or not all(0 <= s < inputs + index for s in neuron.sources):
                raise ValueError(f"{name}.neurons[{index}] needs a weight for each source, and sources before it")
            if any(abs(weight) > _LARGEST_WEIGHT for weight in neuron.weights):
                raise ValueError(f"{name}.neurons[{index}] has a weight that is out of range")
        if not all(inputs <= output < inputs + len(self.neurons) for output in self.outputs):
            raise ValueError(f"an output of {name} is not one of its neurons")

    def activate(self, inputs: Sequence[float]) -> list[float]:
        values = list(inputs)
        for neuron in self.neurons:
            total = neuron.bias
            for source, weight in zip(neuron.sources, neuron.weights, strict=True):
                total += values[source] * weight
            values.append(1 / (1 + math.exp(-max(total, -_LIMIT))))
        return [values[output] for output in self.outputs]

    def activate_all(self, columns: Floats) -> Floats:
        """Many cases at once: `columns` has a row for each input, and the result one for each output."""
        weights = np.zeros((len(self.neurons), self.inputs + len(self.neurons)))
        for row, neuron in zip(weights, self.neurons, strict=True):
            row[list(neuron.sources)] = neuron.weights
        values = weights[:, : self.inputs] @ columns
        for index, (value, neuron) in enumerate(zip(values, self.neurons, strict=True)):
            for source, weight in zip(neuron.sources, neuron.weights, strict=True):
                if source >= self.inputs:
                    value += weight * values[source - self.inputs]
            values[index] = 1 / (1 + np.exp(np.minimum(-neuron.bias - value, _LIMIT)))
        return values[[output - self.inputs for output in self.outputs]]
