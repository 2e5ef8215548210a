"""The streaming AUROC: counts on a fixed grid add up, over batches and over ranks."""

import math

import torch
import torch.distributed as dist
from torch import Tensor

from rocedu._core.checkpoints import CANNOT_ADD, as_table
from rocedu._core.checks import Batch, Values, checked, flag
from rocedu._core.coarse import auc_of_batch, warn_if_coarse
from rocedu._core.counting import four_counts, tallies
from rocedu._core.detail import Detail
from rocedu._core.eager import never_compiled
from rocedu._core.grid import Grid
from rocedu._core.state import CountState, home
from rocedu._core.streamed import with_detail
from rocedu._core.sync import Ranks, has_ranks
from rocedu._core.warnings import warn
from rocedu.counts import Counts


class AUROC(CountState):
    """The area under the ROC curve of a stream, in memory that does not grow with the stream.

    The state is tp, fp, tn and fn at each of T thresholds. The default grid takes any finite
    scores, logits included. It also sums where in each bin they lie, and gives the AUC to 0.002,
    or else NaN. `AUROC(200)` has 200 even steps over [0, 1] instead, and `thresholds=` is a grid
    of your own. On those, pairs that share a bin count as ties: `counts().auc_bounds()` says how
    much that could matter. With `weighted`, an example counts as much as its weight.

    It is a `torch.nn.Module`. A model that holds it moves and saves the counts, but does not
    see them among its parameters. Across the ranks of `process_group`, by default all:

    - Every rank calls `compute()` and `counts()`. On one rank alone, pass `sync=False`.
    - With `dist_sync_on_step`, every rank calls `update` equally often, with an empty batch if
      need be.
    - Without it, a checkpoint holds this rank's counts only. Save one for each rank.

    >>> metric = AUROC()
    >>> metric.update([0.1, 0.2], [0, 1])
    >>> metric.update([0.7, 0.8], [0, 1])
    >>> metric.compute()
    tensor(0.7500)
    """

    def __init__(
        self,
        num_thresholds: int | None = None,
        dist_sync_on_step: bool = False,
        *,
        thresholds: Values | None = None,
        weighted: bool = False,
        process_group: "dist.ProcessGroup | None" = None,
    ) -> None:
        grid = Grid.chosen(num_thresholds, thresholds)
        dtype = torch.float64 if flag(weighted, "weighted") else torch.int64
        ranks = Ranks(process_group, grid, dtype, flag(dist_sync_on_step, "dist_sync_on_step"))
        super().__init__(ranks)  # keeps the grid, and sets tp, fp, tn and fn to zeros
        self._has_warned = False

    @never_compiled
    def reset(self) -> None:
        """Zero the counts in place."""
        for column in (*self._caught_up().values(), self._detail):
            column.zero_()
        self._ranks.loaded, self._has_warned, self._is_read_only = 0, False, False

    @never_compiled
    def update(self, predictions: Values, labels: Values, *, weights: Values | None = None) -> None:
        """Add a batch to the counts; with `dist_sync_on_step`, add every rank's batch.

        The batch's tp is `(predictions[:, None] > thresholds)[labels == 1].sum(0)`, and the
        other three are alike. `_add`, below, gets them all from one histogram of each class.
        """
        if self.dist_sync_on_step:
            with self._ranks.failing_together(self._device):  # one rank's bad batch stops all
                batch = self._admitted(predictions, labels, weights)
        else:
            batch = self._admitted(predictions, labels, weights)
        if not self._puts_off(batch):  # small batches wait for each other, which is quicker
            self._add(batch)

    def _add(self, batch: Batch) -> None:
        histogram, detail = tallies(batch, self._grid)
        columns = four_counts(histogram.to(self._device))  # this batch's tp, fp, tn and fn
        if self.dist_sync_on_step:
            columns, detail = self.sync(*columns), self._ranks.added(detail)
        for total, column in zip(self._columns.values(), columns, strict=True):
            total.add_(column)
        Detail(self._detail).add(detail)  # how the scores lie inside the bins

    @never_compiled
    def compute(self, *, sync: bool = True) -> Tensor:
        """The AUC of what all ranks have seen, as a float32 scalar. Every rank calls it."""
        counts = self.counts(sync=sync)
        if not (counts.positives or counts.negatives):
            warn(
                "The AUC is undefined, so it is NaN: nothing has been counted, no positives and no "
                "negatives. Only update() counts; metric(x, y) scores one batch and keeps nothing."
            )
            return self._scalar(math.nan)
        self._has_warned = self._has_warned or warn_if_coarse(counts)  # once until `reset`
        # The trapezoids under the points (fpr, tpr). The default grid corrects them for the order
        # inside each bin, or gives NaN.
        return self._scalar(counts.roc_auc())

    @never_compiled
    def counts(self, *, sync: bool = True) -> Counts:
        """A snapshot of what all ranks have seen, for curves and bounds. Every rank calls it."""
        columns, detail = tuple(self._caught_up().values()), Detail(self._detail)
        if sync and not self.dist_sync_on_step:
            columns, detail = self.sync(*columns), self._ranks.added(detail)
        elif sync and has_ranks():
            self._ranks.agree(torch.stack(columns), is_sum=True)  # each rank holds the sum already
        thresholds = self._grid.values.to(torch.float64, copy=True)
        return with_detail(Counts(thresholds, *torch.stack(columns).cpu()), detail)

    @never_compiled
    def sync(
        self, tp: Tensor, fp: Tensor, tn: Tensor, fn: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return the four counts summed over ranks, leaving the arguments as they are."""
        if not has_ranks():
            return tp, fp, tn, fn
        device = tp.device if isinstance(tp, Tensor) else self._device
        with self._ranks.failing_together(device):
            table = as_table([tp, fp, tn, fn], self._grid, self._ranks.dtype)
        table = self._ranks.agree(table)  # raises on every rank unless the tables can be added
        dist.all_reduce(table, group=self._ranks.group)  # in place: ours becomes the sum of all
        tp, fp, tn, fn = table.to(device)
        return tp, fp, tn, fn

    @never_compiled
    def forward(
        self, predictions: Values, labels: Values, *, weights: Values | None = None
    ) -> Tensor:
        """The AUC of this batch alone, with no change of state and no communication.

        A batch with one class has no AUC, so never average these: use `update` and `compute`.
        """
        return self._scalar(auc_of_batch(self._checked(predictions, labels, weights), self._grid))

    @property
    def thresholds(self) -> Tensor:
        """A copy of the grid, on the state's device."""
        return self._grid.values.to(home(self._device, self._grid.values.dtype), copy=True)

    @property
    def num_thresholds(self) -> int:
        """The length of the grid, T."""
        return len(self._grid.values)

    @property
    def dist_sync_on_step(self) -> bool:
        """Whether each `update` adds the batches of all ranks."""
        return self._ranks.on_step

    def extra_repr(self) -> str:
        size = self.num_thresholds if self._grid.argument else None  # the default takes none
        text = f"num_thresholds={size}, dist_sync_on_step={self.dist_sync_on_step}"
        return f"{text}, weighted=True" if self._ranks.dtype.is_floating_point else text

    def _admitted(self, scores: Values, labels: Values, weights: Values | None) -> Batch:
        if self._is_read_only:
            raise ValueError(CANNOT_ADD)
        return self._checked(scores, labels, weights)

    def _checked(self, scores: Values, labels: Values, weights: Values | None) -> Batch:
        if weights is not None and self._ranks.dtype == torch.int64:
            raise ValueError("To pass weights, build the metric with AUROC(weighted=True).")
        return checked(scores, labels, weights, in_0_to_1=self._grid.needs_0_to_1, allow_empty=True)

    def _scalar(self, auc: float) -> Tensor:
        return torch.tensor(auc, dtype=torch.float32, device=self._device)
