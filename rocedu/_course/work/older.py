"""The records of a cell that holds no data on its result, from its source and what it shows.

That is a cell that a release before 0.4.0 ran, or one that never came to its `check`.
"""

import json
import re
from dataclasses import replace
from typing import Any

from rocedu._course.checker.course import EXERCISES
from rocedu._course.checker.verdict import RECORDED_AS
from rocedu._course.work import records
from rocedu._course.work.records import NOT_TRIED, NOT_YET, Answered, Checked, Record

_CHECK = re.compile(
    r"""\bcheck\(\s*(?:(?:answer\s*=\s*\w+,\s*)?name\s*=\s*)?["']?(\w+)["']?\s*[,)]"""
)
_QUIZ = re.compile(
    r"""\b(quiz|audit)\((?:\s*\w+\s*=)?\s*["']?([\w ]+)["']?(?:,\s*seed=([1-9]\d*))?"""
)
_SHOWN = re.compile(rf"^({'|'.join(RECORDED_AS)})\. (.*)", re.M)


def in_notebook(content: bytes) -> list[Record]:
    """All of a notebook's records, with what they lack filled in. It may raise `DAMAGE`."""
    return [record for cell in json.loads(content)["cells"] for record in _completed(cell)]


def _completed(cell: dict[str, Any]) -> list[Record]:
    if cell["cell_type"] != "code":
        return []
    source, found = re.sub(r"#.*", "", "".join(cell["source"])), records.in_cell(cell)
    checks = [each for each in found if isinstance(each, Checked)]
    quizzes = [each for each in found if isinstance(each, Answered)]
    return [*(checks or _checks(source, cell["outputs"])), *_named(quizzes, source)]


def _checks(source: str, outputs: list[dict[str, Any]]) -> list[Checked]:
    texts = ["".join(x.get("text") or x.get("data", {}).get("text/plain", "")) for x in outputs]
    shown = [(RECORDED_AS[heading], text) for heading, text in _SHOWN.findall("\n".join(texts))]
    errors = [(NOT_YET, f"Its cell stops with {x['ename']}.") for x in outputs if "ename" in x]
    results = (shown + errors)[::-1]  # a cell's last line is the one that shows itself
    checks = []
    for name in _CHECK.findall(source)[::-1]:
        verdict, text = results.pop(0) if results else (NOT_TRIED, "")
        mistake = text if verdict == NOT_YET else ""
        if name in EXERCISES:
            checks.append(Checked(name, name, verdict, mistake))
        elif verdict != NOT_TRIED and (shown or name.isupper()):  # the variable of a teacher's own
            checks.append(Checked("", name, verdict, mistake))
    return checks[::-1]


def _named(quizzes: list[Answered], source: str) -> list[Answered]:
    calls = _QUIZ.findall(source)
    names = [
        f"{kind} {name}, seed {seed}" if seed else f"{kind} {name}" for kind, name, seed in calls
    ]
    if len(names) != len(quizzes):
        last_line = source.strip().rpartition("\n")[2]
        names = [f"quiz {last_line[:30]}"] * len(quizzes)
    return [replace(x, name=x.name or name) for x, name in zip(quizzes, names, strict=True)]
