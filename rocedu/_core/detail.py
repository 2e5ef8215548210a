"""What the default grid keeps beside its counts, in one flat tensor. Other grids keep none."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from rocedu._core.checks import Batch
from rocedu._core.grid import Grid

ROWS = 2048  # so many are kept: all of a small sample, where each pair matters; or to show ties


@dataclass(frozen=True)
class Detail:
    """Checkpoints hold `values`, so the order of its parts must never change."""

    values: Tensor

    @classmethod
    def none(cls, grid: Grid, device: torch.device | str = "cpu") -> "Detail":
        size = 3 + 2 * ROWS + 4 * grid.bins if grid.keeps_detail else 0
        return cls(torch.zeros(size, dtype=torch.float64, device=device))

    @property
    def moved(self) -> Tensor:
        """Not 0 if the counts were moved here from the even grid, and so cannot be added to."""
        return self.values[:1]

    @property
    def seen(self) -> Tensor:
        """How much of each class the moments hold. Loaded counts may have come without any."""
        return self.values[1:3]

    @property
    def rows(self) -> Tensor:
        """The first rows: their scores, above their weights. A negative's weight is below 0."""
        return self.values[3 : 3 + 2 * ROWS].view(2, ROWS)

    @property
    def moments(self) -> Tensor:
        """For each bin and class: the sum of the distances from 0 or 1, and of their squares."""
        return self.values[3 + 2 * ROWS :].view(2, -1, 2)

    def note(self, batch: Batch, histogram: Tensor) -> None:
        """Fill in `seen` and `rows` for a new batch."""
        scores, positive, weights = batch
        signs, rows = 2.0 * positive[:ROWS] - 1, self.rows[:, : len(scores)]
        rows[0], rows[1] = scores[:ROWS], signs if weights is None else signs * weights[:ROWS]
        self.seen.copy_(histogram.sum(1))

    def forget_the_order(self) -> None:
        """Sort the rows, so that a checkpoint does not say which example had which label."""
        if self.values.numel():
            for key in (1, 0):
                self.rows.copy_(self.rows[:, self.rows[key].argsort(stable=True)])

    def add(self, other: "Detail") -> None:
        """In place. The other's rows follow ours, and all the rest is summed."""
        if self.values.numel():
            other = Detail(other.values.to(self.values.device))
            rows = joined([self.rows, other.rows])
            self.values.add_(other.values)
            self.rows.copy_(rows)


def joined(tables: Iterable[Tensor]) -> Tensor:
    """As many of these `rows` as fit. An empty place has no weight."""
    rows = torch.cat([*tables], 1)
    return rows.index_select(1, (rows[1] == 0).byte().argsort(stable=True)[:ROWS])
