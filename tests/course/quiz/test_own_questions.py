"""A teacher's own questions, and exam papers."""

import re
import shutil
import subprocess

import matplotlib
import numpy as np
import pytest
import torch
from bs4 import BeautifulSoup

from rocedu._course import cli
from rocedu.exercises import Question, Quiz, quiz
from tests.course.notebooks import ROOT

HOSTILE = "<script>alert(1)</script> costs $5 & $6"


def halving(rng):
    whole = rng.randint(1, 9)
    return Question(f"Halve {whole}.", whole / 2, [(whole - 2, "Divide."), (0, "No.")], why="So.")


def test_a_question_keeps_what_it_was_given():
    choice = Question("Which?", "b", [("a", "Not a."), ("c", "Not c.")], why="Since.", draw=print)
    kept = choice.text, choice.answer, choice.wrong, choice.why, choice.draw
    assert kept == ("Which?", "b", [("a", "Not a."), ("c", "Not c.")], "Since.", print)
    assert sorted(choice.options) == ["a", "b", "c"]
    assert Quiz(choice).questions == [choice]
    assert Question("How many?", 3, why="Count.").options == []


@pytest.mark.parametrize(
    ("answer", "mistake", "asked"),
    [
        (3, 4, "a whole number"),
        (np.int64(3), 2.5, "a whole number"),
        (3.0, 4, "2 decimals"),
        (torch.tensor(0.75), 0.5, "2 decimals"),
        (0.0, 1, "2 decimals"),
        (0.083, 0.5, "3 decimals"),
        (0.75, 0.755, "3 decimals"),
        (0.75, 0.76, "3 decimals"),
        (-0.0004, 1, "5 decimals"),
    ],
)
def test_a_number_is_asked_for_with_enough_digits(answer, mistake, asked):
    assert repr(Question("What?", answer, [(mistake, "No.")], why="So.")) == f"What? Give {asked}."


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"text": " "}, "text must not be empty"),
        ({"why": None}, "why must be text"),
        ({"answer": None}, "answer must be a number"),
        ({"answer": True}, "answer must be a number"),
        ({"answer": float("nan")}, "answer must be finite"),
        ({"answer": "0.5", "wrong": []}, "give a number, without quotes"),
        ({"answer": "a"}, "a wrong one must be text"),
        ({"answer": "a", "wrong": [("a ", "No.")]}, "'a' is given twice"),
        ({"wrong": [("1", "No.")]}, "a wrong one must be a number"),
        ({"wrong": [(0.5, "No.")]}, "0.5 and 0.5 cannot be told apart"),
        ({"wrong": [(1, "No."), (1, "Nor.")]}, "1 and 1 cannot be told apart"),
        ({"wrong": [(1, "")]}, "sentence must not be empty"),
        ({"wrong": (1, "No.")}, "wrong must be a list of"),
        ({"wrong": ["ab"]}, "wrong must be a list of"),
        ({"wrong": {1: "No."}}, "wrong must be a list of"),
        ({"draw": "a.png"}, "draw must be a function"),
        ({"link": " javascript:alert(1)"}, "link must name a notebook or a web page"),
    ],
)
def test_a_bad_question_names_its_fault(changes, words):
    sound = {"text": "What?", "answer": 0.5, "wrong": [(1, "No.")], "why": "So."}
    with pytest.raises((TypeError, ValueError), match=words):
        Question(**sound | changes)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (Quiz, "at least one question"),
        (lambda: Quiz([halving]), "by itself"),
        (lambda: Quiz(lambda rng: None), "must return a Question"),
        (lambda: Quiz(halving, seed="a"), "seed must be an integer"),
        (lambda: Quiz(lambda rng: Question("?", 1, [(1, "No.")], why="So.")), "cannot be told"),
        (lambda: quiz(2), "in quotes: '01', '02'"),
        (lambda: quiz("11"), "No quiz is called '11'"),
    ],
)
def test_a_bad_quiz_names_its_fault(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_seed_fixes_the_numbers_and_a_draw_that_clashes_is_passed_over():
    texts = [Quiz(halving, seed=seed).questions[0].text for seed in range(100)]
    assert texts == [Quiz(halving, seed=seed).questions[0].text for seed in range(100)]
    assert set(texts) == {f"Halve {whole}." for whole in (1, 3, 5, 6, 7, 8, 9)}


def test_a_picture_gets_an_axes_for_each_parameter():
    seen = []
    for draw in (lambda *axes: seen.append(len(axes)), lambda a, b, c=1: seen.append((a != b, c))):
        assert Question("What?", 1, why="So.", draw=draw).picture[0]["image/png"]
    assert seen == [1, (True, 1)]


def exam(folder, *options):
    cli.main(["exam", str(folder), *map(str, options)])
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")}


def text_of(html):
    return BeautifulSoup(html, "html.parser").text


def test_papers_differ_their_key_fits_them_and_a_seed_repeats_them(tmp_path):
    options = "--lessons", "07", "2", "--versions", 3
    files = exam(tmp_path / "a", *options)
    seed = re.search(r"with the seed (\d+)", files["key.html"])[1]
    assert files == exam(tmp_path / "b", *options, "--seed", seed)
    assert seed not in files["paper-001.html"]
    assert files.keys() == {"key.html", "paper-001.html", "paper-002.html", "paper-003.html"}
    assert not {*files.values()} & {*exam(tmp_path / "c", *options).values()}
    keys, seen = text_of(files["key.html"]).split("Paper ")[1:], set()
    for number, key in enumerate(keys, start=1):
        paper = text_of(files[f"paper-00{number}.html"])
        seen.add(dealt := re.search(r"deals (\d+) rows to (\d) ranks", paper).groups())
        rows, ranks = map(int, dealt)
        assert f"4. {rows + -rows % ranks}Each" in key
        hangs = "It has one batch more" if "on each step" in paper else "It alone calls compute"
        assert re.search(rf".\. {hangs}", paper)[0] in key
        assert "all-reduce" not in paper
        assert files[f"paper-00{number}.html"].count("<img") == 1
    assert len(seen) == 3


def test_the_guides_own_quiz_goes_on_a_paper_and_its_text_stays_text(tmp_path):
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    code = re.search(r"### Your own questions.*?```python\n(.*?)```", guide, re.S)[1]
    code += f"\nt = {HOSTILE!r}\nMORE = Quiz(Question(t, t, [(t + '!', t)], why=t), specificity)"
    (tmp_path / "week1.py").write_text(code)
    files = exam(tmp_path / "out", "--lessons", tmp_path / "week1.py", "--versions", 2)
    assert all(HOSTILE in text_of(page) and "<script" not in page for page in files.values())
    assert re.findall(r"<b>(\d)\.", files["paper-002.html"]) == ["1", "2", "3"]


def test_a_second_run_adds_papers_or_moodles_file_to_the_same_exam(tmp_path):
    options = "--lessons", "07", "--versions"
    first = exam(tmp_path, *options, 2)
    assert exam(tmp_path, *options, 2, "--moodle") == first
    more = exam(tmp_path, *options, 3)
    assert more["paper-002.html"] == first["paper-002.html"]
    assert text_of(more["key.html"]).startswith(text_of(first["key.html"]).rstrip())
    assert "version 3" in (tmp_path / "moodle.xml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "change", [["--versions", 1], ["--seed", 5], ["--lessons", "08"], ["--lessons", "07", "08"]]
)
def test_a_run_that_would_change_the_key_is_refused(tmp_path, change):
    options = "--lessons", "07", "--versions", 2
    before = exam(tmp_path / "a", *options)
    with pytest.raises(SystemExit, match=r"It has 2 papers.*From 07.*name another folder"):
        exam(tmp_path / "a", *options, *change)
    assert exam(tmp_path / "a", *options) == before
    assert exam(tmp_path / "b", *options, *change)


def test_with_its_key_put_away_an_exam_needs_its_seed(tmp_path):
    options = "--lessons", "07", "--versions"
    before = exam(tmp_path, *options, 2)
    for name in ("key.html", "key.csv"):
        (tmp_path / name).unlink()
    seed = re.search(r"with the seed (\d+)", before["key.html"])[1]
    assert [x.name for x in tmp_path.iterdir() if seed in x.read_text(encoding="utf-8")] == []
    with pytest.raises(SystemExit, match="pass its --seed"):
        exam(tmp_path, *options, 2)
    with pytest.raises(SystemExit, match="would change the key"):
        exam(tmp_path, *options, 2, "--seed", 5)
    assert exam(tmp_path, *options, 2, "--seed", seed) == before


def test_the_last_releases_papers_speak_for_a_key_that_was_put_away(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/3f3a4ab/folders.zip", tmp_path)
    folder, options = tmp_path / "exam", ("--lessons", "03", "--versions", 3, "--seed")
    seed = int(re.search(r"with the seed (\d+)", (folder / "key.html").read_text("utf-8"))[1])
    for name in ("key.html", "key.csv"):
        (folder / name).unlink()
    with pytest.raises(SystemExit, match="would change the key"):
        exam(folder, *options, seed + 1)
    assert "paper-003.html" in exam(folder, *options, seed)


def test_papers_speak_for_their_key_on_a_machine_that_draws_other_pixels(tmp_path):
    source = "from rocedu.exercises import *\n"
    source += "Q = Quiz(Question('How many?', 2, why='So.', draw=lambda ax: ax.plot([1, 2])))"
    (tmp_path / "own.py").write_text(source)
    folder, options = tmp_path / "exam", ("--lessons", tmp_path / "own.py", "--seed", 1)
    exam(folder, *options, "--versions", 1)
    before = (folder / "paper-001.html").read_bytes()
    (folder / "key.html").unlink()
    with matplotlib.rc_context({"text.hinting": "none", "lines.antialiased": False}):
        assert "paper-002.html" in exam(folder, *options, "--versions", 2)
    assert (folder / "paper-001.html").read_bytes() != before


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext on PATH")
def test_every_printed_sheet_names_its_paper(browser, tmp_path):
    exam(tmp_path, "--lessons", "01", "02", "03", "04", "05", "--versions", 2)
    for name, whose in (("paper-002.html", "2"), ("key.html", "[12]")):
        with browser.new_page() as page:
            page.goto((tmp_path / name).as_uri())
            text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf())
        sheets = text.decode().split("\f")[:-1]
        assert len(sheets) > 2
        assert [x for x in sheets if not re.search(rf"Exam \d+, paper {whose}", x)] == []


def test_an_exam_that_was_copied_without_its_record_keeps_its_seed(tmp_path):
    options = "--lessons", "07", "--versions"
    before = exam(tmp_path, *options, 1)
    (tmp_path / ".rocedu-exam.json").unlink()
    with pytest.raises(SystemExit, match="Move it away"):
        exam(tmp_path, *options, 2)
    for name in ("key.html", "key.csv"):
        (tmp_path / name).unlink()
    with pytest.raises(SystemExit, match="pass its --seed"):
        exam(tmp_path, *options, 2)
    seed = re.search(r"with the seed (\d+)", before["key.html"])[1]
    assert exam(tmp_path, *options, 2, "--seed", seed)["paper-001.html"] == before["paper-001.html"]


def test_an_exam_replaces_nobody_elses_file(tmp_path):
    options = "--lessons", "07", "--versions"
    before = exam(tmp_path, *options, 1)
    (tmp_path / "paper-002.html").write_text("mine")
    with pytest.raises(SystemExit, match=r"paper-002\.html.*Move it away"):
        exam(tmp_path, *options, 2)
    assert (tmp_path / "key.html").read_text(encoding="utf-8") == before["key.html"]
    (tmp_path / "paper-002.html").rename(tmp_path / "kept.html")
    assert exam(tmp_path, *options, 2)["kept.html"] == "mine"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["11", "--versions", 2], "No quiz is called 11"),
        (["01", "--versions", 0], "from 1 to 500"),
        (["01", "--versions", 10**6], "from 1 to 500"),
        (["absent.py", "--versions", 1], "absent.py"),
        (["empty.py", "--versions", 1], "names no quiz"),
        (["case 1", "--versions", 1], "No quiz is called case 1"),
        (["faulty.py", "--versions", 1], "faulty.py, line 2: ZeroDivisionError"),
    ],
)
def test_a_bad_exam_writes_nothing(options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.py").touch()
    (tmp_path / "faulty.py").write_text("import empty\n1 / 0")
    with pytest.raises(SystemExit, match=words):
        exam(tmp_path / "out", "--lessons", *options)
    assert not (tmp_path / "out").exists()
