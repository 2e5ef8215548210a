"""Quick ways to the histograms that `confusion_counts` sums, with no N by T array."""

import numpy as np
import torch
from torch import Tensor

from rocedu._core.checks import CHUNK
from rocedu._core.grid import Grid
from rocedu._core.sorting import Array, sorted_classes, to_numpy

_ACCELERATOR_CHUNK = 4_194_304  # on a GPU each step costs kernel launches, so steps are large


def histograms(scores: Tensor, positive: Tensor, grid: Grid, weights: Tensor | None) -> Tensor:
    """The negatives' histogram and the positives', shape (2, T + 1), on the CPU.

    The positives' equals `bucketize(scores[positive], thresholds).bincount(weights[positive])`.
    """
    if grid.is_exact and weights is None:
        return _by_sorting(scores, positive, grid)
    return torch.from_numpy(_slots(scores, positive, grid, weights)).view(-1, 2).T


def count(
    scores: Tensor, positive: Tensor, grid: Grid, weights: Tensor | None, device: torch.device
) -> tuple[Tensor, ...]:
    """The tp, fp, tn and fn of `confusion_counts`, on `device`, for input that is checked.

    A stream calls this for every batch, so it sums in NumPy, whose calls cost less.
    """
    slots = _slots(scores, positive, grid, weights)
    fp, tp = slots[-2::-2].cumsum()[::-1], slots[::-2].cumsum()[::-1]
    columns = tp[1:].copy(), fp[1:].copy(), fp[0] - fp[1:], tp[0] - tp[1:]
    if device.type == "cpu":
        return tuple(map(torch.from_numpy, columns))
    return torch.from_numpy(np.array(columns)).to(device).unbind()


def _slots(scores: Tensor, positive: Tensor, grid: Grid, weights: Tensor | None) -> Array:
    """Both histograms in one: each bin has a slot for its negatives, then one for its positives."""
    size = 2 * (grid.values.numel() + 1)
    step = max(CHUNK if scores.is_cpu else _ACCELERATOR_CHUNK, size)
    way = _by_arithmetic if grid.is_even and scores.is_cpu else _by_search
    if scores.numel() <= step:  # on a small batch, even a slice is dear
        return way(scores, positive, grid, weights)
    total = np.zeros(size, dtype=np.int64 if weights is None else np.float64)
    for start in range(0, len(scores), step):
        rows = slice(start, start + step)
        total += way(scores[rows], positive[rows], grid, None if weights is None else weights[rows])
    return total


def _by_search(scores: Tensor, positive: Tensor, grid: Grid, weights: Tensor | None) -> Array:
    thresholds = grid.facing(scores)
    bins = torch.bucketize(scores.to(thresholds.dtype).contiguous(), thresholds)
    slots = torch.add(positive, bins, alpha=2)
    if weights is not None and torch.are_deterministic_algorithms_enabled():
        slots, weights = slots.cpu(), weights.cpu()  # a GPU adds floats in no fixed order
    return to_numpy(slots.bincount(weights, minlength=2 * (thresholds.numel() + 1)))


def _by_arithmetic(scores: Tensor, positive: Tensor, grid: Grid, weights: Tensor | None) -> Array:
    """Equals `_by_search` for scores in [0, 1] on the even grid.

    The threshold nearest to a score is number round(score * (T - 1)). All before it are below
    the score and all after it are above, so one comparison with it settles the bin exactly.
    """
    values, size = to_numpy(scores), grid.values.numel()
    steps = np.float32(size - 1)
    nearest = values * steps
    nearest = np.rint(nearest, out=nearest).astype(np.float32, copy=False)  # like the grid
    slots: Array = nearest.astype(np.uint16 if size <= 2**15 else np.int32)
    nearest /= steps
    slots += values > nearest
    slots += slots
    slots += positive.numpy()
    total = np.bincount(slots, None if weights is None else weights.numpy(), 2 * (size + 1))
    # The first threshold lies below 0, and not at it, so a score of 0 belongs in bin 1.
    total[2], total[3] = total[2] + total[0], total[3] + total[1]
    total[0] = total[1] = 0
    return total


def _by_sorting(scores: Tensor, positive: Tensor, grid: Grid) -> Tensor:
    """With a threshold at every score, looking those up among sorted scores is the quicker way."""
    positives, negatives = sorted_classes(to_numpy(scores), to_numpy(positive))
    table = np.zeros((2, len(grid.values) + 1), dtype=np.int64)
    for row, side in zip(table, (negatives, positives), strict=True):
        row[1:-1] = np.diff(side.searchsorted(grid.values.numpy(), side="right"))
    return torch.from_numpy(table)
