"""Fill the templates: the front page, a page and a deck for each lesson, and the lecture."""

import html
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from bs4 import BeautifulSoup, Tag
from pygments.formatters import HtmlFormatter

from rocedu._course.lab import course
from rocedu._course.player.scripts import joined
from rocedu._course.quiz.quiz import POSABLE
from rocedu._course.site import outputs, prose, slides
from rocedu._course.site.lesson import Lesson, settings
from rocedu.plots import _colours

LECTURE, QUESTIONS = "lecture.slides.html", "questions.html"
_FOLDED_CODE = '<details class="code"><summary>The code that draws this</summary>{}</details>'
_HOW_TO_CHECK = (
    '<p class="aside">To have your answer checked, '
    '<a href="index.html#run">run this lesson as a notebook</a>.</p>'
)
_HOW_TO_WORK = (
    '<p class="aside">To write your own code here, '
    '<a href="index.html#run">run this lesson as a notebook</a>.</p>'
)


def render(lessons: list[Lesson], repository: str = "") -> dict[str, str]:
    """Each file's name and HTML."""
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["inline"] = prose.inline
    answers = None if QUESTIONS in (each.page for each in lessons) else questions(lessons)
    environment.globals |= {
        "has_questions": bool(answers),
        "repository": repository,
        "colours": _colours,
        "syntax": HtmlFormatter().get_style_defs(".highlight"),  # type: ignore[no-untyped-call]
        "joined": joined,
    }
    page, deck, index = (environment.get_template(f"{n}.html") for n in ("page", "deck", "index"))

    _unlink_quizzes(lessons)
    files, decks = {}, [slides.deck(lesson) for lesson in lessons]
    for at, lesson in enumerate(lessons):
        beside = {"before": lessons[:at][-1:], "after": lessons[at + 1 :][:1]}
        files[lesson.page] = page.render(beside, title=lesson.title, lesson=lesson, **_body(lesson))
        files[lesson.deck] = deck.render(title=lesson.title, slides=decks[at], back=lesson.page)
    lecture = slides.lecture(decks)
    if lecture:
        files[LECTURE] = deck.render(title="The lecture", slides=lecture, back="index.html")
    if answers:
        alone: dict[str, Any] = dict.fromkeys(["before", "after", "lesson", "sections"], ())
        files[QUESTIONS] = page.render(alone, title=answers.select("h1")[0].text, body=answers)
    files["index.html"] = index.render(
        title="",
        front=_front(lessons),
        parts=_parts(lessons),
        first=lessons[0],
        minutes=sum(slide.minutes for slide in lecture),
    )
    return {name: _unlink_dropped(text, files) for name, text in files.items()}


def _unlink_dropped(page: str, files: dict[str, str]) -> str:
    """A link to a lesson that this edition lacks becomes plain text."""
    link = r'<a href="(\d\d_\w+(?:\.slides)?\.html)[^"]*">(.*?)</a>'
    return re.sub(link, lambda found: found[0] if found[1] in files else found[2], page)


def _unlink_quizzes(lessons: list[Lesson]) -> None:
    dropped = tuple(set(course.names()) - {each.path.name for each in lessons})
    for output in (output for each in lessons for output in each.outputs):
        for versions in output.get("data", {}).get(POSABLE, {}).get("questions", []):
            for version in versions:
                if version["link"].startswith(dropped):
                    version["link"] = ""


def questions(lessons: list[Lesson]) -> BeautifulSoup | None:
    """docs/questions.md, with an index. An answer stays if this edition has a lesson on it."""
    text = (course.lessons().parent / "docs/questions.md").read_text(encoding="utf-8")
    opening, *answers = re.split(r"^(?=## )", text.replace("](../notebooks/", "]("), flags=re.M)
    names, kept = {each.path.name for each in lessons}, []
    for answer in answers:
        answer, _, see = answer.rpartition("\nSee ")
        links = re.finditer(r"\[[^]]*\]\(([^#]*)#\S*\)", see)
        if left := [link[0] for link in links if link[1] in names]:
            kept.append(f"{answer}\nSee {' · '.join(left)}\n\n")
    if not kept:
        return None
    headings: dict[str, Tag] = {}
    body = _anchored(prose.markdown("".join([opening, *kept])), headings)
    index = "".join(
        f'<li><a href="#{quote(anchor)}">{html.escape(heading.text)}</a></li>'
        for anchor, heading in headings.items()
    )
    body.select("h2")[0].insert_before(
        BeautifulSoup(f'<ul class="index">{index}</ul>', "html.parser")
    )
    return body


def _body(lesson: Lesson) -> dict[str, Any]:
    """A lesson's HTML, and its sections' titles by anchor."""
    headings: dict[str, Tag] = {}
    body = "\n".join(
        _code_cell(cell) if cell.cell_type == "code" else str(_anchored(prose.of(cell), headings))
        for cell in lesson.cells
    )
    return {"body": body, "sections": {a: h.text for a, h in headings.items() if h.name == "h2"}}


def _anchored(text: BeautifulSoup, headings: dict[str, Tag]) -> BeautifulSoup:
    """Give each heading an anchor, as JupyterLab names it, and add it to the page's `headings`."""
    for heading in text.select("h2, h3, h4"):
        anchor = heading.text.replace(" ", "-")
        if anchor in headings:
            anchor += f"-{sum(each.startswith(anchor) for each in headings) + 1}"
        heading["id"], headings[anchor] = anchor, heading
        look = {"class": "anchor", "aria-label": "link to this section"}
        heading.append(text.new_tag("a", attrs=look | {"href": f"#{quote(anchor)}"}))
    return text


def _code_cell(cell: Any) -> str:
    is_skipped = cell.metadata.get("slideshow", {}).get("slide_type") == "skip"
    if is_skipped and all(line.startswith("#") for line in cell.source.strip().splitlines()):
        return _HOW_TO_WORK  # such a cell is only a place to write in, and a page has none
    results, source = outputs.shown(cell), prose.code(cell.source)
    shown = "".join(_HOW_TO_CHECK if each.kind == "stub" else each.html for each in results)
    if any(each.kind == "quiz" for each in results):
        return shown  # its code may hold the answers
    only_draws = results and all(each.kind not in ("text", "stub") for each in results)
    return shown + _FOLDED_CODE.format(source) if only_draws else source + shown


def _front(lessons: list[Lesson]) -> dict[str, str] | None:
    """The explorer that a cell offers for the front page, or else the first."""
    cells = [cell for lesson in lessons for cell in lesson.cells if cell.cell_type == "code"]
    for cell in sorted(cells, key=lambda cell: "front" not in settings(cell)):
        for each in outputs.shown(cell):
            if each.kind == "explorer":
                return {"html": each.html, "text": settings(cell).get("front", "Move a slider.")}
    return None


def _parts(lessons: list[Lesson]) -> dict[str, list[tuple[Lesson, str]]]:
    """The map. A lesson belongs to the last part that was named, and comes with its question."""
    parts: dict[str, list[tuple[Lesson, str]]] = {}
    part = "The lessons"
    for lesson in lessons:
        question = None
        for first in lesson.cells[:1]:
            part = settings(first).get("part", part)
            question = prose.of(first).p if first.cell_type == "markdown" else None
        parts.setdefault(part, []).append((lesson, question.decode_contents() if question else ""))
    return parts
