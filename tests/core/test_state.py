"""A model holds an AUROC, and then goes through what training jobs do to models."""

import copy
import inspect
import math

import pytest
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel

import rocedu
from rocedu import AUROC, confusion_counts, roc_auc
from rocedu._core.eager import never_compiled
from rocedu._core.state import home
from tests.reference import S, Y, rows_of

COLUMNS = ["tp", "fp", "tn", "fn"]


@pytest.fixture(
    params=[{}, {"weighted": True, "thresholds": S.tolist()}], ids=["plain", "weighted"]
)
def build(request):
    return lambda: nn.ModuleDict({"layer": nn.Linear(1, 1), "auc": AUROC(**request.param)})


def auc_after_counting(model, rows=slice(None)):
    model.auc.update(S[rows], Y[rows])
    return model.auc.counts().roc_auc()


def half_counted(model):
    model.auc.update(S[:4], Y[:4])
    return model


@pytest.mark.parametrize("use_buffers", [False, True])
def test_an_averaged_copy_keeps_counts_of_its_own(build, use_buffers):
    model = build()
    averaged = AveragedModel(model, use_buffers=use_buffers)
    for _ in range(3):
        model.auc.update(S, 1 - Y)
        averaged.update_parameters(model)
    assert auc_after_counting(averaged.module) == 13 / 16


def test_a_model_sees_its_layers_alone(build):
    model = half_counted(build())
    assert [name for name, _ in model.named_parameters()] == ["layer.weight", "layer.bias"]
    assert not list(model.buffers())
    assert [name for name, _ in model.auc.named_parameters("m")] == [f"m.{c}" for c in COLUMNS]


def averaged_by_hand(model):
    with torch.no_grad():
        for ours, theirs in zip(model.parameters(), copy.deepcopy(model).parameters(), strict=True):
            ours.mul_(0.9).add_(theirs, alpha=0.1)
        for value in model.state_dict().values():
            value.copy_(0.5 * value)


def lbfgs(model):
    def penalty():
        model.zero_grad()
        loss = sum(parameter.square().sum() for parameter in model.parameters())
        loss.backward()
        return loss

    torch.optim.LBFGS(model.parameters()).step(penalty)


TREATMENTS = {
    "requires_grad_": lambda model: model.requires_grad_(True),
    "requires_grad_ on the metric": lambda model: model.auc.requires_grad_(True),
    "an average by hand": averaged_by_hand,
    "LBFGS": lbfgs,
    "type": lambda model: model.type(torch.float16),
    "half": lambda model: model.half(),
    "to_empty": lambda model: model.to_empty(device="cpu"),
    "share_memory": lambda model: model.share_memory(),
    "an older checkpoint": lambda model: model.load_state_dict(
        nn.ModuleDict({"layer": nn.Linear(1, 1)}).state_dict()
    ),
}


@pytest.mark.parametrize("treat", TREATMENTS.values(), ids=TREATMENTS)
def test_the_counts_are_left_alone(build, treat):
    model = half_counted(build())
    tp, dtype, before = model.auc.tp, model.auc.tp.dtype, model.auc.counts()
    treat(model)
    assert model.auc.counts() == before
    assert auc_after_counting(model, slice(4, None)) == 13 / 16
    assert model.auc.tp is tp
    assert (tp.dtype, tp.requires_grad) == (dtype, False)
    assert len(list(model.parameters())) == 2


def test_counts_pass_2048_in_a_float16_model(build):
    model = build().type(torch.float16)
    model.auc.update(torch.ones(2048), torch.ones(2048))
    model.auc.update([1.0], [1])
    assert model.auc.tp[0].item() == 2049


def test_a_functional_call_takes_a_models_whole_state_dict():
    model = nn.Linear(1, 1)
    model.auc = AUROC()
    half_counted(model)
    assert torch.func.functional_call(model, model.state_dict(), S[:1]) == model(S[:1])
    assert auc_after_counting(model, slice(4, None)) == 13 / 16


def test_share_memory_shares_the_counts(build):
    assert all(column.is_shared() for column in build().share_memory().auc.parameters())


def test_from_the_meta_device(build):
    with torch.device("meta"):
        empty, assigned, older = build(), build(), build()
    moved = half_counted(build()).to("meta")
    assert empty.auc.tp.is_meta
    assert moved.state_dict()["auc.tp"].is_meta
    older.load_state_dict(nn.ModuleDict({"layer": nn.Linear(1, 1)}).state_dict(), assign=True)
    for model in (empty.to_empty(device="cpu"), moved.to_empty(device="cpu"), older):
        assert set(rows_of(model.auc)) == {(0, 0, 0, 0)}
        assert auc_after_counting(model) == 13 / 16
    assigned.load_state_dict(half_counted(build()).state_dict(), assign=True)
    assert auc_after_counting(assigned, slice(4, None)) == 13 / 16
    with torch.device("meta"), pytest.raises(ValueError, match='device="cpu"'):
        AUROC(thresholds=torch.linspace(0, 1, 5))


def test_made_under_inference_mode_and_used_outside(build):
    with torch.device("meta"):
        moved = build()
    loaded = build()
    with torch.inference_mode():
        built = half_counted(build())
        loaded.load_state_dict(built.state_dict())
        models = [built, loaded, copy.deepcopy(built), moved.to_empty(device="cpu")]
    for model in models:
        model.auc.reset()
        assert auc_after_counting(model) == 13 / 16


def test_assigning_a_count_registers_nothing(build):
    model = half_counted(build())
    model.auc.tp += 0
    assert len(list(model.parameters())) == 2
    with pytest.raises(TypeError, match=r"tp must be a tensor.*reset"):
        model.auc.tp = 0


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # torch's own
@pytest.mark.parametrize("backend", ["eager", "aot_eager", "inductor"])
def test_inside_torch_compile(build, backend):
    torch.compiler.reset()
    model = build()
    update = never_compiled(inspect.unwrap(AUROC.update))  # so that its first call is compiled

    @torch.compile(backend=backend)
    def step(scores, labels):
        if len(scores) == 3:
            model.auc.reset()
        update(model.auc, scores, labels)
        return model.auc.counts(), model.auc(S, Y), roc_auc(S, Y), confusion_counts(S, Y)

    model.auc.update(S, 1 - Y)
    step(S[:3], Y[:3])
    torch.compile(lambda: model.auc.update(S[3:4], Y[3:4]), backend=backend)()
    counts, batch, exact, table = step(S[4:], Y[4:])
    assert counts.roc_auc() == batch == exact == table.roc_auc() == 13 / 16


@pytest.mark.slow
def test_the_exact_functions_inside_torch_compile():
    def results(scores, labels):
        return (
            rocedu.average_precision(scores, labels),
            rocedu.partial_auc(scores, labels, 0.5),
            rocedu.group_auc(scores, labels, [0] * 4 + [1] * 4),
            rocedu.best_threshold(scores, labels),
            rocedu.auc_interval(scores, labels),
            rocedu.compare_aucs(scores, -scores, labels),
            confusion_counts(scores, labels).roc_auc(),
        )

    assert torch.compile(results, backend="eager")(S, Y) == results(S, Y)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"fn": [0, 1, 3]}, r"tp \+ fn varies"),
        ({"tn": [0, 2, 3]}, r"fp \+ tn varies"),
        ({"tp": [2, 0, 1], "fn": [0, 2, 1]}, "tp rises"),
        ({"fp": [3, 0, 1], "tn": [0, 3, 2]}, "fp rises"),
        ({"tp": [2, 1, -1], "fn": [0, 1, 3]}, "tp must hold counts"),
        ({"tn": [0, 3, math.nan]}, "tn must hold counts"),
        ({"tn": [0, 3, math.inf]}, "tn must hold counts"),
    ],
)
@pytest.mark.parametrize("weighted", [False, True])
def test_a_table_that_no_examples_could_give_is_refused(changes, message, weighted):
    stored = {"tp": [2, 1, 0], "fp": [3, 0, 0], "tn": [0, 3, 3], "fn": [0, 1, 2]} | changes
    metric = AUROC(3, weighted=weighted)
    metric.update(S, Y)
    before = metric.counts()
    with pytest.raises(ValueError, match=message):
        metric.load_state_dict({name: torch.tensor(values) for name, values in stored.items()})
    assert metric.counts() == before


def test_a_key_that_is_not_the_metrics_is_still_unexpected(build):
    with pytest.raises(RuntimeError, match=r'Unexpected key.*"auc.total"\. '):
        build().load_state_dict(build().state_dict() | {"auc.total": torch.zeros(1)})


def test_calling_the_metric_counts_nothing_and_compute_says_so():
    metric = AUROC()
    assert metric(S, Y) == 13 / 16
    with pytest.warns(UserWarning, match=r"Only update\(\) counts") as caught:
        assert metric.compute().isnan()
    assert [warning.filename for warning in caught] == [__file__]


def test_only_float64_is_kept_off_apples_gpu():
    pairs = [("mps", torch.float64), ("mps", torch.int64), ("cuda", torch.float64)]
    assert [home(torch.device(kind), dtype).type for kind, dtype in pairs] == ["cpu", "mps", "cuda"]


@pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs Apple's MPS")
def test_on_apples_gpu(build):
    model, scores, labels = build().to("mps"), S.to("mps"), Y.to("mps")
    model.auc.update(scores, labels)
    assert model.auc.counts().roc_auc() == roc_auc(scores, labels, weights=[1] * 8) == 13 / 16
    assert roc_auc(labels, labels) == 1
