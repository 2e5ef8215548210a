"""Find out whether an answer expects its arguments in another order, whatever it calls them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from rocedu._course.checker.attempt import run
from rocedu._course.checker.exercise import Function, Trial
from rocedu._course.checker.values import agree

_MOST_ARGUMENTS = 5  # which have 120 orders


def exchanged_arguments(answer: Function, trials: list[Trial]) -> str:
    """Say so, if only in another order the answer gives the right results, or a known mistake's."""
    first = trials[0]
    own, *others = permutations(list(first.inputs)[:_MOST_ARGUMENTS])
    if _likeness(answer, trials, own) is not None:
        return ""
    found = {order: _likeness(answer, trials, order) for order in others}
    fitting = {order: likeness for order, likeness in found.items() if likeness is not None}
    if not fitting:
        return ""
    best = min(fitting, key=fitting.__getitem__)
    return (
        f"Your function treats its arguments as f({', '.join(_ordered(first, best))}), but it is "
        f"called as f({', '.join(first.inputs)}). Exchange them."
    )


def _likeness(answer: Function, trials: list[Trial], order: Sequence[str]) -> int | None:
    """Whose results it gives in this order: 0 is the solution, and 1 up are the known mistakes."""
    alike = set(range(1 + len(trials[0].mistaken)))
    for trial in trials:
        got = run(answer, replace(trial, inputs=_ordered(trial, order))).got
        known = [trial.wanted, *trial.mistaken]
        if not (alike := {n for n in alike if agree(got, known[n])}):
            return None
    return min(alike)


def _ordered(trial: Trial, order: Sequence[str]) -> dict[str, object]:
    return {name: trial.inputs[name] for name in order if name in trial.inputs} | trial.inputs
