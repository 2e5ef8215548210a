"""Answers that expect their arguments in another order, under names of their own."""

import inspect
import itertools

import pytest

from rocedu._course.checker.course import EXERCISES
from rocedu.exercises import Exercise, check

EXCHANGE = (
    "Not yet. Your function treats its arguments as f(labels, scores, threshold), but it is called "
    "as f(scores, labels, threshold). Exchange them."
)


def test_scikit_learns_order_is_named_and_exchanging_mends_it():
    def true_positive_rate(y_true, y_score, threshold):
        hits = [score > threshold for y, score in zip(y_true, y_score, strict=True) if y == 1]
        return sum(map(int, hits)) / len(hits)

    assert check("true_positive_rate", true_positive_rate).message.startswith(EXCHANGE)
    assert check("true_positive_rate", lambda s, y, t: true_positive_rate(y, s, t)).passed


def test_a_known_mistake_does_not_hide_the_order():
    def rate(y_true, y_score, threshold):
        return (y_score[y_true == 1] >= threshold).double().mean()

    assert check("true_positive_rate", rate).message.startswith(EXCHANGE)
    assert "not >=" in check("true_positive_rate", lambda s, y, t: rate(y, s, t)).message


def exchanged(function, order):
    """The function, with its arguments taken in this order."""
    return lambda *given: function(*(given[order.index(n)] for n in range(len(order))))


@pytest.mark.parametrize("name", EXERCISES)
def test_any_two_arguments_exchanged_are_found_and_the_order_that_is_named_is_right(name):
    solution = EXERCISES[name].solution
    names = list(inspect.signature(solution).parameters)
    for i, j in itertools.combinations(range(len(names)), 2):
        order = list(range(len(names)))
        order[i], order[j] = j, i
        answer = exchanged(solution, order)
        verdict = check(name, answer)
        said = verdict.message.splitlines()[0]
        if "treats its arguments" in said:
            named = [names.index(x) for x in said.split("f(")[1].split(")")[0].split(", ")]
            assert check(name, lambda *a, f=answer, to=named: f(*(a[n] for n in to))).passed, said
        else:  # it does no harm, or the exercise has its own sentence for it
            own = [sentence for sentence, _ in EXERCISES[name].mistakes]
            assert verdict.passed or said.removeprefix("Not yet. ") in own, said


def test_a_teachers_exercise_may_have_many_arguments_or_cases_of_several_lengths():
    def solution(a, b, c=0, d=0, e=0, f=0):
        return a - b + c + d + e + f

    exercise = Exercise(solution, [(1, 2, 3, 4, 5, 6), (5, 1)])
    message = check(exercise, lambda x, y, *more: y - x + sum(more)).message
    assert "as f(b, a, c, d, e, f), but it is called as f(a, b, c, d, e, f)" in message
