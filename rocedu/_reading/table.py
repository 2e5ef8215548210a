"""A parsed file: columns that can be read as numbers or as classes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocedu._reading.layout import footer_note, says_total
from rocedu._reading.names import is_standard
from rocedu._reading.rows import KNOWN_PAIRS, class_key, is_missing, is_number, parse_number

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

FEW = 20  # a column with more different values than this is not taken for classes unasked

_SOME_PERCENT = "has {} but {}. Write every score as a percentage, or every one as a fraction."
_MIXED_MARKS = "mixes decimal commas and points: {} and {}. Use one of them throughout."
_UNCLEAR_MARK = (
    "has {}, where the mark could be a decimal mark or a thousands separator. Save the numbers "
    "without thousands separators, or with another number of decimals than three."
)
_OFF_THE_SCALE = (
    "Leaving such rows out would bias the AUC. Only order counts, so write one number below all "
    "the others in each cell that is too low, and one above all in each that is too high."
)
_LIMIT = r"(?i)[<>≤≥]|(below|above|not detect|undetect)|(n\.?d\.?|b[dlq]+|l+o[dq])$"
_NO_NUMBER = {  # by how the cell starts
    _LIMIT: "has {}, a value beyond a detection limit. " + _OFF_THE_SCALE,
    r"(?i)[+−-]?(inf(inity)?|∞)$": "has {}, which is infinite. " + _OFF_THE_SCALE,
    "=": "has the formula {}, with no saved result. Open it in a spreadsheet program and save it.",
    r"\[": "has {}, a list. Set score= to the positive class's element, as a column of its own or, "
    "in JSON, by a name such as 'scores.1' or 'votes.0.score'.",
    "": "has {}, which is not a number. Mend the cell, or choose another column with score=.",
}


def listing(items: Sequence[object], limit: int = 10, last: str = "and") -> str:
    """The items as "a, b and c", for a message."""
    shown = [str(item) for item in items[:limit]]
    if len(items) > limit:
        shown.append(f"{len(items) - limit:,} more")
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


@dataclass
class Class:
    key: str  # the same for all its spellings
    text: str  # as first written
    size: int = 0


class Column:
    """One column, whose `cells` are a pandas Series of text or of numbers already parsed."""

    def __init__(self, table: "Table", position: int, header: str, cells: Any) -> None:
        self.position, self.header, self.name = position, header, table.names[position]
        self.title = f"Column {self.name!r}" if header else f"Column {position}"
        self.cells, self._lines, self._point_may_group = cells, table.lines, table.point_may_group

    def __str__(self) -> str:
        return repr(self.name) if self.header else self.name

    @cached_property
    def _values(self) -> tuple[Ints, list[str]]:
        """Each row's index into the different values, which are in order of first appearance."""
        codes, texts = self.cells.factorize(use_na_sentinel=self.cells.dtype == object)
        return codes, [str(text).strip() for text in texts.tolist()]

    @cached_property
    def distinct(self) -> tuple[Ints, list[str]]:
        """The same for the texts as they were written, as ids need: 1.10 is not 1.1."""
        if "as_text" not in self.cells.attrs:
            return self._values
        codes, texts = self.cells.attrs["as_text"](self.position)[: len(self.cells)].factorize()
        return codes, [text.strip() for text in texts]

    @cached_property
    def examples(self) -> list[str]:
        """Some different cells that are not missing."""
        texts = list(dict.fromkeys(map(str, self.cells.iloc[:300].tolist())))
        if len(texts) <= FEW:
            texts = self._values[1][:300]
        return [text.strip() for text in texts if not is_missing(text)]

    @cached_property
    def is_numeric(self) -> bool:
        """Is it meant to hold numbers? A few bad cells must not hide a column."""
        numbers = sum(is_number(text) or text.startswith("=") for text in self.examples)
        return numbers > 0 and 2 * numbers >= len(self.examples)

    @cached_property
    def all_classes(self) -> list[Class]:
        """The classes in order of first appearance."""
        codes, texts = self._values
        found: dict[str, Class] = {}
        for text, size in zip(texts, np.bincount(codes).tolist(), strict=True):
            key = class_key(text)
            found.setdefault(key, Class(key, text)).size += size
        kept = {key for key in found if not is_missing(key)}
        if len(kept) == 1 or "+" in kept:  # then it is a class, as in None/Severe or -, +/-, +
            kept |= {"-", "none"}
        return [each for each in found.values() if each.key in kept]

    @cached_property
    def classes(self) -> list[Class]:
        """The same, or none if there are more than a few."""
        few = len(set(map(class_key, self.examples))) <= FEW and len(self.all_classes) <= FEW
        return self.all_classes if few else []

    @property
    def keys(self) -> set[str]:
        return {each.key for each in self.classes}

    @property
    def known_pair(self) -> tuple[str, str] | None:
        """The keys (negative, positive), if the classes are a pair that needs no `positive=`."""
        return next((pair for pair in KNOWN_PAIRS if self.keys == set(pair)), None)

    @property
    def has_classes(self) -> bool:
        """Two, or a few that repeat."""
        return len(self.classes) == 2 or 2 < len(self.classes) <= len(self.cells) / 2

    def indicator(self, *keys: str) -> NDArray[np.int8]:
        """For each row, 1 for one of these classes, 0 for another, and -1 if it is missing."""
        codes, texts = self._values
        value = {each.key: each.key in keys for each in self.all_classes}
        return np.array([value.get(class_key(text), -1) for text in texts], np.int8)[codes]

    def line_of_none(self) -> int | None:
        """Where "None" first stands as a missing cell. Beside Mild and Severe it may be a class."""
        texts = [text for text in self._values[1] if text.lower() == "none"]
        return self.first_line(texts[0]) if texts and "none" not in self.keys else None

    def first_line(self, text: str) -> int:
        codes, texts = self._values
        return int(self._lines[np.argmax(codes == texts.index(text))])

    @cached_property
    def could_be_labels(self) -> bool:
        """Two classes, but for a few strays such as a total."""
        classes = sorted(self.classes, key=lambda each: -each.size)
        if any(is_number(each.text) and "." in each.key for each in classes[:2]):  # fractions
            return False
        if len(classes) == 2 or (classes and is_standard(self.header, "label")):
            return True
        rows, strays = sum(c.size for c in classes), sum(c.size for c in classes[2:])
        return len(classes) > 2 and classes[1].size > 1 and strays <= max(1, rows // 20)

    @cached_property
    def numbers(self) -> Floats:
        """The cells as finite numbers, with NaN where one is missing. Yes and no are 1 and 0."""
        cells = self.cells.to_numpy()
        if not self.is_numeric and self.known_pair:
            said_yes = self.indicator(self.known_pair[1])
            return np.where(said_yes >= 0, said_yes, np.nan)
        if cells.dtype in (np.float16, np.float32):  # as they print, so that 0.3 is not above 0.3
            cells = cells.astype(bytes).astype(float)
        numbers: Floats = cells if cells.dtype.kind in "if" else self._parse()[self._values[0]]
        if len(lines := self._lines[np.isinf(numbers)]):
            raise ValueError(f"{self.title} is infinite on line {lines[0]}. {_OFF_THE_SCALE}")
        return numbers.astype(float, copy=False)

    @cached_property
    def readable(self) -> Floats:
        """The same, or none if a cell is at fault. That matters only if the column is chosen."""
        try:
            return self.numbers
        except ValueError:
            return np.full(len(self.cells), np.nan)

    def _parse(self) -> Floats:
        """The distinct texts as numbers, by the one decimal mark that explains them all."""
        texts = np.array(self._values[1], dtype=object)
        point, comma = (np.array([parse_number(t, mark) for t in texts], float) for mark in ".,")
        written = np.array([not is_missing(text) for text in texts])
        percent = np.array([text.endswith("%") for text in texts])
        no_point, no_comma = written & np.isnan(point), written & np.isnan(comma)
        if len(bad := texts[no_point & no_comma]):
            why = next(why for start, why in _NO_NUMBER.items() if re.match(start, bad[0]))
            raise self._error(why, bad[0])
        if percent.any() and (bare := written & ~percent & (point != 0) & (comma != 0)).any():
            raise self._error(_SOME_PERCENT, texts[percent][0], texts[bare][0])
        if no_point.any() and no_comma.any():
            raise self._error(_MIXED_MARKS, texts[no_point][0], texts[no_comma][0])
        if no_point.any() or no_comma.any():
            return comma if no_point.any() else point
        if len(unclear := texts[written & (point != comma)]):
            # 1.234 is in doubt only beside numbers like 987, in a file that may use decimal commas.
            doubt = self._point_may_group and any(text.lstrip("-").isdigit() for text in texts)
            if "," in unclear[0] or doubt:
                raise self._error(_UNCLEAR_MARK, unclear[0])
        return point

    def _error(self, message: str, *cells: str) -> ValueError:
        places = (f"{cell[:60]!r} on line {self.first_line(cell)}" for cell in cells)
        return ValueError(f"{self.title} {message.format(*places)}")


class Table:
    """The columns of a frame whose index is each row's line, and warnings about rows left out."""

    def __init__(self, frame: Any, notes: list[str], point_may_group: bool) -> None:
        self._frame, self.notes, self.point_may_group = frame, notes, point_may_group
        self.lines: Ints = frame.index.to_numpy()
        self.sheet: str | None = None
        self.width: int = frame.shape[1]  # any columns after so many are the `inner` ones
        names = [header or f"column {i}" for i, header in enumerate(frame.columns)]
        while repeated := {name for name, n in Counter(names).items() if n > 1}:
            names = [f"{n} (column {i})" if n in repeated else n for i, n in enumerate(names)]
        self.names = names
        self.columns = [Column(self, i, *each) for i, each in enumerate(frame.items())]

    @property
    def named(self) -> list[Column]:
        """The columns that the header names, which an index is not; without one, those filled."""
        own = self.columns[: self.width]
        named = [column for column in own if column.header]
        return named if len(named) > 1 else [column for column in own if column.examples]

    @property
    def inner(self) -> list[Column]:
        """The columns made of what lies within other columns' lists and records."""
        return self.columns[self.width :]

    @property
    def could_be_predictions(self) -> bool:
        labels = [column for column in self.columns if column.could_be_labels]
        return any(c is not label for c in self.columns if c.is_numeric for label in labels)

    def without_totals(self) -> "Table":
        """Without the totals. They start at a note, a row that says so, or a 3rd or 4th class."""
        last = self._frame.iloc[1:].tail(5).astype(object)
        last = last.where(last.notna(), "").map(lambda cell: str(cell).strip())
        strays = {c.first_line(each.text) for c in self.columns for each in c.classes[2:4]}
        for line, *cells in last.itertuples():
            is_note = " " in cells[0] and all(cell in ("", "nan") for cell in cells[1:])
            if says_total(cells) or is_note or (line in strays and line in self.lines[4:]):
                below = {line: cells for line, *cells in last.loc[line:].itertuples()}
                notes = self.notes + [footer_note(*row) for row in below.items()]
                above = Table(self._frame.iloc[: -len(below)], notes, self.point_may_group)
                if all(_is_total(row, above.columns) for row in below.values()):
                    return above
                if says_total(cells[:1]) and (self.columns[0].cells == cells[0]).sum() == 1:
                    self.notes.append(f"Kept line {line}, {cells[0]!r}. Delete it if a total.")
        return self


def _is_total(row: list[str], above: list[Column]) -> bool:
    """Never with a score and a class. Else if it says so, or if it sums up under the labels."""
    held = {column for column in above if class_key(row[column.position]) in column.keys}
    worded = [column for column in above if column.classes and not column.is_numeric]
    likely = [column for column in above if column.could_be_labels and len(column.classes) > 1]
    labels = [c for c in likely if is_standard(c.header, "label")] or likely or worded or above
    filled = sum(cell not in ("", "nan") for cell in row)
    # Among classes that are words, this word may be one too: if it recurs, or is "average".
    doubtful = [c for c in worded if c in held or row[c.position].lower() == "average"]
    if says_total(row) and not any(says_total([row[c.position]]) for c in doubtful if c in labels):
        return filled < 3 or held.isdisjoint(labels)
    shown = any(is_number(row[c.position]) or c in doubtful for c in labels)
    # Whole numbers like those above them are grades and classes, though they match by chance.
    numbers = [(c, cell) for c, cell in zip(above, row, strict=True) if is_number(cell)]
    grades = all(cell.isdecimal() and any(2 * c.readable >= int(cell)) for c, cell in numbers)
    is_data = (
        grades or not (shown or len(numbers) > 1) or not held.isdisjoint(likely + worded + labels)
    )
    return filled < 2 or (not is_data and all(_sums_up(*each) for each in numbers))


def _sums_up(column: Column, text: str) -> bool:
    """Is the number the column's count, sum or mean, or a class's count or share?"""
    size, numbers = len(column.cells), column.readable[~np.isnan(column.readable)]
    totals = [size, numbers.sum(), numbers.sum() / max(1, len(numbers))]
    if len(column.classes) == 2:
        totals += [each.size / whole for each in column.classes for whole in (1, size)]
    readings = np.array([[parse_number(text, mark)] for mark in ".,"], float)
    return bool(np.isclose(readings, totals, atol=0.0051).any())
