"""`check`, which judges an answer and records its verdict."""

import difflib
import dis
import hashlib

from rocedu._course import live, session
from rocedu._course.checker.attempt import Attempt, run
from rocedu._course.checker.course import EXERCISES
from rocedu._course.checker.errors import advice_on_error
from rocedu._course.checker.exercise import Exercise, Function, Trial, trials
from rocedu._course.checker.judge import known_mistake, set_of_tensors, symptom
from rocedu._course.checker.order import exchanged_arguments, wrong_number
from rocedu._course.checker.values import numbers, shown
from rocedu._course.checker.verdict import Verdict
from rocedu._course.work.journal import Journal
from rocedu._course.work.records import Checked


def check(name: str | Exercise, answer: Function) -> Verdict:
    """Run `answer` on an exercise's small cases, then on seeded random ones.

    `name` is the name of one of the course's exercises, or an `Exercise` of your own. Only the
    results count: floats, NumPy values, lists and tensors are all fine. Whatever the answer does
    wrong, a verdict comes back, so Run All goes on, unless you press stop.

    >>> check("hard_label_auc", lambda tpr, fpr: (tpr + 1 - fpr) / 2).passed
    True
    """
    exercise = name if isinstance(name, Exercise) else _look_up(name)
    worked = trials(exercise)
    verdict = _judge(exercise, worked, answer)
    if session.is_in_a_kernel():
        identity = (name, name) if isinstance(name, str) else _identity(exercise, worked, answer)
        record = Checked(*identity, *verdict.for_the_record())
        live.note(record.data())
        Journal(session.folder()).note(record)
    return verdict


def _identity(exercise: Exercise, worked: list[Trial], answer: Function) -> tuple[str, str]:
    """An id and a name for a teacher's own exercise, which has neither."""
    name = session.variable_for(exercise) or getattr(answer, "__name__", "exercise")
    results = ascii([name, *((list(trial.inputs), shown(trial.right)) for trial in worked)])
    return hashlib.sha256(results.encode()).hexdigest()[:12], name


def _judge(exercise: Exercise, worked: list[Trial], answer: Function) -> Verdict:
    if not callable(answer):
        heading = "Not attempted yet" if answer is Ellipsis else "Not yet"
        return Verdict(heading, "Pass the function itself, with no brackets after its name.")
    attempts = [run(answer, trial) for trial in worked]
    failures = [attempt for attempt in attempts if not attempt.passed]
    if not failures:
        count = "1 input" if len(attempts) == 1 else f"{len(attempts)} inputs"
        return Verdict("Correct", f"Your function gave the right result on {count}.")
    parameters = wrong_number(answer, list(failures[0].trial.inputs))
    if _is_stub(answer, attempts[0]):
        text = f"Write the function so that it returns {exercise.returns}, then run the cell again."
        return Verdict("Not attempted yet", parameters or text)
    if parameters:
        return Verdict("Not yet", parameters)
    smallest = min(failures, key=_size)
    if order := exchanged_arguments(answer, attempts):
        return Verdict("Not yet", order, _details(smallest))
    cause = set_of_tensors(answer, failures) or advice_on_error(smallest)
    cause = cause or known_mistake(exercise, attempts)
    text = f"{symptom(smallest, exercise.returns)} {cause}"
    plain = "Your result differs from the right one. Follow your code by hand on the input below."
    return Verdict("Not yet", text.strip() or plain, _details(smallest))


def _is_stub(answer: Function, attempt: Attempt) -> bool:
    """Whether it gives no result and touches no variable, as one that forgot `return` does."""
    code = getattr(answer, "__code__", None)
    if code is None or code.co_cellvars or any("FAST" in x.opname for x in dis.Bytecode(code)):
        return False
    if attempt.error is not None:
        return code.co_names == ("NotImplementedError",) == (type(attempt.error).__name__,)
    return not code.co_names and (attempt.returned is None or attempt.returned is Ellipsis)


def _size(attempt: Attempt) -> int:
    inputs = [numbers(value) for value in attempt.trial.inputs.values()]
    return sum(1 if each is None else each.numel() for each in inputs)


def _details(attempt: Attempt) -> str:
    lines = ["The smallest input that fails:", *attempt.given()]
    if attempt.error is None:
        lines.append(f"Your result:      {shown(attempt.returned)}")
    lines.append(f"The right result: {shown(attempt.trial.right)}")
    return "\n".join(filter(None, [*lines, attempt.place(), *attempt.output()]))


def _look_up(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError(
            "An exercise's name in quotes, or an Exercise, comes first: "
            f'check("trapezoid", trapezoid). Got {type(name).__name__}.'
        )
    if name not in EXERCISES:
        close = difflib.get_close_matches(name.lower(), EXERCISES, cutoff=0.5)
        offer = "Close names" if close else "The names"
        raise ValueError(
            f"No exercise is called {name!r}. {offer}: {', '.join(close or EXERCISES)}."
        )
    return EXERCISES[name]
