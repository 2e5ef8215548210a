"""Each command as a student on Windows meets it. These tests run on every system.

The folder's name has spaces and accents, and the output goes to a pipe in code page 1252.
"""

import csv
import errno
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from rocedu._course import cli
from tests.course.notebooks import ROOT
from tests.servers import serving

pytestmark = pytest.mark.installation

EXAM = ["exam", "Prüfung", "--lessons", "08", "--moodle", "--versions"]
REPORT = ["report", "données.csv", "--out", "résumé.html", "--threshold"]
PROGRESS = ["progress", "classe", "--csv", "notes.csv"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Cours d'été à Łódź"
    (folder / "classe").mkdir(parents=True)
    rows = ["score,label", *(f"{n / 10},{'chory żółw' if n % 3 else 'well'}" for n in range(9))]
    (folder / "données.csv").write_text("\r\n".join(rows), "utf-8", newline="")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    return folder


def hand_in(name):
    shutil.copy(ROOT / "tests/released/3f3a4ab/answers.ipynb", f"classe/{name}.ipynb")


def rocedu(*words, succeeds=True):
    done = subprocess.run([sys.executable, "-m", "rocedu", *words], capture_output=True)
    printed, errors = done.stdout.decode("utf-8"), done.stderr.decode("utf-8")
    assert (done.returncode == 0) is succeeds, errors
    assert "Traceback" not in errors
    assert "Warning" not in errors
    return printed if succeeds else errors


def test_report():
    assert "'chory żółw'" in rocedu(*REPORT, "0.5", succeeds=False)
    printed = rocedu(*REPORT, "0.5", "--positive", "chory żółw")
    assert "⚠" in printed
    assert "chory żółw" in printed
    assert "chory żółw" in Path("résumé.html").read_text("utf-8")


def test_progress():
    for name in ("Łukasz", "王芳"):
        hand_in(name)
    assert "王芳.ipynb" in rocedu(*PROGRESS)
    with open("notes.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[0] for row in csv.reader(file)] == ["student", "Łukasz.ipynb", "王芳.ipynb"]


@pytest.mark.slow
def test_exam(home):
    assert str(home) in rocedu("exam", home / "Prüfung", *EXAM[2:], "2")
    assert len(list(home.glob("Prüfung/paper-*.html"))) == 2


@pytest.mark.slow
def test_site(home):
    cells = [
        nbformat.v4.new_markdown_cell("# Żółw\n\n[Data](donn%C3%A9es.csv)"),
        nbformat.v4.new_code_cell("print('−' + open('données.csv', encoding='utf-8').read())"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "żółw 1.ipynb")
    assert "1 of 1: żółw 1.ipynb" in rocedu("site", "site web", "--from", home)
    assert "−score,label" in Path("site web/żółw 1.html").read_text("utf-8")
    assert Path("site web/données.csv").read_bytes() == Path("données.csv").read_bytes()


@pytest.mark.slow
def test_lab(home):
    command = [sys.executable, "-m", "rocedu", "lab", "mój kurs"]
    with serving(command, home) as (_, info):
        address = f"{info['url']}api/contents/02_seven_points.ipynb?token={info['token']}"
        with build_opener(ProxyHandler({})).open(address) as reply:
            assert "Seven points" in json.load(reply)["content"]["cells"][0]["source"]
    assert f"is in {home / 'mój kurs'}." in (home / "server.log").read_text("utf-8", "replace")


@contextmanager
def open_elsewhere(file):
    """Windows then neither renames nor removes the file. Other systems are made to act alike."""

    def refusing(usual):
        def act(*paths, **options):
            if file.name in [os.path.basename(path) for path in paths]:
                raise PermissionError(errno.EACCES, "In use", str(file))
            return usual(*paths, **options)

        return act

    with file.open("rb"), pytest.MonkeyPatch.context() as patch:
        if sys.platform != "win32":
            for name in ("rename", "replace", "unlink"):
                patch.setattr(os, name, refusing(getattr(os, name)))
        yield


@contextmanager
def read_only(file):
    file.chmod(0o444)
    yield
    file.chmod(0o644)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("hindered", "advice"), [(open_elsewhere, "Close this file"), (read_only, "Make this file")]
)
@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ([*EXAM, "1"], [*EXAM, "2"], "Prüfung/key.csv"),
        ([*EXAM, "1"], [*EXAM, "2"], "Prüfung/key.html"),
        ([*EXAM, "1"], [*EXAM, "2"], "Prüfung/.rocedu-exam.json"),
        ([*REPORT, "0.5", "--positive=well"], [*REPORT, "0.2", "--positive=well"], "résumé.html"),
        (PROGRESS, PROGRESS, "notes.csv"),
    ],
    ids=["key.csv", "key.html", "record", "report", "sheet"],
)
def test_a_file_that_cannot_be_replaced_is_named_and_nothing_is_lost(
    home, hindered, advice, first, second, name
):
    hand_in("first")
    cli.main(first)
    hand_in("second")
    before = contents(home)
    with hindered(home / name), pytest.raises(SystemExit, match=f"{advice}.*{Path(name).name}"):
        cli.main(second)
    assert contents(home) == before
    cli.main(second)
    assert (home / name).read_bytes() != before[home / name]
