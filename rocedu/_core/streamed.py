"""The default grid's counts, whose areas allow for the order inside each bin, or else are NaN."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from rocedu._core.detail import Detail
from rocedu._core.grid import DefaultGrid
from rocedu._core.moments import Inside, inside, places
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
        negatives, positives = self._histogram()
        share = (negatives / self.negatives) * (positives / self.positives)
        bins = self._inside()
        auc = min(max(auc + float(share @ bins.lead), 0.0), 1.0)
        return self._unless_in_doubt(auc, share * bins.doubt, AUC_WITHIN, "roc_auc")

    def average_precision(self) -> float:
        """The table flags a whole bin at once. That is right for ties, but others come in turn."""
        if exact := self._exact():
            return exact.average_precision()
        if not self.positives:
            return super().average_precision()
        precision, doubt = self._precision_by_bin()
        gain = self._histogram()[1] / self.positives
        area = float((gain * precision).nansum())  # NaN: a bin with nothing in it, or above it
        doubts = (gain * doubt).nan_to_num()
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

    def _inside(self) -> Inside:
        scores, signed = self._detail.rows
        return inside(self._detail.moments, self._histogram(), scores[signed != 0])

    def _places(self) -> tuple[Tensor, Tensor]:
        """Of both classes together."""
        return places(self._detail.moments.sum(2), self._histogram().sum(0))

    def _precision_by_bin(self) -> tuple[Tensor, Tensor]:
        """The mean precision at each bin's positives, and its doubt."""
        (negatives, positives), bins = self._histogram(), self._inside()
        fp, tp = (torch.nn.functional.pad(above, (0, 1)) for above in (self.fp, self.tp))
        one = positives[positives > 0].min() if tp.is_floating_point() else 1  # example's weight

        def in_turn(credit: Tensor) -> Tensor:
            """At 60 points of a smooth path through the bin, which gives its pairs this credit."""
            total = torch.zeros_like(credit)
            for turn in ((step + 0.5) / 60 for step in range(60)):
                hits = tp + torch.minimum((turn * positives / one).ceil() * one, positives)
                total += hits / (hits + fp + negatives * turn ** (credit / (1 - credit)))
            return total / 60

        flagged = tp + fp + positives + negatives
        spread = (12 * self._places()[1]).clamp(1e-9, 1)  # 1 for an even bin, and 0 for a tie
        spread = torch.maximum(spread, 2 * bins.lead.abs())  # only untied pairs can give a lead
        at_once = (tp + positives) / flagged
        apart = in_turn((0.5 + bins.lead / spread).clamp(0, 1))

        # Three things are in doubt: the credit; the path, most where the bin is much of what is
        # flagged; and whether `spread` is really the share of scores that are not tied.
        at_stake = in_turn(torch.ones_like(spread)) - in_turn(torch.zeros_like(spread))
        doubt = at_stake * (2 * bins.doubt + spread * (positives + negatives) / flagged / 4)
        hidden = (bins.unlike - spread).clamp(min=0)
        doubt += (apart - at_once).abs() * (hidden + spread * bins.alike)
        return torch.lerp(at_once, apart, spread), doubt

    def _unless_in_doubt(self, area: float, doubts: Tensor, allowed: float, exact: str) -> float:
        """The bins err independently, so their doubts add as squares."""
        if doubts.norm() <= allowed:
            return area
        worst = int(doubts.argmax())
        start, width = self.thresholds[worst - 1], DefaultGrid.bins_as_distances()[1][worst]
        centre = f"{start + width * self._places()[0][worst]:.9g}"
        warn(
            f"The result is NaN, since it could be off by more than {allowed}: the scores near "
            f"{centre} are too close together for the grid to put them in order. Count again "
            f"with `scores - {centre}`, which keeps their order, or with the quantiles of a "
            f"sample as AUROC(thresholds=...). If all the scores fit in memory, {exact} is exact."
        )
        return math.nan
