"""The scores as probabilities: how far they can be believed, or why that cannot be said."""

import math

import torch
from torch import Tensor

from rocedu._course.player.marks import rate
from rocedu._course.report.findings import NOTE, Section
from rocedu._course.report.model import Model
from rocedu._reading.rows import counted

TITLE = "Calibration"
_WIDEST_GAP = 0.001


def calibration(model: Model) -> Section:
    if cause := _why_none(model):
        return Section(TITLE, [(NOTE, f"Calibration is left out, since {cause}.")])
    risks, labels = model.risks, model.labels
    share, brier = float(labels.double().mean()), float((risks - labels).square().mean())
    ratio = share / float(risks.mean())
    slope, notes = _slope(risks, labels)
    found = f"Observed over expected positives was {ratio:.2f}, and the calibration slope was "
    found += f"{rate(slope, 2)}."
    meaning = "Both are 1 for true risks. A slope below 1 means too extreme risks (lesson 13)."
    squared = f"{brier:.3g}. Giving every row the prevalence would get {share * (1 - share):.3g}."
    lines = [("As probabilities", f"{found} {meaning}")]
    lines += [(NOTE, note) for note in notes]
    lines.append(("Brier score", squared))
    summary = " ".join([found, *notes, f"The Brier score was {brier:.3g}."])
    figures = {"observed_over_expected": ratio, "calibration_slope": slope, "brier": brier}
    return Section(TITLE, lines, summary, figures)


def _why_none(model: Model) -> str:
    if not model.is_from_0_to_1:
        ends = f"{model.read.scores.min():.7g} to {model.read.scores.max():.7g}"
        return f"the scores run from {ends}. It needs probabilities, from 0 to 1"
    if model.sign < 0:
        return "lower is positive. It needs the probability of the positive class"
    risks = model.risks
    if ((risks == risks.min()) | (risks == risks.max())).all():
        return "the scores take at most two values, as hard labels do. It needs probabilities"
    return ""


def _slope(risks: Tensor, labels: Tensor) -> tuple[float, list[str]]:
    """The slope of a logistic regression on the logits of all the risks, and notes on it."""
    ill, well = risks[labels == 1], risks[labels == 0]
    if ill.min() >= well.max() or ill.max() <= well.min():
        return math.nan, [
            "The slope is undefined because the risks of the two classes do not overlap, or meet "
            "only in a tie. A steeper line then always fits better."
        ]
    from sklearn.linear_model import LogisticRegression  # only here: it takes 100 MB

    logits, notes = _logits(risks, labels)
    spread = float(logits.std())
    standard = (logits - logits.mean()) / spread  # so that the fit is as exact on any scale
    fit = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10)
    return float(fit.fit(standard[:, None], labels).coef_[0, 0]) / spread, notes


def _logits(risks: Tensor, labels: Tensor) -> tuple[Tensor, list[str]]:
    """A risk of 0 or 1 has no logit, so it is moved in, and stays further out than any other."""
    distances = torch.minimum(risks, 1 - risks)
    is_sure = distances == 0
    if not is_sure.any():
        return risks.logit(), []
    gap = min(float(distances[~is_sure].min()) / 2, _WIDEST_GAP) or math.ulp(0)
    end = math.log1p(-gap) - math.log(gap)  # the logit of 1 - gap, which may itself round to 1
    wrong = int((is_sure & (risks != labels)).sum())
    note = (
        f"The risk was exactly 0 or 1 in {counted(int(is_sure.sum()), 'row')}, and wrong in "
        f"{wrong:,} of them. The slope counts 0 as {gap:.3g}, and 1 as 1 − {gap:.3g}."
    )
    return risks.logit().clamp(-end, end), [note]
