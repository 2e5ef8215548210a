"""Check counts that come from outside the metric, before any of them is used."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from rocedu._core.checks import as_tensor
from rocedu._core.detail import Detail
from rocedu._core.grid import DefaultGrid, EvenGrid, Grid
from rocedu._core.sync import HOW_TO_SAVE

COLUMNS = ("tp", "fp", "tn", "fn")
DETAIL = "_detail"
CANNOT_ADD = (
    "These counts were loaded from 200 even thresholds, so new scores cannot be put in order with "
    "them. To go on counting, load the checkpoint into `AUROC(200)`. To start afresh, call reset()."
)
_ROUNDING = 1e-6  # the share of a class's weight by which long sums of floats may disagree


def as_table(columns: Sequence[Any], grid: Grid, dtype: torch.dtype) -> Tensor:
    """Return tp, fp, tn and fn as one new tensor of shape (4, T)."""
    columns = [as_tensor(column, name) for name, column in zip(COLUMNS, columns, strict=True)]
    for name, column in zip(COLUMNS, columns, strict=True):
        if (shape := tuple(column.shape)) != (size := len(grid.values),):
            raise ValueError(f"{name} has shape {shape}, but this metric has {size} thresholds.")
        if not (column.isfinite() & (column >= 0)).all():
            raise ValueError(f"{name} must hold counts, which are finite and not negative.")
        if (column != column.to(dtype)).any():
            raise ValueError(f"{name} must hold counts. Fractions need AUROC(weighted=True).")
    return torch.stack([column.to(dtype) for column in columns])


def saved_counts(saved: Mapping[str, Any], grid: Grid, dtype: torch.dtype) -> tuple[Tensor, Detail]:
    """A checkpoint's table and detail, on this grid."""
    if missing := [name for name in COLUMNS if name not in saved]:
        raise ValueError(f"The checkpoint lacks {', '.join(missing)}. Load all four.")
    theirs, detail = Grid.of_checkpoint(saved), Detail.none(grid)
    if theirs.values.double().equal(grid.values.double()):
        if DETAIL in saved:
            detail = _checked_detail(saved[DETAIL], detail.values.shape)
        return _possible_table(saved, theirs, dtype), detail

    was_default = isinstance(theirs, EvenGrid) and len(theirs.values) == 200
    if not (was_default and isinstance(grid, DefaultGrid)):
        raise ValueError(_how_to_load(theirs, grid))
    # Put each old bin's examples at its middle. The new grid is finer, so no two middles share a
    # bin, and each new threshold flags what the old one nearest to it did.
    table = _possible_table(saved, theirs, dtype)
    nearest = (grid.values.clamp(0, 1) * 199 + 0.5).long()
    detail.moved.fill_(bool(table.any()))
    return table[:, nearest.to(table.device)], detail


def _how_to_load(theirs: Grid, grid: Grid) -> str:
    if theirs.bins == grid.bins and not theirs.in_checkpoint() and isinstance(grid, DefaultGrid):
        return (
            "The checkpoint lacks grid_version. If it was saved from AUROC(), put that back: "
            '`checkpoint["grid_version"] = torch.tensor(0)`. If it was saved from even steps, load '
            f"it into AUROC({theirs.argument})."
        )
    return (
        "The checkpoint was counted on other thresholds than this metric's. "
        f"Load it into `AUROC({theirs.argument})`."
    )


def _checked_detail(saved: Any, shape: torch.Size) -> Detail:
    values = as_tensor(saved, DETAIL)
    if values.shape != shape:
        raise ValueError(
            f"In the checkpoint, {DETAIL} has shape {tuple(values.shape)}, and this metric's has "
            f"{tuple(shape)}. Leave out that key."
        )
    detail = Detail(values.double())
    if values.dtype != torch.float64:  # cast along with a model's weights: the sums are spoilt
        detail.seen.zero_()
    return detail


def _possible_table(saved: Mapping[str, Any], grid: Grid, dtype: torch.dtype) -> Tensor:
    """The counts, if one pass over some rows could give them."""
    table = as_table([saved[name] for name in COLUMNS], grid, dtype)
    tp, fp, tn, fn = table
    for name, other, flagged, total in (("tp", "fn", tp, tp + fn), ("fp", "tn", fp, fp + tn)):
        slack = _ROUNDING * total[0] if dtype.is_floating_point else 0
        varies, rises = (total - total[0]).abs() > slack, flagged.diff() > slack
        if varies.any() or rises.any():
            fault = f"{name} + {other} varies" if varies.any() else f"{name} rises"
            raise ValueError(
                f"In the checkpoint {fault} with the threshold, which no examples can give. To "
                f"load the rest, leave out the metric's keys. Did several ranks save? {HOW_TO_SAVE}"
            )
    return table
