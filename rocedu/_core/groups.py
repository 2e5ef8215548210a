"""Rows that belong to groups, such as users."""

from functools import cached_property

import numpy as np

from rocedu._core.checks import Values, as_array, same_shape
from rocedu._core.frames import same_rows
from rocedu._core.intervals import IMAGINARY, standard_errors
from rocedu._core.sorting import Array, half_wins, sorted_classes


def group_numbers(groups: Values, **others: Values) -> Array:
    """Number the groups from 0, without gaps. `others` are the scores, then the labels."""
    same_rows(**others, groups=groups)
    array = as_array(groups, "groups")
    is_rounded = array.dtype == np.float64 and (abs(array) >= 2**53).any()
    if (is_rounded or array.dtype.kind == "U") and isinstance(groups, list | tuple):
        array = np.array(groups, dtype=object)  # NumPy rounds huge ids, and makes text of NaN
    same_shape(as_array(next(iter(others.values())), "scores").shape, array.shape, "groups")
    array = array.reshape(-1)
    if len(missing := np.flatnonzero(array != array)):
        raise ValueError(f"groups have {len(missing)} missing, the first at position {missing[0]}.")
    if array.dtype != object:
        return np.unique(array, return_inverse=True)[1]
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in array], dtype=np.intp)


def effective_number(group: Array) -> float:
    """Kish's number of equal groups that would be as precise as these, which may be uneven."""
    return len(group) ** 2 / int((np.bincount(group) ** 2).sum())


def design_effect(values: Array, group: Array) -> float:
    """Kish's: the variance of the values' mean, over what independent rows would give it."""
    if values.min() == values.max():  # nothing shows how alike a group's rows are: assume copies
        return len(group) / effective_number(group)
    rows, sizes = len(values), np.bincount(group)
    standard = (values - values.mean()) / values.std()
    sums, squares = np.bincount(group, standard), np.bincount(group, standard**2)

    shifts = sums / (rows - sizes).clip(1)  # how far the mean moves if a group is left out
    by_jackknife = rows * (shifts**2).sum() * (1 - 1 / np.count_nonzero(sizes))

    # That listens to the largest groups, and a few of those may agree by luck. So also use Kish's
    # own formula, with a correlation within groups on which each group has an equal say.
    pairs = sizes * (sizes - 1)
    correlation = ((sums**2 - squares) / pairs.clip(1)).sum() / max(np.count_nonzero(pairs), 1)
    return float(max(by_jackknife, 1 + correlation * pairs.sum() / rows))


class Rows:
    """The rows `among` all, such as the positives, and how much they tell if they are grouped."""

    def __init__(self, among: Array, group: Array | None, *scores: Array) -> None:
        self._among, self._scores = among, scores
        self.group = None if group is None else group.compress(among)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._among))

    @property
    def number_of_groups(self) -> int:
        return len(self) if self.group is None else int(np.count_nonzero(np.bincount(self.group)))

    @cached_property
    def units(self) -> float:
        """The groups, for Student's t. Uneven ones count as fewer, since the large ones decide."""
        return len(self) if self.group is None else round(effective_number(self.group), 1)

    @cached_property
    def size(self) -> float:
        """How many independent rows these are equal to, by how alike a group's scores are.

        That is all the rows if they are unrelated, and one for each group if they are copies.
        """
        if self.group is None:
            return len(self)
        ranks = (np.unique(x.compress(self._among), return_inverse=True)[1] for x in self._scores)
        effect = max(1, *(design_effect(each, self.group) for each in ranks))
        return max(len(self) / effect, self.units)

    def trials(self, hits: Array, level: float) -> float:
        """The n for Wilson's interval of a share of these rows: their number, over a design effect.

        The method is Korn and Graubard's (1998), with the imaginary example of `auc_interval`.
        """
        if self.group is None or self.units < 2:
            return self.units
        # Misses may come a whole group at a time, which a sample with few of them cannot show. So
        # the design effect is a weighted mean: that of the hits, and that of an imaginary miss,
        # which takes as many rows with it as the scores suggest.
        rows_alike = len(self) / self.size
        effect = np.average(
            [design_effect(hits, self.group), rows_alike],
            weights=[len(self) * hits.var(), IMAGINARY * rows_alike],
        )
        # Few groups leave a variance in doubt. This factor puts Student's t in the place of 1.96.
        doubt = (standard_errors(level, self.units) / standard_errors(level)) ** 2
        return max(len(self) / max(doubt * float(effect), 1), self.units)


def wins_and_pairs(scores: Array, positive: Array, group: Array) -> tuple[Array, Array]:
    """For each group: its pairs in the right order, a tie being half, and all its pairs."""
    # One integer orders the rows by group, then by score, so that one sort serves all groups.
    key = group * len(scores) + np.unique(scores, return_inverse=True)[1]
    positive_keys, negative_keys = sorted_classes(key, positive)
    rows = np.bincount(group)
    positives = np.bincount(group.compress(positive), minlength=len(rows))
    negatives = rows - positives
    owner = positive_keys // len(scores)
    in_earlier_groups = negatives.cumsum() - negatives
    halves = half_wins(positive_keys, negative_keys) - 2 * in_earlier_groups[owner]
    return np.bincount(owner, weights=halves, minlength=len(rows)) / 2, positives * negatives
