"""The metrics against the libraries that one would otherwise install."""

import warnings
from functools import partial

import numpy as np
import scors
import torch
from sklearn.metrics import roc_auc_score
from torcheval.metrics import BinaryBinnedAUPRC
from torchmetrics.classification import BinaryAUROC

import rocedu
from tools.benchmarks.memory import added_memory
from tools.benchmarks.timing import interleaved, milliseconds, report, rows


def streaming(size, targets, rounds, repeats):
    scores, labels = rows(size)
    ours, metrics, evals = (
        rocedu.AUROC(),
        BinaryAUROC(thresholds=200),
        BinaryBinnedAUPRC(threshold=200),
    )
    calls = [
        lambda metric=metric: metric.update(scores, labels) for metric in (ours, metrics, evals)
    ]
    for call in calls:
        call()
    # The peers' grids are coarser than ours, but fine enough for these scores.
    np.testing.assert_allclose(ours.compute(), metrics.compute(), atol=1e-3)
    np.testing.assert_allclose(ours.counts().average_precision(), evals.compute(), atol=5e-3)
    mine, *theirs = interleaved(calls, rounds, repeats)
    for peer, seconds, target in zip(("torchmetrics", "torcheval"), theirs, targets, strict=True):
        name = f"update, {size:,} rows: times faster than {peer}"
        report(name, seconds / mine, milliseconds(mine, seconds), at_least=target)


def variants(size, rounds, repeats):
    """`update` on the even grid, on a grid of one's own, and with weights."""
    scores, labels = rows(size)
    weights = torch.where(labels == 1, 1.0, 100.0)
    logits = torch.linspace(-12, 12, 200).sigmoid()
    default, even, spaced = rocedu.AUROC(), rocedu.AUROC(200), rocedu.AUROC(thresholds=logits)
    weighted = rocedu.AUROC(weighted=True)
    peer = BinaryBinnedAUPRC(threshold=[0.0, *logits.tolist(), 1.0])  # it insists on both ends
    calls = [
        lambda: default.update(scores, labels),
        lambda: even.update(scores, labels),
        lambda: spaced.update(scores, labels),
        lambda: weighted.update(scores, labels, weights=weights),
        lambda: peer.update(scores, labels),
    ]
    for call in calls:
        call()
    np.testing.assert_allclose(spaced.counts().average_precision(), peer.compute(), atol=1e-5)
    np.testing.assert_allclose(weighted.compute(), default.compute(), atol=1e-6)
    assert weighted.counts().negatives == 100 * even.counts().negatives
    plain, on_even, on_logits, with_weights, theirs = interleaved(calls, rounds, repeats)
    others = (
        ("AUROC(200)", on_even, 1.5),
        ("logit grid", on_logits, 10),
        ("weights", with_weights, 4),
    )
    for name, seconds, target in others:
        title = f"update, {size:,} rows, {name}: time over plain"
        report(title, seconds / plain, milliseconds(seconds, plain), at_most=target)
    title = "  on the logit grid: times faster than torcheval"
    report(title, theirs / on_logits, milliseconds(on_logits, theirs), at_least=1)


def rare_events():
    """A whole evaluation of ten million clicks, beside torchmetrics's exact default."""
    generator = torch.Generator().manual_seed(0)
    scores = (torch.randn(10_000_000, generator=generator) - 7.5).sigmoid()
    labels = (torch.rand(len(scores), generator=generator) < scores).long()
    batches = list(zip(scores.split(10_000), labels.split(10_000), strict=True))

    def evaluate(build):
        metric = build()
        for batch in batches:
            metric.update(*(each.clone() for each in batch))  # a real batch is not kept elsewhere
        return float(metric.compute())

    builds = {
        "AUROC()": rocedu.AUROC,
        "torchmetrics, exact": BinaryAUROC,
        "torchmetrics, 200 thresholds": partial(BinaryAUROC, thresholds=200),
    }
    calls, truth = (
        [partial(evaluate, each) for each in builds.values()],
        rocedu.roc_auc(scores, labels),
    )
    times = interleaved(calls, rounds=3)
    for name, call, seconds in zip(builds, calls, times, strict=True):
        auc, megabytes = added_memory(call)
        detail = f"{milliseconds(seconds)}, {megabytes:.0f} MB added, error {abs(auc - truth):.6f}"
        report(f"10,000,000 clicks, {name}: time over ours", seconds / times[0], detail)


def exact():
    scores, labels = rows(1_000_000)
    x, y = scores.numpy(), labels.numpy()
    other = scores + rows(1_000_000, seed=1)[0]
    groups = torch.randint(100_000, labels.shape, generator=torch.Generator().manual_seed(2))
    calls = {
        "scikit-learn": lambda: roc_auc_score(y, x),
        "scors": lambda: scors.roc_auc(y, x),
        "roc_auc": lambda: rocedu.roc_auc(scores, labels),
        "auc_interval": lambda: rocedu.auc_interval(scores, labels).auc,
        "compare_aucs": lambda: rocedu.compare_aucs(scores, other, labels).difference,
        "auc_interval, grouped": lambda: rocedu.auc_interval(scores, labels, groups=groups).se,
        "group_auc": lambda: rocedu.group_auc(scores, labels, groups),
    }
    auc = calls["scikit-learn"]()
    for name in ("scors", "roc_auc", "auc_interval"):
        np.testing.assert_allclose(calls[name](), auc, atol=1e-9)
    np.testing.assert_allclose(calls["compare_aucs"](), auc - roc_auc_score(y, other), atol=1e-9)
    np.testing.assert_allclose(calls["group_auc"](), auc, atol=0.005)  # the groups are random
    plain_se = rocedu.auc_interval(scores, labels).se
    np.testing.assert_allclose(calls["auc_interval, grouped"](), plain_se, rtol=0.02)
    seconds = dict(zip(calls, interleaved(list(calls.values()), rounds=9), strict=True))
    for peer, target in (("scikit-learn", 8), ("scors", 1.5)):
        ratio, detail = (
            seconds[peer] / seconds["roc_auc"],
            milliseconds(seconds["roc_auc"], seconds[peer]),
        )
        report(f"roc_auc, 1,000,000 rows: times faster than {peer}", ratio, detail, at_least=target)
    targets = {
        "auc_interval": 0.35,
        "auc_interval, grouped": 1,
        "compare_aucs": 1.25,
        "group_auc": 1,
    }
    for name, target in targets.items():
        ratio = seconds[name] / seconds["scikit-learn"]
        report(
            f"{name}: time over scikit-learn's AUC",
            ratio,
            milliseconds(seconds[name]),
            at_most=target,
        )


def many_classes():
    generator = torch.Generator().manual_seed(0)
    labels = torch.randint(10, (1_000_000,), generator=generator)
    scores = (torch.randn(len(labels), 10, generator=generator) + torch.eye(10)[labels]).softmax(1)
    for method in ("ovr", "ovo"):
        calls = [
            partial(rocedu.multiclass_auc, scores, labels, method=method),
            partial(roc_auc_score, labels.numpy(), scores.numpy(), multi_class=method),
        ]
        np.testing.assert_allclose(*(call() for call in calls), atol=1e-9)
        mine, theirs = interleaved(calls, rounds=3)
        name = f"multiclass_auc, {method}: times faster than scikit-learn"
        report(name, theirs / mine, milliseconds(mine, theirs), at_least=3)


def main():
    warnings.filterwarnings("ignore", ".* groups have no positives")
    warnings.filterwarnings("ignore", module="torcheval")
    streaming(1_000_000, (40, 4), rounds=9, repeats=1)
    streaming(1_024, (2.5, 1), rounds=31, repeats=50)
    variants(1_000_000, rounds=9, repeats=1)
    variants(1_024, rounds=31, repeats=50)
    rare_events()
    exact()
    many_classes()


if __name__ == "__main__":
    main()
