"""How often each 95% interval holds the truth, and how wide it is, on seeded studies."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import rocedu
from tools.benchmarks import studies
from tools.benchmarks.studies import NORMAL, Awkward, Study, centres, independent, patients, users
from tools.benchmarks.timing import report

Estimate = Callable[[Any, np.random.Generator], Iterator[tuple[Any, float]]]


def auc(method: str | None = None) -> Estimate:
    def estimate(study: Study | Awkward, rng: np.random.Generator) -> Iterator[tuple[Any, float]]:
        scores, labels, groups = study.draw(rng)
        yield rocedu.auc_interval(scores, labels, groups=groups, method=method), study.auc

    return estimate


def difference(method: str | None = None) -> Estimate:
    def estimate(study: Study | Awkward, rng: np.random.Generator) -> Iterator[tuple[Any, float]]:
        a, b, labels, groups = study.draw_two(rng)
        yield rocedu.compare_aucs(a, b, labels, groups=groups, method=method), study.difference

    return estimate


def rates(study: Study, rng: np.random.Generator) -> Iterator[tuple[Any, float]]:
    scores, labels, groups = study.draw(rng)
    point = rocedu.operating_point(scores, labels, 0.6, groups=groups)
    yield point.tpr, study.tpr(0.6)
    yield point.specificity, NORMAL.cdf(0.6)


def tpr_at(fpr: float) -> Estimate:
    def estimate(study: Study, rng: np.random.Generator) -> Iterator[tuple[Any, float]]:
        scores, labels, groups = study.draw(rng)
        yield rocedu.tpr_at_fpr(scores, labels, fpr, groups=groups), study.tpr(-NORMAL.inv_cdf(fpr))

    return estimate


def missed(positives: int, negatives: int, share: float) -> Awkward:
    """The rival is the same model, but for the subtype."""
    return Awkward(independent(positives, negatives), studies.subtype(share), studies.subtype(0))


def rivals(rows: studies.Rows, kind: Callable[[float], studies.Model], *two: float) -> Awkward:
    return Awkward(rows, kind(two[0]), kind(two[1]))


LARGE = {
    "1,000 and 1,000, AUC 0.75": Study(independent(1000, 1000), 0.75),
    "1,000 and 1,000, AUC 0.99": Study(independent(1000, 1000), 0.99),
}
UNGROUPED: dict[str, Study | Awkward] = {
    "15 and 300, a tenth missed": missed(15, 300, 0.1),
    "30 and 300, a twentieth missed": missed(30, 300, 0.05),
    "50 and 1,000, a twentieth missed": missed(50, 1000, 0.05),
    "5 and 200, AUC 0.95": rivals(independent(5, 200), studies.bell, 0.95, 0.9),
    "10 and 200, AUC 0.95": rivals(independent(10, 200), studies.bell, 0.95, 0.9),
    "10 and 200, AUC 0.9, twice as spread": Study(independent(10, 200), 0.9, 2),
    "20 and 20, AUC 0.95": Study(independent(20, 20), 0.95),
    "20 and 500, AUC 0.9, twice as spread": Study(independent(20, 500), 0.9, 2),
    "30 and 300, AUC 0.9, a fifth as spread": Study(independent(30, 300), 0.9, 0.2),
    "50 and 2,000, AUC 0.95, twice as spread": Study(independent(50, 2000), 0.95, 2),
    "200 and 200, AUC 0.75": Study(independent(200, 200), 0.75),
    **LARGE,
}
UNTUNED = {  # these had no part in choosing the method, or its amount of an imaginary example
    "ordinal, 25 and 100": rivals(independent(25, 100), studies.ordinal, 2.2, 1.6),
    "skewed, 20 and 400": rivals(independent(20, 400), studies.skewed, 60, 15),
    "two-humped, 40 and 60": rivals(independent(40, 60), studies.two_humped, 4, 2),
    "heavy ties, 20 and 500": rivals(independent(20, 500), studies.mostly_zero, 2.8, 2),
    "uneven groups, 18 of 60, a tenth missed": rivals(users(60, 18, 6), studies.subtype, 0.1, 0),
}
UNRELATED = Study(centres(5, 400), correlation=0)
GROUPED = {
    "2 groups of 100 rows": Study(centres(2, 100), correlation=0.3),
    "4 groups of 50 rows": Study(centres(4, 50), correlation=0.3),
    "5 unrelated groups of 400 rows": UNRELATED,
    "10 patients of 5 rows": Study(patients(10, 5, 5)),
    "25 patients of 30 rows, AUC 0.9": Study(patients(25, 30, 30), 0.9, correlation=0.9),
    "120 patients of 2 to 6 rows": Study(patients(120, 2, 6)),
    "200 patients of 2 rows, but ten of 100": Study(patients(200, 2, 2, 10), correlation=0.8),
}
AREAS = {"auc_interval": auc, "compare_aucs": difference}
DESIGNS = [
    *(
        (function, name, estimate(None), study)
        for function, estimate in AREAS.items()
        for name, study in {**UNGROUPED, **UNTUNED, **GROUPED}.items()
    ),
    *(("operating_point", name, rates, study) for name, study in GROUPED.items()),
    ("tpr_at_fpr", "100 and 100, at 10%", tpr_at(0.1), Study(independent(100, 100))),
    ("tpr_at_fpr", "1,000 and 10,000, at 0.1%", tpr_at(0.001), Study(independent(1000, 10_000))),
    *(("tpr_at_fpr", f"{name}, at 10%", tpr_at(0.1), study) for name, study in GROUPED.items()),
]


def measured(estimate: Estimate, study: Study | Awkward, runs: int) -> tuple[float, float]:
    """The coverage, which of several intervals is the lowest, and their median width."""
    rng = np.random.default_rng(0)
    found = np.array(
        [
            [(x.low <= truth <= x.high, x.high - x.low) for x, truth in estimate(study, rng)]
            for _ in range(runs)
        ]
    )
    return found[..., 0].mean(0).min(), float(np.median(found[..., 1]))


def width_over_walds(function: str, study: Study, runs: int) -> float:
    ours, walds = (measured(AREAS[function](method), study, runs)[1] for method in (None, "wald"))
    return ours / walds


def price_of_unrelated_groups(estimate: Estimate, runs: int) -> float:
    """The width with groups whose rows are not alike at all, over that of the same rows without."""
    ungrouped = Study(independent(1000, 1000))
    return measured(estimate, UNRELATED, runs)[1] / measured(estimate, ungrouped, runs)[1]


EVERY_KIND = {
    "auc_interval": auc(),
    "compare_aucs": difference(),
    "operating_point": rates,
    "tpr_at_fpr": tpr_at(0.1),
}


def main(runs: int = 2000) -> None:
    warnings.filterwarnings("ignore", ".*(zero width|undefined)")
    for function, name, estimate, study in DESIGNS:
        coverage, width = measured(estimate, study, runs)
        detail = f"median width {width:.3f}"
        if function in AREAS:
            walds = measured(AREAS[function]("wald"), study, runs)
            detail += f"; Wald's covers {walds[0]:.1%}, with {walds[1]:.3f}"
        report(f"{function}, {name}", 100 * coverage, detail, at_least=92)
    for function in AREAS:
        for name, large in LARGE.items():
            ratio = width_over_walds(function, large, runs)
            report(f"{function}, {name}: width over Wald's", ratio, at_most=1.2)
    ratio = width_over_walds("auc_interval", Study(independent(200, 200), 0.75), runs)
    report("auc_interval, 200 and 200: width over Wald's", ratio, at_most=1.1)
    for function, estimate in EVERY_KIND.items():
        ratio = price_of_unrelated_groups(estimate, runs)
        report(f"{function}, 5 unrelated groups: width over ungrouped", ratio, at_most=1.5)


if __name__ == "__main__":
    main()
