"""Simulated studies, whose truth is known: who is in them, and how a model scores them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

import rocedu
from rocedu._core.sorting import Array

NORMAL = NormalDist()
Rows = Callable[[np.random.Generator], tuple[Array, Array | None]]  # draws labels and groups
Model = Callable[[Array, Array, Array], Array]  # scores, from labels, normal noise and a `kind`


def independent(positives: int, negatives: int) -> Rows:
    return lambda _: (np.repeat([1, 0], [positives, negatives]), None)


def centres(number: int, rows: int) -> Rows:
    """Each group has both classes, equally often."""
    return lambda _: (np.arange(number * rows) % 2, np.arange(number * rows) // rows)


def patients(number: int, fewest: int, most: int, heavy: int = 0) -> Rows:
    """Three in ten are ill, at all their visits. The first `heavy` have 100 visits each."""

    def draw(rng: np.random.Generator) -> tuple[Array, Array]:
        visits = rng.integers(fewest, most + 1, number)
        visits[:heavy] = 100
        groups = np.arange(number).repeat(visits)
        return (groups % 10 < 3).astype(int), groups

    return draw


def users(number: int, positive: int, mean: float) -> Rows:
    """The first few are positive. Most users have few rows, and some have very many."""

    def draw(rng: np.random.Generator) -> tuple[Array, Array]:
        groups = np.arange(number).repeat(rng.geometric(1 / mean, number))
        return (groups < positive).astype(int), groups

    return draw


def noise(
    rng: np.random.Generator, labels: Array, groups: Array | None, correlation: float
) -> Array:
    """Standard normal, with this correlation between a group's rows of one class."""
    own = rng.standard_normal(len(labels))
    if groups is None:
        return own
    shared = rng.standard_normal((groups.max() + 1, 2))[groups, labels]
    return math.sqrt(correlation) * shared + math.sqrt(1 - correlation) * own


@dataclass(frozen=True)
class Study:
    """Bell-shaped scores. The negatives' are standard normal."""

    rows: Rows
    auc: float = 0.8
    spread: float = 1  # of the positives
    correlation: float = 0.6

    @property
    def lift(self) -> float:
        return NORMAL.inv_cdf(self.auc) * math.hypot(1, self.spread)

    @property
    def difference(self) -> float:
        return self.auc - NORMAL.cdf(self.lift / math.sqrt(1 + self.spread**2 + 2 / 4))

    def tpr(self, threshold: float) -> float:
        return NORMAL.cdf((self.lift - threshold) / self.spread)

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array, Array | None]:
        labels, groups = self.rows(rng)
        z = noise(rng, labels, groups, self.correlation)
        return np.where(labels, self.lift + self.spread * z, z), labels, groups

    def draw_two(self, rng: np.random.Generator) -> tuple[Array, Array, Array, Array | None]:
        """The second model is the first with more noise."""
        scores, labels, groups = self.draw(rng)
        return scores, scores + noise(rng, labels, groups, self.correlation) / 2, labels, groups


@dataclass(frozen=True)
class Awkward:
    """Scores of any shape, from a model and its rival, whose noises have a correlation of 0.7.

    Each unit also has a `kind`, uniform from 0 to 1, which can put it into a subtype.
    """

    rows: Rows
    model: Model
    rival: Model

    @property
    def auc(self) -> float:
        return self._truths[0]

    @property
    def difference(self) -> float:
        return self._truths[0] - self._truths[1]

    @cached_property
    def _truths(self) -> list[float]:
        """From a million of each class, so within about 0.0005."""
        endless = Awkward(independent(10**6, 10**6), self.model, self.rival)
        first, second, labels, _ = endless.draw_two(np.random.default_rng(1))
        return [rocedu.roc_auc(scores, labels) for scores in (first, second)]

    def draw(self, rng: np.random.Generator) -> tuple[Array, Array, Array | None]:
        scores, _, labels, groups = self.draw_two(rng)
        return scores, labels, groups

    def draw_two(self, rng: np.random.Generator) -> tuple[Array, Array, Array, Array | None]:
        labels, groups = self.rows(rng)
        kind = rng.random(len(labels))[slice(None) if groups is None else groups]
        ours, other = (noise(rng, labels, groups, 0.6) for _ in range(2))
        theirs = 0.7 * ours + math.sqrt(1 - 0.7**2) * other
        return self.model(labels, ours, kind), self.rival(labels, theirs, kind), labels, groups


def bell(auc: float) -> Model:
    return lambda labels, z, _: z + math.sqrt(2) * NORMAL.inv_cdf(auc) * labels


def subtype(share: float) -> Model:
    """The positives lie at 3, but for a share of them that the test misses, at -4."""
    return lambda labels, z, kind: z + labels * np.where(kind < share, -4, 3)


def ordinal(lift: float) -> Model:
    """A rating from 0 to 4."""
    return lambda labels, z, _: np.digitize(z + lift * labels, [0, 0.7, 1.4, 2.1])


def skewed(mean: float) -> Model:
    """The squares of normal numbers, whose mean is 1 for a negative."""
    return lambda labels, z, _: z**2 * np.where(labels, mean, 1)


def two_humped(lift: float) -> Model:
    """Three positives in ten look nearly healthy, and one negative in ten looks ill."""

    def model(labels: Array, z: Array, kind: Array) -> Array:
        looks_ill = kind > np.where(labels, 0.3, 0.9)
        return z + 0.5 * labels + lift * looks_ill

    return model


def mostly_zero(lift: float) -> Model:
    """A count, which is 0 for nine negatives in ten."""
    return lambda labels, z, _: np.ceil(z + lift * labels - 1.3).clip(0)
