"""Build the website and the slides from notebooks, for `rocedu site`."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rocedu._course.lab import course
from rocedu._course.problem import Problem
from rocedu._course.site import files, pages, running, signs, solutions
from rocedu._course.site.appendices import NewAudit
from rocedu._course.site.lesson import Lesson

LESSONS = course.lessons()


def write(
    folder: Path,
    source: Path = LESSONS,
    *,
    with_solutions: bool = True,
    with_answers: bool = True,
    repository: str = "",
    new_audit: NewAudit | None = None,
) -> list[str]:
    """Run the notebooks of `source`, and write the site. Return notes for their author.

    With `new_audit`, an edition that has lesson 17 gets a page of audits too.
    """
    if repository and not repository.startswith(("https://", "http://")):
        raise Problem(f"--repository must start with https://; got {repository}.")
    lessons = [Lesson.read(path) for path in sorted(source.glob("[!.]*.ipynb"))]
    if not lessons:
        raise Problem(f"There are no notebooks in {source}. Name their folder with --from.")
    files.check_destination(folder, source, lessons)
    if not with_solutions:  # before they run, so that no output can come from a solution
        for lesson in lessons:
            solutions.remove(lesson, with_answers=with_answers)
        signs.refuse(lessons, with_answers=with_answers)
    _run(lessons)
    if not with_solutions:
        for lesson in lessons:
            solutions.remove_from_outputs(lesson, with_answers=with_answers)
            print(f"Removed from {lesson.path.name}: {solutions.summary(lesson)}.")
        signs.refuse(lessons, with_answers=with_answers)
    texts = pages.render(
        lessons, repository, solutions=with_solutions, keys=with_answers, new_audit=new_audit
    )
    built = {name: text.encode() for name, text in texts.items()} | files.downloads(lessons)
    linked = files.linked(lessons, built)
    for name, content in linked.items():
        if not with_solutions:
            linked[name] = solutions.remove_from_file(name, content, with_answers=with_answers)
        print(f"Copying {name}" + ("." if linked[name] == content else ", less what is marked."))
    files.publish(built | linked, folder)
    return [f"{each.path.name}: {note}" for each in lessons for note in each.notes]


def _run(lessons: list[Lesson]) -> None:
    print(f"Running the notebooks in {lessons[0].path.parent}.", flush=True)
    pool = ThreadPoolExecutor(1 if "MEM_LIMIT" in os.environ else 2)  # Binder and hubs set that
    try:
        for done, _ in enumerate(pool.map(running.run, lessons)):
            print(f"{done + 1} of {len(lessons)}: {lessons[done].path.name}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
