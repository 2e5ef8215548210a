"""The hidden file beside the notebooks, which keeps records when Jupyter clears their outputs.

Each line is a record, and lines are only ever added. So two kernels can share the file, and a
damaged line costs no other.
"""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

from rocedu._course import session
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
        lines = self._lines()
        others = self._others({source for record, source in lines if record.id == sent.id})
        known = _known(sent, [line for line in lines if line[1] not in others])
        merged = known.merged(sent)
        pairs = zip(known.answers, merged.answers, strict=True)
        if any(news := [{} if new == old else new for old, new in pairs]):
            self._add(replace(sent, answers=news))
        return merged

    def rescue(self) -> None:
        """Copy in the work that only a saved notebook holds, before its outputs are cleared."""
        lines, notebooks = self._lines(), session.notebooks_in(self.folder)
        for path in [x for x in notebooks if x.name == session.notebook_name()] or notebooks:
            own = [(record, source) for record, source in lines if source in ("", path.name)]
            with suppress(*DAMAGE):  # `rocedu progress` names a notebook that cannot be read
                for saved in older.in_notebook(path.read_bytes()):
                    self._add_if_new(saved, own, path.name)

    def _add_if_new(self, record: Record, lines: list[Line], source: str = "") -> None:
        known: Any = _known(record, lines)
        if known.merged(record) != known:
            self._add(record, source)

    def _others(self, sources: set[str]) -> set[str]:
        """Those notebooks whose saved answers may be somebody else's, as among a class's hand-ins.

        A notebook that is gone may be this one, renamed. So may the only one that had answers.
        """
        present = {path.name for path in session.notebooks_in(self.folder)}
        if (own := session.notebook_name()) in present:
            return (sources & present) - {own}
        return sources & present if len(sources & present) > 1 else set()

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


def _known(record: R, lines: list[Line]) -> R:
    """All that these lines hold of a record's exercise or quiz."""
    known: Any = record.blank()
    for each, _ in lines:
        if type(each) is type(record) and (each.id or each.name) == (record.id or record.name):
            known = known.merged(each)
    return cast(R, known)
