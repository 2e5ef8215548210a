"""How far the default grid's areas lie from the exact ones, for scores of many kinds."""

import math
import warnings
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor

import rocedu
from rocedu._core.grid import default_thresholds
from rocedu._core.sorting import Array
from tools.benchmarks.timing import report

ALLOWED = {"roc_auc": 0.002, "average_precision": 0.005}
STUDIES = {"AUC 0.76": (1, 0.3), "AUC 0.98": (3, 0.05)}  # a positive's lift, and their share

# Each kind's scores from z, which is normal and lifted for a positive.
USUAL: dict[str, Callable[[Tensor], Tensor]] = {
    "sigmoid(z - 0.5)": lambda z: (z - 0.5).sigmoid(),
    "clicks, sigmoid(z - 7.5)": lambda z: (z - 7.5).sigmoid(),
    "clicks, sigmoid(0.2 z - 5)": lambda z: (0.2 * z - 5).sigmoid(),
    "purchases, sigmoid(z - 14)": lambda z: (z - 14).sigmoid(),
    "an overconfident net, sigmoid(2 z + 9)": lambda z: (2 * z + 9).sigmoid(),
    "similarities, 0.9 + 0.01 z": lambda z: 0.9 + 0.01 * z,
    "logits, 3 z - 2": lambda z: 3 * z - 2,
    "logits, z - 7.5": lambda z: z - 7.5,
    "errors, exp(z / 2 + 4)": lambda z: (z / 2 + 4).exp(),
    "credit scores, 700 + 50 z": lambda z: 700 + 50 * z,
    "an untrained net, 0.5 + 0.01 z": lambda z: 0.5 + 0.01 * z,
    "log likelihoods, -1000 + 20 z": lambda z: -1000 + 20 * z,
    "ties, z rounded": lambda z: z.round(),
}
CLOSE: dict[str, Callable[[Tensor], Tensor]] = {  # much of the data shares a bin: NaN is allowed
    "z clipped to -1 and 1.3": lambda z: z.clamp(-1, 1.3),
    "37 + 0.3 z": lambda z: 37 + 0.3 * z,
    "0.7 + 0.002 z": lambda z: 0.7 + 0.002 * z,
    "5000 + 100 z": lambda z: 5000 + 100 * z,
    "1e8 + 1e7 z": lambda z: 1e8 + 1e7 * z,
    "-4.6 + 0.005 z": lambda z: -4.6 + 0.005 * z,
    "1.7e9 + 1e5 z": lambda z: 1.7e9 + 1e5 * z,
}
KINDS = USUAL | CLOSE


def sample(kind: str, rows: int, study: str = "AUC 0.76", seed: int = 0) -> tuple[Tensor, Tensor]:
    generator, (lift, share) = torch.Generator().manual_seed(seed), STUDIES[study]
    labels = torch.rand(rows, generator=generator) < share
    return KINDS[kind](torch.randn(rows, generator=generator) + lift * labels), labels


def rare(kind: str, seed: int) -> tuple[Tensor, Tensor]:
    """20 positives in 5,000 rows, where a single pair can matter."""
    generator = torch.Generator().manual_seed(seed)
    labels = torch.randperm(5000, generator=generator) < 20
    return KINDS[kind](torch.randn(5000, generator=generator) + 3 * labels), labels


def errors(metric: rocedu.AUROC, scores: Tensor | Array, labels: Tensor | Array) -> list[float]:
    """Of the AUC and of average precision. Each is NaN where the metric declines."""
    metric.update(scores, labels)
    counts = metric.counts()
    with warnings.catch_warnings(action="ignore"):
        return [abs(getattr(counts, x)() - getattr(rocedu, x)(scores, labels)) for x in ALLOWED]


def hostile(rng: np.random.Generator, cases: int) -> Iterator[tuple[Array, Array]]:
    """Scores of odd shapes, spread over from a hundredth of a bin to twenty bins."""
    for _ in range(cases):
        rows, lift = rng.choice([2100, 5000, 20_000]), rng.choice([0, 0.1, 1, 3])
        labels = np.append([True, False], rng.random(rows - 2) < rng.choice([0.005, 0.05, 0.3]))
        noise, chance = rng.standard_normal(rows), rng.random(rows)
        shapes = [
            noise + lift * labels,
            np.exp(noise + lift * labels) / 2,
            3 * chance + lift * labels,
            (noise + lift * labels) / 5 + 3 * (chance < np.where(labels, 0.6, 0.2)),
            noise * np.where(labels, 0.2, 1) + lift * labels / 2,
        ]
        z = shapes[rng.integers(len(shapes))]
        centre = rng.choice([0.7, -4.6, 37, 5000, 1.7e9]) * rng.uniform(1, 1.05)
        bin_ = np.diff(default_thresholds())[default_thresholds().searchsorted(centre) - 1]
        spread, crowd = bin_ * 10 ** rng.uniform(-2, 1.3), rng.random(rows) < rng.random()
        forms = [
            spread * z,
            spread * z.round(),
            np.where(crowd, 0, 100 * bin_ * z),  # one large tie, among others
            np.where(crowd, spread, 100 * bin_) * z,
        ]
        yield centre + forms[rng.integers(len(forms))], labels


def main() -> None:
    for study in STUDIES:
        for kind in KINDS:
            scores, labels = sample(kind, 200_000, study)
            fits = scores.min() >= 0 and scores.max() <= 1
            even = f"{errors(rocedu.AUROC(200), scores, labels)[0]:.4f}" if fits else "refused"
            auc, ap = errors(rocedu.AUROC(), scores, labels)
            for name, error, allowed, detail in (
                ("AUC", auc, ALLOWED["roc_auc"], f"AUROC(200): {even}"),
                ("AP", ap, ALLOWED["average_precision"], ""),
            ):
                limit = None if math.isnan(error) and kind in CLOSE else 1000 * allowed
                title = f"{study}, {kind}: {name}, in 1/1000"
                report(title, 1000 * error, detail, at_most=limit)
    for rows in (64, 2100):  # the second is just too many to be kept
        samples = (sample(kind, rows, seed=seed) for kind in USUAL for seed in range(50))
        _report_rates(f"usual kinds, {rows:,} rows", samples)
    _report_rates("usual kinds, 20 positives", (rare(kind, x) for kind in USUAL for x in range(50)))
    _report_rates("hostile scores", hostile(np.random.default_rng(0), 4000))


def _report_rates(title: str, samples: Iterator[tuple[Tensor | Array, Tensor | Array]]) -> None:
    found = np.array([errors(rocedu.AUROC(), *each) for each in samples])
    for column, (name, allowed) in zip(found.T, ALLOWED.items(), strict=True):
        detail = f"of {len(column):,}; NaN for {np.isnan(column).sum():,}"
        detail += f"; the worst is off by {np.nanmax(column):.4f}"
        report(f"{title}, {name}: too far off", (column > allowed).sum(), detail, at_most=0)


if __name__ == "__main__":
    main()
