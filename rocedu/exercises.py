"""Check a learner's function or answer, and name the misunderstanding behind a wrong one.

Each lesson's exercises and questions are in its folder under `_course/lessons/`.
"""

from typing import TYPE_CHECKING

from rocedu._course import session
from rocedu._course.checker.check import check
from rocedu._course.checker.exercise import Exercise
from rocedu._course.checker.verdict import Verdict
from rocedu._course.quiz.course import quiz
from rocedu._course.quiz.question import Question
from rocedu._course.quiz.quiz import Quiz
from rocedu._course.work.journal import Journal

if TYPE_CHECKING:
    from rocedu._course.lessons.l17_review.audit import Audit

__all__ = ["Exercise", "Question", "Quiz", "Verdict", "audit", "check", "quiz"]

# A lesson imports this in its first cell. By then Run All has cleared the outputs of all the rest.
Journal(session.folder()).rescue()


def audit(seed: int) -> "Audit":
    """A new case for each seed: a report with one flaw from the course, or none.

    >>> audit(1).quiz.questions[0].text
    'What is wrong with this report, if anything?'
    """
    from rocedu._course.lessons.l17_review.audit import new_audit  # only here: it needs pandas

    return new_audit(seed)
