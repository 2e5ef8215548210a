"""Each public metric gives what its plain definition does, whatever form the input has.

Every argument takes each of its forms in turn, beside the others in forms drawn by a seed. The
values are eighths or small integers, which every dtype that is tried holds exactly.
"""

import math
from itertools import combinations, pairwise
from random import Random
from statistics import mean

import numpy as np
import pytest
import torch

import rocedu
from tests.forms import forms_of
from tests.reference import cells, credit, credits, looped_se, pairwise_se, rows_of

pytestmark = pytest.mark.filterwarnings("ignore:.*(undefined|no negatives|zero width|exact AUC)")

CUTS = [0.25, 0.5, 1]


def divided(part, whole):
    return float(part / whole) if whole else math.nan


def table(scores, labels, cuts, weights=None):
    """tp, fp, tn and fn at each cut."""
    rows = list(zip(scores, labels, weights or [1] * len(scores), strict=True))
    return [sum(w * np.array(cells([s], [y], cut)) for s, y, w in rows).tolist() for cut in cuts]


def exact_table(scores, labels, weights=None):
    return table(scores, labels, [-math.inf, *sorted(set(scores))], weights)


def auc(scores, labels, weights=None):
    rows = list(zip(scores, labels, weights or [1] * len(scores), strict=True))
    pairs = [(credit(p, n), u * v) for p, y, u in rows if y for n, z, v in rows if not z]
    return divided(sum(won * weight for won, weight in pairs), sum(weight for _, weight in pairs))


def average_precision(scores, labels, weights=None):
    rows = exact_table(scores, labels, weights)
    steps = [(tp - above[0]) * tp / (tp + fp) for (tp, fp, *_), above in pairwise(rows)]
    return divided(sum(steps), rows[0][0])


def trapezoid(x, y):
    points = zip(x, y, strict=True)
    return sum(abs(x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(points))


def partial_auc(scores, labels):
    """Up to an FPR of one half."""
    if len(set(labels)) < 2:
        return math.nan
    rows = exact_table(scores, labels)[::-1]
    area = 0
    for (x0, y0), (x1, y1) in pairwise((fp / (fp + tn), tp / (tp + fn)) for tp, fp, tn, fn in rows):
        if x0 < (end := min(x1, 0.5)):
            area += trapezoid([x0, end], [y0, y0 + (y1 - y0) * (end - x0) / (x1 - x0)])
    return area


def group_auc(scores, labels, groups):
    rows = list(zip(scores, labels, groups, strict=True))
    of_rows = [auc(*zip(*((s, y) for s, y, g in rows if g == own), strict=True)) for own in groups]
    usable = [each for each in of_rows if not math.isnan(each)]
    return divided(sum(usable), len(usable))


def best_threshold(scores, labels):
    cuts = sorted({-math.inf, *scores}, reverse=True)
    return min(cuts, key=lambda cut: sum(cells(scores, labels, cut)[1::2]))


def tpr_at_fpr(scores, labels, groups=None):
    """At an FPR of one half."""
    if len(set(labels)) < 2:
        return math.nan
    return max(tp / (tp + fn) for tp, fp, tn, fn in exact_table(scores, labels) if fp <= tn)


def rates(scores, labels, groups=None):
    tp, fp, tn, fn = cells(scores, labels, 0.5)
    return [divided(a, a + b) for a, b in ((tp, fn), (tn, fp), (tp, fp), (tn, fn))]


def estimate(grid, labels, groups):
    """The mean of a grid of credits, and its standard error."""
    return float(grid.mean()), looped_se(grid, labels, groups) if groups else pairwise_se(grid)


def on_the_default_grid(scores, labels, weights=None):
    return table(scores, labels, rocedu.AUROC().thresholds[1::101].tolist(), weights)


def streamed(scores, labels, weights=None, **options):
    metric = rocedu.AUROC(weighted=weights is not None, **options)
    metric.update(scores, labels, weights=weights)
    return rows_of(metric.counts())


def ratio_and_brier(scores, labels, groups=None):
    squares = [(score - label) ** 2 for score, label in zip(scores, labels, strict=True)]
    return divided(sum(labels), sum(scores)), mean(squares)


def first_and_last(found):
    return found.observed_over_expected.value, found.brier.value


def first_two(result):
    return list(vars(result).values())[:2]


# Each metric's arguments, of which those in brackets may be left out; its call; its definition.
METRICS = {
    "confusion_counts": (
        "scores labels [weights]",
        lambda **given: rows_of(rocedu.confusion_counts(**given)),
        exact_table,
    ),
    "confusion_counts at thresholds": (
        "scores labels thresholds [weights]",
        lambda **given: rows_of(rocedu.confusion_counts(**given)),
        lambda thresholds, **given: table(cuts=thresholds, **given),
    ),
    "roc_auc": ("scores labels [weights]", rocedu.roc_auc, auc),
    "average_precision": ("scores labels [weights]", rocedu.average_precision, average_precision),
    "trapezoid": ("x y", rocedu.trapezoid, trapezoid),
    "partial_auc": (
        "scores labels",
        lambda **given: rocedu.partial_auc(max_fpr=0.5, **given),
        partial_auc,
    ),
    "group_auc": ("scores labels groups", rocedu.group_auc, group_auc),
    "best_threshold": ("scores labels", rocedu.best_threshold, best_threshold),
    "operating_point": (
        "scores labels [groups]",
        lambda **given: [
            rate.value for rate in vars(rocedu.operating_point(threshold=0.5, **given)).values()
        ],
        rates,
    ),
    "tpr_at_fpr": (
        "scores labels [groups]",
        lambda **given: rocedu.tpr_at_fpr(max_fpr=0.5, **given).value,
        tpr_at_fpr,
    ),
    "auc_interval": (
        "scores labels [groups]",
        lambda **given: first_two(rocedu.auc_interval(**given)),
        lambda scores, labels, groups=None: estimate(credits(scores, labels), labels, groups),
    ),
    "compare_aucs": (
        "scores_a scores_b labels [groups]",
        lambda **given: first_two(rocedu.compare_aucs(**given)),
        lambda scores_a, scores_b, labels, groups=None: estimate(
            credits(scores_a, labels) - credits(scores_b, labels), labels, groups
        ),
    ),
    "calibration": (
        "scores labels [groups]",
        lambda scores, **given: first_and_last(rocedu.calibration(scores, **given)),
        ratio_and_brier,
    ),
    "AUROC": (
        "scores labels [weights]",
        lambda **given: streamed(**given)[1::101],
        on_the_default_grid,
    ),
    "AUROC with thresholds": (
        "scores labels thresholds [weights]",
        streamed,
        lambda thresholds, **given: table(cuts=thresholds, **given),
    ),
    "AUROC called": ("scores labels", lambda scores, labels: rocedu.AUROC()(scores, labels), auc),
}
NEED_SEVERAL = {"trapezoid": "two points", "auc_interval": "two of", "compare_aucs": "two of"}
NEED_SEVERAL["calibration"] = "two rows"


def drawn(rng, size, whole):
    """Values for every argument. From four rows up, each of two groups has both classes."""

    def scores():
        return [rng.randint(0, 1) if whole else rng.randint(0, 8) / 8 for _ in range(size)]

    more = [rng.randint(0, 1) for _ in range(size)]
    return {name: scores() for name in ("scores", "scores_a", "scores_b", "y")} | {
        "x": sorted(scores()),
        "labels": [0, 1, 1, 0, *more][:size] if size > 1 else more,
        "groups": [0, 0, 1, 1, *more][:size],
        "weights": [rng.randint(1, 4) / (1 if whole else 4) for _ in range(size)],
        "thresholds": ([0, 1] if whole else CUTS)[:size],
    }


def in_every_form(rng, values):
    """The arguments as forms, as often as it takes for each of them to have had every form."""
    forms = {name: forms_of(each) for name, each in values.items()}
    for each in forms.values():
        rng.shuffle(each)
    for turn in range(max(map(len, forms.values()))):
        yield {name: each[turn % len(each)] for name, each in forms.items()}


def assert_close(found, expected, forms):
    found = np.asarray(found, dtype=float)
    assert found == pytest.approx(np.array(expected), abs=1e-7, nan_ok=True), forms


@pytest.mark.parametrize("whole", [False, True], ids=["fractions", "integers"])
@pytest.mark.parametrize("size", [1, 7], ids=["one example", "seven"])
@pytest.mark.parametrize("name", METRICS)
def test_a_metric_equals_its_definition(name, size, whole):
    arguments, call, definition = METRICS[name]
    rng = Random(f"{name} {size} {whole}")
    for names in sorted({arguments.partition("[")[0], arguments.replace("[", "").strip("]")}):
        values = drawn(rng, size, whole)
        values = {each: values[each] for each in names.split()}
        is_refused = size == 1 and name in NEED_SEVERAL
        expected = None if is_refused else definition(**values)
        for forms in in_every_form(rng, values):
            given = {each: form() for each, form in forms.items()}
            if is_refused:
                with pytest.raises(ValueError, match=NEED_SEVERAL[name]):
                    call(**given)
            else:
                assert_close(call(**given), expected, forms)


@pytest.mark.parametrize("whole", [False, True], ids=["fractions", "integers"])
@pytest.mark.parametrize("kind", ["ovr", "ovo", "multilabel"])
def test_multiclass_auc_equals_its_definition(kind, whole):
    rng, labels = Random(f"{kind} {whole}"), [0, 1, 2, 2, 0, 1, 1]
    columns = [drawn(rng, 7, whole)["scores"] for _ in range(3)]

    def against(j, others):
        rows = [(s, y == j) for s, y in zip(columns[j], labels, strict=True) if y in (j, *others)]
        return auc(*zip(*rows, strict=True))

    if kind == "ovo":
        expected = mean(against(j, [k]) + against(k, [j]) for j, k in combinations(range(3), 2)) / 2
    else:
        expected = mean(against(j, range(3)) for j in range(3))
    values = {"scores": np.transpose(columns)}
    values["labels"] = np.eye(3)[labels] if kind == "multilabel" else labels
    for forms in in_every_form(rng, values):
        given = {each: form() for each, form in forms.items()}
        found = rocedu.multiclass_auc(**given, method="ovo" if kind == "ovo" else "ovr")
        assert_close(found, expected, forms)


RARE = {torch.float8_e4m3fn, torch.uint16, torch.uint32, torch.uint64}  # 2.7 cannot index these


def test_a_bootstrap_draws_the_same_rows_from_every_form():
    rng = Random(0)
    values = {"scores": drawn(rng, 24, whole=False)["scores"], "labels": [0, 1] * 12}
    expected = rocedu.bootstrap(auc_of_lists, *values.values(), rounds=100)
    for forms in in_every_form(rng, values):
        columns = [form() for form in forms.values()]
        if torch.__version__ < "2.13" and any(getattr(x, "dtype", 0) in RARE for x in columns):
            continue
        if all(len(column) == 24 for column in columns):  # a bootstrap draws along the first axis
            assert_close(
                list(rocedu.bootstrap(rocedu.roc_auc, *columns, rounds=100)), list(expected), forms
            )


def auc_of_lists(scores, labels):
    return auc(scores.tolist(), labels.tolist())


@pytest.mark.parametrize("make", [torch.tensor, np.array, list])
def test_a_stream_of_single_examples_counts_as_their_batch_does(make):
    scores, labels = rocedu.datasets.seven_points()
    metric = rocedu.AUROC()
    for score, label in zip(make(scores.tolist()), make(labels.tolist()), strict=True):
        metric.update(score, label)
    assert metric.compute() == 0.875


@pytest.mark.parametrize(
    ("score", "label", "words"),
    [(math.nan, 1, "found 1 NaN"), (0.5, 2, "found 2")],
)
def test_a_bad_single_example_names_its_cause(score, label, words):
    with pytest.raises(ValueError, match=words):
        rocedu.AUROC().update(score, label)


@pytest.mark.parametrize("label", [0, 1])
def test_group_auc_is_nan_when_all_rows_have_one_class(label):
    with pytest.warns(UserWarning, match="2 of 2 groups have no positives or no negatives"):
        assert math.isnan(rocedu.group_auc([0.1, 0.2, 0.3], [label] * 3, ["a", "b", "a"]))


def test_no_public_metric_is_left_out():
    others = {"AucComparison", "AucInterval", "Counts", "Predictions", "read_predictions"}
    others |= {"datasets", "distributed"}
    tried_apart = {"multiclass_auc", "bootstrap"}
    assert {name.split()[0] for name in METRICS} | tried_apart == {*rocedu.__all__} - others
