"""What was read, and how well it ranks. Each section has lines, a summary, and their figures."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocedu._core.groups import effective_number
from rocedu._course.player.marks import rate
from rocedu._course.report.model import Model
from rocedu._reading.names import words
from rocedu._reading.rows import fold
from rocedu._reading.table import listing
from rocedu.counts import Counts
from rocedu.uncertainty import auc_interval

Line = tuple[str, str]  # a heading and its text

WARNING, NOTE = "⚠ Warning", "⚠ Note"
_ID = re.compile(r"\b(id|mrn|patient|subject|participant|person|user|customer)\b")
_FEW_GROUPS, _GOOD_AUC, _POOR_AP = 20, 0.8, 0.5


@dataclass
class Section:
    title: str
    lines: list[Line]
    summary: str = ""  # its part of the closing paragraph
    figures: dict[str, Any] = field(default_factory=dict)  # for scripts
    table: list[list[str]] = field(default_factory=list)  # with a header


def what_was_read(model: Model, file: str, decision: object) -> Section:
    choice, lines, rows = model.choice, model.table.lines, len(model.labels)
    label, positive, positives = choice.label.name, model.read.positive, int(model.labels.sum())
    file += f" (sheet “{model.table.sheet}”)" if model.table.sheet else ""
    how = f", as the confidence in “{decision}”" if decision else ""
    how += ", with lower meaning positive" if model.sign < 0 else ""
    text = (
        f"{file}, {rows:,} rows. Scores from {model.name}{how}, labels from “{label}”. "
        f"The positive class is “{positive}”, with {positives:,} of the rows."
    )
    summary = (
        f"We evaluated {model.name}{how and how + ','} on {rows:,} rows of {file}. In "
        f"{positives:,} of them ({100 * positives / rows:.3g}%), “{label}” was “{positive}”. "
        f"We counted “{'”, “'.join(choice.rest)}” as negative."
    )
    last = int(model.read.lines[-1])  # what follows the next blank line is a summary, not data
    below = lines[lines > last] - np.arange((lines > last).sum())
    if left_out := int((lines <= last).sum() + (below == last + 1).sum()) - rows:
        summary += f" We left out {left_out:,} more, for lack of a score or a label."
    figures = {"score": choice.score.name, "label": label, "positive": positive, "rows": rows}
    figures |= {"positives": positives, "left_out": left_out}
    notes = [(NOTE, note) for note in (*choice.notes, *_on_ids(model))]
    return Section("What was read", [("File", text), *notes], summary, figures)


def _on_ids(model: Model) -> Iterator[str]:
    if model.unit:
        first: dict[str, str] = {}
        spellings = [(first.setdefault(fold(x), x), x) for x in model.unit.distinct[1]]
        if pairs := [f"“{a}” and “{b}”" for a, b in spellings if a != b]:
            yield f"Ids that differ only in capitals or spaces count as one: {listing(pairs, 3)}."
        return
    named = [x for x in model.table.named if _ID.search(" ".join(words(x.header)))]
    for column in (each for each in named if each not in (model.choice.score, model.choice.label)):
        numbers, ids = model.levels(column)
        if 1 < len(ids) < len(numbers) and np.bincount(numbers)[[*map(bool, ids)]].max() > 1:
            yield (
                f"The values of “{column.name}” repeat. If it is the patient or unit id, choose "
                f"it as that (group={column.name!r}). Until then the intervals may be too narrow."
            )


def ranking(model: Model) -> Section:
    counts, groups = model.counts, model.groups
    auc, ap, prevalence = counts.roc_auc(), counts.average_precision(), float(counts.precision[0])
    figures = {"auc": auc, "auc_low": math.nan, "auc_high": math.nan, "average_precision": ap}
    shown, interval, method, few = rate(auc), "no interval: that needs two of each class", "", ""
    if min(counts.positives, counts.negatives) >= 2:
        found = auc_interval(model.scores, model.labels, groups=groups)
        figures |= {"auc_low": found.low, "auc_high": found.high}
        shown, low, high = (rate(x, decimals(found.se)) for x in (auc, found.low, found.high))
        interval, author = f"95% interval {low} to {high}", "Obuchowski" if model.unit else "DeLong"
        method = f"; the span of {author}'s interval on the logit scale and Newcombe's"
    if model.unit and groups is not None:
        ill, well = (groups[model.labels.numpy() == label] for label in (1, 0))
        figures["groups"] = len(np.unique(groups))
        interval += f", from {figures['groups']:,} groups of “{model.unit.name}”, "
        interval += f"{len(np.unique(ill)):,} of them with a positive"
        if (worth := min(map(effective_number, (ill, well)))) < _FEW_GROUPS:
            few = f"Too few groups for narrow intervals: those of one class count as {worth:.0f}."
    lines = [("Ranking", f"AUC {shown} ({interval}). AP {rate(ap)} (baseline {prevalence:.3g}).")]
    lines += doubts(model.name, counts)
    if few:
        lines.append((WARNING, f"{few} To compare subgroups, such as the sexes, use by= instead."))
    if auc >= _GOOD_AUC and ap < _POOR_AP:
        text = f"averaged over the positives found, only {ap:.0%} of the alerts are right"
        lines.append((WARNING, f"A good AUC hides poor precision: {text} (lessons 04 and 05)."))
    summary = f"The AUC was {shown} ({interval}{method}), and average precision {rate(ap)}. {few}"
    return Section("How well it ranks", lines, summary.strip(), figures)


def decimals(se: float) -> int:
    """Three, or as many as show the width of an interval."""
    return max(3, math.ceil(-math.log10(se / 2))) if se else 3


def doubts(name: str, counts: Counts) -> list[Line]:
    """Signs that a column is not what it is taken for."""
    is_low = counts.roc_auc() < 0.5
    conditions = {
        f"{name} takes at most two values, so it looks like hard labels. The curve has collapsed: "
        "save probabilities or margins instead (lesson 03).": len(counts.thresholds) <= 3,
        f"The AUC of {name} is below 0.5, so it puts most pairs in the wrong order. Check the "
        "positive class, and “lower is positive”, which is for a marker where low means ill. Set "
        "it from what you know of the marker, not from this AUC (lesson 03).": is_low,
        f"The AUC of {name} is exactly 1: some threshold separates the classes (lesson 03). Check "
        "that the labels are not the model's own decisions, and that it was not trained on these "
        "rows.": counts.roc_auc() == 1,
    }
    return [(WARNING, sentence) for sentence, holds in conditions.items() if holds]
