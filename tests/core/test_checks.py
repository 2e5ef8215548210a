import math
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import torch

import rocedu

SCORES, LABELS = [0.1, 0.6, 0.4, 0.9], [0, 0, 1, 1]
SOFTMAX = [[1 - score, score] for score in SCORES]


def streamed(scores, labels):
    metric = rocedu.AUROC()
    metric.update(scores, labels)
    return float(metric.compute())


AUCS = [
    rocedu.roc_auc,
    streamed,
    lambda *data: rocedu.confusion_counts(*data).roc_auc(),
    lambda *data: rocedu.confusion_counts(*data, [0.2, 0.5, 0.7]).roc_auc(),
    lambda *data: rocedu.partial_auc(*data, 1),
    lambda *data: rocedu.auc_interval(*data).auc,
]
FORMS = {
    "tuple": tuple,
    "array": np.array,
    "big-endian": lambda v: np.array(v, dtype=">f8"),
    "long double": lambda v: np.array(v, dtype=np.longdouble),
    "reversed": lambda v: np.array(v[::-1])[::-1],
    "record field": lambda v: np.array([(1, x) for x in v], dtype="i1,f8")["f1"],
    "decimals": lambda v: [Decimal(str(x)) for x in v],
    "objects": lambda v: np.array(v, dtype=object),
    "series": lambda v: pd.Series(v, index=[9, 3, 5, 1]),
    "nullable series": lambda v: pd.Series(v).convert_dtypes(),
    "categories": lambda v: pd.Series(v, dtype="category"),
    "column": lambda v: torch.tensor(v)[:, None],
    "mask": lambda v: torch.tensor(v).reshape(1, 2, 2),
    "strided": lambda v: torch.tensor(v).repeat_interleave(2)[::2],
    "half": lambda v: torch.tensor(v).half(),
    "bfloat16": lambda v: torch.tensor(v).bfloat16(),
    "float8": lambda v: torch.tensor(v).to(torch.float8_e4m3fn),
    "with grad": lambda v: torch.tensor(v).float().requires_grad_(),
    "list of tensors": lambda v: list(torch.tensor(v).float().requires_grad_()),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_input_gives_the_same_auc(form):
    assert [auc(form(SCORES), form(LABELS)) for auc in AUCS] == [0.75] * len(AUCS)


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int8, torch.uint16, torch.int64])
def test_integer_dtypes(dtype):
    scores, labels = torch.tensor([1, 6, 4, 9], dtype=dtype), torch.tensor(LABELS, dtype=dtype)
    assert rocedu.roc_auc(scores, labels[:, None]) == 0.75
    assert rocedu.confusion_counts(scores, labels, 3.5).tp == 2


def test_inputs_are_left_alone():
    scores, labels = np.array(SCORES), torch.tensor(LABELS)
    for auc in AUCS:
        auc(scores, labels)
    assert (scores.tolist(), labels.tolist()) == (SCORES, LABELS)


@pytest.mark.parametrize(
    ("scores", "labels", "message"),
    [
        (SCORES, [-1, -1, 1, 1], "found -1, 1.*labels == c"),
        (SCORES, [1, 1, 2, 2], "found 1, 2.*labels == c"),
        (SCORES, ["no", "no", "yes", "yes"], "found 'no', 'yes'.*labels == c"),
        (SCORES, pd.Series(["no", "no", "yes", "yes"]), "found 'no', 'yes'.*labels == c"),
        (SCORES, [0, 0.25, 1, 1], "found 0.0, 0.25, 1.0.*cut or round them"),
        (SCORES, [0, math.nan, 1, 1], "found 0.0, nan, 1.0.*drop its rows"),
        (SCORES, [0, None, 1, 1], "nan.*drop its rows"),
        (SCORES, pd.Series([False, None, True, True], dtype="boolean"), "nan.*drop its rows"),
        (SCORES, [0, -100, 1, 1], "found 0, -100, 1.*drop its rows"),
        (SCORES, [1, -100, 1, 1], "found 1, -100.*drop its rows"),
        (SCORES, [0, -1, 1, 1], "found 0, -1, 1.*drop its rows"),
        (SCORES, np.array([0, 255, 1, 1], dtype=np.uint8), "found 0, 255, 1.*drop its rows"),
        (SCORES, np.array([0, 0, 255, 255], dtype=np.uint8), "found 0, 255.*labels == c"),
        (LABELS, SCORES, "swap"),
        ([0.1, math.nan, math.inf, 0.9], LABELS, "found 2 NaN or infinite.*position 1"),
        ([0.1, 0.2, 0.3, -math.inf], LABELS, "found 1 NaN or infinite.*position 3"),
        (np.ma.array(SCORES, mask=[0, 0, 1, 0]), LABELS, "found 1 NaN or infinite.*position 2"),
        (SOFTMAX, LABELS, "an entry for each class"),
        (SOFTMAX, np.eye(2)[LABELS], "an entry for each class"),
        (SCORES[:3], LABELS, "3 scores.*4 labels"),
        (np.zeros((2, 3)), np.zeros((3, 2)), r"\(2, 3\).*\(3, 2\)"),
        ([[0.1], [0.2, 0.3]], LABELS, "unequal length"),
    ],
)
def test_bad_input_names_its_cause(scores, labels, message):
    for auc in AUCS:
        with pytest.raises(ValueError, match=message):
            auc(scores, labels)


@pytest.mark.parametrize("scores", [None, "0.1", list("abcd"), [1j] * 4, iter(SCORES), {1: 2}])
def test_scores_of_a_wrong_type(scores):
    with pytest.raises(TypeError, match="scores must be numbers"):
        rocedu.roc_auc(scores, LABELS)


def test_faults_are_found_deep_in_a_large_batch():
    scores, labels = torch.zeros(200_001), torch.zeros(200_001, dtype=torch.int64)
    scores[150_000], labels[-1] = math.nan, 2
    with pytest.raises(ValueError, match="found 0, 2"):
        streamed(scores, labels)
    with pytest.raises(ValueError, match=r"found 1 NaN.*position 150000"):
        streamed(scores, labels.clamp(max=1))


def test_three_useless_tasks_would_look_good_when_pooled_and_are_refused():
    generator, prevalences = torch.Generator().manual_seed(0), torch.tensor([0.02, 0.2, 0.7])
    labels = torch.rand(3000, 3, generator=generator) < prevalences
    scores = prevalences + torch.rand(3000, 3, generator=generator) / 100
    for auc in AUCS:
        with pytest.raises(ValueError, match=r"3 columns.*roc_auc.*each column.*flatten"):
            auc(scores, labels)
    assert rocedu.multiclass_auc(scores, labels) == pytest.approx(0.5, abs=0.03)
    assert rocedu.roc_auc(scores.flatten(), labels.flatten()) == pytest.approx(0.85, abs=0.01)


def test_series_with_one_index_in_two_orders_are_refused():
    scores, labels = pd.Series(SCORES), pd.Series(LABELS)
    shuffled = [2, 0, 3, 1]
    ones, moved = pd.Series(1, index=shuffled), pd.Series(LABELS, index=shuffled)
    calls = [("scores and labels", lambda auc=auc: auc(scores, moved)) for auc in AUCS] + [
        ("scores and labels", lambda: rocedu.roc_auc(scores.to_frame(), moved, weights=[1] * 4)),
        ("labels and weights", lambda: rocedu.roc_auc(SCORES, labels, weights=ones)),
        ("scores and groups", lambda: rocedu.group_auc(scores, labels, ones)),
    ]
    calls += [
        ("scores and groups", lambda: rocedu.auc_interval(scores, LABELS, groups=ones)),
        ("scores and groups", lambda: rocedu.operating_point(scores, LABELS, 0.5, groups=ones)),
        ("labels and groups", lambda: rocedu.tpr_at_fpr(SCORES, labels, 0.5, groups=ones)),
        ("labels and groups", lambda: rocedu.compare_aucs(SCORES, SCORES, labels, groups=ones)),
        ("scores_a and scores_b", lambda: rocedu.compare_aucs(scores, moved, LABELS)),
        ("x and y", lambda: rocedu.trapezoid(labels, moved)),
    ]
    for names, call in calls:
        with pytest.raises(ValueError, match=f"{names} have the same index.*position"):
            call()
    assert rocedu.roc_auc(scores, labels[shuffled].loc[scores.index]) == 0.75
    assert rocedu.roc_auc(scores, pd.Series(LABELS, index=[7, 0, 9, 1])) == 0.75


@pytest.mark.parametrize("other", [2**63 + 1, np.uint64(2**63 + 1), 0.5])
def test_huge_group_ids_stay_apart(other):
    groups = [2**63 - 1] * 2 + [2**63 - 2] * 2 + [other] * 2
    assert rocedu.group_auc([1, 2, 3, 4, 5, 6], [0, 1] * 3, groups) == 1


def test_no_examples():
    with pytest.raises(ValueError, match="empty"):
        rocedu.roc_auc([], [])


@pytest.mark.parametrize(
    ("function", "name", "values"),
    [
        (rocedu.roc_auc, "weights", [[1, -1, 1, 1], [0] * 4, [1], [math.nan] * 4, [1e308] * 4]),
        (rocedu.confusion_counts, "thresholds", [[0.5, 0.4], [math.nan], [], np.eye(2)]),
        (rocedu.auc_interval, "level", [0, 0.05, 1, 95, math.nan]),
        (rocedu.partial_auc, "max_fpr", [0, 1.1, math.nan]),
        (rocedu.tpr_at_fpr, "max_fpr", [-0.1, 5, math.nan]),
        (rocedu.best_threshold, "fp_cost", [-1, math.inf, math.nan]),
        (rocedu.best_threshold, "fn_cost", [-1]),
        (rocedu.group_auc, "groups", [[1, 2]]),
    ],
)
def test_a_bad_argument_is_named(function, name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            function(SCORES, LABELS, **{name: value})


def test_import_loads_nothing_for_drawing_or_reading():
    heavy = {"matplotlib", "ipywidgets", "IPython", "pandas", "sklearn", "openpyxl"}
    heavy.add("cloudpickle")  # so that the metric needs only torch and NumPy
    heavy.add("torch._dynamo")  # the compiler, which takes over a second to load
    code = "import sys, rocedu; rocedu.AUROC().update([0.5], [1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "torch" in loaded
    assert not heavy & set(loaded)


@pytest.mark.parametrize("code", np.typecodes["AllInteger"] + np.typecodes["Float"])
def test_every_c_type_of_this_system(code):
    assert rocedu.roc_auc(np.array([1, 2, 3], code), np.array([0, 1, 0], code)) == 0.5
