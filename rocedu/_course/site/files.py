"""The files beside the pages: each notebook, and whatever its text links to. Nothing else."""

from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat

from rocedu._course import folder as folders
from rocedu._course.player.player import PLAYABLE
from rocedu._course.problem import Problem
from rocedu._course.quiz.quiz import POSABLE
from rocedu._course.site import prose
from rocedu._course.site.lesson import Lesson

_RECORD = ".rocedu-site.json"


def check_destination(folder: Path, source: Path, lessons: list[Lesson]) -> None:
    """Refuse at once to write over somebody's notebooks or pages."""
    hint = f"To build from the notebooks there, pass --from {folder}, and name another folder."
    ours = folders.read_record(folder / _RECORD)
    if folder.resolve() == source.resolve():
        raise Problem(f"The site would overwrite the notebooks in {folder}. {hint}")
    folders.refuse_others(folder, [each.path.name for each in lessons], ours, hint)
    pages = [name for each in lessons for name in (each.page, each.deck)]
    folders.refuse_others(folder, ["index.html", *pages], ours)


def downloads(lessons: list[Lesson]) -> dict[str, bytes]:
    return {each.path.name: _for_download(each) for each in lessons}


def linked(lessons: list[Lesson], built: Collection[str]) -> dict[str, bytes]:
    """The files that the lessons link to, other than those that are built."""
    found = {}
    for lesson in lessons:
        home = lesson.path.parent.resolve()
        for name in sorted(_links(lesson)):
            file = (home / name).resolve()
            inside = file.relative_to(home).as_posix() if file.is_relative_to(home) else None
            if inside in built:
                continue
            if inside and file.is_file():
                found[inside] = file.read_bytes()
            else:
                lesson.notes.append(f"It links to {name}, which is not in its folder.")
    return found


def publish(files: dict[str, bytes], folder: Path) -> None:
    files = files | {".nojekyll": b""}  # GitHub Pages would drop names that start with _
    folders.fill(folder, files, _RECORD, folders.read_record(folder / _RECORD))


def _links(lesson: Lesson) -> set[str]:
    """The files that a lesson's text links to."""
    texts = [prose.of(cell) for cell in lesson.cells if cell.cell_type == "markdown"]
    tags = [tag for text in texts for tag in text.select("[href], [src]")]
    urls = [urlsplit(str(tag.get("href") or tag.get("src"))) for tag in tags]
    return {unquote(url.path) for url in urls if url.path and not (url.scheme or url.netloc)}


def _for_download(lesson: Lesson) -> bytes:
    for output in lesson.outputs:
        for kind in (PLAYABLE, POSABLE):
            output.get("data", {}).pop(kind, None)
    return f"{nbformat.writes(lesson.notebook)}\n".encode()
