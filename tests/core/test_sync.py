"""AUROC on real gloo ranks. Processes are slow to start, so each world plays every scenario."""

import copy

import pytest
import torch
from torch.nn.parallel import DistributedDataParallel

from rocedu import AUROC, confusion_counts, distributed, roc_auc
from tests.reference import error_of, rows_of
from tools.benchmarks.accuracy import sample

SCORES = torch.rand(60, generator=torch.Generator().manual_seed(0))
LABELS = (torch.rand(60, generator=torch.Generator().manual_seed(1)) < SCORES).long()
WEIGHTS = torch.arange(60) / 8
POOLED = confusion_counts(SCORES, LABELS, AUROC().thresholds)


def shard(rank, world_size):
    return SCORES[rank::world_size], LABELS[rank::world_size]


def both_modes(rank, world_size):
    results = []
    for on_step in (False, True):
        metric = AUROC(dist_sync_on_step=on_step)
        scores, labels = shard(rank, world_size)
        metric.update(scores[:10], labels[:10])
        metric.counts()
        metric.update(scores[10:], labels[10:])
        metric.update([], [])
        results.append((metric.compute(), metric.compute(), metric.counts(), rows_of(metric)))
    return results


def lopsided(rank, world_size):
    """Rank 0 has only positives, the last only negatives, and those between have nothing."""
    metric = AUROC()
    for label, owner in ((1, 0), (0, world_size - 1)):
        if rank == owner:
            metric.update(SCORES[label == LABELS], LABELS[label == LABELS])
    return metric.counts()


def alone(rank, world_size):
    metric = AUROC()
    metric.update(*shard(rank, world_size))
    state = [column.clone() for column in metric.parameters()]
    summed = metric.sync(*state)
    local = (metric.compute(sync=False), metric(*shard(rank, world_size))) if rank == 0 else None
    return summed[0], state[0], local


def inside_ddp(rank, world_size):
    def wrapped():
        model = torch.nn.Linear(1, 1)
        model.auc = AUROC()
        return DistributedDataParallel(model)

    model = wrapped()
    for scores, labels in zip(*(part.chunk(3) for part in shard(rank, world_size)), strict=True):
        model(scores[:, None]).sum().backward()
        model.module.auc.update(scores, labels)
    resumed = wrapped()
    resumed.load_state_dict(model.state_dict())
    return model.module.auc.counts(), resumed.module.auc.counts()


def bad_batch(rank, world_size):
    metric = AUROC(dist_sync_on_step=True)
    message = error_of(lambda: metric.update([torch.nan if rank == world_size - 1 else 0.5], [1]))
    metric.update(*shard(rank, world_size))
    return message, metric.counts()


def other_grids(rank, _):
    short = [torch.zeros(200 - rank, dtype=torch.int64)] * 4
    return [
        error_of(AUROC(10 + rank).counts),
        error_of(AUROC(thresholds=[0, 1 + rank]).counts),
        error_of(lambda: AUROC(10 + rank, dist_sync_on_step=True).update([0.5], [1])),
        error_of(lambda: AUROC(200).sync(*short)),
    ]


def weighted(rank, world_size):
    results = []
    for on_step in (False, True):
        metric = AUROC(dist_sync_on_step=on_step, weighted=True)
        metric.update(*shard(rank, world_size), weights=WEIGHTS[rank::world_size])
        results.append(metric.counts())
    stray = AUROC(dist_sync_on_step=True)
    refusal = error_of(lambda: stray.update([0.5], [1], weights=None if rank else [2]))
    return results, refusal, error_of(AUROC(weighted=rank == 0).counts)


def in_groups(rank, world_size):
    """The even ranks form one group and the odd ranks another, each with a grid of its own."""
    members = [range(first, world_size, 2) for first in range(min(2, world_size))]
    groups = [torch.distributed.new_group(list(ranks)) for ranks in members]
    results = []
    for on_step in (False, True):
        metric = copy.deepcopy(AUROC(200 + rank % 2, on_step, process_group=groups[rank % 2]))
        metric.update(*shard(rank, world_size))
        results.append(metric.counts())
    bad = error_of(lambda: metric.update([torch.nan if rank == world_size - 1 else 0.5], [1]))
    outside = error_of(AUROC(process_group=groups[0]).counts)
    return results, bad, outside


def resumed(rank, world_size):
    """What comes of each way to resume: an error's message, or the counts."""
    files = {}
    for on_step in (False, True):
        metric = AUROC(dist_sync_on_step=on_step)
        metric.update(*shard(rank, world_size))
        files[on_step] = [None] * world_size
        torch.distributed.all_gather_object(files[on_step], metric.state_dict())

    def outcome(on_step, file):
        metric = AUROC(dist_sync_on_step=on_step)
        if file is not None:
            metric.load_state_dict(file)
        before = metric.counts(sync=False)
        message = error_of(metric.compute)
        assert metric.counts(sync=False) == before
        if message:  # the advice that every such message gives
            metric.reset()
            metric.update(*shard(rank, world_size))
        return message, metric.counts()

    shares, sums = files[False], files[True]
    return {
        "one rank alone loads a sum": outcome(True, None if rank else sums[0]),
        "each loads its share as a sum": outcome(True, shares[rank]),
        "each loads the sum as its share": outcome(False, sums[rank]),
        "two load one share": outcome(False, shares[max(rank - 1, 0)]),
        "right: all load one sum": outcome(True, sums[0]),
        "right: each loads its share": outcome(False, shares[rank]),
        "right: each loads another's share": outcome(False, shares[rank - 1]),
        "right: one loads the sum as its share": outcome(False, None if rank else sums[0]),
    }


def close_scores(rank, world_size):
    """Too many rows to keep, so that the ranks' moments decide."""
    scores, labels = sample("5000 + 100 z", 20_000)
    results = []
    for on_step in (False, True):
        metric = AUROC(dist_sync_on_step=on_step)
        metric.update(scores[rank::world_size], labels[rank::world_size])
        results.append(metric.counts().roc_auc())
    return results


def old_counts(rank, _):
    """Only rank 0 has loaded counts that cannot be added to."""
    old, metric = AUROC(200), AUROC(dist_sync_on_step=True)
    old.update(SCORES, LABELS)
    if rank == 0:
        metric.load_state_dict(old.state_dict())
    return error_of(lambda: metric.update(SCORES, LABELS))


def play(rank, world_size):
    scenarios = (both_modes, lopsided, alone, inside_ddp, bad_batch, other_grids)
    scenarios += (weighted, in_groups, resumed, close_scores, old_counts)
    return {scenario.__name__: scenario(rank, world_size) for scenario in scenarios}


@pytest.fixture(scope="module", params=[1, 2, 4])
def world(request):
    return distributed.run(play, request.param, timeout=180)


def test_both_modes_pool_and_count_nothing_twice(world):
    for rank, results in enumerate(world):
        for first, second, counts, _ in results["both_modes"]:
            assert first == second == torch.tensor(roc_auc(SCORES, LABELS))
            assert counts == POOLED
        local = confusion_counts(*shard(rank, len(world)), POOLED.thresholds)
        assert [mode[3] for mode in results["both_modes"]] == [rows_of(local), rows_of(POOLED)]


def test_ranks_with_no_data_or_one_class(world):
    assert [results["lopsided"] for results in world] == [POOLED] * len(world)


def test_sync_leaves_its_arguments_and_one_rank_can_work_alone(world):
    summed, kept, (computed, called) = world[0]["alone"]
    local = confusion_counts(*shard(0, len(world)), POOLED.thresholds)
    assert torch.equal(summed, POOLED.tp)
    assert torch.equal(kept, local.tp)
    assert computed == called == torch.tensor(roc_auc(*shard(0, len(world))))


def test_inside_ddp_and_resumed_from_each_ranks_checkpoint(world):
    assert [results["inside_ddp"] for results in world] == [(POOLED, POOLED)] * len(world)


def test_a_bad_batch_raises_everywhere_and_is_counted_nowhere(world):
    *others, culprit = (results["bad_batch"][0] for results in world)
    assert "must be finite" in culprit
    assert all(f"Rank {len(world) - 1} was given bad input" in message for message in others)
    assert all(results["bad_batch"][1] == POOLED for results in world)


def test_different_grids_raise_on_every_rank(world):
    for results in world:
        *grids, sizes = results["other_grids"]
        if len(world) == 1:
            assert results["other_grids"] == [None] * 4
        else:
            assert all("different grids" in message for message in grids)
            assert "bad input" in sizes or "200 thresholds" in sizes


def test_weights_pool_and_all_ranks_must_be_weighted_alike(world):
    expected = confusion_counts(SCORES, LABELS, POOLED.thresholds, weights=WEIGHTS)
    for rank, (counts, refusal, unlike) in enumerate(results["weighted"] for results in world):
        assert counts == [expected, expected]
        assert ("Rank 0 was given bad input" if rank else "weighted=True") in refusal
        assert unlike is None if len(world) == 1 else "some ranks have weighted=True" in unlike


def test_a_process_group_pools_its_own_ranks_only(world):
    last, step = len(world) - 1, min(2, len(world))
    for rank, (counts, bad, outside) in enumerate(results["in_groups"] for results in world):
        grid = AUROC(200 + rank % 2).thresholds
        assert counts == [confusion_counts(*shard(rank % 2, step), grid)] * 2
        if rank % 2 != last % 2:
            assert bad is None
        else:
            assert ("must be finite" if rank == last else f"Rank {last} was given bad input") in bad
        assert "not in this metric's process_group" in outside if rank % 2 else outside is None


def test_resuming_gives_the_pooled_counts_or_an_error_on_every_rank(world):
    for results in world:
        for way, (message, counts) in results["resumed"].items():
            assert counts == POOLED, way
            if way.startswith("right") or len(world) == 1:
                assert message is None, way
            else:
                assert ("these differ" if way.endswith("a sum") else "loaded the same") in message


def test_the_order_inside_the_bins_is_pooled_too(world):
    scores, labels = sample("5000 + 100 z", 20_000)
    metric = AUROC()
    metric.update(scores, labels)
    whole = metric.counts().roc_auc()
    assert whole == pytest.approx(roc_auc(scores, labels), abs=0.002)
    for results in world:
        assert results["close_scores"] == pytest.approx([whole, whole], abs=1e-12)


def test_old_counts_on_one_rank_stop_every_ranks_update(world):
    first, *others = (results["old_counts"] for results in world)
    assert "AUROC(200)" in first
    assert all("Rank 0 was given bad input" in message for message in others)
