"""`rocedu progress`, on notebooks that a kernel has run."""

import copy
import csv
import json
import random
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from rocedu._course import cli
from rocedu._course.work import handins
from tests.course.work.desk import write

ANSWERS = {
    "passed": "lambda tpr, fpr: (tpr + 1 - fpr) / 2",
    "not yet": "lambda tpr, fpr: tpr * (1 - fpr)",
    "": "lambda tpr, fpr: ...",
}
CLASS = {"student a": ("passed", True), "student b": ("not yet", False), "_c": ("", True)}
LAYOUTS = {
    "Canvas": "{}_1234_5678_03_lesson.ipynb",
    "Canvas, with capitals": "{}_late_03.IPYNB",
    "Moodle": "{}_17_assignsubmission_file/03.ipynb",
    "Teams": "Student Work/Submitted files/{}/Week 1/Version 1/03.ipynb",
    "in one more folder": "week 1/{}/my-course/03.ipynb",
}


@pytest.fixture(scope="module")
def cells(desk, tmp_path_factory):
    """A cell for each of `ANSWERS`, and a quiz whose first question was missed."""
    sources = [f'check("hard_label_auc", {x})' for x in ANSWERS.values()]
    path = tmp_path_factory.mktemp("cells") / "a.ipynb"
    desk.open(write(path, "from rocedu.exercises import *", *sources, 'quiz("02")')).run_all()
    for number in range(4):
        desk.answer(number, is_right=number > 0)
    return dict(zip([*ANSWERS, "quiz"], desk.notebook.cells[1:], strict=True))


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=copy.deepcopy(list(cells))), path)


def hand_in(folder, layout, cells, work=CLASS):
    for name, (state, has_quiz) in work.items():
        save(folder / layout.format(name), cells[state], *[cells["quiz"]] * has_quiz)


def zipped(folder):
    archive = Path(shutil.make_archive(folder, "zip", folder))
    shutil.rmtree(folder)
    return archive


@pytest.fixture
def progress(capsys):
    def run(*arguments):
        cli.main(["progress", *map(str, arguments)])
        return capsys.readouterr().out

    return run


def rows_in(said):
    """Each hand-in's notebooks, exercises and quizzes."""
    rows = re.findall(r"^(.*?) +(\d+) +(\d+) +(\d+)$", said, re.M)
    return {name: tuple(map(int, numbers)) for name, *numbers in rows}


def assert_each_has_their_own(said):
    for student, (state, has_quiz) in CLASS.items():
        (row,) = (row for name, row in rows_in(said).items() if name.startswith(student))
        assert row == (1, state == "passed", has_quiz)


def test_a_learner_sees_what_is_passed_and_what_to_reread(course, cells, progress):
    save(course / "03_lesson.ipynb", cells["not yet"], cells["quiz"])
    said = progress(course)
    assert "  hard_label_auc: not yet\n  quiz 02: 3 of 4 at the first try\n" in said
    assert "Exercises passed: 0 of 1.\nQuizzes finished: 1." in said
    assert "To reread:\n  02_seven: The data\n" in said
    assert "can be edited" in said

    save(course / ".ipynb_checkpoints/03_lesson-checkpoint.ipynb", cells["passed"])
    assert "passed: 0 of 1" in progress(course)
    save(course / "03_lesson (copy).ipynb", cells["passed"], cells["quiz"])
    for passed in (course, course.parent):
        assert "Notebooks read: 2." in progress(passed)
        assert "passed: 1 of 1.\nQuizzes finished: 1." in progress(passed)


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_gets_their_own_results(tmp_path, cells, progress, layout, is_zipped):
    hand_in(folder := tmp_path / "class", LAYOUTS[layout], cells)
    said = progress(zipped(folder) if is_zipped else folder)
    assert_each_has_their_own(said)
    assert "of 3 hand-ins" in said


@pytest.mark.parametrize("is_zipped", [False, True])
def test_teams_with_its_drafts_is_refused_with_what_to_pass(tmp_path, cells, progress, is_zipped):
    for layout in (LAYOUTS["Teams"], "Student Work/Working files/{}/Week 1/03.ipynb"):
        hand_in(folder := tmp_path / "class", layout, cells)
    with pytest.raises(SystemExit, match="Unzip it" if is_zipped else "Pass this") as refusal:
        progress(zipped(folder) if is_zipped else folder)
    if is_zipped:
        shutil.unpack_archive(tmp_path / "class.zip", folder)
    advised = str(refusal.value).partition("this folder: ")[2]
    assert_each_has_their_own(progress(advised.replace("class.zip", "class")))


@pytest.mark.parametrize("others", [1, 3, 19])
def test_a_class_among_other_things_is_not_merged(tmp_path, cells, progress, others):
    hand_in(tmp_path, "submissions/{}.ipynb", cells)
    for number in range(others):
        hand_in(
            tmp_path, f"section {number}/{{}}/03.ipynb" if others == 3 else f"{number}.ipynb", cells
        )
    rows = rows_in(progress(tmp_path))
    assert {notebooks for notebooks, *_ in rows.values()} == {1}
    assert rows["submissions/student b.ipynb"] == (1, 0, 0)


@pytest.mark.parametrize("again", ["Week 1/Version {}/03.ipynb", "03-Copy{}.ipynb"])
def test_a_students_versions_and_duplicates_are_one_row(tmp_path, cells, progress, again):
    for number, state in enumerate(ANSWERS, start=1):
        save(tmp_path / "a" / again.format(number), cells[state])
    (tmp_path / "b.pdf").touch()
    assert rows_in(progress(tmp_path)) == {"a": (3, 1, 0), "b.pdf": (0, 0, 0)}


def test_a_stray_notebook_is_a_row_a_zip_is_read_and_the_rest_is_named(tmp_path, cells, progress):
    hand_in(tmp_path, "{}/03.ipynb", cells)
    with zipfile.ZipFile(zipped(tmp_path / "student b"), "a") as archive:
        archive.writestr("__MACOSX/._03.ipynb", "no notebook")
        archive.writestr("notes\\essay.docx", "")
    save(tmp_path / "mine.ipynb", cells["passed"])
    for name in ("d.pdf", "e.zip", ".DS_Store"):
        (tmp_path / name).write_text("?")
    (tmp_path / "_c/loop").symlink_to(tmp_path)
    said = progress(tmp_path)
    assert_each_has_their_own(said)
    assert [rows_in(said)[x] for x in ("mine.ipynb", "d.pdf")] == [(1, 1, 0), (0, 0, 0)]
    unread = re.findall(r"(?:Skipped|not read:) [^/]*/([^,\n]*)", said)
    assert unread == ["_c/loop", "d.pdf", "e.zip", "student b.zip/notes/essay.docx"]


def test_what_is_too_large_in_a_zip_is_named_and_not_unpacked(
    tmp_path, cells, progress, monkeypatch
):
    hand_in(tmp_path / "class", "{}.ipynb", cells)
    monkeypatch.setattr(handins, "_MOST_BYTES", (tmp_path / "class/student b.ipynb").stat().st_size)
    assert "Skipped class.zip/_c.ipynb" in progress(zipped(tmp_path / "class"))


def test_a_class_is_counted_and_its_names_stay_text(tmp_path, cells, progress):
    rng, odd = random.Random(0), ["=1+1", "007", "-x", "@a", "é, b"]
    names = [*odd, *(f"student {n}" for n in range(115))]
    work = {name: (rng.choice(list(ANSWERS)), rng.random() < 0.5) for name in names}
    hand_in(tmp_path / "class", "{}/my-course/03.ipynb", cells, work)
    (tmp_path / "class/absent").mkdir()
    said = progress(tmp_path / "class", "--csv", tmp_path / "sheet.csv")

    passed, wrong = (sum(x == state for x, _ in work.values()) for state in ("passed", "not yet"))
    assert "of 121 hand-ins:\n" in said
    assert f"hard_label_auc: {passed}, and {wrong} more began" in said
    assert f"{sum(x for _, x in work.values())}  quiz 02, question 1: No axis." in said
    assert f"{wrong}  hard_label_auc, " in said
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for name, (state, has_quiz) in work.items():
        row = rows[f"'{name}" if name in odd[:4] else name]
        assert (row["hard_label_auc"], row["quiz 02"]) == (state, "3" * has_quiz)
    assert (rows["absent"]["exercises passed"], rows["absent"]["notebooks"]) == ("0", "0")


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: "",
        lambda text: "[]",
        lambda text: json.dumps({"cells": [1]}),
        lambda text: text.replace('"answers": [', '"answers": [7, '),
        lambda text: text.replace('"first": true', '"first": "yes"'),
    ],
)
def test_a_damaged_notebook_is_named_and_skipped(course, cells, progress, damage):
    save(course / "good.ipynb", cells["passed"])
    save(bad := course / "bad.ipynb", cells["quiz"])
    bad.write_text(damage(bad.read_text(encoding="utf-8")), encoding="utf-8")
    said = progress(course)
    assert "Skipped my-course/bad.ipynb" in said
    assert "passed: 1 of 1" in said


def test_what_cannot_be_done_is_said_and_nothing_is_lost(tmp_path, cells, progress):
    with pytest.raises(SystemExit, match="There is no folder"):
        progress(tmp_path / "missing")
    with pytest.raises(SystemExit, match="no notebooks"):
        progress(tmp_path)
    save(tmp_path / "a.ipynb", cells["passed"])
    progress(tmp_path, "--csv", sheet := tmp_path / "marks.csv")
    save(tmp_path / "b.ipynb", cells["not yet"])
    assert rows_in(progress(tmp_path, "--csv", sheet)).keys() == {"a.ipynb", "b.ipynb"}
    assert rows_in(progress(tmp_path)).keys() == {"a.ipynb", "b.ipynb"}
    assert "b.ipynb" in sheet.read_text(encoding="utf-8")
    sheet.write_text("with my notes")
    with pytest.raises(SystemExit, match="Move it away"):
        progress(tmp_path, "--csv", sheet)
    assert sheet.read_text() == "with my notes"
