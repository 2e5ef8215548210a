"""What was read, and how well it ranks. Each section has lines, a summary, and their figures."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocedu._core.groups import effective_number
from rocedu._course.player.marks import percent, rate
from rocedu._course.report.model import Model
from rocedu._reading.rows import fold
from rocedu._reading.table import Column, listing
from rocedu.counts import Counts
from rocedu.uncertainty import auc_interval

Line = tuple[str, str]  # a heading and its text

WARNING, NOTE = "⚠ Warning", "⚠ Note"
_ADJUSTED = "with Student's t and an Agresti–Coull adjustment of a third of an example"
_FEW_GROUPS, _GOOD_AUC, _POOR_AP = 20, 0.8, 0.5


@dataclass
class Section:
    title: str
    lines: list[Line]
    summary: str = ""  # its part of the closing paragraph
    figures: dict[str, Any] = field(default_factory=dict)  # for scripts
    table: list[list[str]] = field(default_factory=list)  # with a header


def what_was_read(model: Model, file: str, decision: Column | None) -> Section:
    choice, rows = model.choice, len(model.labels)
    label, positive, positives = choice.label.name, model.read.positive, int(model.labels.sum())
    if model.table.sheet:
        file += f" (sheet “{model.table.sheet}”)"
    scores = model.name
    if decision:
        scores += f" (the confidence in “{decision.name}”)"
    if model.sign < 0:
        scores += " (with lower meaning positive)"
    text = (
        f"{file}, {rows:,} rows. Scores from {scores}, labels from “{label}”. "
        f"The positive class is “{positive}”, with {positives:,} of the rows."
    )
    summary = [
        f"We evaluated {scores} on {rows:,} rows of {file}. In {positives:,} of them "
        f"({100 * positives / rows:.3g}%), “{label}” was “{positive}”."
    ]
    if len(choice.rest) == 1:  # or else one of the reader's notes lists them
        summary.append(f"We counted “{choice.rest[0]}” as negative.")
    for note in choice.notes:  # on each row that was left out, and on merged classes
        summary.append(re.sub("^(Left|Took|Kept) ", lambda verb: f"We {verb[0].lower()}", note))
    figures = {"score": choice.score.name, "label": label, "positive": positive, "rows": rows}
    figures |= {"positives": positives, "left_out": len(model.table.lines) - rows}
    lines = [("File", text), *((NOTE, note) for note in choice.notes)]
    if model.unit:
        lines += on_spellings("Ids", model.unit)
    return Section("What was read", lines, " ".join(summary), figures)


def on_spellings(what: str, column: Column) -> list[Line]:
    first: dict[str, str] = {}
    spellings = [(first.setdefault(fold(x), x), x) for x in column.distinct[1]]
    pairs = listing([f"“{a}” and “{b}”" for a, b in spellings if a != b], 3)
    note = f"{what} that differ only in capitals or spaces count as one: {pairs}."
    return [(NOTE, note)] if pairs else []


def auc_method(model: Model) -> str:
    """The name of `auc_interval`'s default method."""
    return f"Wilson's interval from {_author(model)}'s standard error, {_ADJUSTED}"


def comparison_method(model: Model) -> str:
    """The name of `compare_aucs`'s default method."""
    return f"{_author(model)}'s paired test, {_ADJUSTED}"


def _author(model: Model) -> str:
    return "Obuchowski" if model.unit else "DeLong"


def ranking(model: Model) -> Section:
    counts, groups = model.counts, model.groups
    auc, ap, prevalence = counts.roc_auc(), counts.average_precision(), float(counts.precision[0])
    figures = {"auc": auc, "auc_low": math.nan, "auc_high": math.nan, "average_precision": ap}
    shown, interval, method, few = rate(auc), "no interval: that needs two of each class", "", ""
    if min(counts.positives, counts.negatives) >= 2:
        found = auc_interval(model.scores, model.labels, groups=groups)
        figures |= {"auc_low": found.low, "auc_high": found.high}
        shown, low, high = (rate(x, decimals(found.se)) for x in (auc, found.low, found.high))
        interval, method = f"95% interval {low} to {high}", f"; {auc_method(model)}"
    if model.unit and groups is not None:
        ill, well = (groups[model.labels.numpy() == label] for label in (1, 0))
        figures["groups"] = len(np.unique(groups))
        interval += f", from {figures['groups']:,} groups of “{model.unit.name}”, "
        interval += f"{len(np.unique(ill)):,} of them with a positive"
        if (worth := min(map(effective_number, (ill, well)))) < _FEW_GROUPS:
            few = f"Too few groups for narrow intervals: those of one class count as {worth:.0f}."
    lines = [("Ranking", f"AUC {shown} ({interval}). AP {rate(ap)} (baseline {prevalence:.3g}).")]
    summary = [f"The AUC was {shown} ({interval}{method}), and average precision {rate(ap)}."]
    if not model.unit:
        summary.append("We treated the rows as independent.")
    warnings = doubts(model.name, counts)
    if few:
        warnings[few] = "To compare subgroups, such as the sexes, use by= instead."
    lines += [(WARNING, f"{sign} {advice}") for sign, advice in warnings.items()]
    if auc >= _GOOD_AUC and ap < _POOR_AP:
        text = f"averaged over the positives found, only {percent(ap)} of the alerts are right"
        lines.append((WARNING, f"A good AUC hides poor precision: {text} (lessons 04 and 05)."))
    return Section("How well it ranks", lines, " ".join([*summary, *warnings]), figures)


def decimals(se: float) -> int:
    """Three, or as many as show the width of an interval."""
    return max(3, math.ceil(-math.log10(se / 2))) if se else 3


def doubts(name: str, counts: Counts) -> dict[str, str]:
    """Signs that a column is not what it is taken for, and what to do. A paper gets the signs."""
    found = {}
    if len(counts.thresholds) <= 3:
        found[f"{name} takes at most two values, so it looks like hard labels."] = (
            "The curve has collapsed: save probabilities or margins instead (lesson 03)."
        )
    if counts.roc_auc() < 0.5:
        found[f"The AUC of {name} is below 0.5, so it puts most pairs in the wrong order."] = (
            "Check the positive class, and “lower is positive”, which is for a marker where low "
            "means ill. Set it from what you know of the marker, not from this AUC (lesson 03)."
        )
    if counts.roc_auc() == 1:
        found[f"The AUC of {name} is exactly 1: some threshold separates the classes."] = (
            "Check that the labels are not the model's own decisions, and that it was not trained "
            "on these rows (lesson 03)."
        )
    return found
