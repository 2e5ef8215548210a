"""Remove the solutions that their author has marked: with lines, a tag, or a fold."""

import re
from collections.abc import Iterator
from typing import Any

from rocedu._course.problem import Problem

_NAMES = r"(BEGIN|END)[ _-]*(SOLUTION|HIDDEN[ _-]*TEST|MARK[ _-]*SCHEME)S?"
_IN_CAPITALS, _BY_ITSELF = re.compile(rf"\b{_NAMES}\b"), re.compile(rf"^\W*{_NAMES}\W*$", re.I)
_KINDS = {"S": "solution", "H": "hidden test", "M": "mark scheme"}
_AUTOTEST = re.compile(r"^ *#+ *(HASHED )?AUTOTEST.*\n?", re.M)
_SIGNATURE = re.compile(r"\s*(def|class) [^#]*:(?=\s*#)")


class Text:
    """A cell's source, or a file's. `name` says where it is, and `removed` what was taken out."""

    def __init__(self, source: str, name: str, *, is_code: bool) -> None:
        self.source, self.name, self.is_code = source, name, is_code
        self.removed: list[str] = []

    def unsure(self, why: str) -> Problem:
        return Problem(f"Nothing was written. {self.name} may hold a solution: {why}")

    def remove_all(self) -> None:
        self.source = blank(is_code=self.is_code)
        self.removed.append("solution cell")

    def remove_between_marks(self) -> None:
        """Remove the lines from each BEGIN to its END, as nbgrader does."""
        lines = self.source.split("\n")
        marks = [(at, mark) for at, line in enumerate(lines) if (mark := mark_in(line))]
        found = [(mark[1].upper(), _KINDS[mark[2][0].upper()]) for _, mark in marks]
        if found != [(side, kind) for _, kind in found[::2] for side in ("BEGIN", "END")]:
            raise self.unsure(
                "give each BEGIN its END, on a later line of the same cell or file. To speak of "
                "a mark in a sentence, write it in small letters."
            )
        for place in reversed(range(0, len(marks), 2)):
            (first, begin), (last, _), kind = marks[place], marks[place + 1], found[place][1]
            stub = [self._stub(lines[first : last + 1])] if kind == "solution" else []
            lines[first : last + 1] = self._before(begin) + stub
            self.removed.append(kind)
        self.source, autotests = _AUTOTEST.subn("", "\n".join(lines))
        self.removed += ["hidden test"] * autotests

    def remove_folds(self, *, with_answers: bool) -> None:
        words = "solution" if with_answers else "solution|answer"
        for summary, text in list(folds(self.source)):
            word = _word_in(summary, words)
            if word and text in self.source:
                if not re.search(r"</details\s*>$", text, re.I):
                    raise self.unsure("its fold has no end. Close it with </details>.")
                self.removed.append(f"folded {word[1].lower()}")
                self.source = self.source.replace(text, "").strip()

    def _before(self, begin: re.Match[str]) -> list[str]:
        """What stays of a BEGIN's line. Only a signature is plainly no part of the solution."""
        if signature := _SIGNATURE.match(begin.string):
            return [signature[0]]
        if re.match(r"[^#]*\w", begin.string[: begin.start(1)]):
            raise self.unsure(f"put {begin[1]} {begin[2]} on a line of its own.")
        return []

    def _stub(self, region: list[str]) -> str:
        opening = next(line for line in [*region[1:-1], region[-1]] if line.strip())
        indent = opening.removesuffix(opening.lstrip()) if self.is_code else ""
        return indent + blank(is_code=self.is_code)


def blank(*, is_code: bool) -> str:
    return "...  # Your code goes here." if is_code else "Yours goes here."


def mark_in(line: str) -> re.Match[str] | None:
    return _IN_CAPITALS.search(line) or _BY_ITSELF.search(line)


def is_marked(text: str) -> bool:
    """Whether it has a mark, or a fold that is called a solution."""
    has_fold = any(_word_in(summary, "solution") for summary, _ in folds(text))
    return has_fold or any(map(mark_in, text.splitlines()))


def _word_in(summary: str, words: str) -> re.Match[str] | None:
    return re.search(rf"(?<![a-z])({words})s?(?![a-z])", summary, re.I)


def tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def folds(source: str) -> Iterator[tuple[str, str]]:
    """The summary and the whole text of each `<details>`. One that is left open runs to the end."""
    marks = list(re.finditer(r"<(/?)details\b[^>]*>", source, re.I))
    for at, opening in enumerate(marks):
        if not opening[1]:
            depth, end, own = 0, len(source), ""  # `own` is what lies in no inner fold
            for mark, following in zip(marks[at:], [*marks[at + 1 :], None], strict=True):
                depth += -1 if mark[1] else 1
                if not depth:
                    end = mark.end()
                    break
                if depth == 1:
                    own += source[mark.end() : following.start() if following else None]
            summaries = re.findall(r"<summary\b.*?(?:</summary|\Z)", own, re.I | re.S)
            words = re.sub(r"<br\W*>", " ", " ".join(summaries), flags=re.I)
            yield re.sub(r"<[^>]*>?", "", words), source[opening.start() : end]
