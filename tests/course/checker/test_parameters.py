"""An answer's parameters, and tips that must not be given."""

import inspect

import pytest

from rocedu._course.checker.course import EXERCISES
from rocedu.exercises import check
from tests.course.checker.test_beginners import STUBS, verdict_on


def with_parameters(parameters, body, **around):
    return eval(f"lambda {parameters}: {body}", around)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_names_its_parameters_as_the_solution_does(name):
    names = ", ".join(inspect.signature(EXERCISES[name].solution).parameters)
    assert f"def {name}({names}):" in STUBS[name]


@pytest.mark.parametrize(
    "parameters",
    [
        "labels, scores",
        "scores, threshold",
        "scores, labels",
        "scores, labels, threshold, weights",
        "scores, labels, *, threshold",
    ],
)
def test_too_few_or_too_many_parameters_get_the_right_ones(parameters):
    assert check("true_positive_rate", with_parameters(parameters, "1 / 0")).message == (
        f"Not yet. Your function takes ({parameters}). It is called as "
        "f(scores, labels, threshold), so give it those parameters, in that order."
    )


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
        ("total = 0\ntotal += sum(len(labels))", "append"),
    ],
)
def test_a_tip_that_does_not_fit_the_code_is_not_given(code, untrue):
    verdict = verdict_on("pair_auc", f"{code}\n")
    assert not verdict.passed
    assert untrue not in verdict.message.splitlines()[0]
