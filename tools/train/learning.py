"""What the training of both games needs: networks in PyTorch, their optimisers, and checkpoints."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from game.ai.arrays import Floats
from game.ai.network import Network, read_weights

_CHECKPOINT_SECONDS = 60
_WARM_UP_SECONDS = 5
_WEIGHT_DECAY = 0.03
_ROUND_ROWS = 256


@dataclass(frozen=True)
class Run:
    """What the command line asks of one game's training."""

    minutes: float
    """This is the processor's time, in all, including any before the last checkpoint."""
    seed: int
    checkpoints: Path
    weights: Path
    """The folder that the weights are written to."""
    start: Path | None = None
    """A folder of weights to begin from, if there is no checkpoint."""
    is_bfloat16: bool = False


class Layers(nn.Module):
    """A `game.ai.network.Network` that can be trained."""

    def __init__(self, sizes: Sequence[int], is_bfloat16: bool) -> None:
        super().__init__()
        self.inputs = sizes[0]
        self._linear = [nn.Linear(inputs, outputs) for inputs, outputs in pairwise(sizes)]
        self.layers = nn.ModuleList(self._linear)
        self._dtype = torch.bfloat16 if is_bfloat16 else torch.float32

    def forward(self, inputs: Tensor) -> Tensor:
        # PyTorch compiles its 16-bit product anew for every shape, so the rows are padded to a round number.
        layer = inputs.flatten(end_dim=-2).to(self._dtype)
        rows = len(layer)
        if padding := -rows % _ROUND_ROWS:
            layer = nn.functional.pad(layer, (0, 0, 0, padding))
        for linear in self._linear:
            dtype = self._dtype if _is_wide(linear.weight) else torch.float32  # 16 bits would blur close choices.
            layer = nn.functional.linear(layer.to(dtype), linear.weight.to(dtype), linear.bias.to(dtype))
            if linear is not self._linear[-1]:
                layer.relu_()
        return layer[:rows].view(*inputs.shape[:-1], layer.shape[1])

    def outputs(self, inputs: Floats) -> Floats:
        """Return a row of outputs for each row of inputs, without learning."""
        with torch.inference_mode():
            return self.forward(torch.from_numpy(inputs)).numpy()

    def to_network(self) -> Network:
        weights = [layer.weight.detach().T.numpy().copy() for layer in self._linear]
        return Network(weights, [layer.bias.detach().numpy().copy() for layer in self._linear])

    def load(self, network: Network) -> None:
        for layer, weights, biases in zip(self._linear, *network, strict=True):
            layer.load_state_dict({"weight": torch.from_numpy(weights.T), "bias": torch.from_numpy(biases)})


def _is_wide(part: Tensor) -> bool:
    """Say whether this is the weights of a layer with many outputs, unlike those that give a network's answer."""
    return part.ndim == 2 and len(part) > 30


class _WithoutBfloat16(TorchFunctionMode):
    """Keeps Muon in 32 bits. It asks for bfloat16, which is slow on a processor that has none."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **kwargs or {})


class Optimiser:
    """Trains some networks together, with Muon for the wide layers' weights and AdamW for the rest."""

    def __init__(self, *networks: Layers) -> None:
        torch.set_flush_denormal(True)  # An idle weight would decay into subnormal numbers, which are slow.
        parts = [part for network in networks for part in network.parameters()]
        wide = [part for part in parts if _is_wide(part)]
        rest = [part for part in parts if not _is_wide(part)]
        self._optimisers: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(wide, weight_decay=_WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0, betas=(0.9, 0.99)),
        )

    def step(self, loss: Tensor, rate: float) -> float:
        """Learn from a loss, and return its value."""
        torch.autograd.backward(loss)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            with _WithoutBfloat16():
                optimiser.step()
            optimiser.zero_grad()
        return loss.item()


class Progress:
    """Counts a run's time and games, and keeps its networks in a checkpoint, from which it resumes if there is one."""

    def __init__(self, run: Run, file_name: str, networks: Mapping[str, Layers]) -> None:
        self._path = run.checkpoints / file_name
        self._networks = networks
        self._total = 60 * run.minutes
        self._earlier = 0.0
        self.games = 0
        if self._path.exists():
            arrays = self._load(self._path)
            self._earlier = float(arrays["seconds"])
            self.games = int(arrays["games"])
        elif run.start:
            self._load(run.start / file_name)
        self.rng = np.random.default_rng([run.seed, self.games])
        self._began = time.process_time()

    @property
    def share(self) -> float:
        """The share of the run that is done."""
        return min(1, self._seconds / self._total) if self._total else 1

    @property
    def rate(self) -> float:
        """The share of the full learning rate to use. It rises first, since the optimisers start afresh."""
        return (1 - self.share) * min(1, (time.process_time() - self._began) / _WARM_UP_SECONDS)

    def rounds(self, on_checkpoint: Callable[[], None]) -> Iterator[None]:
        """Yield until the time is up, and at least once. A checkpoint is written every minute, and at the end."""
        saved = self._seconds
        is_done = False
        while not is_done:
            yield
            is_done = self.share == 1
            if is_done or self._seconds > saved + _CHECKPOINT_SECONDS:
                saved = self._seconds
                self._save()
                on_checkpoint()

    def arrays(self) -> dict[str, Floats]:
        """Return every network's weights, as a weights file holds them."""
        return {
            key: array
            for name, layers in self._networks.items()
            for key, array in layers.to_network().to_arrays(name).items()
        }

    @property
    def _seconds(self) -> float:
        return self._earlier + time.process_time() - self._began

    def _load(self, path: Path) -> dict[str, Floats]:
        arrays = read_weights(path)
        for name, layers in self._networks.items():
            layers.load(Network.from_arrays(arrays, name))
        return arrays

    def _save(self) -> None:
        save_arrays(self._path, {"seconds": self._seconds, "games": self.games, **self.arrays()})


def save_arrays(path: Path, arrays: Mapping[str, ArrayLike]) -> None:
    """Write the arrays so that a run which is stopped never leaves half a file under that name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    unfinished.replace(path)
