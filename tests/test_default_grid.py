"""AUROC() needs no tuning, and takes over the counts of the even grid that was the default."""

import copy
import hashlib
import math

import numpy as np
import pytest
import torch
import torch.distributed.checkpoint as dcp
from hypothesis import given
from hypothesis import strategies as st

from rocedu import AUROC, average_precision, confusion_counts, roc_auc
from tests.reference import S, Y, examples
from tools.benchmarks.accuracy import CLOSE, STUDIES, USUAL, errors, hostile, sample

DTYPES = [torch.float16, torch.bfloat16, torch.float32, torch.float64]


def fed(scores, labels, batch=10**9, weights=None):
    metric = AUROC(weighted=weights is not None)
    for rows in torch.arange(len(scores)).split(batch):
        metric.update(
            scores[rows], labels[rows], weights=None if weights is None else weights[rows]
        )
    return metric


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("kind", USUAL)
def test_it_is_close_and_quiet_on_every_usual_kind_of_score(kind, study):
    metric, data = AUROC(), sample(kind, 100_000, study)
    assert np.less(errors(metric, *data), 0.001).all()
    assert metric.compute() == pytest.approx(roc_auc(*data), abs=0.0002)


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("kind", CLOSE)
def test_close_scores_get_the_right_number_or_none(kind, study):
    auc, ap = errors(AUROC(), *sample(kind, 200_000, study))
    assert not auc > 0.002
    assert not ap > 0.005
    declined = {"-4.6 + 0.005 z", "1.7e9 + 1e5 z", "1e8 + 1e7 z" if study == "AUC 0.76" else None}
    assert math.isnan(auc) == (kind in declined)


def test_hostile_scores_get_the_right_number_or_none():
    found = np.array([errors(AUROC(), *each) for each in hostile(np.random.default_rng(0), 100)])
    assert not (found > [0.002, 0.005]).any()
    assert (np.isnan(found).mean(0) < 0.7).all()


@given(examples(), st.sampled_from([(0, 1), (1.7e9, 1e-3), (0.5, 1e-13)]), st.booleans())
def test_a_small_sample_is_exact_however_close_its_scores(data, scale, weighted):
    scores, labels = scale[0] + scale[1] * torch.tensor(data[0]).double(), torch.tensor(data[1])
    weights = torch.arange(1, len(scores) + 1) / 8 if weighted else None
    counts = fed(scores, labels, 3, weights).counts()
    assert counts.roc_auc() == pytest.approx(roc_auc(scores, labels, weights=weights))
    exact = average_precision(scores, labels, weights=weights)
    assert counts.average_precision() == pytest.approx(exact)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    "values",
    [[0.3], [0.2, 0.8], [0, 1], [-0.0, 0.0, 1e-300], [1, 2, 3, 4, 5], [-1.7e308, 5e9, 1e200]],
    ids=str,
)
def test_true_ties_are_right_and_quiet_in_any_order(values, weighted):
    z, labels = sample("logits, z - 7.5", 50_000)
    order = z.argsort()  # so that the first rows are no fair sample
    scores = torch.tensor(values, dtype=torch.float64)[torch.arange(50_000) * len(values) // 50_000]
    labels, weights = labels[order], z.abs() / 3 if weighted else None
    metric = fed(scores, labels, 7000, weights)
    assert metric.counts().roc_auc() == pytest.approx(roc_auc(scores, labels, weights=weights))
    assert metric.compute() == pytest.approx(metric.counts().roc_auc())
    exact = average_precision(scores, labels, weights=weights)
    assert metric.counts().average_precision() == pytest.approx(exact, abs=1e-5)


@pytest.mark.parametrize("close", [(1000, 1001), (0.7, 0.7001), (1, 1 - 2**-53), (0.3, 0.1 + 0.2)])
def test_two_close_scores_are_not_taken_for_a_tie(close):
    z, labels = sample("ties, z rounded", 10_000)
    scores = torch.tensor(close, dtype=torch.float64)[(z > 0).long()]
    auc, ap = errors(AUROC(), scores, labels)
    assert not auc > 0.002
    assert not ap > 0.005


@pytest.mark.parametrize("scale", [1e-35, 1e-12, 1e12, -1e35])
def test_it_is_close_at_any_scale(scale):
    scores, labels = sample("errors, exp(z / 2 + 4)", 100_000)
    assert errors(AUROC(), scale * (scores / 50).square(), labels)[0] < 0.001


def test_batches_tables_and_checkpoints_add_up_to_the_whole():
    scores, labels = sample("5000 + 100 z", 30_000)
    whole = fed(scores, labels).counts().roc_auc()
    assert abs(confusion_counts(scores, labels, AUROC().thresholds).roc_auc() - whole) > 0.01
    first, second = fed(scores[:1000], labels[:1000]), fed(scores[1000:], labels[1000:], 500)
    resumed = AUROC()
    resumed.load_state_dict(first.state_dict())
    resumed.update(scores[1000:], labels[1000:])
    for counts in (
        first.counts() + second.counts(),
        resumed.counts(),
        copy.deepcopy(resumed).counts(),
    ):
        assert counts.roc_auc() == pytest.approx(whole, abs=1e-12)


def test_counts_that_were_changed_by_hand_give_the_plain_trapezoid():
    scores, labels = sample("logits, 3 z - 2", 1000)
    metric, other = fed(scores[:500], labels[:500]), fed(scores[500:], labels[500:])
    for ours, theirs in zip(metric.parameters(), other.parameters(), strict=True):
        ours.add_(theirs)
    assert (
        metric.counts().roc_auc() == confusion_counts(scores, labels, metric.thresholds).roc_auc()
    )


def test_a_small_batch_is_counted_whoever_looks_and_whatever_becomes_of_it():
    scores, held, shared = S.clone(), AUROC(), AUROC().share_memory()
    tp = held.tp
    metrics = [held, shared, *(AUROC() for _ in range(4))]
    for metric in metrics:
        metric.update(scores, Y)
    scores.zero_()
    assert tp[0] == metrics[2].tp[0] == metrics[3].state_dict()["tp"][0] == 4
    assert copy.deepcopy(metrics[4]).compute() == shared.compute() == 13 / 16
    metrics[5].reset()
    assert metrics[5].counts().positives == 0


def test_a_printed_table_shows_the_rows_where_its_counts_change():
    _, *rows, rest = (line.split() for line in repr(fed(S, Y).counts()).splitlines())
    assert [round(float(row[0]), 1) for row in rows[1:]] == [0.1, 0.3, 0.4, 0.5, 0.7, 0.8, 0.9, 1]
    assert rest[:2] == ["(8,811", "more)"]


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_threshold_and_its_neighbours_are_counted_as_by_search(dtype):
    info, grid = torch.finfo(dtype), AUROC().thresholds
    extremes = [-0.0, info.max, info.min, info.tiny / 3, -info.tiny / 3]
    points = torch.cat([grid, torch.tensor(extremes, dtype=torch.float64)]).to(dtype)
    beside = [points.nextafter(torch.full_like(points, end)) for end in (-torch.inf, torch.inf)]
    bits = torch.randint(256, (1_200_000,), generator=torch.Generator().manual_seed(0))
    scores = torch.cat([points, *beside, bits.byte().view(dtype)])  # and floats of any bits
    scores = scores[scores.isfinite()]
    metric, labels, before = AUROC(), torch.arange(len(scores)) % 3 == 0, scores.clone()
    metric.update(scores, labels)
    assert metric.counts() == confusion_counts(scores, labels, grid)
    assert metric.tp[0] + metric.fp[0] == metric.tn[-1] + metric.fn[-1] == len(scores)
    assert scores.equal(before)


def test_the_state_is_small_and_takes_batches_in_any_order():
    scores, labels = sample("logits, 3 z - 2", 3000)
    forwards, backwards = AUROC(), AUROC()
    forwards.update(scores, labels)
    for rows in reversed(torch.arange(3000).split(700)):
        backwards.update(scores[rows], labels[rows])
    assert forwards.counts() == backwards.counts()
    assert sum(each.nbytes for each in forwards.state_dict().values()) < 1_000_000


def test_version_0_of_the_grid_is_what_stored_checkpoints_take_it_to_be():
    digest = hashlib.sha256(AUROC().thresholds.numpy().tobytes()).hexdigest()
    assert digest[:16] == "529694af874e6d14"


@given(examples(), st.booleans())
def test_a_checkpoint_of_the_old_default_keeps_its_auc_and_classes(data, weighted):
    old, new = AUROC(200, weighted=weighted), AUROC(weighted=weighted)
    old.update(*data, weights=torch.arange(1, len(data[0]) + 1) / 7 if weighted else None)
    new.load_state_dict(old.state_dict())
    then, now = old.counts(), new.counts()
    assert (now.positives, now.negatives) == (then.positives, then.negatives)
    assert now.roc_auc() == pytest.approx(then.roc_auc(), abs=1e-12)
    AUROC(weighted=weighted).load_state_dict(new.state_dict())


def test_old_counts_cannot_be_added_to_even_after_saving_them_again():
    old, new, again = AUROC(200), AUROC(), AUROC()
    new.load_state_dict(old.state_dict())
    new.update(S, Y)  # nothing was counted, so nothing is in the way
    old.update(S, Y)
    new.load_state_dict(old.state_dict())
    again.load_state_dict(new.state_dict())
    for metric in (new, again, copy.deepcopy(new)):
        with pytest.raises(ValueError, match=r"AUROC\(200\).*reset"):
            metric.update(S, 1 - Y)
        assert metric.compute() == 13 / 16


@pytest.mark.filterwarnings("ignore:torch.distributed is", "ignore:TypedStorage")
def test_a_sharded_checkpoint_without_the_detail_loads_in_part(tmp_path):
    old, new = fed(S, Y).state_dict(), AUROC()
    del old["_detail"]
    dcp.save(old, checkpoint_id=tmp_path)
    state = new.state_dict()
    dcp.load(state, checkpoint_id=tmp_path, planner=dcp.DefaultLoadPlanner(allow_partial_load=True))
    new.load_state_dict(state)
    assert new.compute() == 13 / 16


def test_a_checkpoint_whose_floats_were_halved_gives_the_plain_trapezoid():
    scores, labels = sample("logits, 3 z - 2", 1000)
    saved, metric = fed(scores, labels).state_dict(), AUROC()
    metric.load_state_dict({k: v.half() if v.is_floating_point() else v for k, v in saved.items()})
    plain = confusion_counts(scores, labels, metric.thresholds)
    assert metric.counts().roc_auc() == plain.roc_auc()


def test_a_checkpoint_does_not_tell_the_order_of_the_rows():
    scores, labels = sample("ties, z rounded", 500)
    one, other = (
        fed(*rows).state_dict() for rows in ((scores, labels), (scores.flip(0), labels.flip(0)))
    )
    assert one["_detail"].equal(other["_detail"])
