"""The cut-off: how it is chosen, what it achieves, and what it does in each subgroup."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from rocedu._core.curve import cheapest_row
from rocedu._course.player.marks import rate
from rocedu._course.player.sliders import exactly
from rocedu._course.report.choices import Choices
from rocedu._course.report.findings import Section
from rocedu._course.report.model import Model
from rocedu._reading.table import Column
from rocedu.areas import roc_auc
from rocedu.decisions import Rate, operating_point, tpr_at_fpr
from rocedu.uncertainty import auc_interval

_MOST_SUBGROUPS = 30


def cut_off(model: Model, choices: Choices) -> tuple[float, str]:
    """The threshold, and a sentence on how it was chosen."""
    counts, threshold, wanted = model.counts, choices.threshold, choices.specificity
    if threshold is not None:
        if wanted is not None or math.isnan(threshold):
            raise ValueError("Give a number for threshold= or for specificity=, but not both.")
        if model.read.scores.abs().max() <= 1 < threshold < math.inf:
            raise ValueError(
                f"The threshold {threshold:g} is above every score. Percentages are read as "
                f"fractions. For {threshold:g}%, write {threshold / 100:.15g}."
            )
        return threshold, "It was given. Unless it was fixed in advance, its rates are optimistic."
    if wanted is not None:
        if not 0 < wanted <= 1:
            raise ValueError(f"specificity= is {wanted:g}, outside 0 to 1. For 90%, write 0.9.")
        hits = counts.tp[counts.specificity >= wanted - 1e-12][0]
        row = int((counts.tp == hits).nonzero()[-1])  # the fewest false alarms for those hits
        how = f"It was chosen on these rows, for a specificity of at least {wanted:g}"
        return model.threshold(row), f"{how}; the sensitivity's interval allows for that."
    if choices.fp_cost is None and choices.fn_cost is None:
        row = cheapest_row(counts.fp, counts.fn, counts.positives, counts.negatives)
        how = "It has the highest Youden's index on these rows"
    else:
        fp_cost, fn_cost = (1 if x is None else x for x in (choices.fp_cost, choices.fn_cost))
        row = cheapest_row(counts.fp, counts.fn, fp_cost, fn_cost)
        total = fp_cost * int(counts.fp[row]) + fn_cost * int(counts.fn[row])
        how = f"It is the cheapest on these rows, at {total:,.10g} in all, if a false alarm costs "
        how += f"{fp_cost:g} and a miss {fn_cost:g}"
    return model.threshold(row), f"{how}, so its rates are optimistic."


def at_threshold(model: Model, threshold: float, how: str, specificity: float | None) -> Section:
    counts, row, data = model.counts, model.row(threshold), (model.scores, model.labels)
    tp, fp, tn, fn = (int(column[row]) for column in (counts.tp, counts.fp, counts.tn, counts.fn))
    point = operating_point(*data, model.sign * threshold, groups=model.groups)
    tpr = tpr_at_fpr(*data, 1 - specificity, groups=model.groups) if specificity else point.tpr
    rule = f"scores {'above' if model.sign > 0 else 'below'} {exactly(threshold)}"
    if math.isinf(threshold):
        rule = "everything" if model.sign * threshold < 0 else "nothing"
    lines, said = [("Threshold", f"Flag {rule}. {how}")], []
    figures: dict[str, Any] = {"threshold": threshold, "tp": tp, "fp": fp, "tn": tn, "fn": fn}
    for name, other_name, share, right, wrong, among in (
        ("sensitivity", "TPR", tpr, tp, fn, "positives are flagged"),
        ("specificity", "1 − FPR", point.specificity, tn, fp, "negatives are passed"),
        ("precision", "PPV", point.precision, tp, fp, "flagged rows are positive"),
        ("negative predictive value", "NPV", point.npv, tn, fn, "passed rows are negative"),
    ):
        figures[name.replace(" ", "_")] = vars(share)
        said.append(f"{name} {_shown(share)}")
        text = f"{_shown(share)}. {right:,} of {right + wrong:,} {among}."
        lines.append((f"{name.capitalize()} ({other_name})", text))
    cases = 1000 if tp + fn >= len(model.labels) / 100 else len(model.labels)  # if rare, all rows
    flagged, hits, misses = (round(cases * n / len(model.labels)) for n in (tp + fp, tp, fn))
    text = f"we flag {flagged:,}, of which {hits:,} are positive, and miss {misses:,}."
    lines.append(("In plain words", f"Of {cases:,} cases, {text}"))
    method = "Wilson's 95% intervals" + (", adjusted for the groups" if model.unit else "")
    summary = f"Flagging {rule} gave {', '.join(said[:3])} and {said[3]}, with {method}. "
    return Section(
        "At the threshold", lines, summary + how.replace("It ", "The threshold "), figures
    )


def by_subgroup(model: Model, column: Column, threshold: float) -> Section:
    numbers, names = model.levels(column)
    if len(present := np.unique(numbers)) > _MOST_SUBGROUPS:
        raise ValueError(
            f"{column.title} has {len(present):,} values, and by= takes at most {_MOST_SUBGROUPS}. "
            "Join them into bands. A patient's id belongs in group=."
        )
    table, found = [[column.name, "rows", "positives", "AUC", "sensitivity", "specificity"]], {}
    for number in present:
        rows, name = np.flatnonzero(numbers == number), names[number] or "(missing)"
        data, groups = (model.scores[rows], model.labels[rows]), model.groups_of(rows)
        auc = Rate(roc_auc(*data), math.nan, math.nan)
        with suppress(ValueError):  # too few of a class for an interval
            interval = auc_interval(*data, groups=groups)
            auc = Rate(auc.value, interval.low, interval.high)
        point = operating_point(*data, model.sign * threshold, groups=groups)
        rates = {"auc": auc, "sensitivity": point.tpr, "specificity": point.specificity}
        sizes = {"rows": len(rows), "positives": int(data[1].sum())}
        found[name] = sizes | {key: vars(each) for key, each in rates.items()}
        table.append([name, *(f"{n:,}" for n in sizes.values()), *map(_shown, rates.values())])
    aucs = "; ".join(f"{row[3]} for “{row[0]}”" for row in table[1:])
    summary = f"By “{column.name}”, the AUC was {aucs}."
    lines = [("Subgroups", "All share the threshold above. The brackets hold 95% intervals.")]
    return Section("By subgroup", lines, summary, {"subgroups": found}, table)


def _shown(share: Rate) -> str:
    ends = "" if math.isnan(share.low) else f" ({rate(share.low)} to {rate(share.high)})"
    return rate(share.value) + ends
