import copy
import gc
import io
import pickle
import weakref

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rocedu import AUROC, confusion_counts, roc_auc
from tests.reference import examples, rows_of

FIRST, SECOND = ([0.1, 0.2], [0, 1]), ([0.7, 0.8], [0, 1])
GRID = [0.15, 0.5, 0.75]


def fed(*batches, **options):
    metric = AUROC(**options)
    for batch in batches:
        metric.update(*batch)
    return metric


def through_a_file(module):
    file = io.BytesIO()
    torch.save(module.state_dict(), file)
    return torch.load(io.BytesIO(file.getvalue()), weights_only=True)


@given(st.lists(examples(), min_size=1, max_size=4), st.none() | st.integers(3, 50))
def test_batches_add_up_to_the_whole(batches, size):
    metric = fed(*batches, num_thresholds=size)
    scores, labels = ([x for batch in batches for x in batch[side]] for side in (0, 1))
    assert metric.counts() == confusion_counts(scores, labels, metric.thresholds)
    low, high = metric.counts().auc_bounds()
    assert low <= roc_auc(scores, labels) <= high


def test_the_even_grid():
    metric = AUROC(5)
    assert torch.equal(metric.thresholds, torch.tensor([-1e-7, 0.25, 0.5, 0.75, 1 + 1e-7]))
    metric.thresholds.zero_()
    assert metric.thresholds[-1] > 1
    for name in ("thresholds", "num_thresholds", "dist_sync_on_step"):
        with pytest.raises(AttributeError):
            setattr(metric, name, 3)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"num_thresholds": 2}, ValueError),
        ({"num_thresholds": 1_000_001}, ValueError),
        ({"num_thresholds": 10**12}, ValueError),
        ({"num_thresholds": 200.0}, TypeError),
        ({"dist_sync_on_step": "no"}, TypeError),
        ({"weighted": 1}, TypeError),
        ({"process_group": [0, 1]}, TypeError),
        ({"thresholds": torch.zeros(1_000_001)}, ValueError),
        ({"thresholds": range(10**12)}, ValueError),
        ({"thresholds": [0.5, 0.2]}, ValueError),
        ({"num_thresholds": 50, "thresholds": GRID}, ValueError),
    ],
)
def test_bad_options_are_named(options, error):
    with pytest.raises(error, match=next(iter(options))):
        AUROC(**options)


@pytest.mark.parametrize("on_step", [False, True])
def test_the_cycle(on_step):
    metric = fed(FIRST, ([], []), dist_sync_on_step=on_step)
    assert metric(*SECOND) == 1
    assert metric.compute() == metric.compute() == 1
    snapshot, tp = metric.counts(), metric.tp
    metric.update(*SECOND)
    result = metric.compute()
    assert (result.item(), result.shape, result.dtype) == (0.75, (), torch.float32)
    metric.reset()
    assert metric.tp is tp
    assert snapshot.tp[0] == 1
    with pytest.warns(UserWarning, match="no positives.*no negatives"):
        assert metric.compute().isnan()


def test_a_batch_with_one_class_has_no_auc():
    with pytest.warns(UserWarning, match="no negatives"):
        assert AUROC()([0.2, 0.4], [1, 1]).isnan()


def test_an_even_grid_refuses_logits_and_counts_nothing():
    metric, logits = fed(FIRST, num_thresholds=200), ([20, 25, 30, 35], [0, 0, 1, 1])
    with pytest.raises(ValueError, match=r"AUROC\(\), with no num_thresholds"):
        metric.update(*logits)
    assert rows_of(metric) == rows_of(fed(FIRST, num_thresholds=200))
    assert fed(logits).compute() == fed(logits, thresholds=range(40)).compute() == 1


def test_a_coarse_grid_warns_on_each_call_and_once_until_a_reset():
    data = torch.tensor([2, 5, 11, 9, 13, 14]) / 10_000, [0, 0, 0, 1, 1, 1]
    metric = AUROC(200)
    for _ in range(2):
        metric.reset()
        metric.update(*data)
        for call in (lambda: metric(*data), metric.compute):
            with pytest.warns(UserWarning, match=r"too coarse.*tied.*AUROC\(\)"):
                assert call() == 0.5
        assert metric.compute() == 0.5
    assert metric.counts().auc_bounds() == (0, 1)
    assert roc_auc(*data) == 8 / 9


@pytest.mark.parametrize("options", [{}, {"num_thresholds": 200}, {"thresholds": GRID}])
def test_a_batch_of_tied_scores_is_scored_in_silence(options):
    assert AUROC(**options)([0.2, 0.2, 0.8, 0.8, 0.8], [0, 1, 0, 1, 1]) == torch.tensor(7 / 12)


def test_state_is_integer_parameters_that_half_leaves_alone():
    metric = fed(FIRST, SECOND)
    before = metric.counts()
    assert metric.half().to(torch.bfloat16).counts() == before
    assert not list(metric.buffers())
    assert [(p.dtype, p.requires_grad) for p in metric.parameters()] == [(torch.int64, False)] * 4


@pytest.mark.parametrize("options", [{}, {"thresholds": GRID}])
def test_no_reference_to_the_batch_is_kept(options):
    """It watches the memory itself, which a detached tensor or a NumPy view would keep alive."""
    arrays = np.array(FIRST[0], dtype=np.float32), np.array(FIRST[1], dtype=bool)
    references = [weakref.ref(array) for array in arrays]
    scores, labels = map(torch.from_numpy, arrays)
    metric = fed((scores.requires_grad_(), labels), **options)
    del arrays, scores, labels
    gc.collect()
    assert [reference() for reference in references] == [None, None]
    assert metric.compute() == 1


def test_inference_mode_and_back():
    metric = AUROC()
    with torch.inference_mode():
        metric.update(*FIRST)
    metric.update(*SECOND)
    assert metric.compute() == 0.75


def test_a_long_stream_still_counts_single_rows():
    metric = fed(FIRST, SECOND)
    metric.load_state_dict({name: value * 2**40 for name, value in metric.state_dict().items()})
    metric.update([0.9], [1])
    assert metric.tp[0] == 2**41 + 1
    assert metric.compute() == 0.75


def test_sync_without_ranks_returns_its_arguments():
    metric = fed(FIRST)
    state = list(metric.parameters())
    assert all(a is b for a, b in zip(metric.sync(*state), state, strict=True))


@pytest.mark.parametrize(
    ("options", "extra"),
    [
        ({}, ["grid_version", "_detail"]),
        ({"num_thresholds": 200}, []),
        ({"thresholds": GRID}, ["thresholds"]),
    ],
)
def test_checkpoints_and_copies(options, extra):
    metric = fed(FIRST, **options)
    assert list(metric.state_dict()) == ["tp", "fp", "tn", "fn", *extra]
    loaded, model = AUROC(**options), torch.nn.ModuleDict({"auc": AUROC(**options)})
    checkpoint = through_a_file(metric)
    loaded.load_state_dict(checkpoint)
    assert list(checkpoint) == list(metric.state_dict())
    model.load_state_dict(through_a_file(torch.nn.ModuleDict({"auc": metric})))
    for twin in (loaded, model.auc, copy.deepcopy(metric), pickle.loads(pickle.dumps(metric))):
        twin.update(*SECOND)
        assert twin.compute() == 0.75
    assert metric.compute() == 1


@pytest.mark.parametrize("grid", [None, [0.1, 0.3, 0.9]])
def test_the_checkpoint_format_stays_loadable(grid):
    """The layout that users have on disk. Later releases must load it."""
    stored = {"tp": [2, 1, 0], "fp": [3, 0, 0], "tn": [0, 3, 3], "fn": [0, 1, 2]}
    checkpoint = {name: torch.tensor(values) for name, values in stored.items()}
    if grid:
        checkpoint["thresholds"] = torch.tensor(grid, dtype=torch.float64)
    metric = AUROC(3, thresholds=grid)
    metric.load_state_dict(checkpoint)
    assert metric.counts().roc_auc() == 0.75


@pytest.mark.parametrize(
    ("checkpoint", "options", "message"),
    [
        (AUROC(3).state_dict(), {"thresholds": GRID}, r"AUROC\(3\)"),
        (AUROC(thresholds=GRID).state_dict(), {"num_thresholds": 3}, "other thresholds"),
        (AUROC(thresholds=[0, 1, 2]).state_dict(), {"thresholds": GRID}, "other thresholds"),
        (AUROC(100).state_dict(), {}, r"AUROC\(100\)"),
        (AUROC().state_dict(), {"num_thresholds": AUROC().num_thresholds}, r"AUROC\(\)"),
        (AUROC().state_dict() | {"grid_version": torch.tensor(2)}, {}, "later release"),
        (AUROC(200).state_dict() | {"fp": torch.zeros(100)}, {}, r"\(100,\).*200 thresholds"),
        (AUROC(200).state_dict() | {"fn": torch.full([200], 0.5)}, {}, "fn must hold counts"),
        (AUROC().state_dict() | {"_detail": torch.zeros(3)}, {}, "_detail has shape"),
        ({"tp": torch.zeros(200)}, {}, "lacks fp, tn, fn"),
    ],
)
def test_a_checkpoint_that_does_not_fit_changes_nothing(checkpoint, options, message):
    metric = fed(FIRST, **options)
    with pytest.raises(ValueError, match=message):
        metric.load_state_dict(checkpoint, strict=False)
    assert rows_of(metric) == rows_of(fed(FIRST, **options))


def test_a_model_checkpoint_without_the_metric_loads_loosely():
    assert AUROC().load_state_dict({}, strict=False).missing_keys == ["tp", "fp", "tn", "fn"]
