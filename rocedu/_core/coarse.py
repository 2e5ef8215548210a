"""On a grid that the user chose, the AUC is the plain trapezoid. Say when that may be far off."""

import math

from rocedu._core import counting
from rocedu._core.checks import Batch
from rocedu._core.grid import Grid
from rocedu._core.streamed import StreamedCounts
from rocedu._core.warnings import warn
from rocedu.counts import Counts


def warn_if_coarse(counts: Counts) -> bool:
    """Warn if the counts leave their AUC open by more than 0.05 to a side, and say whether."""
    if is_coarse := _is_coarse(counts):
        low, high = counts.auc_bounds()
        warn(
            f"The exact AUC lies anywhere from {low:.3f} to {high:.3f}: the grid is too coarse for "
            "these scores, or they are tied. Count them on a new AUROC(), whose default grid needs "
            "no tuning and knows a tie."
        )
    return is_coarse


def auc_of_batch(batch: Batch, grid: Grid) -> float:
    """All its scores are at hand. So the default is exact, and no grid is blamed for true ties."""
    if grid.keeps_detail:
        return _exact_auc(batch)
    counts = Counts(grid.values, *counting.four_counts(counting.histograms(batch, grid).cpu()))
    auc = counts.roc_auc()
    if _is_coarse(counts) and not math.isclose(auc, _exact_auc(batch)):
        warn_if_coarse(counts)
    return auc


def _is_coarse(counts: Counts) -> bool:
    if isinstance(counts, StreamedCounts) or not (counts.positives and counts.negatives):
        return False  # those give a right AUC or none
    low, high = counts.auc_bounds()
    return (high - low) / 2 > 0.05


def _exact_auc(batch: Batch) -> float:
    """Equals `roc_auc`, but is NaN for an empty batch."""
    thresholds, histogram = counting.exact(*batch)
    return Counts(thresholds, *counting.four_counts(histogram)).roc_auc()
