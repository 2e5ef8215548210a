"""The worst mistakes, calibration, and the comparison with a second column."""

import math

import numpy as np

from rocedu._course.player.marks import rate
from rocedu._course.report.findings import NOTE, Section, decimals, doubts
from rocedu._course.report.model import Model
from rocedu.areas import roc_auc
from rocedu.counts import confusion_counts
from rocedu.uncertainty import compare_aucs

CALIBRATION = "Calibration"


def mistakes(model: Model) -> Section:
    """The five rows of each class that lie furthest on the wrong side, with their lines."""
    ends, lines = ("Highest", "Lowest")[:: model.sign], []
    for label, head in enumerate((f"{ends[0]} negatives", f"{ends[1]} positives")):
        ours, wrongness = model.labels == label, -model.scores if label else model.scores
        rows = (ours & (wrongness >= wrongness[~ours].min())).nonzero()[:, 0]
        worst = rows[wrongness[rows].argsort(descending=True, stable=True)[:5]]
        listed = [f"line {model.read.lines[x]} ({model.read.scores[x]:.6g})" for x in worst]
        lines.append((head, ", ".join(listed) or "none is out of order"))
    return Section("The worst mistakes", lines)


def calibration(model: Model) -> Section | None:
    risks, labels = model.scores, model.labels
    if model.sign < 0 or risks.min() < 0 or risks.max() > 1 or len(model.counts.thresholds) <= 3:
        return None
    share, brier = float(labels.double().mean()), float((risks - labels).square().mean())
    ratio, slope = share / float(risks.mean()), math.nan
    has_logit = (risks > 0) & (risks < 1)
    if has_logit.any() and 0 < roc_auc(risks[has_logit], labels[has_logit]) < 1:
        from sklearn.linear_model import LogisticRegression  # only here: it takes 100 MB

        fit = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)
        slope = float(fit.fit(risks[has_logit, None].logit(), labels[has_logit]).coef_[0, 0])
    found = f"Observed over expected positives was {ratio:.2f}, and the calibration slope "
    found += f"{rate(slope, 2)}" + ("" if has_logit.all() else " without the scores of 0 and 1")
    meaning = "Both are 1 for true risks. A slope below 1 means too extreme risks (lesson 13)."
    squared = f"{brier:.3g}. Giving every row the prevalence would get {share * (1 - share):.3g}"
    lines = [("As probabilities", f"{found}. {meaning}"), ("Brier score", f"{squared}.")]
    figures = {"observed_over_expected": ratio, "calibration_slope": slope, "brier": brier}
    return Section(CALIBRATION, lines, f"{found}. The Brier score was {brier:.3g}.", figures)


def comparison(first: Model, second: Model) -> Section:
    ours, theirs = first.read.lines.numpy(), second.read.lines.numpy()
    shared, a, b = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    scores, labels = (first.scores[a], second.scores[b]), first.labels[a]
    if min(int(labels.sum()), int((1 - labels).sum())) < 2:
        raise ValueError("The lines that both columns fill need two positives and two negatives.")
    result = compare_aucs(*scores, labels, groups=first.groups_of(a))
    tables, n = [confusion_counts(each, labels) for each in scores], decimals(result.se)
    names = (f"{x.name} (lower is positive)" if x.sign < 0 else x.name for x in (first, second))
    both = " and ".join(f"{rate(counts.roc_auc(), n)} for {next(names)}" for counts in tables)
    p = "p < 0.001" if result.p_value < 0.001 else f"p = {result.p_value:.3f}"
    test = "Obuchowski's" if first.unit else "DeLong's"
    text = (
        f"On the {len(shared):,} rows with both scores, the AUC was {both}, a difference of "
        f"{result.difference:+.{n}f} (95% interval {result.low:+.{n}f} to {result.high:+.{n}f}, "
        f"{p}; {test} paired test)."
    )
    notes = [(NOTE, x) for x in second.choice.notes if x not in first.choice.notes]
    lines = [("Comparison", text), *doubts(second.name, tables[1]), *notes]
    figures = {"comparison": vars(result) | {"second_auc": tables[1].roc_auc(), "rows": len(a)}}
    return Section("Against the second column", lines, text, figures)
