"""A verdict, or a quiz's answers, as data. An output's metadata and the journal hold the same."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

Answer = dict[str, Any]  # to one question. quiz.js describes its entries

NOT_TRIED, NOT_YET, PASSED = _VERDICTS = ("not tried", "not yet", "passed")
DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_FIRST_TRY = ("first", "firstAt", "mistake", "link", "section")
_KINDS = {"first": bool, "firstAt": int, "at": int, "mistake": str, "link": str, "section": str}


@dataclass(frozen=True)
class Checked:
    """The verdict on an exercise. `id` tells two exercises of one name apart, if it is known."""

    id: str
    name: str
    verdict: str
    mistake: str = ""

    def data(self) -> dict[str, Any]:
        about = {"exercise": self.id, "name": self.name}
        return about | {"verdict": self.verdict, "mistake": self.mistake}

    def blank(self) -> "Checked":
        return replace(self, verdict=NOT_TRIED, mistake="")

    def merged(self, later: "Checked") -> "Checked":
        """What has passed once stays passed."""
        return max(later, self, key=lambda each: _VERDICTS.index(each.verdict))

    @property
    def is_begun(self) -> bool:
        return self.verdict != NOT_TRIED

    @property
    def is_done(self) -> bool:
        return self.verdict == PASSED

    @property
    def mistakes(self) -> list[str]:
        return [self.mistake] if self.mistake else []

    def __str__(self) -> str:
        return self.verdict


@dataclass(frozen=True)
class Answered:
    """A quiz, with an entry for each question. Its `id` changes when the questions do."""

    id: str
    name: str
    answers: list[Answer]

    def data(self) -> dict[str, Any]:
        return {"quiz": self.id, "name": self.name, "answers": self.answers}

    def blank(self) -> "Answered":
        return replace(self, answers=[{} for _ in self.answers])

    def merged(self, later: "Answered") -> "Answered":
        pairs = zip_longest(self.answers, later.answers, fillvalue=Answer())
        return replace(self, answers=[_merged(*pair) for pair in pairs])

    @property
    def is_begun(self) -> bool:
        return any("first" in each for each in self.answers)

    @property
    def is_done(self) -> bool:
        return self.is_begun and all("first" in each for each in self.answers)

    @property
    def right(self) -> int:
        return sum(each.get("first", False) for each in self.answers)

    @property
    def mistakes(self) -> list[str]:
        numbered = enumerate(self.answers, start=1)
        return [f"question {n}: {each['mistake']}" for n, each in numbered if each.get("mistake")]

    @property
    def reread(self) -> list[str]:
        missed = [x for x in self.answers if x.get("first") is False and x.get("link")]
        return [f"{each['link'].partition('.')[0]}: {each.get('section')}" for each in missed]

    def __str__(self) -> str:
        left = sum("first" not in each for each in self.answers)
        score = f"{self.right} of {len(self.answers)} at the first try"
        return f"{score}, {left} not tried" if left else score


Record = Checked | Answered


def _merged(one: Answer, other: Answer) -> Answer:
    """The latest entry, with the earliest first try. Of two tries with no time, a miss counts."""
    latest = max(one, other, key=lambda each: (each.get("at", 0), len(each)))
    tries = [each for each in (one, other) if "first" in each]
    if not tries:
        return latest
    first = min(tries, key=lambda each: (each.get("firstAt", 0), each["first"]))
    entry = {key: value for key, value in latest.items() if key not in _FIRST_TRY}
    return entry | {key: first[key] for key in _FIRST_TRY if key in first}


def from_data(data: dict[str, Any]) -> Record:
    """The reverse of `data()`. It raises one of `DAMAGE` at anything else."""
    name = str(data.get("name", ""))
    if "exercise" in data:
        if data["verdict"] not in _VERDICTS:
            raise ValueError(f"{data['verdict']!r} is no verdict.")
        return Checked(str(data["exercise"]), name, data["verdict"], str(data["mistake"]))
    for answer in data["answers"]:
        if any(not isinstance(answer[key], _KINDS[key]) for key in answer.keys() & _KINDS.keys()):
            raise TypeError(f"{answer!r} is no answer.")
    return Answered(str(data["quiz"]), name, data["answers"])


def in_cell(cell: dict[str, Any]) -> list[Record]:
    marks = [output.get("metadata", {}).get("rocedu", {}) for output in cell.get("outputs", [])]
    return [from_data(each) for each in marks if "exercise" in each or each.get("answers")]
