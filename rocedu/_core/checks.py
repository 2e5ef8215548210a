"""Turn what a user passes into flat tensors, or say what is wrong with it."""

import math
import numbers
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from rocedu._core import faults
from rocedu._core.frames import same_rows
from rocedu._core.sorting import Array, to_numpy

Values: TypeAlias = Tensor | npt.ArrayLike | Sequence[Tensor]
Batch: TypeAlias = tuple[Tensor, Tensor, Tensor | None]  # scores, which are positive, and weights

_Number: TypeAlias = numbers.Real | Decimal
_FLOATS = (torch.float32, torch.float64, torch.float16, torch.bfloat16)


def as_tensor(values: Values, name: str) -> Tensor:
    """Read real numbers as a tensor without grad, sharing memory where that is possible."""
    if isinstance(values, Tensor):
        if values.is_complex() or values.layout != torch.strided:
            raise TypeError(f"{name} must be real and dense; got {values.dtype}, {values.layout}.")
        if values.is_mps:
            values = values.cpu()  # Apple's MPS has no float64, which much of the rest needs
        if values.is_floating_point() and values.dtype not in _FLOATS:
            values = values.float()  # the 8-bit floats cannot be compared or sorted
        return values.detach() if values.requires_grad else values
    array = as_array(values, name)
    if array.dtype == object and all(isinstance(x, _Number | np.bool_) for x in array.flat):
        array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        if isinstance(next(array.flat, None), list | tuple | np.ndarray | Tensor):
            raise TypeError(f"Each row of {name} holds a vector. Pass `np.stack({name})`.")
        if name == "labels" and array.dtype.kind in "OSUT" and array.ndim:
            faults.refuse_labels(array)
        found = faults.listed(array) if array.ndim else type(values).__name__
        raise TypeError(f"{name} must be numbers in a tensor, an array or a list; got {found}.")
    if array.dtype.kind == "f" and (isinstance(values, Sequence) or array.itemsize > 8):
        array = array.astype(np.float64, copy=False)
    odd_strides = any(stride < 0 or stride % array.itemsize for stride in array.strides)
    if odd_strides or not (array.flags.writeable and array.dtype.isnative):
        array = array.astype(array.dtype.newbyteorder("="), order="C")  # torch cannot share these
    # NumPy can have two types for one layout, as with longdouble on Windows. torch knows only one.
    return torch.from_numpy(array.view(array.dtype.str))


def as_array(values: Any, name: str) -> Array:
    """Read values as a NumPy array, with NaN for numbers that are masked, None or pandas' NA."""
    if isinstance(values, Tensor):
        return (values.cpu().double() if values.is_floating_point() else values).numpy(force=True)
    if isinstance(values, Sequence) and values and isinstance(values[0], Tensor):
        values = [as_array(value, name) for value in values]
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.nan, values.data)
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of unequal length. Join them into one.") from error
    if array.dtype == object and array.ndim:
        items = [math.nan if x is None or type(x).__name__ == "NAType" else x for x in array.flat]
        array = np.fromiter(items, dtype=object).reshape(array.shape)
    return array


def as_floats(values: Values, name: str) -> Tensor:
    """Like `as_tensor`, with integers read as float64."""
    tensor = as_tensor(values, name)
    return tensor if tensor.dtype in _FLOATS else tensor.double()


def examples(scores: Values, labels: Values) -> tuple[Tensor, Tensor]:
    """Return finite float scores and a bool mask of the positives, flat and not empty."""
    return checked(scores, labels, None, in_0_to_1=False, allow_empty=False)[:2]


def probabilities(scores: Values, labels: Values, needed_by: str) -> tuple[Array, Array]:
    """Like `examples`, for scores from 0 to 1, and as arrays."""
    risks, positive = map(to_numpy, examples(scores, labels))
    if risks.min() < 0 or risks.max() > 1:
        raise ValueError(
            f"{needed_by} needs probabilities, and these scores run from {risks.min():.8g} to "
            f"{risks.max():.8g}. Apply torch.sigmoid to logits, and divide percentages by 100."
        )
    return risks.astype(np.float64), positive


def checked(
    scores: Values, labels: Values, weights: Values | None, *, in_0_to_1: bool, allow_empty: bool
) -> Batch:
    """Like `examples`, with weights, all on the scores' device."""
    same_rows(scores=scores, labels=labels, weights=weights)
    scores = as_floats(scores, "scores")
    labels, shape = as_tensor(labels, "labels").to(scores.device), scores.shape
    if shape != labels.shape:
        faults.refuse_class_scores(scores, labels)
        same_shape(shape, labels.shape, "labels")
        labels = labels.reshape(shape)
    if weights is not None:
        weights = as_tensor(weights, "weights")
        same_shape(shape, weights.shape, "weights")
        weights = weights.reshape(-1).to(scores.device, torch.float64)
    positive = _positives(scores, labels, weights, in_0_to_1)
    if not allow_empty and not (scores.numel() if weights is None else weights.any()):
        raise ValueError("scores and labels are empty, or their weights are all zero.")
    beside_rows = [size for size in shape[1:] if size != 1]  # two or more would make an image
    if len(beside_rows) == 1 and min(shape[0], beside_rows[0]) > 1:
        raise ValueError(
            f"scores and labels have {beside_rows[0]} columns. If those are separate tasks, take "
            "one roc_auc, or one AUROC, for each column, as multiclass_auc does: pooled, even "
            "useless scores can look good. If they are one task, flatten both. If they are one "
            "task's two logits, pass their difference, with one column of labels."
        )
    return scores.flatten(), positive.flatten(), weights


def _positives(scores: Tensor, labels: Tensor, weights: Tensor | None, in_0_to_1: bool) -> Tensor:
    """Return `labels == 1`, having checked every value."""
    positive, is_valid = _ones(labels)
    if not scores.numel():
        return positive
    low, high = map(_for_comparing, scores.aminmax())  # a NaN shows in both, and fails every test
    is_valid &= (low >= 0) & (high <= 1) if in_0_to_1 else (low > -math.inf) & (high < math.inf)
    if weights is not None:
        least, total = _for_comparing(weights.min()), _for_comparing(weights.sum())
        is_valid &= (least >= 0) & (total < math.inf)
    for dim in faults.class_dims(scores):
        is_valid &= ~faults.is_softmax_and_one_hot(scores, labels, dim)
    if not is_valid:  # the only look at a result, since on a GPU each look waits for all its work
        faults.refuse_values(scores.cpu(), labels.cpu(), weights)
    return positive


def _ones(labels: Tensor) -> tuple[Tensor, Tensor | bool]:
    """Return `labels == 1`, and whether all the other labels are 0."""
    if labels.dtype == torch.bool:
        return labels, True
    if not labels.is_cpu:
        positive = labels == 1
        return positive, (positive | (labels == 0)).all()
    values = to_numpy(labels).ravel()  # on the CPU, NumPy is quicker
    ones = values == 1
    return torch.from_numpy(ones), bool(np.count_nonzero(ones) == np.count_nonzero(values))


def _for_comparing(value: Tensor) -> Tensor | float:
    """On the CPU a plain number, which is quicker. Elsewhere the tensor, which needs no wait."""
    return float(value) if value.is_cpu else value


def same_shape(scores: Sequence[int], other: Sequence[int], name: str) -> None:
    """Refuse shapes that differ once dimensions of size 1 are dropped."""
    if [size for size in scores if size != 1] != [size for size in other if size != 1]:
        raise ValueError(
            f"Got {math.prod(scores)} scores, shape {tuple(scores)}, and {math.prod(other)} "
            f"{name}, shape {tuple(other)}. Pass one of each for every example."
        )


def number(value: Any, name: str) -> float:
    """Read one real number, from Python, NumPy or torch."""
    if isinstance(value, Tensor | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, _Number):
        raise TypeError(f"{name} must be a number; got {value!r}.")
    return float(value)


def flag(value: Any, name: str) -> bool:
    """Read True or False, and nothing that merely resembles them."""
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False; got {value!r}.")
    return value


def confidence(level: float) -> float:
    """Read an interval's level. One below a half is more likely an alpha than meant."""
    if not 0.5 <= (level := number(level, "level")) < 1:
        raise ValueError(f"level must be from 0.5 to below 1; got {level}. For 95%, pass 0.95.")
    return level


def one_of(value: Any, name: str, *choices: str | None) -> None:
    """Refuse anything but one of the `choices`."""
    if not (isinstance(value, str | None) and value in choices):
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}; got {value!r}.")


def whole_number(value: Any, name: str, low: int, high: float = math.inf) -> int:
    """Read one integer from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be an integer; got {value!r}.")
    if not low <= value <= high:
        allowed = f"at least {low}" if high == math.inf else f"from {low} to {high:,}"
        raise ValueError(f"{name} must be {allowed}; got {value:,}.")
    return int(value)
