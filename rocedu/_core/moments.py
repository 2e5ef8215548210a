"""Sums that tell how the scores inside a bin are ordered, and that add up as counts do.

For each class and bin there are four: of a score's *place* in the bin, from 0 to 1; of a
*fingerprint* of its digits, which is as good as random; and of the squares of both. Places show
which class lies higher. Fingerprints vary unless the scores are truly equal, however close.
"""

import torch
from torch import Tensor

from rocedu._core.checks import Batch

_SCRAMBLE = -7046029254386353131  # Knuth's multiplicative hash: 2⁶⁴ / the golden ratio, as an int64


def add_moments(moments: Tensor, batch: Batch, bins: Tensor, edges: Tensor) -> None:
    """Add a batch to `moments`, of shape (4, 2, bins). `edges` has each bin's start and width."""
    scores, positive, weights = batch
    terms = moments.new_empty(4, len(scores))
    place, fingerprint = terms[0], terms[1]
    place.copy_(scores + 0.0)  # which makes -0.0 into 0.0
    fingerprint.copy_(place.view(torch.int64) * _SCRAMBLE).mul_(2.0**-64)  # from -0.5 to 0.5
    place.sub_(edges[0].index_select(0, bins)).div_(edges[1].index_select(0, bins))
    torch.square(terms[:2], out=terms[2:])
    cells = positive.long().mul_(moments.shape[2]).add_(bins)
    moments.view(4, -1).index_add_(1, cells, terms if weights is None else terms.mul_(weights))


def order_within_bins(means: Tensor) -> tuple[Tensor, Tensor]:
    """For the pairs in each bin: how far their mean credit lies above one half, and its doubt.

    The doubt is no bound, but about the worst error that is likely. The accuracy benchmark tries
    it on many shapes of scores, and counts how often it is too small.
    """
    place, fingerprint, place_squared, fingerprint_squared = means

    # Over a bin's pairs, take the positive's place minus the negative's. If both were uniform,
    # its mean square would be 1/6, and the same holds for the fingerprints of any untied pairs.
    gap = place[1] - place[0]
    spread = (place_squared - place**2).sum(0).clamp(min=0) + 1e-10  # less is lost in rounding
    square = gap**2 + spread
    unlike = (fingerprint[1] - fingerprint[0]) ** 2 + (fingerprint_squared - fingerprint**2).sum(0)
    settled = gap**2 / square  # by Cantelli's inequality, at least this share go the gap's way
    untied = torch.stack([settled, 6 * square, 6 * unlike]).amax(0).clamp(max=1)

    # A tied pair earns one half. Take the differences of the others to be bell-shaped.
    z = gap / (untied * square - gap**2).clamp(min=1e-30).sqrt()
    lead = (untied * (torch.special.ndtr(z) - 0.5)).round(decimals=7)

    # The shape matters little if many scores fill the bin. It does if they crowd, or are few.
    crowded = (1 - 6 * spread / untied).clamp(min=0) ** 2
    doubt = torch.minimum(untied, 1 - settled) / 2 * (crowded + fewness(means).prod(0).sqrt())
    return lead.nan_to_num(), doubt.nan_to_num()  # NaN: a bin with no pairs


def fewness(means: Tensor) -> Tensor:
    """About 1 / the number of different scores, by how far their fingerprints are from uniform."""
    return (6 * means[1] ** 2 + 90 * (means[3] - 1 / 12) ** 2).clamp(max=1)
