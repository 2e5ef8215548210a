"""`rocedu exam`: papers to print, each with its own numbers, and one key."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from random import Random

from rocedu._course import folder as folders
from rocedu._course.problem import Problem
from rocedu._course.quiz import course
from rocedu._course.quiz.earlier import KEY, EarlierExam
from rocedu._course.quiz.question import Question, lettered, written
from rocedu._course.quiz.quiz import Quiz, Source, content, distinct, shuffled, versions
from rocedu._course.sheet import as_csv
from rocedu._course.templates import render

_RECORD, _MOODLE, _MOST_PAPERS = ".rocedu-exam.json", "moodle.xml", 500


def write(
    folder: Path, names: list[str], papers: int, seed: int | None = None, *, moodle: bool = False
) -> list[str]:
    """Write an exam, or add to the one that is there. Return the files that hold the answers."""
    if not 1 <= papers <= _MOST_PAPERS:
        raise Problem(f"--versions must be from 1 to {_MOST_PAPERS}; got {papers}.")
    ours = folders.read_record(folder / _RECORD)
    earlier = EarlierExam(folder, ours)
    seed = earlier.seed() if seed is None else seed
    moodle = moodle or _MOODLE in earlier.files
    names = list(dict.fromkeys(name.zfill(2) for name in names))
    try:
        files = _files(names, papers, seed, moodle)
    except Problem:
        raise
    except Exception as error:
        own = [x for x in traceback.extract_tb(error.__traceback__) if x.filename in names]
        if not (own or isinstance(error, TypeError | ValueError | SyntaxError)):
            raise
        place = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
        raise Problem(f"{place}{type(error).__name__}: {error}") from error
    earlier.refuse_to_change(files)
    folders.fill(folder, files, _RECORD, ours)
    return [name for name in (KEY, "key.csv", _MOODLE) if name in files]


def _files(names: list[str], papers: int, seed: int, moodle: bool) -> dict[str, bytes]:
    streams: dict[str, Iterator[Question]] = {}
    for name in names:
        for place, source in enumerate(_sources(name)):
            sample = content(next(versions(source, Random(0))))  # two files may hold one question
            rng = Random(f"exam {seed} {Path(name).name} {place}")
            streams.setdefault(sample, versions(source, rng))
    order = Random(seed)
    exam = Random(f"{seed} {names}").randrange(1000, 10_000)  # ties a paper to its key
    sets, pages = [], {}
    for number in range(1, papers + 1):
        sets.append([shuffled(next(each), order) for each in streams.values()])
        pages[f"paper-{number:03}.html"] = render(
            "quiz/paper.html", "paper", exam, number, sets[-1]
        )
        print(f"Paper {number} of {papers}", end="\r" if number < papers else "\n", flush=True)
    answers = [[(_answer(each), each.why) for each in questions] for questions in sets]
    pages[KEY] = render("quiz/paper.html", "key", exam, names, seed, answers)
    if moodle:
        banks = [distinct(each) for each in zip(*sets, strict=True)]
        pages[_MOODLE] = render("quiz/moodle.xml", "bank", exam, banks, written)
    files = {name: page.encode(errors="replace") for name, page in pages.items()}
    return files | {"key.csv": as_csv(_key(sets))}


def _key(sets: list[list[Question]]) -> Iterator[list[str | float]]:
    yield ["paper", "question", "answer", "why"]
    for paper, questions in enumerate(sets, start=1):
        for number, each in enumerate(questions, start=1):
            answer = _answer(each)
            is_typed = not each.options
            yield [paper, number, float(answer.replace(",", "")) if is_typed else answer, each.why]


def _sources(name: str) -> list[Source]:
    """The questions of one of the course's quizzes, or of those in a teacher's Python file."""
    if not name.endswith(".py"):
        known = [x for x in course.quizzes() if " " not in x]  # "case 1" needs its lesson beside it
        if name not in known:
            raise Problem(f"No quiz is called {name}. Name a Python file, or {', '.join(known)}.")
        return list(course.quiz(name).sources)
    sys.path.append(str(Path(name).parent))  # for what it imports from beside it
    quizzes = [each for each in runpy.run_path(name).values() if isinstance(each, Quiz)]
    if not quizzes:
        raise Problem(f"{name} names no quiz. Give it one, as in: WEEK_1 = Quiz(first, second)")
    return [source for quiz in quizzes for source in quiz.sources]


def _answer(question: Question) -> str:
    letters = {option: f"{letter}. " for letter, option in lettered(question.options)}
    return letters.get(question.answer, "") + written(question, question.answer)
