"""What the cut-off achieves, on all the rows and in each subgroup."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import exactly
from rocedu._course.report.cutoff import TAIL, CutOff, rates
from rocedu._course.report.findings import Section, auc_method, on_spellings
from rocedu._course.report.model import Model
from rocedu._reading.table import Column, Ints, listing
from rocedu.areas import roc_auc
from rocedu.decisions import Rate
from rocedu.uncertainty import auc_interval

_MOST_SUBGROUPS = 30


def at_threshold(model: Model, cut: CutOff) -> Section:
    counts, row, found = model.counts, model.row(cut.threshold), rates(model, cut)
    tp, fp, tn, fn = (int(column[row]) for column in (counts.tp, counts.fp, counts.tn, counts.fn))
    rule = f"scores {'above' if model.sign > 0 else 'below'} {exactly(cut.threshold)}"
    if math.isinf(cut.threshold):
        rule = "everything" if model.sign * cut.threshold < 0 else "nothing"
    lines, said = [("Threshold", f"Flag {rule}. It {cut.how}.")], []
    figures: dict[str, Any] = {"threshold": cut.threshold, "tp": tp, "fp": fp, "tn": tn, "fn": fn}
    for name, other_name, share, right, wrong, among in (
        ("sensitivity", "TPR", found["tpr"], tp, fn, "positives are flagged"),
        ("specificity", "1 − FPR", found["specificity"], tn, fp, "negatives are passed"),
        ("precision", "PPV", found["precision"], tp, fp, "flagged rows are positive"),
        ("negative predictive value", "NPV", found["npv"], tn, fn, "passed rows are negative"),
    ):
        figures[name.replace(" ", "_")] = vars(share)
        said.append(f"{name} {_shown(share)}")
        text = f"{_shown(share)}. {right:,} of {right + wrong:,} {among}."
        lines.append((f"{name.capitalize()} ({other_name})", text))
    size = 1000 if tp + fn >= len(model.labels) / 100 else len(model.labels)  # if rare, all rows
    flagged, hits, misses = (round(size * n / len(model.labels)) for n in (tp + fp, tp, fn))
    text = f"we flag {flagged:,}, of which {hits:,} are positive, and miss {misses:,}."
    lines.append(("In plain words", f"Of {size:,} rows like these, {text}"))
    intervals = _on_the_intervals(model, cut)
    lines.append(("Intervals", intervals))
    summary = f"Flagging {rule} gave {listing(said)}. The threshold {cut.how}. {intervals}"
    return Section("At the threshold", lines, summary, figures)


def _on_the_intervals(model: Model, cut: CutOff) -> str:
    """A given threshold may have come from the slider, so its text serves both cases."""
    intervals = "95% intervals, adjusted for the groups," if model.unit else "95% intervals"
    if cut.is_chosen:
        return (
            f"Choosing a threshold on the same rows makes its rates optimistic. Their {intervals} "
            "allow for that. The high end is Wilson's. The low end is Clopper and Pearson's, at a "
            f"one-sided level of {1 - TAIL:.2%}, which comes from Miller and Siegmund's formula."
        )
    if_chosen = rates(model, replace(cut, is_chosen=True))
    lows = listing([rate(share.low) for share in if_chosen.values()])
    return (
        f"The rates' {intervals} are Wilson's, which hold if the threshold was fixed in advance. "
        "If it was picked by looking at these rows, the rates are optimistic, and the four low "
        f"ends fall to {lows}."
    )


def by_subgroup(model: Model, column: Column, cut: CutOff) -> Section:
    numbers, names = model.levels(column)
    if len(present := np.unique(numbers)) > _MOST_SUBGROUPS:
        raise ValueError(
            f"{column.title} has {len(present):,} values, and by= takes at most {_MOST_SUBGROUPS}. "
            "Join them into bands. A patient's id belongs in group=."
        )
    table = [[column.name, "rows", "positives", "AUC", "sensitivity", "specificity"]]
    found: dict[str, Any] = {}
    for number in present:
        rows, name = np.flatnonzero(numbers == number), names[number] or "(missing)"
        point = rates(model, cut, rows)
        shares = {"auc": _auc(model, rows), "sensitivity": point["tpr"]}
        shares["specificity"] = point["specificity"]
        sizes = {"rows": len(rows), "positives": int(model.labels[rows].sum())}
        found[name] = sizes | {key: vars(each) for key, each in shares.items()}
        table.append([name, *(f"{n:,}" for n in sizes.values()), *map(_shown, shares.values())])
    aucs = "; ".join(f"{row[3]} for “{row[0]}”" for row in table[1:])
    summary = f"By “{column.name}”, the AUC was {aucs}."
    text = "All share the threshold above. The brackets hold 95% intervals, by the same methods."
    if not cut.is_chosen:
        text += " Those of the rates hold for a threshold fixed in advance."
    lack_one = [math.isnan(each["auc"]["low"]) for each in found.values()]
    if not all(lack_one):
        summary += f" Each of these 95% intervals is {auc_method(model)}."
    if any(lack_one):
        units = "groups" if model.unit else "rows"
        lack = f" An AUC needs both classes, and its interval two {units} of each."
        text, summary = text + lack, summary + lack
    lines = [("Subgroups", text), *on_spellings("Subgroups", column)]
    return Section("By subgroup", lines, summary, {"subgroups": found}, table)


def _auc(model: Model, rows: Ints) -> Rate:
    data = model.scores[rows], model.labels[rows]
    with suppress(ValueError):  # too few of a class for an interval
        interval = auc_interval(*data, groups=model.groups_of(rows))
        return Rate(interval.auc, interval.low, interval.high)
    return Rate(roc_auc(*data), math.nan, math.nan)


def _shown(share: Rate) -> str:
    ends = "" if math.isnan(share.low) else f" ({rate(share.low)} to {rate(share.high)})"
    return rate(share.value) + ends
