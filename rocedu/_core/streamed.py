"""The default grid's counts, whose areas allow for the order inside each bin, or else are NaN."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from rocedu._core.detail import Detail
from rocedu._core.grid import DefaultGrid
from rocedu._core.moments import fewness, order_within_bins
from rocedu._core.warnings import warn
from rocedu.counts import Counts, confusion_counts

AUC_WITHIN, AP_WITHIN = 0.002, 0.005  # an area that is in more doubt than this is NaN


def with_detail(counts: Counts, detail: Detail) -> Counts:
    """The counts stay plain unless the detail is of the very same examples."""
    own = Detail(detail.values.to("cpu", copy=True))
    sizes = own.values.new_tensor([counts.negatives, counts.positives])
    if not (own.values.numel() and _agree(own.seen, sizes)):
        return counts
    return StreamedCounts(counts.thresholds, counts.tp, counts.fp, counts.tn, counts.fn, own)


def _agree(ours: Tensor, theirs: Tensor) -> bool:
    return torch.allclose(ours.double(), theirs.double(), rtol=1e-9, atol=0)


@dataclass(frozen=True, eq=False, repr=False)
class StreamedCounts(Counts):
    _detail: Detail

    def roc_auc(self) -> float:
        """The trapezoids give half credit to the pairs that share a bin. Add what they lack."""
        if exact := self._exact():
            return exact.roc_auc()
        if math.isnan(auc := super().roc_auc()):
            return auc
        negatives, positives = histogram = self._histogram()
        share = (negatives / self.negatives) * (positives / self.positives)
        lead, doubt = order_within_bins(self._detail.moments / histogram)
        auc = min(max(auc + float(share @ lead), 0.0), 1.0)
        return self._unless_in_doubt(auc, share * doubt, AUC_WITHIN, "roc_auc")

    def average_precision(self) -> float:
        """The table flags a whole bin at once. That is right for ties, but others come in turn."""
        if exact := self._exact():
            return exact.average_precision()
        if not self.positives:
            return super().average_precision()
        histogram = self._histogram()
        bins = histogram[1].nonzero()[:, 0]  # those with positives
        histogram, moments = histogram[:, bins], self._detail.moments[..., bins]
        precision, doubt = _precision(self.fp[bins], self.tp[bins], histogram, moments)
        gain = histogram[1] / self.positives
        doubts = gain.new_zeros(len(self.tp)).index_add(0, bins, gain * doubt)
        area = float(gain @ precision)
        return self._unless_in_doubt(area, doubts, AP_WITHIN, "average_precision")

    def __add__(self, other: Counts) -> Counts:
        total, detail = super().__add__(other), Detail(self._detail.values.clone())
        if not isinstance(other, StreamedCounts):
            return total
        detail.add(other._detail)
        return with_detail(total, detail)

    def _exact(self) -> Counts | None:
        """The exact table, if the rows that were kept are all that was counted."""
        scores, signed = self._detail.rows
        if not signed.any():
            return None
        kept = confusion_counts(scores, signed > 0, self.thresholds, weights=signed.abs())
        if not (_agree(kept.tp, self.tp) and _agree(kept.fp, self.fp)):
            return None
        if self.tp.is_floating_point():
            return confusion_counts(scores, signed > 0, weights=signed.abs())
        return confusion_counts(scores[signed != 0], signed[signed != 0] > 0)

    def _histogram(self) -> Tensor:
        """Each class's examples in each bin. The first and the last bin are beyond infinity."""
        flagged = torch.stack([self.fp, self.tp])
        return torch.nn.functional.pad(-flagged.diff(), (1, 1)).clamp(min=0).double()

    def _unless_in_doubt(self, area: float, doubts: Tensor, allowed: float, exact: str) -> float:
        """The bins err independently, so their doubts add as squares."""
        if doubts.norm() <= allowed:
            return area
        worst = int(doubts.argmax())
        start, width = DefaultGrid.make().edges(self.thresholds)[:, worst]
        place = self._detail.moments[0, :, worst].sum() / self._histogram()[:, worst].sum()
        centre = f"{start + width * place:.9g}"
        warn(
            f"The result is NaN, since it could be off by more than {allowed}: the scores near "
            f"{centre} are too close together for the grid to put them in order. Count again "
            f"with `scores - {centre}`, which keeps their order, or with the quantiles of a "
            f"sample as AUROC(thresholds=...). If all the scores fit in memory, {exact} is exact."
        )
        return math.nan


def _precision(fp: Tensor, tp: Tensor, histogram: Tensor, moments: Tensor) -> tuple[Tensor, Tensor]:
    """The mean precision at each bin's positives, and its doubt. `fp` and `tp` lie above the bin."""
    negatives, positives = histogram
    one = positives.min() if tp.is_floating_point() else 1  # what an example weighs, at most
    turns = (torch.arange(60, dtype=torch.float64, device="cpu")[:, None] + 0.5) / 60
    hits = tp + torch.minimum((turns * positives / one).ceil() * one, positives)

    def in_turn(credit: Tensor) -> Tensor:
        """On a smooth path through the bin, which gives its pairs this mean credit."""
        return torch.mean(hits / (hits + fp + negatives * turns ** (credit / (1 - credit))), 0)

    lead, doubt = order_within_bins(moments / histogram)
    means = moments.sum(1) / (negatives + positives)
    variance = (means[2:] - means[:2] ** 2).amax(0)  # of places or fingerprints: 1/12 if uniform
    untied = (12 * variance).clamp(1e-12, 1)
    flagged = tp + fp + positives + negatives
    at_once, apart = (tp + positives) / flagged, in_turn((0.5 + lead / untied).clamp(0, 1))

    # Three things are in doubt: the credit; the path, most where the bin is much of what is
    # flagged; and the share of ties, where there are few different scores.
    at_stake = in_turn(torch.ones_like(lead)) - in_turn(torch.zeros_like(lead))
    doubt = at_stake * (doubt + untied * (positives + negatives) / flagged / 4)
    doubt += (apart - at_once).abs() * torch.minimum(untied, fewness(means).sqrt())
    return torch.lerp(at_once, apart, untied), doubt
