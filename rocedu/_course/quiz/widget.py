"""A quiz in a notebook. Each answer goes into the journal, and into the output that is saved."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from rocedu._course import live, session
from rocedu._course.player.scripts import joined
from rocedu._course.quiz.links import twins
from rocedu._course.work.journal import Journal
from rocedu._course.work.records import Answer, Answered

_TO_ANSWER = "To answer this quiz, run the lesson."


class QuizWidget(anywidget.AnyWidget):
    """notebook.js sends the answers that it has, and `answers` becomes all that are known."""

    _esm = joined("player/parts.js", "quiz/quiz.js", "quiz/notebook.js")
    quiz = traitlets.Dict().tag(sync=True)
    answers: Any = traitlets.List().tag(sync=True)

    def __init__(
        self, quiz: dict[str, Any], name: str, still: Callable[[list[Answer]], dict[str, str]]
    ) -> None:
        super().__init__(quiz=quiz)
        self._name, self._still, self._journal = name, still, Journal(session.folder())
        self._twins = ipywidgets.Output(layout={"display": "none"}).add_class("rocedu-twins")

    def show(self) -> None:
        self._journal.rescue()
        saved = self._take([])
        live.show(ipywidgets.VBox([self, self._twins]), ({"text/plain": _TO_ANSWER}, {}))
        copy = live.Copy(saved)
        self.on_msg(lambda _, answers, __: copy.rewrite(self._take(answers)))

    def _take(self, answers: list[Answer]) -> live.Bundle:
        """Keep the answers, and look for lessons that were renamed. Return the output to save."""
        answers = answers or [{} for _ in self.quiz["questions"]]
        known = self._journal.answer(Answered(self.quiz["id"], self._name, answers))
        self.answers = known.answers
        links = {version["link"] for versions in self.quiz["questions"] for version in versions}
        self._twins.outputs = (twins(links, self._journal.folder or Path()),)
        return self._still(known.answers), {"rocedu": known.data() if any(known.answers) else {}}
