"""Stop a build without solutions at a plain sign of one that is not marked."""

import re
from collections.abc import Iterator
from typing import Any

from rocedu._course.problem import Problem
from rocedu._course.site import marked, prose
from rocedu._course.site.lesson import Lesson
from rocedu._course.site.marked import tags
from rocedu._course.work import records

PUBLISH = "publish"  # the tag with which an author vouches for a cell

_SIGN = re.compile(
    r"(?<![a-z])(solutions?|answer|hidden(?! (layer|unit|size|state))|(?<!type: )ignore)(?![a-z])"
    r"|^\W*(\w+\W)?answers\b",
    re.I,
)
_BOLD = re.compile(r"^[\W\d]*?(?:\*\*|__|<b>|<strong>)([^*<\n]*)", re.M)
_OPENING = re.compile(  # of a line, as in "Solution: ..." or "(b) Model answer 2"
    r"^[^a-z\n]*(?:[a-z]\) *)?(?!your|the )((?:\w+ )?(?:solution|answer)s?(?: to [\w ]{1,20})?)"
    r"[\d. ]*(?:[:—–]|- |\. |[^\w\n]*$)",
    re.I | re.M,
)
_HEADINGS, _NO_HEADING = "h1, h2, h3, h4, h5, h6", 7


def refuse(lessons: list[Lesson], *, with_answers: bool) -> None:
    """Raise a `Problem` that names each cell with a sign of a solution."""
    found = [f"{x.path.name}: its name. Rename it." for x in lessons if _SIGN.search(x.path.stem)]
    for lesson in lessons:
        for cell in (cell for cell in lesson.notebook.cells if PUBLISH not in tags(cell)):
            found += [f"{lesson.name_of(cell)}: {why}." for why in _signs(cell, with_answers)][:1]
    _stop_at(found)


def refuse_under_headings(lesson: Lesson, sources: list[str]) -> None:
    """A tag on a "Solution" heading says nothing of the cells under it, so each needs its own.

    `sources` are the cells as they were written. A cell tagged `publish` ends the section too.
    """
    level, found = 0, []  # the level of such a heading, while its section lasts
    for cell, source in zip(lesson.notebook.cells, sources, strict=True):
        headings = _headings(source) if cell.cell_type == "markdown" else []
        if PUBLISH in tags(cell) or any(depth <= min(level, 6) for depth, _ in headings):
            level = 0
        if level and source.strip() and cell.source == source:
            why = (
                f"it lies under a solution's heading, until a heading or a cell tagged “{PUBLISH}”"
            )
            found.append(f"{lesson.name_of(cell)}: {why}.")
        if PUBLISH in tags(cell) or cell.source != source:  # or else the heading itself is refused
            is_title = _OPENING.match if cell.source == source else _SIGN.search
            level = level or next((depth for depth, text in headings if is_title(text)), 0)
    _stop_at(found)


def _stop_at(found: list[str]) -> None:
    if found:
        raise Problem(
            "\n  ".join(["Nothing was written, since these may hold a solution:", *found])
            + "\nPut a solution between lines that say BEGIN SOLUTION and END SOLUTION, or tag its "
            f"cells “solution”. If a cell holds none, tag it “{PUBLISH}”."
        )


def _headings(source: str) -> list[tuple[int, str]]:
    """Each heading's level and text. A last line that is only a label counts as the lowest."""
    for _, fold in list(marked.folds(source)):
        source = source.replace(fold, "")
    lines = [line for line in source.split("\n") if not marked.mark_in(line)]
    text = prose.markdown("\n".join(lines).replace("attachment:", ""))  # which may be gone
    headings = [(int(each.name[1]), each.text) for each in text.select(_HEADINGS)]
    last_line = text.text.strip().rpartition("\n")[2]
    return headings + ([(_NO_HEADING, last_line)] if _OPENING.fullmatch(last_line) else [])


def _signs(cell: Any, with_answers: bool) -> Iterator[str]:
    labels = re.findall(r"<!--(?! web:)(.*?)-->", cell.source, re.S)
    labels += tags(cell)
    labels += [name for name, _ in marked.folds(cell.source) if name.strip() != "Answer"]
    if cell.cell_type == "markdown":
        text = prose.of(cell)
        labels += [each.text for each in text.select(_HEADINGS)] + _BOLD.findall(cell.source)
        for summary in text.select("summary"):
            summary.extract()
        for block in text.select("p, div, li, td, br"):
            block.insert_before("\n")
        openings = _OPENING.finditer(text.text)  # a small letter may only go on with a sentence
        labels += [each[1] for each in openings if each[1][0].isupper() or ":" in each[0]]
    elif cell.cell_type == "code":
        labels += re.findall(r"#(.*)", cell.source)
        makers = "Exercise" if with_answers else "Exercise|Question"
        if call := re.search(rf"\b({makers})\(", cell.source):
            yield f"its {call[0]}...) holds the answer. Define that in a file beside the notebook"
    elif cell.source.strip() not in ("", marked.blank(is_code=False)):
        yield "it is a raw cell, which the page hides and the download shows"
    yield from (f"it says “{label.strip()}”" for label in labels if _SIGN.search(label))
    if any(isinstance(x, records.Checked) and x.is_done for x in records.in_cell(cell)):
        yield "its check still passes"
    for output in cell.get("outputs", []):
        texts = [x for kind, x in output.get("data", {}).items() if kind.startswith("text/")]
        if any(marked.is_marked(each) for each in [output.get("text", ""), *texts]):
            yield "it shows a marked solution from another file"
