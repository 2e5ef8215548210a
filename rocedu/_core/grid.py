"""Grids of thresholds, and the precision in which scores are compared with them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor

from rocedu._core.checks import Values, as_floats, whole_number
from rocedu._core.sorting import Array

MAX_THRESHOLDS = 1_000_000
DIGITS = 7  # binary digits after the first: the default grid has at most 128 steps to a doubling
# A doubling runs from one power of 2 to the next. Floats give each the same number of steps. That
# would take too much memory here, so the doublings in which scores usually lie get more.
_POWERS_BY_STEPS = {
    2**DIGITS: range(-4, 11),  # 1/16 to 2,048: logits, middling probabilities and points
    32: range(-24, 24),  # the chances of rare events, down to what float32 can take from 1
    4: range(-126, 128),  # the rest of float32
}
_FAR_POWERS = range(160, 1024, 16)  # the rest of float64, both ways: a step to 16 doublings
_NEAREST_TO_ONE = 2**-50  # float64 has only a few numbers that are nearer


@dataclass(frozen=True, eq=False)
class Grid:
    """Thresholds that do not decrease, on the CPU. Unless it is a subclass, they are a user's."""

    values: Tensor
    rounds_to_scores: bool = False  # Python numbers do, as in torch's `scores > 0.3`
    _copies: dict[object, Tensor] = field(default_factory=dict)

    needs_0_to_1: ClassVar[bool] = False  # of the scores
    keeps_detail: ClassVar[bool] = False  # on the order inside its bins; see detail.py

    @staticmethod
    def chosen(num_thresholds: int | None, thresholds: Values | None) -> "Grid":
        """The grid that `AUROC`'s arguments ask for."""
        if thresholds is None:
            return DefaultGrid.make() if num_thresholds is None else EvenGrid.make(num_thresholds)
        grid = Grid.of(thresholds, most=MAX_THRESHOLDS)
        if num_thresholds not in (None, len(grid.values)):
            raise ValueError(
                f"num_thresholds is {num_thresholds}, but thresholds has {len(grid.values)} "
                "values. Pass only one of them."
            )
        return grid

    @staticmethod
    def of_checkpoint(saved: Mapping[str, Any]) -> "Grid":
        """The grid whose `in_checkpoint` this checkpoint holds."""
        if "thresholds" in saved:
            return Grid.of(saved["thresholds"])
        if "grid_version" not in saved:
            return EvenGrid.make(len(saved["tp"]))
        if saved["grid_version"] != 0:
            raise ValueError("The checkpoint's grid is that of a later release. Upgrade rocedu.")
        return DefaultGrid.make()

    @staticmethod
    def of(thresholds: Values, most: float = math.inf) -> "Grid":
        """Check a user's thresholds, and keep a copy."""
        size = len(thresholds) if isinstance(thresholds, Sequence) else 0  # a range may be vast
        if size <= most:
            values = as_floats(thresholds, "thresholds")
            size = values.numel()
        if size > most:
            raise ValueError(f"thresholds may hold at most {most:,} values; got {size:,}.")
        if values.squeeze().ndim > 1 or not values.numel():
            raise ValueError(f"thresholds must be flat and not empty; got {tuple(values.shape)}.")
        if values.is_meta:
            raise ValueError('thresholds on the meta device have no values. Pass device="cpu".')
        values = values.reshape(-1).cpu().clone()
        if values.isnan().any():
            raise ValueError("thresholds must not hold NaN. Use -inf or inf for an open end.")
        if len(falls := (values[1:] < values[:-1]).nonzero()):
            raise ValueError(f"thresholds must not decrease, but do at position {falls[0, 0] + 1}.")
        typed = hasattr(thresholds, "dtype") and not isinstance(thresholds, np.float64)
        return Grid(values, rounds_to_scores=not typed)

    @property
    def bins(self) -> int:
        """T thresholds cut the scores into T + 1 bins."""
        return len(self.values) + 1

    @property
    def argument(self) -> str:
        """What to pass to `AUROC` to load a checkpoint of this grid."""
        return 'thresholds=checkpoint["thresholds"]'

    def in_checkpoint(self) -> dict[str, Tensor]:
        """What a checkpoint must hold to tell this grid from others."""
        return {"thresholds": self.values.clone()}

    def facing(self, scores: Tensor) -> Tensor:
        """The thresholds on the scores' device, in the dtype that the comparison is made in."""
        key = scores.device, scores.dtype
        if key not in self._copies:  # kept, since sending them to a GPU waits for it
            values = self.values.to(scores.dtype) if self.rounds_to_scores else self.values
            widest = reduce(torch.promote_types, [values.dtype, scores.dtype, torch.float32])
            self._copies[key] = values.to(scores.device, widest)
        return self._copies[key]


class EvenGrid(Grid):
    """Even steps over [0, 1]. The ends lie just outside, to flag everything and nothing."""

    needs_0_to_1 = True

    @classmethod
    def make(cls, num_thresholds: int) -> "EvenGrid":
        size = whole_number(num_thresholds, "num_thresholds", 3, MAX_THRESHOLDS)
        values = torch.arange(size, dtype=torch.float64, device="cpu") / (size - 1)
        values[0], values[-1] = -1e-7, 1 + 1e-7
        return cls(values.float())

    @property
    def argument(self) -> str:
        return str(len(self.values))

    def in_checkpoint(self) -> dict[str, Tensor]:
        return {}  # the counts' length says it all


class DefaultGrid(Grid):
    """Fine wherever a float is. Checkpoints call it version 0, so it must never change."""

    keeps_detail = True

    @classmethod
    def make(cls) -> "DefaultGrid":
        return cls(torch.from_numpy(default_thresholds().copy()))

    @property
    def argument(self) -> str:
        return ""

    def in_checkpoint(self) -> dict[str, Tensor]:
        return {"grid_version": torch.tensor(0, device="cpu")}

    @staticmethod
    def origins(scores: Any) -> Any:
        """True where a score's distance is taken from 1, and False where from 0."""
        return (scores > 0.5) & (scores <= 1)

    @classmethod
    def bins_as_distances(cls) -> tuple[Tensor, Tensor]:
        """Each bin's start, as a distance from its origin, and its width."""
        largest = torch.finfo(torch.float64).max
        ends = torch.from_numpy(np.append(default_thresholds(), np.inf)).clamp(-largest, largest)
        starts = torch.cat([ends[:1], ends[:-1]])
        return starts - cls.origins(ends).double(), ends - starts


@cache
def default_thresholds() -> Array:
    """Even steps within each doubling of the distance from 0, as lesson 06 explains.

    From 0.5 to 1 they are also placed by the distance from 1, where a sure model's scores crowd.
    """
    pieces = [np.array([2.0**-power, 2.0**power]) for power in _FAR_POWERS]
    for steps, powers in _POWERS_BY_STEPS.items():
        pieces += [2.0**power * (1 + np.arange(steps) / steps) for power in powers]
    distances = np.concatenate(pieces)
    near_one = 1 - distances[(distances >= _NEAREST_TO_ONE) & (distances < 0.5)]
    return np.unique(np.concatenate([[-np.inf, 0, np.inf], -distances, distances, near_one]))
