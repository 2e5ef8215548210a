"""`rocedu progress`: what a learner or a class has done. It reads notebooks, and runs none."""

import itertools
import posixpath
from collections import Counter
from pathlib import Path
from typing import Any

from rocedu._course import folder as folders
from rocedu._course.sheet import as_csv
from rocedu._course.work import handins
from rocedu._course.work.handins import HandIn
from rocedu._course.work.records import Answered, Checked, Record

_CAVEAT = "Saved results can be edited, so do not give marks for them. For marks, use nbgrader."
_ONLY_IN_THE_JOURNAL = "Not in a saved notebook"
_MOST_NAMED = 5  # of one hand-in's other files


class _Titles:
    """One title for each exercise and quiz, whoever holds it. Two of one name get a number."""

    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}

    def of(self, record: Record) -> str:
        if record.id and record.id not in self._by_id:
            name = record.name
            numbered = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
            self._by_id[record.id] = next(x for x in numbered if x not in self._by_id.values())
        return self._by_id.get(record.id, record.name)


class _Learner:
    """A hand-in's records, with the copies of each merged."""

    def __init__(self, name: str, hand_in: HandIn, titles: _Titles) -> None:
        self.name, notebooks = name, hand_in.of_kind("notebook")
        self.notebooks = len(notebooks)
        self.results: dict[str, Any] = {}  # a record, by its title
        self.places: dict[str, str] = {}  # the notebook that holds each
        for item in notebooks + hand_in.of_kind("journal"):
            place = item.path.stem if item.kind == "notebook" else _ONLY_IN_THE_JOURNAL
            for record in item.records:
                title = titles.of(record)
                self.results[title] = self.results.get(title, record).merged(record)
                self.places.setdefault(title, place)
        self.exercises = [x for x in self.results.values() if isinstance(x, Checked)]
        self.quizzes = [x for x in self.results.values() if isinstance(x, Answered)]
        self.passed = sum(each.is_done for each in self.exercises)
        self.finished = sum(each.is_done for each in self.quizzes)


def report(path: Path, sheet: Path | None = None) -> str:
    """On a course folder, or on a folder or a zip of hand-ins. `sheet` is a CSV file to write."""
    found, titles = handins.read(path), _Titles()
    sheets = folders.saved_in(path)  # of earlier runs
    found = [each for each in found if "/".join(each.path.parts[1:]) not in sheets]
    shared = posixpath.commonpath([each.path.parent for each in found])
    learners = [_Learner(str(each.path.relative_to(shared)), each, titles) for each in found]
    if sheet:
        folders.save(sheet, as_csv(_rows(learners)))
    lines = _on_a_class(learners) if len(learners) > 1 else _on_a_learner(learners[0])
    lines += ["", *(note for each in found for note in _unread(each)), _CAVEAT]
    return "\n".join("".join(x if x.isprintable() else "?" for x in line) for line in lines)


def _on_a_learner(learner: _Learner) -> list[str]:
    lines = [f"{learner.name}, as one learner. Notebooks read: {learner.notebooks}."]
    for place in dict.fromkeys(learner.places.values()):
        own = {title: x for title, x in learner.results.items() if learner.places[title] == place}
        if any(result.is_begun for result in own.values()):
            lines += [place, *(f"  {title}: {result}" for title, result in own.items())]
    lines.append(f"Exercises passed: {learner.passed} of {len(learner.exercises)}.")
    lines.append(f"Quizzes finished: {learner.finished}.")
    if reread := dict.fromkeys(section for quiz in learner.quizzes for section in quiz.reread):
        lines += ["", "To reread:", *(f"  {section}" for section in reread)]
    return lines


def _on_a_class(learners: list[_Learner]) -> list[str]:
    width = max(len(name) for name in ["hand-in", *(each.name for each in learners)])
    lines = [f"{'hand-in':<{width}}  notebooks  exercises  quizzes"]
    lines += [
        f"{x.name:<{width}}  {x.notebooks:>9}  {x.passed:>9}  {x.finished:>7}" for x in learners
    ]
    results = [pair for each in learners for pair in each.results.items()]
    begun = Counter(title for title, result in results if result.is_begun)
    done = Counter(title for title, result in results if result.is_done)
    lines += ["", f"Passed or finished, of {len(learners)} hand-ins:"]
    lines += [f"  {x}: {done[x]}, and {n - done[x]} more began" for x, n in begun.items()]
    if mistakes := Counter(f"{title}, {x}" for title, result in results for x in result.mistakes):
        lines += ["", "The commonest mistakes:"]
        lines += [f"  {times:>3}  {mistake}" for mistake, times in mistakes.most_common(10)]
    return lines


def _unread(hand_in: HandIn) -> list[str]:
    """Name what was not read, but for the data that a course folder keeps beside its lessons."""
    notes = [
        f"Skipped {x.path}, which is damaged or too large." for x in hand_in.of_kind("damaged")
    ]
    courses = hand_in.courses
    others = [str(x.path) for x in hand_in.of_kind("other") if courses.isdisjoint(x.path.parents)]
    if len(others) > _MOST_NAMED:
        others[_MOST_NAMED:] = [f"and {len(others) - _MOST_NAMED} more"]
    if others:
        notes.append(f"Not a notebook or a zip, so not read: {', '.join(others)}")
    return notes


def _rows(learners: list[_Learner]) -> list[list[str | int]]:
    """A row for each learner, and a column for each exercise and quiz."""
    titles = list(dict.fromkeys(title for each in learners for title in each.results))
    heads = ["student", "exercises passed", "quizzes finished", *titles, "notebooks"]
    rows: list[list[str | int]] = [[*heads]]
    for each in learners:
        cells = [_cell(each.results.get(title)) for title in titles]
        rows.append([each.name, each.passed, each.finished, *cells, each.notebooks])
    return rows


def _cell(result: Record | None) -> str | int:
    if not (result and result.is_begun):
        return ""
    if isinstance(result, Checked):
        return result.verdict
    return result.right if result.is_done else "begun"
