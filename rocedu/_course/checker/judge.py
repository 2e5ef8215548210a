"""Explain a failure: what is wrong with the result, and what may have caused it."""

import inspect
from dataclasses import replace

import torch
from torch import Tensor

from rocedu._course.checker.attempt import Attempt, run
from rocedu._course.checker.exercise import Exercise, Function
from rocedu._course.checker.values import agree, described, kind


def symptom(attempt: Attempt, returns: str) -> str:
    """What is plainly wrong with one result, if there is more to say than that it differs."""
    got, wanted = attempt.got, attempt.trial.wanted
    if attempt.error is not None:
        return f"Your function raised {described(attempt.error)}."
    if got is None:
        return _not_numbers(attempt, returns)
    if name := attempt.changed:
        method = "clone" if isinstance(attempt.trial.inputs[name], Tensor) else "copy"
        return f"Your function changed its arguments. Work on a copy, such as {name}.{method}()."
    if isinstance(attempt.returned, tuple) and hasattr(attempt.returned, "indices"):
        return "Your result holds both values and indices: take its .values or its .indices."
    if got.squeeze().shape != wanted.squeeze().shape:
        right = f", not {tuple(wanted.shape)}" if wanted.ndim else ""
        found = f"has shape {tuple(got.shape)}{right}" if got.ndim else "is one number"
        return f"Your result {found}: it should be {returns}."
    if wanted.isfinite().all() and not got.isfinite().all():
        return "Your result holds NaN or infinity, as from a division by zero or an empty mean."
    return ""


def _not_numbers(attempt: Attempt, returns: str) -> str:
    result, found, tip = attempt.returned, kind(attempt.returned), ""
    match result:
        case None if attempt.printed.strip():
            found, tip = "nothing", "Printing only shows a value: use return."
        case None:
            found, tip = "nothing", "Every path through it must return a value."
        case int():
            return "Your function returned an integer too large to be a float."
        case [*parts] if any(map(inspect.isroutine, parts)):
            return "Your result holds a function. To call it, put brackets after its name: .sum()."
        case list() | tuple():
            found += " whose parts are not all numbers, or differ in length"
            return f"Your function returned {found}. It should return {returns}."
        case complex():
            tip = "Look for the root of a negative number."
        case _ if result is Ellipsis:
            found, tip = "...", "Put your result in place of the dots."
        case _ if inspect.isroutine(result):
            tip = "To call it, put brackets after its name."
        case _ if inspect.isgenerator(result):
            tip = "list(...) collects its values."
    return f"Your function returned {found}, but it should return {returns}. {tip}".rstrip()


def known_mistake(exercise: Exercise, attempts: list[Attempt]) -> str:
    """The known mistake that gives three in four of the results, and most of the wrong ones.

    It must explain more than it misses, or any mistake would fit an answer that is rarely wrong.
    """
    wrong = {n for n, each in enumerate(attempts) if not agree(each.got, each.trial.wanted)}
    results = {n for n, each in enumerate(attempts) if each.got is not None}
    best, best_fit = "", (0, 0)
    for index, (sentence, _) in enumerate(exercise.mistakes):
        same = {n for n in results if agree(attempts[n].got, attempts[n].trial.mistaken[index])}
        explained, missed = len(wrong & same), len(results - same)
        is_likely = missed <= len(results) / 4 and explained > len(wrong) / 2 and explained > missed
        fit = (explained, -missed)  # the best explains most, and then misses least
        if is_likely and fit > best_fit:
            best, best_fit = sentence, fit
    return best


class _ByValue(Tensor):
    """A tensor that a set or a dict knows by its value, as beginners expect of every tensor."""

    def __hash__(self) -> int:
        return id(self) if self.ndim else hash(self.item())


def set_of_tensors(answer: Function, failures: list[Attempt]) -> str:
    """Say so, if the answer would be right with such tensors, and is still wrong without."""
    for failure in failures:
        given = failure.trial.inputs.items()
        inputs = {name: x.as_subclass(_ByValue) if torch.is_tensor(x) else x for name, x in given}
        if not run(answer, replace(failure.trial, inputs=inputs)).passed:
            return ""
    if run(answer, failures[0].trial).passed:  # it only depends on luck
        return ""
    return (
        "A set or a dict takes equal tensors for different ones. Give it plain numbers, from "
        ".tolist() or .item()."
    )
