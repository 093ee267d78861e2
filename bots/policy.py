"""Plays a policy that was trained in `tourney.env` and exported as an ONNX model."""

import base64
import math
from pathlib import Path
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from tourney.agent.policy.actions import ACTION_SIZES
from tourney.agent.policy.bot import PolicyBot
from tourney.agent.policy.layout import OBSERVATION_SIZE
from tourney.errors import InputError
from tourney.files.text import read_bytes

_MOST_BYTES = 50 * 2**20  # the tournament file keeps a copy
_LOGITS, _ENDS = sum(ACTION_SIZES), np.cumsum(ACTION_SIZES)[:-1]


class Policy(PolicyBot):
    """A policy of your own, trained in tourney.env and saved as an ONNX model."""

    @frozen
    class Options:
        """`greedy` takes the likeliest choices of a model that gives logits, and otherwise they are drawn."""

        model: Path | None = None
        greedy: bool = False

    @classmethod
    def load(cls, options: Any) -> Any:
        if options.model is None:
            raise InputError("it needs a model, as in policy:model=mine.onnx")
        path = options.model.expanduser()
        content = read_bytes(path, _MOST_BYTES)
        _check(content, path)
        return {"onnx": base64.b64encode(content).decode()}

    def restore(self, learned: Any) -> None:
        self._session = _open(base64.b64decode(learned["onnx"]))
        self._draws = np.random.default_rng(self.random.getrandbits(64))
        trained = self._session.get_modelmeta().custom_metadata_map.get("seconds_per_step")
        if trained and not math.isclose(float(trained), self.cycle):
            raise InputError(f"the model was trained with seconds_per_step={trained}: add :cycle={trained}")

    def act(self, observation: NDArray[np.float32]) -> Any:
        output = _run(self._session, observation)
        if output.dtype.kind != "f":
            return output
        scores = output if self.options.greedy else output + self._draws.gumbel(size=_LOGITS)
        return [int(choices.argmax()) for choices in np.split(scores, _ENDS)]


def _open(content: bytes) -> Any:
    try:
        import onnxruntime
    except ModuleNotFoundError:
        raise InputError("it needs onnxruntime: pip install 'tourney[env]'") from None
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = settings.inter_op_num_threads = 1
    settings.log_severity_level = 4  # its errors are raised as well
    return onnxruntime.InferenceSession(content, settings, providers=["CPUExecutionProvider"])


def _run(session: Any, observation: NDArray[np.float32]) -> NDArray[Any]:
    first = session.get_inputs()[0]
    return np.ravel(session.run(None, {first.name: observation if len(first.shape) == 1 else observation[None]})[0])


def _check(content: bytes, path: Path) -> None:
    try:
        output = _run(_open(content), np.zeros(OBSERVATION_SIZE, np.float32))
    except InputError:
        raise
    except Exception as error:  # onnxruntime's have no common class
        wanted = f"an ONNX model in one file, whose one input is {OBSERVATION_SIZE} float32 numbers"
        raise InputError(f"{path} must be {wanted}: {error}") from error
    if (output.dtype.kind, len(output)) not in (("f", _LOGITS), ("i", len(ACTION_SIZES)), ("u", len(ACTION_SIZES))):
        wanted = f"an action of {len(ACTION_SIZES)} whole numbers, or {_LOGITS} logits"
        raise InputError(f"the first output of {path} must be {wanted}, not {len(output)} of {output.dtype}")
