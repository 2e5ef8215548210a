"""Several questions, and their versions."""

import copy
import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import unquote, urlsplit

from rocedu._core.checks import whole_number
from rocedu._course import live, session
from rocedu._course.quiz.question import Clash, Drawing, Question, written
from rocedu._course.quiz.widget import QuizWidget
from rocedu._course.templates import render
from rocedu._course.work.records import Answer
from rocedu.plots._colours import GREEN, ORANGE

Source = Question | Callable[[Random], Question]

POSABLE = "application/vnd.rocedu.quiz+json"  # the media type of what quiz.js is given
_VERSIONS, _DRAWS = 10, 200
_STYLE = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")


class Quiz:
    """Questions that check their own answers. Show it by ending a cell with it.

    Each is a `Question`, or a function from a seeded `random.Random` to one. A function is
    called again if its numbers make two answers coincide. `questions` is this seed's list.
    """

    def __init__(self, *questions: Source, seed: int = 0) -> None:
        if not questions:
            raise ValueError("A quiz needs at least one question.")
        self.sources, self.seed = questions, whole_number(seed, "seed", -(2**63))
        self.name = ""  # for `rocedu progress`, if it is one of the course's
        self.questions = [next(stream) for stream in self._streams()]

    def __repr__(self) -> str:
        return "\n\n".join(f"{n}. {each!r}" for n, each in enumerate(self.questions, start=1))

    def _streams(self) -> list[Iterator[Question]]:
        return [versions(each, Random(f"{self.seed} {n}")) for n, each in enumerate(self.sources)]

    def posable(self) -> dict[str, Any]:
        """What quiz.js is given. Its `id` changes when the questions do."""
        questions = [distinct(itertools.islice(each, _VERSIONS)) for each in self._streams()]
        gist = [(x.text, x.options, written(x, x.answer)) for each in questions for x in each]
        colours = f".rocedu-quiz {{ --right: {GREEN}; --wrong: {ORANGE}; }}\n"
        return {
            "id": hashlib.sha256(ascii(gist).encode()).hexdigest()[:12],
            "questions": [[_for_the_browser(version) for version in each] for each in questions],
            "style": colours + _STYLE,
        }

    def on_paper(self, answers: Sequence[Answer] = ()) -> str:
        """The questions as HTML, and how the first try at each went."""
        return render("quiz/paper.html", "saved", self.questions, answers)

    def _ipython_display_(self) -> None:
        def still(answers: list[Answer]) -> dict[str, str]:
            return {"text/html": self.on_paper(answers), "text/plain": repr(self)}

        if live.is_for_the_site():
            return live.show(None, (still([]) | {POSABLE: self.posable()}, {}))
        own_name = f"quiz {session.variable_for(self) or self.questions[0].text[:30]}"
        QuizWidget(self.posable(), self.name or own_name, still).show()


def distinct(questions: Iterable[Question]) -> list[Question]:
    found: dict[str, Question] = {}
    for question in questions:
        found.setdefault(content(question), question)
    return list(found.values())


def versions(source: Source, rng: Random) -> Iterator[Question]:
    """Versions of a question without end, and new ones for as long as those are easy to find."""
    if isinstance(source, Question):
        yield from itertools.repeat(source)
    elif not callable(source):
        raise TypeError(
            f"Give each Question, or function that makes one, by itself; got {source!r}."
        )
    else:
        seen: set[str] = set()
        repeats = 0
        while True:
            question = _made(source, rng)
            if seen and content(question) in seen and repeats < _VERSIONS:
                repeats += 1
                continue
            yield question
            repeats = repeats if content(question) in seen else 0
            seen.add(content(question))


def shuffled(question: Question, rng: Random) -> Question:
    question = copy.copy(question)
    question.options = rng.sample(question.options, len(question.options))
    return question


def _made(make: Callable[[Random], Question], rng: Random) -> Question:
    name = getattr(make, "__name__", repr(make))
    for _ in range(_DRAWS):
        try:
            question = make(rng)
        except Clash as error:
            clash = error
            continue
        if not isinstance(question, Question):
            raise TypeError(f"{name}(rng) must return a Question; got {question!r}.")
        return shuffled(question, rng)
    raise ValueError(f"{name}(rng) made no sound question in {_DRAWS} draws. {clash}")


def content(question: Question) -> str:
    """Equal for two versions that differ only in the order of their options."""
    picture = question.draw.key if isinstance(question.draw, Drawing) else question.picture
    return repr((question.text, sorted(question.options), question.answer, picture))


def _for_the_browser(question: Question) -> dict[str, Any]:
    """quiz.js describes each entry."""
    data, about = question.picture or ({}, {})
    values = [question.answer, *(value for value, _ in question.wrong)]
    page, section = (unquote(part) for part in urlsplit(question.link)[2::2])
    return {
        "text": question.text,
        "wanted": question.wanted,
        "options": question.options,
        "choices": question.options or [written(question, value) for value in sorted(values)],
        "answer": question.answer,
        "written": written(question, question.answer),
        "decimals": question.decimals,
        "why": question.why,
        "wrong": question.wrong,
        "picture": about["image/png"] | {"src": f"data:image/png;base64,{data['image/png']}"}
        if data
        else None,
        "link": question.link,
        "section": section.replace("-", " ") or page or question.link,
    }
