"""What the checker reads off an answer's code, and where it must say nothing."""

import functools
import inspect
import itertools

import numpy as np
import pytest
import torch
from sklearn import metrics

import rocedu
from rocedu import roc_auc as under_another_name
from rocedu._course.checker.check import EXERCISES
from rocedu.exercises import Exercise, check
from tests.course.checker.test_beginners import STUBS, verdict_on

SKIPS = "skips the exercise"
INTERCHANGEABLE = [
    {"positives", "negatives"},
    {"tp_a", "tp_b"},
    {"fp_a", "fp_b"},
    {"se_a", "se_b"},
    {"fpr", "fp_cost"},
    {"j", "k"},
]


def with_parameters(parameters, body, **around):
    return eval(f"lambda {parameters}: {body}", around)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_names_its_parameters_as_the_solution_does(name):
    names = ", ".join(inspect.signature(EXERCISES[name].solution).parameters)
    assert f"def {name}({names}):" in STUBS[name]


@pytest.mark.parametrize("name", EXERCISES)
def test_any_two_parameters_swapped_are_told_just_that(name):
    solution = EXERCISES[name].solution
    names = list(inspect.signature(solution).parameters)
    right = ", ".join(names)
    assert check(name, with_parameters(right, f"f({right})", f=solution)).passed
    for i, j in itertools.combinations(range(len(names)), 2):
        own = names.copy()
        own[i], own[j] = own[j], own[i]
        verdict = check(name, with_parameters(", ".join(own), f"f({right})", f=solution))
        is_harmless = {own[i], own[j]} in INTERCHANGEABLE and name != "pooled_auc"
        assert verdict.passed == is_harmless
        assert verdict.passed or verdict.message == (
            f"Not yet. Your function takes ({', '.join(own)}). It is called as f({right}), so give "
            "it those parameters, in that order."
        )


@pytest.mark.parametrize(
    "parameters",
    [
        "labels, scores",
        "scores, threshold",
        "scores, labels",
        "y, scores, t",
        "Labels, Scores, Threshold",
        "scores, labels, threshold, weights",
        "scores, labels, eps=0, threshold=0.5",
        "scores, labels, *, threshold",
    ],
)
def test_too_few_too_many_or_misplaced_parameters_get_the_right_ones(parameters):
    assert check("true_positive_rate", with_parameters(parameters, "1 / 0")).message == (
        f"Not yet. Your function takes ({parameters}). It is called as "
        "f(scores, labels, threshold), so give it those parameters, in that order."
    )


@pytest.mark.parametrize("parameters", ["a, b", "tpr, b", "tpr, fpr, tie=0.5", "*rates"])
def test_other_names_in_the_right_places_are_fine(parameters):
    assert "the same result" in check("hard_label_auc", with_parameters(parameters, "0")).message


def test_the_names_do_not_change_what_passes_or_is_attempted():
    assert check("hard_label_auc", lambda fpr, tpr: (1 + fpr - tpr) / 2).passed
    message = check("hard_label_auc", lambda fpr, tpr: ...).message
    assert message.startswith("Not attempted yet. Your function takes (fpr, tpr).")


def test_a_teachers_exercise_compares_names_too_but_bars_no_library():
    exercise = Exercise(lambda tp, fn: fn / (tp + fn), [(3, 1)])
    assert "called as f(tp, fn)" in check(exercise, lambda fn, tp: fn / (tp + fn)).message
    exercise = Exercise(rocedu.roc_auc, [rocedu.datasets.seven_points()])
    assert check(exercise, rocedu.roc_auc).message.endswith("right result on 1 input.")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("pair_auc", rocedu.roc_auc),
        ("pair_auc", lambda s, y: rocedu.roc_auc(s, y)),
        ("pair_auc", lambda s, y: float(under_another_name(s, y == 1))),
        ("pair_auc", lambda s, y: metrics.roc_auc_score(y.numpy(), s.numpy())),
        ("pair_auc", lambda s, y: rocedu.confusion_counts(s, y).roc_auc()),
        ("trapezoid", metrics.auc),
        ("trapezoid", lambda x, y: rocedu.trapezoid(x, y)),
        ("trapezoid", lambda x, y: abs(np.trapezoid(y, x))),
        ("trapezoid", lambda x, y: torch.trapezoid(y, x).abs()),
        ("true_positive_rate", lambda s, y, t: metrics.recall_score(y, s > t)),
        ("roc_points", lambda s, y, t: ((c := rocedu.confusion_counts(s, y, t)).fpr, c.tpr)),
        ("average_precision", lambda s, y: metrics.average_precision_score(y, s)),
        ("per_user_auc", lambda s, y, users: rocedu.group_auc(s, y, users)),
        (
            "micro_auc",
            lambda s, y: metrics.roc_auc_score(np.eye(s.shape[1])[y], s, average="micro"),
        ),
    ],
)
def test_a_bare_call_passes_but_is_told_that_it_skips_the_exercise(name, answer):
    verdict = check(name, answer)
    assert verdict.passed
    assert SKIPS in verdict.message


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "pair_auc",
            "c = rocedu.confusion_counts(scores, labels)\nreturn rocedu.trapezoid(c.fpr, c.tpr)",
        ),
        ("hard_label_auc", "return rocedu.trapezoid([0, fpr, 1], [0, tpr, 1])"),
        (
            "true_positive_rate",
            "return rocedu.confusion_counts(scores, labels, threshold).tp / labels.sum()",
        ),
        (
            "true_positive_rate",
            "print(counts.tpr)\nreturn (scores[labels == 1] > threshold).double().mean()",
        ),
        (
            "trapezoid",
            "print(rocedu.trapezoid(x, y))\nreturn x.diff().abs() @ (y[1:] + y[:-1]) / 2",
        ),
    ],
)
def test_a_helper_or_a_comparison_with_the_library_gets_no_remark(name, code):
    verdict = verdict_on(name, f"{code}\n")
    assert verdict.passed
    assert SKIPS not in verdict.message


def trapezoid(x, y):
    return x.diff().abs() @ (y[1:] + y[:-1]) / 2


@pytest.mark.parametrize("answer", [lambda x, y: trapezoid(x, y), functools.partial(trapezoid)])
def test_the_learners_own_function_may_bear_the_librarys_name(answer):
    assert check("trapezoid", answer).message.endswith("right result on 62 inputs.")


@pytest.mark.parametrize(
    ("code", "untrue"),
    [
        ("credit = labels.sum()\ncredit += 0.5 * labels.sum()", "/="),
        ("credit = labels.clone()\ncredit[0] += 0.5", "Make a new tensor"),
        ("a = b = labels.sum()\na += 1; b += 0.5", "Make a new tensor"),
        ("return scores[labels == 1] > floor", "Run from math"),
        ("return np.sum(scores.numpy(), dim=0)", ".numpy() converts"),
        ("return range(labels.sum() / 2)", "a list"),
        ("return scores.tolist() > None", "for tensors"),
        ("scores = scores.tolist()\nreturn len(set(scores)) / len(labels)", "repeats"),
        ("labels = labels == 1\nreturn scores[labels].sum()", "row numbers"),
        ("return torch.eye(2)[labels].sum() * scores.sum()", "row numbers"),
        ("total = 0\ntotal += sum(len(labels))", "append"),
        ("return scores[len(labels) // 2]", "rounds down"),
        ("for s, y in zip(scores, labels):\n    if y: continue\n    return s", "indent"),
    ],
)
def test_a_tip_that_does_not_fit_the_code_is_not_given(code, untrue):
    verdict = verdict_on("pair_auc", f"{code}\n")
    assert not verdict.passed
    assert untrue not in verdict.message.splitlines()[0]
