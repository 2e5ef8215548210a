"""The manual's graded sheet in real nbgrader, from its release to the marks."""

import csv
import re
import subprocess

import nbformat
import pytest

from tests.course.notebooks import ROOT

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs/teaching.md").read_text("utf-8").split("\n### A graded sheet\n")[1]
ANSWER, TESTS = re.findall(r"```python\n(.*?)```", MANUAL, re.S)[:2]
STUB = "raise NotImplementedError()"
STUDENTS = {
    "right": ("return tn / (tn + fp)", 3),
    "noisy": ("import warnings; warnings.warn('Hm.'); return tn / (tn + fp)", 3),
    "lucky": ("return 0.75", 0),  # it passes the test that is shown
    "absent": (STUB, 0),
}


def sheet():
    common = {"schema_version": 3, "locked": False, "task": False}
    kinds = [
        (ANSWER, {"grade_id": "answer", "solution": True, "grade": False}),
        (TESTS, {"grade_id": "tests", "solution": False, "grade": True, "points": 3}),
    ]
    cells = [nbformat.v4.new_code_cell(x, metadata={"nbgrader": common | own}) for x, own in kinds]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=kernel)


def test_from_release_to_mark(classroom, tmp_path):
    def nbgrader(who, *words):
        (home := tmp_path / who).mkdir(exist_ok=True)
        settings = [f"--Exchange.root={tmp_path / 'exchange'}", "--CourseDirectory.course_id=roc"]
        environment = classroom | {"HOME": str(home)}
        done = subprocess.run(
            ["nbgrader", *words, *settings], cwd=home, env=environment, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    (tmp_path / "exchange").mkdir()
    (tmp_path / "teacher/source/week1").mkdir(parents=True)
    nbformat.write(sheet(), tmp_path / "teacher/source/week1/sheet.ipynb")
    nbgrader("teacher", "generate_assignment", "week1")
    nbgrader("teacher", "release_assignment", "week1")
    for name, (answer, _) in STUDENTS.items():
        nbgrader(name, "fetch_assignment", "week1")
        fetched = tmp_path / name / "week1/sheet.ipynb"
        assert "tn / (tn + fp)" not in fetched.read_text()
        fetched.write_text(fetched.read_text().replace(STUB, answer))
        nbgrader(name, "submit", "week1", f"--student={name}")
    for words in (["collect", "week1"], ["autograde", "week1"], ["generate_feedback", "week1"]):
        nbgrader("teacher", *words)
    nbgrader("teacher", "export")

    with (tmp_path / "teacher/grades.csv").open() as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {name: mark for name, (_, mark) in STUDENTS.items()}
    feedback = (tmp_path / "teacher/feedback/lucky/week1/sheet.html").read_text()
    assert "Your result:      0.75" in feedback
    assert "BEGIN HIDDEN TESTS" in feedback  # as the manual warns
    assert list(tmp_path.rglob(".rocedu-work.jsonl")) == []
