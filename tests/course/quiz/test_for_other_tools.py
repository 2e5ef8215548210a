"""An exam's `moodle.xml` and `key.csv`, against its papers."""

import base64
import csv
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from rocedu._course import cli
from tests.course.quiz.test_own_questions import HOSTILE


def exam(folder, *names, versions=3):
    options = ["--versions", str(versions), "--seed", "1", "--moodle"]
    cli.main(["exam", str(folder), "--lessons", *map(str, names), *options])
    categories = []
    for question in ElementTree.parse(folder / "moodle.xml").getroot():
        if question.get("type") == "category":
            assert question.findtext("category/text").startswith("top/Exam ")
            categories.append([])
        else:
            categories[-1].append(question)
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return categories, list(csv.DictReader(file))


def shown(element, path="text"):
    return BeautifulSoup(element.findtext(path), "html.parser")


def graded(question, response):
    """The first answer that fits, as Moodle picks it."""
    for answer in question.findall("answer"):
        text = answer.findtext("text")
        if question.get("type") == "multichoice":
            if shown(answer).text == response:
                return answer
        elif text == "*" or abs(float(text) - float(response)) <= float(
            answer.findtext("tolerance")
        ):
            return answer
    raise AssertionError(response)


def test_each_papers_key_earns_full_marks_in_the_matching_version(tmp_path):
    categories, key = exam(tmp_path, "02", "08")
    assert (len(categories), len(key)) == (8, 24)
    for row in key:
        paper = (tmp_path / f"paper-00{row['paper']}.html").read_text(encoding="utf-8")
        asked = BeautifulSoup(paper, "html.parser").select("div")[int(row["question"]) - 1]
        response = row["answer"].split(". ", 1)[-1]
        (question,) = (
            each
            for each in categories[int(row["question"]) - 1]
            if shown(each, "questiontext/text").p.text.strip() in asked.text
            and all(x["alt"] == asked.img["alt"] for x in shown(each, "questiontext/text")("img"))
            and (
                each.get("type") == "numerical"
                or response in [shown(x).text for x in each.findall("answer")]
            )
        )
        assert graded(question, response).get("fraction") == "100"
        assert shown(question, "generalfeedback/text").text == row["why"]
        if question.get("type") == "numerical":
            assert float(question.findtext("answer/text")) == float(response)  # Moodle shows it
            assert "no percentage, fraction" in shown(question, "questiontext/text").text
            mistake = question.find("answer[@fraction='0']")
            assert graded(question, mistake.findtext("text")) is mistake
            assert graded(question, float(response) + 0.011).get("fraction") == "0"
    picture = categories[0][0].find("questiontext/file")
    assert base64.b64decode(picture.text).startswith(b"\x89PNG")
    assert (
        shown(categories[0][0], "questiontext/text")
        .img["src"]
        .endswith(f"@@/{picture.get('name')}")
    )


@pytest.mark.parametrize(
    ("answer", "displayed", "right", "wrong"),
    [
        ("1 / 3", "0.33", ["0.33", "0.333", "0.337"], ["0.34", "0.326"]),
        ("0.125", "0.13", ["0.12", "0.125", "0.13"], ["0.11", "0.134"]),
        ("-2 / 3", "-0.67", ["-0.67", "-0.6667"], ["-0.66", "0.67"]),
        ("1200", "1200", ["1200"], ["1200.4", "1.2"]),
    ],
)
def test_moodle_shows_the_answer_as_asked_and_marks_by_the_exact_one(
    tmp_path, answer, displayed, right, wrong
):
    source = f"from rocedu.exercises import *\nQ = Quiz(Question('What?', {answer}, why='So.'))"
    (tmp_path / "own.py").write_text(source)
    ([question],), _ = exam(tmp_path / "exam", tmp_path / "own.py")
    assert question.findtext("answer[@fraction='100']/text") == displayed
    marks = [graded(question, each).get("fraction") for each in right + wrong]
    assert marks == ["100"] * len(right) + ["0"] * len(wrong)


def test_a_teachers_text_stays_text(tmp_path):
    text = f"={HOSTILE} ]]> &amp;"
    source = f"t = {text!r}\nQ = Quiz(Question(t, t, [(t + '!', t)], why=t))"
    (tmp_path / "own.py").write_text(f"from rocedu.exercises import *\n{source}", encoding="utf-8")
    ([question],), key = exam(tmp_path / "exam", tmp_path / "own.py")
    assert shown(question, "questiontext/text").text.strip() == text
    assert shown(graded(question, text + "!"), "feedback/text").text == text
    assert key[0]["why"] == f"'{text}"


def test_a_quiz_that_two_files_hold_is_asked_once(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(tmp_path)
    start = "from rocedu.exercises import *\n"
    (tmp_path / "week_a.py").write_text(
        f"{start}A = Quiz(lambda r: Question('a', r.randint(1, 9), why='a'))"
    )
    (tmp_path / "week_b.py").write_text(f"{start}from week_a import A\nB = quiz('08')")
    categories, _ = exam(tmp_path / "exam", *sorted(tmp_path.glob("*.py")), "08", versions=2)
    assert len(categories) == 5
    assert "Paper 1 of 2\rPaper 2 of 2" in capsys.readouterr().out
