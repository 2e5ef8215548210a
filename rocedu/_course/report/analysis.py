"""The report, as a function of a table and the choices."""

import json
import os
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

from rocedu._course import folder
from rocedu._course.report import decision, extras, findings
from rocedu._course.report.choices import Choices
from rocedu._course.report.curves import Curves, reliability
from rocedu._course.report.findings import Section
from rocedu._course.report.model import Model
from rocedu._course.templates import render
from rocedu._reading.choice import choose, find_column
from rocedu._reading.source import Source
from rocedu._reading.table import Table


@dataclass(frozen=True)
class Report:
    file: str
    sections: list[Section]  # the curves follow the first two
    model: Model
    threshold: float
    settled: Choices  # with the columns that the reader chose

    def json(self) -> str:
        figures = {name: x for section in self.sections for name, x in section.figures.items()}
        finite = json.loads(json.dumps(figures), parse_constant=lambda _: None)  # NaN is no JSON
        return json.dumps(finite, indent=1)

    def html(self, part: slice) -> str:
        is_drawn = any(each.title == extras.CALIBRATION for each in self.sections[part])
        pictures = {extras.CALIBRATION: reliability(self.model)} if is_drawn else {}
        return render("report/report.html", "sections", self.sections[part], pictures)

    def page(self) -> bytes:
        """One HTML file, which needs no other to be read."""
        curves = Curves(self.model, self.threshold)
        parts = self.html(slice(2)), curves.picture(), self.html(slice(2, None))
        curves.close()
        return render("report/report.html", "page", self.file, *parts).encode(errors="replace")

    def save(self, path: str | os.PathLike[str]) -> Path:
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A report's name must end in .html; got {path.name!r}.")
        folder.save(path, self.page())
        return path


def named(source: Source) -> tuple[str, str]:
    """What to call a source in a sentence, and in code."""
    if isinstance(source, str | os.PathLike):
        return Path(source).name, repr(os.fspath(source))
    return "the data", "frame" if hasattr(source, "columns") else "data"


def report(table: Table, source: Source, choices: Choices) -> Report:
    """Raises ValueError or TypeError if the choices cannot be met. `source` is only named."""
    file, code = named(source)
    given = vars(choices)
    unit, second, by = (find_column(table, given[name], name) for name in ("group", "second", "by"))
    choice = choose(table, **{x: given[x] for x in ("score", "label", "positive", "decision")})
    turned = {
        choice.score if name is True else find_column(table, name, "lower_is_positive")
        for name in choices.lower_is_positive
    }
    model = Model(table, choice, choice.score in turned, unit)
    threshold, how = decision.cut_off(model, choices)
    with warnings.catch_warnings(action="ignore"):  # what is undefined is shown as such
        found = [
            findings.what_was_read(model, file, choices.decision),
            findings.ranking(model),
            decision.at_threshold(model, threshold, how, choices.specificity),
            decision.by_subgroup(model, by, threshold) if by else None,
            extras.mistakes(model),
            extras.calibration(model),
        ]
    label, positive = choice.label.name, choice.read.positive
    if second:
        other = choose(table, score=second.name, label=label, positive=positive, decision=False)
        found.append(extras.comparison(model, Model(table, other, second in turned, None)))
    settled = replace(choices, score=choice.score.name, label=label, positive=positive)
    settled = replace(settled, lower_is_positive=tuple(sorted(x.name for x in turned if x)))
    sections = [each for each in found if each]
    paragraph = " ".join(each.summary for each in sections if each.summary)
    sections.append(Section("A paragraph for your paper", [("Summary", paragraph)]))
    sections.append(Section("To make this report again", [("Call", settled.call(code))]))
    return Report(file, sections, model, threshold, settled)


def plain(sections: list[Section]) -> str:
    lines = []
    for section in sections:
        lines += [f"{head}: {text}" for head, text in section.lines]
        lines += [" | ".join(row) for row in section.table]
    return "\n".join(lines)
