"""The examples behind an AUC's interval: checked, split by class, and given their placements."""

from dataclasses import dataclass

import numpy as np

from rocedu._core.checks import Values, examples
from rocedu._core.frames import same_rows
from rocedu._core.groups import Rows, group_numbers
from rocedu._core.sorting import Array, half_wins, sorted_classes, to_numpy


@dataclass(frozen=True)
class Placements:
    """Each example's credit from all its pairs. It is counted in halves, which keeps it exact."""

    positives_halves: Array
    negatives_halves: Array

    @property
    def of_positives(self) -> Array:
        return self.positives_halves / (2 * len(self.negatives_halves))

    @property
    def of_negatives(self) -> Array:
        return self.negatives_halves / (2 * len(self.positives_halves))

    @property
    def mean(self) -> float:
        """Equals `of_positives.mean()`, and `of_negatives.mean()`."""
        pairs = len(self.positives_halves) * len(self.negatives_halves)
        return int(self.positives_halves.sum()) / (2 * pairs)

    def __sub__(self, other: "Placements") -> "Placements":
        return Placements(
            self.positives_halves - other.positives_halves,
            self.negatives_halves - other.negatives_halves,
        )


class Sample:
    """One or two models' scores for the same rows, with at least two units of each class."""

    def __init__(self, labels: Values, groups: Values | None, **scores: Values) -> None:
        same_rows(**scores)
        self._models = []
        for name, values in scores.items():
            checked, self._positive = _two_of_each(values, labels, name)
            self._models.append(checked)
        self._group = None if groups is None else group_numbers(groups, **scores, labels=labels)
        self.classes = [
            Rows(among, self._group, *self._models) for among in (self._positive, ~self._positive)
        ]
        with_positives, with_negatives = (each.number_of_groups for each in self.classes)
        if min(with_positives, with_negatives) < 2:
            raise ValueError(
                "A standard error needs each class in at least two groups; the positives are in "
                f"{with_positives} and the negatives in {with_negatives}. groups should name each "
                "row's independent unit, such as its patient."
            )

    @property
    def units(self) -> float:
        """How many rows, or groups, the rarer class has."""
        return min(each.units for each in self.classes)

    @property
    def size(self) -> float:
        """How many independent examples the rarer class is equal to."""
        return min(each.size for each in self.classes)

    def placements(self) -> list[Placements]:
        """Each model's. They are in the rows' order if they must match groups or another's."""
        in_any_order = self._group is None and len(self._models) == 1
        find = _by_sorting if in_any_order else _by_row
        return [find(scores, self._positive) for scores in self._models]


def grouped_variance(placements: Placements, of_positives: Array, of_negatives: Array) -> float:
    """Obuchowski's (1997) variance of the mean placement, given the group of each example."""
    groups = 1 + max(of_positives.max(), of_negatives.max())

    def pulls(values: Array, group: Array) -> tuple[Array, float]:
        """How far each group pulls a class's mean, and the variance that this gives the mean."""
        pull = np.bincount(group, values - placements.mean, groups) / len(values)
        present = np.count_nonzero(np.bincount(group))
        return pull, (pull**2).sum() * present / (present - 1)

    x, from_positives = pulls(placements.of_positives, of_positives)
    y, from_negatives = pulls(placements.of_negatives, of_negatives)
    apart = from_positives + from_negatives  # DeLong's, with groups in the place of examples
    together = 2 * (x * y).sum() * groups / (groups - 1)  # a group's two classes may err alike
    only_rounding_is_left = apart + together < 1e-12 * apart
    return 0.0 if only_rounding_is_left else float(apart + together)


def _by_sorting(scores: Array, positive: Array) -> Placements:
    positives, negatives = sorted_classes(scores, positive)
    losses = half_wins(negatives, positives)  # where a negative is higher, the order is wrong
    return Placements(half_wins(positives, negatives), 2 * len(positives) - losses)


def _by_row(scores: Array, positive: Array) -> Placements:
    """Equals `_by_sorting`, but for the order. It is slower."""
    distinct, places = np.unique(scores, return_inverse=True)
    positives, negatives = places.compress(positive), places.compress(~positive)

    def halves_below(side: Array) -> Array:
        tied = np.bincount(side, minlength=len(distinct))
        return np.asarray(2 * tied.cumsum() - tied)

    losses = halves_below(positives)[negatives]
    return Placements(halves_below(negatives)[positives], 2 * len(positives) - losses)


def _two_of_each(scores: Values, labels: Values, name: str) -> tuple[Array, Array]:
    try:
        values, positive = map(to_numpy, examples(scores, labels))
    except (TypeError, ValueError) as error:
        raise error if name == "scores" else type(error)(f"In {name} and labels: {error}") from None
    p, n = np.count_nonzero(positive), np.count_nonzero(~positive)
    if min(p, n) < 2:
        sizes = f"{p} positive and {n} negative"
        raise ValueError(f"A standard error needs at least two of each class; got {sizes}.")
    return values, positive
