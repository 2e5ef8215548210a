"""The result of a check, which shows itself."""

from dataclasses import dataclass

from rocedu._course.templates import render
from rocedu._course.work.records import NOT_TRIED, NOT_YET, PASSED
from rocedu.plots._colours import GREEN, GREY, ORANGE

_MARKS = {
    "Correct": ("✓", GREEN),
    "Not yet": ("✗", ORANGE),
    "Not attempted yet": ("○", GREY),
}
RECORDED_AS = {"Correct": PASSED, "Not yet": NOT_YET, "Not attempted yet": NOT_TRIED}


@dataclass(frozen=True)
class Verdict:
    """`passed` says whether the answer is right, and `message` says why or why not."""

    _heading: str
    _text: str
    _details: str = ""

    @property
    def passed(self) -> bool:
        return self._heading == "Correct"

    @property
    def message(self) -> str:
        return f"{self._heading}. {self._text}\n{self._details}".rstrip()

    def for_the_record(self) -> tuple[str, str]:
        """The verdict in `rocedu progress`'s words, and the mistake if there was one."""
        verdict = RECORDED_AS[self._heading]
        return verdict, self._text if verdict == NOT_YET else ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        parts = *_MARKS[self._heading], self._heading, self._text, self._details
        return render("parts.html", "verdict", *parts)
