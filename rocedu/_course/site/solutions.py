"""Take out of a lesson, and of the files that it links to, all that is marked as a solution."""

import re
from collections import Counter
from typing import Any

from rocedu._course.quiz.quiz import POSABLE
from rocedu._course.site import marked, signs
from rocedu._course.site.lesson import Lesson
from rocedu._course.site.marked import Text, tags

_FOR_GRADING = ("grade", "grade_id", "locked", "points", "schema_version", "solution", "task")
_PROSE = (".md", ".markdown", ".txt", ".html", ".htm")


def remove(lesson: Lesson, *, with_answers: bool) -> None:
    """Remove solutions from the sources and the metadata, and all saved outputs."""
    _keep(lesson.notebook.metadata, "kernelspec", "language_info")
    sources = [cell.source for cell in lesson.notebook.cells]
    for cell in lesson.notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
        text = _without_solutions(cell, lesson.name_of(cell), with_answers)
        cell.source = text.source
        lesson.removed += text.removed
        _clean_metadata(cell, is_cut=bool(text.removed), with_answers=with_answers)
    signs.refuse_under_headings(lesson, sources)


def _without_solutions(cell: Any, name: str, with_answers: bool) -> Text:
    text = Text(cell.source, name, is_code=cell.cell_type == "code")
    is_tagged = any(tag.lower() in ("solution", "solutions") for tag in tags(cell))
    if not is_tagged:
        text.remove_between_marks()
    is_graded = cell.metadata.get("nbgrader", {}).get("solution")
    if is_tagged or (is_graded and "solution" not in text.removed):
        text.remove_all()
    if not text.is_code:
        text.remove_folds(with_answers=with_answers)
    if text.removed and re.match(r"\s*%%(write)?file", text.source):
        raise text.unsure("without it, it would overwrite your file. Tag it “solution”.")
    return text


def remove_from_file(name: str, content: bytes, *, with_answers: bool) -> bytes:
    """The copy of a linked file that may be published. The author's own stays as it is."""
    source, kind = content.decode(errors="surrogateescape"), name.lower()
    text = Text(source, name, is_code=not kind.endswith(_PROSE))
    if kind.endswith(".ipynb"):
        raise text.unsure("it is a notebook that the build does not read. Remove the link to it.")
    if kind.endswith((".py", *_PROSE)):
        text.remove_between_marks()
    if not text.is_code:
        text.remove_folds(with_answers=with_answers)
    if marked.is_marked(text.source.replace("\0", "")):  # UTF-16 has those between its letters
        raise text.unsure("its marked parts cannot be cut from such a file. Remove the link to it.")
    return text.source.encode(errors="surrogateescape")


def remove_from_outputs(lesson: Lesson, *, with_answers: bool) -> None:
    """A traceback quotes code from other files, and a quiz needed its answers in order to run."""
    for output in lesson.outputs:
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {output.evalue}"]
        if not with_answers and output.get("data", {}).pop(POSABLE, None):
            lesson.removed.append("answer key")


def summary(lesson: Lesson) -> str:
    counts = Counter(lesson.removed)
    return ", ".join(f"{kind} ({count})" for kind, count in counts.items()) or "nothing"


def _clean_metadata(cell: Any, *, is_cut: bool, with_answers: bool) -> None:
    """Keep only what Jupyter, nbgrader and the slides need, and no wording for what was cut."""
    metadata = cell.metadata
    _keep(metadata, "deletable", "editable", "nbgrader", "rocedu", "slideshow", "tags")
    _keep(metadata.get("nbgrader", {}), *_FOR_GRADING)
    own = metadata.get("rocedu", {})
    if is_cut:
        _keep(own, "code", "lecture", "part", "picture")
        metadata["tags"] = [tag for tag in tags(cell) if "solution" not in tag.lower()]
    if not (with_answers and "<details" in cell.source):
        own.pop("answer", None)
    if not with_answers:
        own.pop("steps", None)  # their sentences give the answer
    attachments = cell.get("attachments", {})
    _keep(attachments, *(name for name in attachments if _is_used(name, cell.source)))


def _is_used(attachment: str, source: str) -> bool:
    """Its whole name must stand there, and so be followed by the link's end or its title."""
    pattern = rf"""attachment:{re.escape(attachment)}[ \t]*([)>"'\r\n]|\Z)"""
    return bool(re.search(pattern, source))


def _keep(mapping: dict[str, Any], *keys: str) -> None:
    for key in mapping.keys() - set(keys):
        del mapping[key]
