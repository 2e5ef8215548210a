"""AUROC(weighted=True)."""

import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rocedu import AUROC, confusion_counts
from tests.reference import S, Y, examples, rows_of


@given(
    st.lists(examples(), min_size=1, max_size=3), st.sampled_from([None, [0, 0.3, 2]]), st.data()
)
def test_whole_weights_count_as_copies(batches, grid, data):
    options = {"thresholds": grid} if grid else {"num_thresholds": 9}
    weighted, copied = AUROC(**options, weighted=True), AUROC(**options)
    for scores, labels in batches:
        size = len(labels)
        weights = data.draw(st.none() | st.lists(st.integers(0, 4), min_size=size, max_size=size))
        weighted.update(scores, labels, weights=weights)
        rows = [row for row in range(size) for _ in range(weights[row] if weights else 1)]
        copied.update([scores[row] for row in rows], [labels[row] for row in rows])
    assert rows_of(weighted) == rows_of(copied)
    assert (weighted.tp.dtype, copied.tp.dtype) == (torch.float64, torch.int64)


@pytest.mark.parametrize("grid", [None, torch.linspace(-12, 12, 200).sigmoid()])
def test_fractional_weights_over_many_batches_and_through_a_checkpoint(grid):
    scores, chance, weights = torch.rand(3, 150_000, generator=torch.Generator().manual_seed(0))
    labels, weights = chance < scores, (20 * weights.double()).exp()
    metric, resumed = (AUROC(thresholds=grid, weighted=True) for _ in range(2))
    for rows in torch.arange(150_000).split([140_000] + [100] * 100):
        metric.update(scores[rows], labels[rows], weights=weights[rows])
    resumed.load_state_dict(metric.state_dict())
    assert resumed.counts() == metric.counts()
    step = metric.num_thresholds // 40
    expected = [weights[labels & (scores > t)].sum().item() for t in metric.thresholds[::step]]
    assert metric.tp[::step].tolist() == pytest.approx(expected, rel=1e-12)
    cuts = None if grid is None else metric.thresholds  # the default knows more than its counts
    whole = confusion_counts(scores, labels, cuts, weights=weights).roc_auc()
    assert metric.counts().roc_auc() == pytest.approx(
        whole, abs=1e-12 if grid is not None else 1e-5
    )
    assert metric(scores, labels, weights=weights) == torch.tensor(whole)


def test_a_batch_may_be_empty_or_weigh_nothing():
    metric = AUROC(weighted=True)
    metric.update([], [], weights=[])
    metric.update(S, 1 - Y, weights=torch.zeros(8))
    metric.update(S, Y, weights=torch.full([8], 0.1, requires_grad=True))
    assert metric.compute() == 13 / 16
    assert "weighted=True" in repr(metric)


@pytest.mark.parametrize("weights", [[1, -1], [1, math.nan], [1], [1e308, 1e308]])
def test_bad_weights_are_named_and_nothing_is_counted(weights):
    metric = AUROC(weighted=True)
    with pytest.raises(ValueError, match="weights"):
        metric.update([0.1, 0.9], [0, 1], weights=weights)
    assert set(rows_of(metric)) == {(0, 0, 0, 0)}


def test_weights_need_a_weighted_metric():
    plain, weighted = AUROC(), AUROC(weighted=True)
    weighted.update(S, Y, weights=[0.5] * 8)
    for call in (plain, plain.update):
        with pytest.raises(ValueError, match="weighted=True"):
            call(S, Y, weights=[1] * 8)
    with pytest.raises(ValueError, match="weighted=True"):
        plain.load_state_dict(weighted.state_dict())
    plain.update(S, Y)
    weighted.load_state_dict(plain.state_dict())
    assert rows_of(weighted) == rows_of(plain)
