"""A word is planted in each kind of solution. It is removed, or the build names its cell."""

import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_output, new_raw_cell

from rocedu._course import cli
from rocedu._course.lessons.l17_review.audit import new_audit
from rocedu._course.problem import Problem
from rocedu._course.site import build, pages, running, signs, solutions
from rocedu._course.site.lesson import Lesson
from tests.course import notebooks

WORD = "zebra"
AUDITS_OWN = "The solution."  # an output that an audit shows in a notebook, and not in a build
CHECK = '\ncheck("hard_label_auc", f)'
WORKED, STUB = "def f(tpr, fpr):\n    return zebra", "def f(tpr, fpr):\n    ..."
VOUCHED, TAGGED = {"tags": ["publish"]}, {"tags": ["solution"]}
GRADED = {"nbgrader": {"solution": True, "grade": False, "grade_id": "a", "checksum": WORD}}


def fold(summary, inside=WORD):
    return f"<details>\n<summary>{summary}</summary>\n\n{inside}\n\n</details>"


def between(name, mark="### {}"):
    return f"{mark.format(f'BEGIN {name}')}\n{WORD}\n{mark.format(f'END {name}')}"


REMOVED = {
    "nbgrader's marks": [code(between("SOLUTION"))],
    "one hash": [code(between("SOLUTION", "# {}"))],
    "small letters, Windows lines": [code(between("solution", "#{}").replace("\n", "\r\n"))],
    "two regions": [code(f"{between('SOLUTION')}\nx = 1\n{between('SOLUTION')}")],
    "hidden tests": [code(between("HIDDEN TESTS"))],
    "autotest": [code("### HASHED AUTOTEST zebra(1)")],
    "marks in Markdown": [text(between("SOLUTION"))],
    "marks in a comment": [text(between("SOLUTION", "<!-- {} -->"))],
    "marks in a raw cell": [new_raw_cell(between("SOLUTION"))],
    "mark scheme": [text(f"Explain.\n{between('MARK SCHEME', '=== {} ===')}")],
    "graded code": [code(WORKED, metadata=GRADED)],
    "graded text": [text(WORD, metadata=GRADED)],
    "graded, with only hidden tests marked": [
        code(f"{WORKED}\n{between('HIDDEN TESTS')}", metadata=GRADED)
    ],
    "tag": [code(WORKED, metadata={"tags": ["solution"]})],
    "fold": [text(fold("Solution"))],
    "fold by another name": [text(fold("<b>Show solution</b>").replace("details", "DETAILS"))],
    "fold around a fold": [text(fold("Solution", f"{fold('Hint', 'First.')}\n{WORD}"))],
    "fold within a hint": [text(fold("Hint", fold("The solutions")))],
    "fold's slide": [
        text(fold("Solution"), metadata={"rocedu": {"answer": [WORD], "lines": [WORD]}})
    ],
    "fold's picture": [
        text(fold("Solution", "![](attachment:a)"), attachments={"a": {"image/png": WORD}})
    ],
    "fold's file": [text(fold("Solution", "[here](zebra.py)"))],
    "fold in the notes": [text(fold("Solution"), metadata={"slideshow": {"slide_type": "notes"}})],
    "comment before the summary": [text(fold("Solution").replace("\n<sum", "<!-- a --><sum"))],
    "break before the summary": [text(fold("Solution").replace("\n<sum", "<br>\n<sum"))],
    "break within the summary": [text(fold("Show the<br>solution"))],
    "summary after a hint": [text(fold("Solution").replace("\n<sum", f"{fold('Hint', 'A')}<sum"))],
    "picture whose name begins another's": [
        text(
            "![](attachment:a.png.2) ![](attachment:a%20b)"
            + fold("Solution", "![](attachment:a.png)"),
            attachments={name: {"image/png": WORD} for name in ("a", "a.png")}
            | {name: {"image/png": "AAAA"} for name in ("a.png.2", "a%20b")},
        )
    ],
    "marks run together": [code(between("HIDDENTESTS"), metadata=VOUCHED)],
    "answer without a fold": [text("Go on.", metadata={"rocedu": {"answer": [WORD]}})],
    "other metadata": [code("1", metadata={"mine": {"remark": WORD}})],
    "saved output": [code("1", outputs=[new_output("stream", text=WORD)])],
    "tag beside marks": [
        code(f"y = {WORD}\n{between('SOLUTION')}", metadata={"tags": ["solution"]})
    ],
}
REFUSED = {
    "no end": [code(f"# BEGIN SOLUTION\n{WORD}")],
    "no beginning": [code(f"{WORD}\n# END SOLUTION")],
    "marks across cells": [new_raw_cell("# BEGIN SOLUTION"), code(WORD), text("END SOLUTION")],
    "open fold": [text(f"<details><summary>Solution</summary>{WORD}")],
    "own exercise": [code("E = Exercise(solution=lambda x: zebra, small=[(1,)])")],
    "fold's name": [text(fold("Model answer"))],
    "heading": [text("## Worked solution"), code(WORD)],
    "another heading": [text("### Model answers"), code(WORD)],
    "bold line": [text("**Answer**"), code(WORD)],
    "bold label": [text(f"1. **Suggested answer:** {WORD}")],
    "bold label in HTML": [text(f"<b>Solution</b><br>It is the {WORD}.")],
    "comment in code": [code(f"{WORD}  # SOLUTION")],
    "comment in text": [text(f"Go on. <!-- answer: {WORD} -->")],
    "otter's test": [code(f"# HIDDEN: a test\nassert {WORD}")],
    "otter's cell": [code(f"# Ignore: for the teacher\n{WORD}")],
    "mistyped end, vouched for": [code(between("SOLUTION")[:-2] + "N", metadata=VOUCHED)],
    "mistyped tests, vouched for": [
        code(between("HIDDEN TESTS").replace("END HIDDEN", "END HIDEN"), metadata=VOUCHED)
    ],
    "code before a mark": [code(f"x = {WORD}  # BEGIN SOLUTION\n# END SOLUTION")],
    "another tool's tag": [code(WORD, metadata={"tags": ["hidden-tests"]})],
    "raw cell": [new_raw_cell(WORD)],
    "tagged heading": [text("## Solution", metadata=TAGGED), code(WORD)],
    "vouched heading": [text("## Solution", metadata=VOUCHED), code(WORD)],
    "marked heading": [text(between("SOLUTION").replace(WORD, "## Solution")), code(WORD)],
    "tagged label": [text("**Solution:**", metadata=TAGGED), code(WORD)],
    "lower heading": [text("# Answers", metadata=TAGGED), text(f"## One\n{WORD}")],
    "paragraph": [text(f"Try it.\n\nSolution: {WORD}")],
    "line": [text(f"Try it.<br>(b) Model answer 2 – {WORD}")],
    "quote": [text(f"> *Solution.* {WORD}")],
    "box": [text(f'<div class="alert">Try it.</div><div class="alert">Answer: {WORD}</div>')],
    "fold that code shows": [code(f"Markdown({fold('Solution')!r})")],
    "writes a file": [code(f"%%writefile mine.py\n{between('SOLUTION')}")],
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Build from these cells, and return all that is written. They are not run, to be quick."""
    monkeypatch.setattr(running, "run", lambda lesson: None)

    def run(cells, **options):
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"widgets": {"state": WORD}})
        nbformat.write(notebook, tmp_path / "week.ipynb")
        (tmp_path / "zebra.py").write_text(WORD)
        build.write(tmp_path / "site", tmp_path, with_solutions=False, **options)
        return " ".join(f"{path.name} {path.read_text()}" for path in tmp_path.glob("site/*"))

    return run


@pytest.mark.parametrize("kind", REMOVED)
def test_a_known_kind_is_removed(publish, kind):
    written = publish([text("Keep this."), *REMOVED[kind]])
    assert WORD not in written
    assert "Keep this." in written


@pytest.mark.parametrize("kind", REFUSED)
def test_a_doubtful_kind_stops_the_build_until_it_is_tagged(publish, kind, tmp_path):
    with pytest.raises(Problem, match=r"(?s)Nothing was written.*week\.ipynb, cell [1-4] \(“"):
        publish([text("First."), *REFUSED[kind]])
    assert not (tmp_path / "site").exists()
    if kind != "marks across cells":
        tagged = [
            nbformat.from_dict(cell | {"metadata": {"tags": ["solution"]}})
            for cell in REFUSED[kind]
        ]
        assert WORD not in publish(tagged)


def test_what_is_no_solution_stays_and_a_tag_vouches_for_a_false_alarm(publish):
    cells = [
        text("A threshold is no solution to a poor order."),
        text(fold("Hint", "Think of a horse.") + fold("Answer", "It has stripes.")),
        text(
            'An end-to-end solution needs more than a good $\\lambda$. <img alt="a hidden layer">'
        ),
        text("Mark it with “begin solution”, in capitals."),
        text("Your answer: ____\n\nThe answer: it depends.\n\nAnswer these in pairs."),
        text("Round your\nanswer. Then go on."),
        text("## The closed-form solution", metadata=VOUCHED),
        text(fold("The resolution of a grid", "It is fine.")),
        new_raw_cell("title: Week 1", metadata={"tags": ["publish"]}),
        text('<!-- TODO --> <span style="white-space: nowrap">Which curve answers it?</span>'),
        code("answers = [1, 0]  # from the teacher model"),
        code("width = 8  # of the hidden layer\nsize = f()  # type: ignore"),
        code("zebra  # a solution", metadata={"tags": ["publish"]}),
    ]
    written = publish(cells)
    assert all(word in written for word in ("poor order", "horse", "stripes", "answers", WORD))
    assert "stripes" not in publish(cells, with_answers=False)


def test_it_says_what_it_removed_and_leaves_cells_that_run(publish, capsys, tmp_path):
    stub = "def f(x):\n    ### BEGIN SOLUTION\n    return x\n    ### END SOLUTION"
    publish(
        [
            code(stub, metadata=GRADED),
            text(fold("Solution") * 2),
        ]
    )
    assert "Removed from week.ipynb: solution (1), folded solution (" in capsys.readouterr().out
    cells = notebooks.cells(tmp_path / "site/week.ipynb", "code")
    assert cells[0].metadata.nbgrader == {"solution": True, "grade": False, "grade_id": "a"}
    names = {}
    exec("\n".join(cell.source for cell in cells), names)
    assert names["f"](1) is None


def test_no_output_holds_a_solution_or_a_withheld_answer(tmp_path):
    (tmp_path / "helper.py").write_text("def fail():\n    raise KeyError(1)  # zebra")
    question = "stripes = Question('How many stripes?', 26, why='A zebra has them.')"
    (tmp_path / "mine.py").write_text(f"from rocedu.exercises import Question\n{question}")
    cells = [
        code("def f():\n    # BEGIN SOLUTION\n    return 'zebra' + 1\n    # END SOLUTION"),
        code("import inspect\nprint(inspect.getsource(f), f())"),
        code("import helper\nhelper.fail()"),
        code("from rocedu.exercises import Quiz, quiz\nfrom mine import stripes"),
        code("Quiz(stripes)"),
        code("quiz('01')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "week.ipynb")
    build.write(tmp_path / "site", tmp_path, with_solutions=False, with_answers=False)
    for name in ("week.html", "week.slides.html", "week.ipynb"):
        content = (tmp_path / "site" / name).read_text(encoding="utf-8")
        assert "How many stripes?" in content
        assert "faulty parts" in content
        assert not re.search('zebra|data-packed="|dearer error', content)


@pytest.mark.slow
@pytest.mark.parametrize("with_answers", [True, False])
def test_the_real_lessons_lose_every_solution_and_raise_no_alarm(with_answers):
    lessons = [Lesson.read(path) for path in notebooks.LESSONS]
    for lesson in lessons:
        saved = [cell.get("outputs") for cell in lesson.notebook.cells]
        solutions.remove(lesson, with_answers=with_answers)
        left = nbformat.writes(lesson.notebook)
        assert "<summary>Solution" not in left
        assert with_answers or not re.search(r'<summary>Answer|"answer"|"say"', left)
        assert "a score of 0.5 stands for a risk" not in left
        for cell, outputs in zip(lesson.notebook.cells, saved, strict=True):
            built = [x for x in outputs or [] if x.get("data", {}).get("text/plain") != AUDITS_OWN]
            cell |= {"outputs": built} if built else {}
    signs.refuse(lessons, with_answers=with_answers)
    texts = [
        BeautifulSoup(page, "html.parser").text
        for page in pages.render(lessons, new_audit=new_audit).values()
    ]
    texts += [cell.source for lesson in lessons for cell in lesson.cells]
    assert notebooks.solutions_in("".join(texts)) == []
    assert len(notebooks.solutions_in(notebooks.cells(notebooks.LESSONS[1])[11].source)) == 1


@pytest.mark.slow
def test_the_review_is_built_without_its_audits_solution(tmp_path):
    for path in (notebooks.ROOT / "notebooks").glob("*"):
        if path.name.startswith(("17_", "case_")):
            shutil.copy(path, tmp_path)
    build.write(tmp_path / "site", tmp_path, with_solutions=False, new_audit=new_audit)
    for name in ("17_review.html", "17_review.ipynb", "audits.html"):
        assert "<summary>Solution" not in (tmp_path / "site" / name).read_text(encoding="utf-8")


def test_given_code_stays(publish, tmp_path):
    given = (
        "def f(x):\n    # Halve it.\n### BEGIN SOLUTION\n    y = x\n### END SOLUTION\n    return y"
    )
    publish([code(given)])
    (cell,) = notebooks.cells(tmp_path / "site/week.ipynb")
    assert "    # Halve it.\n    ...  # Your code goes here.\n    return y" in cell.source


def test_a_check_that_still_passes_stops_the_build_though_it_shows_nothing(tmp_path):
    source = "from rocedu.exercises import check as go\n"
    source += "assert go('hard_label_auc', lambda a, b: (a + 1 - b) / 2)"
    nbformat.write(nbformat.v4.new_notebook(cells=[code(source)]), tmp_path / "week.ipynb")
    with pytest.raises(Problem, match=r"cell 1 .*its check still passes"):
        build.write(tmp_path / "site", tmp_path, with_solutions=False)


def test_a_question_in_a_cell_holds_its_answer(publish):
    cells = [code("Quiz(Question('Who?', 1, why='zebra'))")]
    with pytest.raises(Problem, match="in a file beside the notebook"):
        publish(cells, with_answers=False)
    assert WORD in publish(cells)


def test_the_guides_sheet_comes_with_its_file_and_the_last_line_warns(publish, tmp_path, capsys):
    (tmp_path / "week1.py").write_text("E = Exercise(abs, [(1,)])")
    assert "week1.py E = Exercise" in publish([text("[Its file](week1.py)"), code("import week1")])
    cli.main(["site", str(tmp_path / "site"), "--from", str(tmp_path), "--no-solutions"])
    assert "unmarked work is published" in capsys.readouterr().out.splitlines()[-1]


def test_a_solutions_section_ends_at_the_next_heading_or_at_a_cell_that_is_vouched_for(publish):
    solution = [text("### Solution", metadata=TAGGED), code(WORD, metadata=TAGGED)]
    for ending in (text("### Next"), text("Go on.", metadata=VOUCHED)):
        cells = [nbformat.from_dict(dict(cell)) for cell in (*solution, ending, code("horse"))]
        written = publish(cells)
        assert "horse" in written
        assert WORD not in written


def test_a_signature_before_a_mark_stays(publish, tmp_path):
    publish([code(f"def f(x):  # BEGIN SOLUTION\n    return {WORD}  # END SOLUTION")])
    (cell,) = notebooks.cells(tmp_path / "site/week.ipynb")
    assert cell.source == "def f(x):\n    ...  # Your code goes here."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("helper.py", between("SOLUTION")),
        ("notes.md", fold("Solution")),
        ("a.txt", between("SOLUTION")),
    ],
)
def test_a_linked_file_loses_what_is_marked_and_is_named(publish, tmp_path, capsys, name, content):
    (tmp_path / name).write_text(f"horse\n{content}")
    (tmp_path / "data.csv").write_text("1")
    written = publish([text(f"[a]({name}) [b](data.csv)")])
    assert "horse" in written
    assert WORD not in written
    assert WORD in (tmp_path / name).read_text()
    said = capsys.readouterr().out
    assert f"Copying {name}, less what is marked." in said
    assert "Copying data.csv." in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.py", f"# BEGIN SOLUTION\n{WORD}"),
        ("a.R", between("SOLUTION")),
        ("a.IPYNB", WORD),
        ("a.Rmd", fold("Solution")),
        ("a.txt", "\0".join(between("SOLUTION"))),
    ],
)
def test_a_linked_file_that_cannot_be_cut_stops_the_build(publish, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(Problem, match=f"Nothing was written. {name} may hold"):
        publish([text(f"[a]({name})")])
    assert WORD not in publish([text("No link.")])


def test_the_glossary_loses_what_is_marked(publish, tmp_path):
    (tmp_path / "glossary.md").write_text(f"# Terms\n\n- horse\n\n{fold('Solution')}")
    written = publish([text("Go on.")])
    assert "horse" in written
    assert WORD not in written


def test_a_cell_that_shows_another_files_solution_stops_the_build(tmp_path):
    (tmp_path / "marks.md").write_text(between("SOLUTION"))
    (tmp_path / "fold.html").write_text(fold("Solution"))
    sources = ["print(open('marks.md').read())", "Markdown('marks.md')", "HTML('fold.html')"]
    cells = [code(f"from IPython.display import *\n{source}") for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "week.ipynb")
    with pytest.raises(Problem) as refusal:
        build.write(tmp_path / "site", tmp_path, with_solutions=False)
    assert str(refusal.value).count("from another file") == 3
