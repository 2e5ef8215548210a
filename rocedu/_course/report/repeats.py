"""Rows that seem to share a patient. That would make the intervals too narrow, so we ask."""

import re
from collections.abc import Collection

import numpy as np

from rocedu._course.report.model import Model
from rocedu._reading.names import words
from rocedu._reading.rows import is_missing
from rocedu._reading.table import Column, listing

_PERSON = re.compile(
    r"id|mrn|(patient|subject|participant|person|user|customer) ?(id|no|nr|number|code|name)?"
)
_FEW_VALUES = 12  # so many may be classes, as digits, stages and months are
_BEYOND_CHANCE = 7  # where so many values should have both labels, none has in about 1 of 1,000


def ask_for_the_group(model: Model, used: Collection[Column | None]) -> None:
    unused = [column for column in model.table.columns[: model.table.width] if column not in used]
    if signs := {column.name: sign for column in unused if (sign := _sign(model, column))}:
        first = next(iter(signs))
        calls = listing([f"group={name!r}" for name in signs], 30, "or")
        raise ValueError(
            f"In column {first!r}, {signs[first]}. If such rows come from one patient or other "
            f"unit, the intervals must allow for that: pass {calls}. If all the rows are "
            "independent, pass group=False."
        )


def _sign(model: Model, column: Column) -> str:
    """What makes this column look like an id that repeats, if anything does."""
    codes, values = column.cells.iloc[model.rows].factorize(use_na_sentinel=False)
    sizes, positives = np.bincount(codes), np.bincount(codes, model.labels.numpy())
    repeated = np.flatnonzero(sizes > 1)
    repeated = repeated[[not is_missing(str(value)) for value in values[repeated].tolist()]]
    if not len(repeated):
        return ""
    sizes, positives = sizes[repeated], positives[repeated]
    name, are_many = " ".join(words(column.header)), len(repeated) > _FEW_VALUES
    sign = f"{int(sizes.sum()):,} rows share their value with another"
    if (_PERSON.fullmatch(name) and len(values) > 2) or (name.endswith(" id") and are_many):
        return sign
    if not are_many or ((positives > 0) & (positives < sizes)).any():
        return ""
    share = float(model.labels.double().mean())
    mixed_if_shuffled = (1 - share**sizes - (1 - share) ** sizes).sum()
    if mixed_if_shuffled < _BEYOND_CHANCE or _has_fractions(column):
        return ""
    return f"{sign}, and each value has one label"


def _has_fractions(column: Column) -> bool:
    """Then it is a measurement or another score, and a good one has one label at each value."""
    return column.is_numeric and bool((column.readable % 1 > 0).any())
