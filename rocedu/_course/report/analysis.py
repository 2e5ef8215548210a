"""The report, as a function of a table and the choices."""

import json
import os
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

from rocedu._course import folder
from rocedu._course.live import Bundle
from rocedu._course.report import benefit, calibration, decision, extras, findings, subgroups
from rocedu._course.report.choices import Choices
from rocedu._course.report.curves import Curves, decision_curve, reliability
from rocedu._course.report.cutoff import cut_off
from rocedu._course.report.findings import NOTE, WARNING, Section
from rocedu._course.report.model import Model
from rocedu._course.report.repeats import ask_for_the_group, ask_for_the_group_too
from rocedu._course.templates import render
from rocedu._reading.choice import Choice, Name, choose, find_column
from rocedu._reading.questions import Questions, in_code
from rocedu._reading.source import Source
from rocedu._reading.table import Column, Table


@dataclass(frozen=True)
class Report:
    file: str
    sections: list[Section]  # the curves follow the first two
    model: Model
    threshold: float
    settled: Choices  # with the columns that the reader chose

    def json(self) -> str:
        figures = {name: x for section in self.sections for name, x in section.figures.items()}
        lines = [line for section in self.sections for line in section.lines]
        figures["notes"] = [text for head, text in lines if head in (WARNING, NOTE)]
        finite = json.loads(json.dumps(figures), parse_constant=lambda _: None)  # NaN is no JSON
        return json.dumps(finite, indent=1)

    def html(self, part: slice, kept: dict[str, Bundle] | None = None) -> str:
        """`kept` has the pictures that were drawn of this model before, and gets the new ones."""
        draw = {calibration.TITLE: reliability, benefit.TITLE: decision_curve}
        pictures = {} if kept is None else kept
        for each in self.sections[part]:
            if each.title in draw and each.figures and each.title not in pictures:
                pictures[each.title] = draw[each.title](self.model)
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
    name = Path(source).name if isinstance(source, str | os.PathLike) else "the data"
    return name, in_code(source)


def report(table: Table, source: Source, choices: Choices) -> Report:
    """Raises ValueError or TypeError if the choices cannot be met. `source` is only named."""
    file, code = named(source)
    second, by = find_column(table, choices.second, "second"), find_column(table, choices.by, "by")
    try:
        choice = choose(
            table,
            score=choices.score,
            label=choices.label,
            positive=choices.positive,
            decision=choices.decision,
        )
    except Questions as asked:
        if choices.group is None:
            ask_for_the_group_too(asked, table, second)
        raise
    unit = _unless_false(table, choices.group, "group")
    decided = _unless_false(table, choices.decision, "decision")
    turned = _turned(table, choices, choice.score, second)
    model = Model(table, choice, choice.score in turned, unit, bool(choices.inclusive))
    cut = cut_off(model, choices)
    if choices.group is None:  # by= is no answer, since it leaves the intervals as they are
        ask_for_the_group(model, used=(choice.score, choice.label, decided, second))
    settled = replace(
        choices,
        score=choice.score.name,
        label=choice.label.name,
        positive=choice.read.positive,
        second=second.name if second else None,
        lower_is_positive=tuple(sorted(column.name for column in turned)),
    )
    with warnings.catch_warnings(action="ignore"):  # what is undefined is shown as such
        sections = [
            findings.what_was_read(model, file, decided),
            findings.ranking(model),
            decision.at_threshold(model, cut),
        ]
        if by:
            sections.append(subgroups.section(model, by, cut))
        sections += [extras.mistakes(model), calibration.section(model)]
        if not calibration.why_none(model):
            sections.append(benefit.section(model, cut))
        if second:
            other = Model(table, _second(table, settled, decided), second in turned, None)
            sections.append(extras.comparison(model, other))
    sections += extras.not_asked_for(by, second)
    sentences = [each.summary for each in sections] + [each.methods for each in sections]
    paragraph = " ".join(filter(None, [*sentences, findings.SMALL_SAMPLE]))
    sections.append(Section("A paragraph for your paper", [("Summary", paragraph)]))
    sections.append(Section("To make this report again", [("Call", settled.call(code))]))
    return Report(file, sections, model, cut.threshold, settled)


def _unless_false(table: Table, name: Name | None, argument: str) -> Column | None:
    return None if name is False else find_column(table, name, argument)


def _turned(table: Table, choices: Choices, score: Column, second: Column | None) -> set[Column]:
    """The columns in which lower is positive."""
    turned = set()
    for name in choices.lower_is_positive:
        column = score if name is True else find_column(table, name, "lower_is_positive")
        if not column or column not in (score, second):
            raise ValueError(
                f"lower_is_positive= names {name!r}, which is neither the score nor the second "
                "score. Leave it out, or choose that column with score= or second=."
            )
        turned.add(column)
    return turned


def _second(table: Table, settled: Choices, decided: Column | None) -> Choice:
    """`decision=` speaks of the first score alone, so a second confidence would be misread."""
    found = choose(
        table, score=settled.second, label=settled.label, positive=settled.positive, decision=False
    )
    if decided and found.read.scores.min() >= 0.5 and found.read.scores.max() <= 1:
        raise ValueError(
            f"All of {found.score} lies from 0.5 to 1, so it may be a confidence too. decision= "
            "holds for the first score alone. Save both as scores of the positive class, and pass "
            "decision=False."
        )
    return found


def plain(sections: list[Section]) -> str:
    lines = []
    for section in sections:
        lines += [f"{head}: {text}" for head, text in section.lines]
        lines += [" | ".join(row) for table in section.tables for row in table]
    return "\n".join(lines)
