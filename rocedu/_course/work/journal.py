"""The hidden file beside the notebooks, which keeps records when Jupyter clears their outputs.

Each line is a record, and lines are only ever added. So two kernels can share the file, and a
damaged line costs no other.
"""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from rocedu._course import session
from rocedu._course.lab.course import VERSIONS
from rocedu._course.work import older, records
from rocedu._course.work.records import DAMAGE, Answered, Checked, Record

NAME = ".rocedu-work.jsonl"

Line = tuple[Record, str]  # with the notebook that it was copied from, if it was
R = TypeVar("R", bound=Record)

_unwritten: dict[Path | None, list[Line]] = defaultdict(list)  # for as long as the kernel runs


def parse(content: bytes) -> list[Line]:
    lines = []
    for line in content.splitlines():
        with suppress(*DAMAGE):
            data = json.loads(line)
            lines.append((records.from_data(data), str(data.get("from", ""))))
    return lines


class Journal:
    """That of a folder. With no folder, or one that cannot be written, it lives in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def note(self, checked: Checked) -> None:
        """Keep a verdict, unless the journal has that one, or a better."""
        self._add_if_new(checked, self._lines())

    def answer(self, sent: Answered) -> Answered:
        """Keep what is new in these answers, and return all that is known of their quiz."""
        known = _known(sent, self._our_lines())
        merged = known.merged(sent)
        pairs = zip(known.answers, merged.answers, strict=True)
        if any(news := [{} if new == old else new for old, new in pairs]):
            self._add(replace(sent, answers=news))
        return merged

    def rescue(self) -> None:
        """Copy in the work that only a saved notebook holds, before its outputs are cleared."""
        lines, notebooks = self._lines(), session.notebooks_in(self.folder)
        for path in [x for x in notebooks if x.name == self._notebook] or notebooks:
            own = _seen_by(path.name, lines)
            with suppress(*DAMAGE):  # `rocedu progress` names a notebook that cannot be read
                for saved in older.in_notebook(path.read_bytes()):
                    self._add_if_new(saved, own, path.name)

    def _add_if_new(self, record: Record, lines: list[Line], source: str = "") -> None:
        known: Any = _known(record, lines)
        if known.merged(record) != known:
            self._add(record, source)

    @cached_property
    def _notebook(self) -> str:
        return session.notebook_in(self.folder)

    def _our_lines(self) -> list[Line]:
        """A course folder is one learner's. Any other may hold a class's hand-ins."""
        if self.folder and (self.folder / VERSIONS).exists():
            return self._lines()
        return _seen_by(self._notebook, self._lines())

    def _lines(self) -> list[Line]:
        written = []
        if self.folder:
            with suppress(OSError):
                written = parse((self.folder / NAME).read_bytes())
        return written + _unwritten[self.folder]

    def _add(self, record: Record, source: str = "") -> None:
        # The line break comes first, to end a line that a full disk cut short.
        line = "\n" + json.dumps(record.data() | ({"from": source} if source else {}))
        if self.folder:
            with suppress(OSError), (self.folder / NAME).open("ab", buffering=0) as file:
                if file.write(line.encode()) == len(line):
                    return
        _unwritten[self.folder].append((record, source))


def _seen_by(notebook: str, lines: list[Line]) -> list[Line]:
    """All but those that were copied from another notebook."""
    return [(record, source) for record, source in lines if source in ("", notebook)]


def _known(record: R, lines: list[Line]) -> R:
    """All that these lines hold of a record's exercise or quiz."""
    known: Any = record.blank()
    for each, _ in lines:
        if type(each) is type(record) and (each.id or each.name) == (record.id or record.name):
            known = known.merged(each)
    return cast(R, known)
