"""The columns behind a bootstrap: checked, counted in independent units, and drawn again."""

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from torch import Tensor

from rocedu._core.checks import Values, as_array
from rocedu._core.frames import same_rows
from rocedu._core.groups import Rows, group_numbers
from rocedu._core.sorting import Array

FEWEST_UNITS = 10  # with fewer, the expanded ends rest on the few most extreme rounds
MOST_UNDEFINED = 0.01  # of the rounds. Leaving out more would move the ends


class Study:
    """A statistic and its columns. A unit is a group, or a row if there are no groups."""

    def __init__(
        self, statistic: Callable[..., Any], columns: Sequence[Any], groups: Values | None
    ) -> None:
        if not callable(statistic) or not columns:
            raise TypeError(
                "Pass a function, and then its columns, as in "
                "bootstrap(average_precision, scores, labels)."
            )
        named = {f"columns[{at}]": column for at, column in enumerate(columns)}
        self._statistic, self._cause = statistic, ""
        self._columns = [_with_rows(column, name) for name, column in named.items()]
        rows = _equal_length(self._columns, groups)
        same_rows(**named, groups=groups)
        self._kind, self._unit = "rows", np.arange(rows)
        if groups is not None:
            self._kind, self._unit = "groups", group_numbers(groups, scores=self._unit)
        self.size = int(self._unit.max()) + 1
        self.units = min(self._enough(among, where) for where, among in self._parts())

    def value(self) -> float:
        """The statistic of the columns as they were given."""
        value = _one_number(self._of(np.arange(len(self._unit))))
        if not math.isfinite(value):
            raise ValueError(f"The statistic is {value} on these rows, so it has no interval.")
        return value

    def redrawn(self, times: Array) -> float:
        """The statistic, with each unit taken so many `times`. NaN if it refuses those rows."""
        rows = np.arange(len(self._unit)).repeat(times[self._unit])
        try:
            with warnings.catch_warnings(action="ignore"):  # `value` has shown them once
                result = self._of(rows)
        except (ValueError, ArithmeticError) as error:
            self._cause = f" One of them raised {error!r}."
            return math.nan
        return _one_number(result)

    def defined(self, rounds: list[float]) -> Array:
        found = np.array(rounds)[np.isfinite(rounds)]
        if (lost := len(rounds) - len(found)) > MOST_UNDEFINED * len(rounds):
            raise ValueError(
                f"The statistic was undefined in {lost:,} of {len(rounds):,} rounds, and the limit "
                f"is {MOST_UNDEFINED:.0%}. It rests on so few {self._kind} that a round often "
                f"lacks them, so it needs more data.{self._cause}"
            )
        return found

    def _of(self, rows: Array) -> Any:
        return self._statistic(*(_take(column, rows) for column in self._columns))

    def _parts(self) -> Iterator[tuple[str, Array]]:
        """All the rows, and then each class's. No argument says which column holds the labels."""
        yield "There are", np.ones(len(self._unit), dtype=bool)
        for name, values, most_classes in _flat(self._columns):
            texts = np.array([repr(each) for each in values.tolist()])
            if len(classes := np.unique(texts)) <= most_classes:
                for each in classes:
                    yield f"In {name}, the value {each} has", texts == each

    def _enough(self, among: Array, where: str) -> float:
        rows = Rows(among, self._unit)
        if rows.units < FEWEST_UNITS:
            found = f"{rows.number_of_groups:,} {self._kind}"
            if rows.units < rows.number_of_groups:
                found += f", so uneven that they count as {rows.units:g}"
            raise ValueError(
                f"{where} only {found}. A bootstrap needs {FEWEST_UNITS}, in all and of each "
                "class, to show how a figure varies. Leave out any column that the statistic "
                "does not need. auc_interval, compare_aucs and operating_point work with fewer."
            )
        return rows.units


def refuse_no_spread(value: float, low: float, high: float) -> None:
    if low == high or not low <= value <= high:
        raise ValueError(
            f"The statistic is {value:.4g}, and the rounds do not vary around it, so they cannot "
            "show how another sample would differ. Pass every column that it uses, weights too. "
            "If a model makes no mistake on these rows, use auc_interval or operating_point."
        )


def _with_rows(column: Any, name: str) -> Any:
    """A tensor, an array or a table stays what it is. A list becomes an array."""
    values = column if hasattr(column, "shape") else as_array(column, name)
    if not values.shape:
        raise TypeError(
            f"{name} must have an entry for each row; got {column!r}. Put a setting into the "
            "function, as in lambda scores, labels: partial_auc(scores, labels, 0.1)."
        )
    return values


def _equal_length(columns: list[Any], groups: Values | None) -> int:
    lengths = [column.shape[0] for column in columns]
    if groups is not None:
        lengths.append(as_array(groups, "groups").size)
    if min(lengths) != max(lengths) or not lengths[0]:
        what = "columns" if groups is None else "columns and groups"
        raise ValueError(f"The {what} must be equally long, and not empty; got lengths {lengths}.")
    return int(lengths[0])


def _take(column: Any, rows: Array) -> Any:
    """pandas's rows get a new index, since it cannot align one with repeats."""
    return column.iloc[rows].reset_index(drop=True) if hasattr(column, "iloc") else column[rows]


def _flat(columns: list[Any]) -> Iterator[tuple[str, Array, int]]:
    """Each flat column, also inside a DataFrame, and the most values at which it counts as classes.

    That is two. Beside a table of scores, integers or names may have one for each column.
    """
    widest = max(2, *(column.shape[1] if len(column.shape) == 2 else 0 for column in columns))
    for at, column in enumerate(columns):
        if hasattr(column, "columns"):
            for name, values in zip(column.columns, as_array(column, "columns").T, strict=True):
                yield repr(name), values, 2
        elif math.prod(column.shape[1:]) == 1:
            values = as_array(column, "columns").ravel()
            yield f"columns[{at}]", values, 2 if values.dtype.kind == "f" else widest


def _one_number(result: Any) -> float:
    if isinstance(result, Tensor | np.ndarray) and math.prod(result.shape) == 1:
        result = result.item()
    if not isinstance(result, int | float | np.number):
        raise TypeError(
            f"The statistic must return one number; got {type(result).__name__}. For several, "
            "call bootstrap once for each: the same seed draws the same rows."
        )
    return float(result)
