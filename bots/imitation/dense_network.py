"""A small neural network that plays with numpy alone, and its part of a model file."""

from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from tourney.files.versioned_json import numbers

Floats = NDArray[np.float64]


@attrs.frozen(eq=False)
class DenseNetwork:
    """Rectified linear layers. The last row of each layer is its bias."""

    layers: list[Floats]
    _parts: list[tuple[Floats, Floats]] = attrs.field(
        init=False, default=attrs.Factory(lambda self: [(each[:-1], each[-1]) for each in self.layers], takes_self=True)
    )

    def outputs(self, inputs: Sequence[float] | Floats) -> Floats:
        values = np.asarray(inputs)
        for weights, bias in self._parts[:-1]:
            values = np.maximum(values.dot(weights) + bias, 0.0)
        weights, bias = self._parts[-1]
        return values.dot(weights) + bias

    def as_json(self) -> list[list[list[float]]]:
        return [layer.round(3).tolist() for layer in self.layers]

    @staticmethod
    def from_json(layers: Any, name: str, inputs: int, outputs: int) -> "DenseNetwork":
        if not isinstance(layers, list) or not 1 <= len(layers) <= 8:
            raise ValueError(f"{name} must be a list of 1 to 8 layers")
        read = []
        for layer in reversed(layers):
            read.append(numbers(layer, f"a layer of {name}", columns=outputs, limit=1e3))
            outputs = len(read[-1]) - 1
        if outputs != inputs:
            raise ValueError(f"{name} must have {inputs} inputs")
        return DenseNetwork(read[::-1])
