"""The recipes of docs/training.md, and checkpoints that several ranks share.

Processes are slow to start, so one pair of ranks plays every scenario.
"""

import copy
import functools
import re
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, make_scorer, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from torch import nn
from torch.distributed.checkpoint import state_dict as dcp_state
from torch.nn.parallel import DistributedDataParallel

from rocedu import AUROC, confusion_counts, distributed, roc_auc
from tests.course.notebooks import ROOT
from tests.reference import TWO_LABELS, TWO_LOGITS, S, Y, error_of, rows_of

MISSING = [name for name in ("accelerate", "lightning", "transformers") if not find_spec(name)]
pytestmark = pytest.mark.skipif(bool(MISSING), reason=f"needs {', '.join(MISSING)}")

X = torch.randn(513, 1, generator=torch.Generator().manual_seed(0))  # one more than two batches
LABELS = (torch.rand(513, generator=torch.Generator().manual_seed(1)) < X[:, 0].sigmoid()).long()
PAGE = (ROOT / "docs/training.md").read_text(encoding="utf-8")


def recipes():
    names = {"__name__": "recipes"}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.S)), names)
    return SimpleNamespace(**names)


class Net(nn.Module):
    """Its logit is its input, until it is trained."""

    def __init__(self, **metric):
        super().__init__()
        self.layer, self.auc = nn.Linear(1, 1), AUROC(**metric)
        self.reset_parameters()

    def reset_parameters(self):
        nn.init.ones_(self.layer.weight)
        nn.init.zeros_(self.layer.bias)

    def forward(self, x):
        return self.layer(x)[:, 0].clone()


class Confident(nn.Module):
    """Its logits lie around 7, in bfloat16 as under mixed precision. It has dropout too."""

    def forward(self, x):
        return nn.functional.dropout(x[:, 0] + 7, 0.5, self.training).bfloat16()


CONFIDENT = Confident().eval()(X)


@torch.no_grad()
def pooled(model):
    return torch.tensor(roc_auc(model(X), LABELS))


def half_counted(**metric):
    model = Net(**metric)
    model.auc.update(S[dist.get_rank() :: 2], Y[dist.get_rank() :: 2])
    return model


def ddp(page, _):
    return page.evaluate_ddp(DistributedDataParallel(Net()), X, LABELS)


def fsdp(page, _):
    return page.evaluate_fsdp(Net(), X, LABELS)


def fsdp_from_meta(page, _):
    with torch.device("meta"):
        model = Net()
    page.fully_shard(model).to_empty(device="cpu").reset_parameters()
    model(X).sum().backward()
    model.auc.update(S[dist.get_rank() :: 2], Y[dist.get_rank() :: 2])
    return model.auc.compute()


def lightning(page, folder):
    trainer = page.lightning.Trainer(
        accelerator="cpu",
        devices=2,
        strategy="ddp",
        max_epochs=2,
        use_distributed_sampler=False,
        default_root_dir=folder,
        logger=False,
        enable_progress_bar=False,
    )
    batches = list(page.my_batches(X, LABELS, 50))
    module = page.Classifier(Net())
    nn.init.constant_(module.model.layer.weight, -5)  # it stays below 0, unlike a new Net's
    loader = torch.utils.data.DataLoader(batches, batch_size=None)
    trainer.fit(module, loader, loader)
    logged = trainer.callback_metrics["auc"]
    path = trainer.checkpoint_callback.best_model_path
    (again,) = trainer.validate(page.Classifier(Net()), loader, ckpt_path=path, verbose=False)
    return trainer.world_size, logged, again["auc"], pooled(module.model)


def accelerate(page, _):
    from accelerate import Accelerator

    accelerator = Accelerator(cpu=True)
    loader = torch.utils.data.DataLoader(list(zip(X, LABELS, strict=True)), batch_size=100)
    counts = [page.counts_with_accelerate(accelerator, net, loader) for net in (Net(), Confident())]
    return accelerator.num_processes, *counts


def a_file_for_each_rank(page, folder):
    results = []
    for rows in (slice(dist.get_rank(), 6, 2), slice(6)):  # the ranks' counts differ, then do not
        metric, resumed = AUROC(), AUROC()
        metric.update(S[rows], Y[rows])
        page.save_counts(metric, folder)
        page.load_counts(resumed, folder)
        results.append((resumed.counts(), metric.counts()))
    return results


def one_file_for_all(_, folder):
    checkpoint = half_counted().state_dict()
    if dist.get_rank() == 0:
        torch.save(checkpoint, folder / "rank-0.pt")
    dist.barrier()
    model = Net()
    model.load_state_dict(torch.load(folder / "rank-0.pt"))
    message = error_of(model.auc.compute)
    alone = model.auc.counts(sync=False)
    model.auc.reset()
    model.auc.update(S[dist.get_rank() :: 2], Y[dist.get_rank() :: 2])
    return message, alone, model.auc.compute()


def sharded_checkpoint(_, folder):
    """The writer of each tensor is the least busy rank, so `padding` changes who writes what."""
    outcomes = []
    for padding in (0, 1_000_000):
        path = folder / f"padded-{padding}"
        saved = {"a": torch.zeros(padding + 1), "model": half_counted().state_dict()}
        dcp.save(saved, checkpoint_id=path)
        model = Net()
        state = {"model": model.state_dict()}
        dcp.load(state, checkpoint_id=path)
        refusal = error_of(functools.partial(model.load_state_dict, state["model"]))
        outcomes.append((refusal, bool(model.auc.tp.any()), refusal or error_of(model.auc.compute)))
    return outcomes


def synced_checkpoint(page, folder):
    results = []
    for wrap in (DistributedDataParallel, page.fully_shard):
        for grid in (None, S.tolist()):
            path = folder / f"synced-{len(results)}"
            options = {"dist_sync_on_step": True, "thresholds": grid}
            saved = dcp_state.get_model_state_dict(wrap(half_counted(**options)))
            dcp.save(saved, checkpoint_id=path)
            model = Net(**options)
            wrapped = wrap(model)
            state = dcp_state.get_model_state_dict(wrapped)
            dcp.load(state, checkpoint_id=path)
            dcp_state.set_model_state_dict(wrapped, state)
            results.append(model.auc.counts().roc_auc())
    return results


def loaded_before_wrapping(*_):
    model = copy.deepcopy(half_counted())
    DistributedDataParallel(model)(X).sum().backward()
    return model.auc.compute()


@pytest.fixture(scope="module")
def ranks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    scenarios = [ddp, fsdp, fsdp_from_meta, a_file_for_each_rank, one_file_for_all]
    scenarios += [sharded_checkpoint, synced_checkpoint, loaded_before_wrapping]
    scenarios += [lightning, accelerate]

    def play(*_):
        page = recipes()
        return {scenario.__name__: scenario(page, folder) for scenario in scenarios}

    return distributed.run(play, timeout=300)


@pytest.fixture(scope="module")
def page():
    return recipes()


@pytest.mark.parametrize("scenario", ["ddp", "fsdp"])
def test_a_wrapped_model_gives_the_pooled_auc(ranks, scenario):
    assert [rank[scenario] for rank in ranks] == [pooled(Net())] * 2


@pytest.mark.parametrize("scenario", ["fsdp_from_meta", "loaded_before_wrapping"])
def test_wrapping_leaves_each_ranks_counts_alone(ranks, scenario):
    assert [rank[scenario] for rank in ranks] == [13 / 16] * 2


def test_lightning_logs_the_pooled_auc_and_its_checkpoint_loads(ranks):
    for world_size, logged, again, expected in (rank["lightning"] for rank in ranks):
        assert world_size == 2
        assert logged == again == expected != pooled(Net())


def test_resuming_from_a_file_for_each_rank(ranks):
    for (resumed, before), (alike, alike_before) in (r["a_file_for_each_rank"] for r in ranks):
        assert resumed == before == confusion_counts(S[:6], Y[:6], before.thresholds)
        assert alike == alike_before == before + before


def test_one_ranks_counts_loaded_by_all_are_not_summed(ranks):
    for message, alone, afresh in (rank["one_file_for_all"] for rank in ranks):
        assert re.search("Several ranks loaded the same counts.*a file for each rank", message)
        assert alone == confusion_counts(S[::2], Y[::2], alone.thresholds)
        assert afresh == 13 / 16


def test_a_sharded_checkpoint_of_unsynced_counts_says_how_to_save(ranks):
    for mixed, of_one_rank in (rank["sharded_checkpoint"] for rank in ranks):
        assert "with the threshold" in mixed[0]
        assert not mixed[1]
        assert of_one_rank[0] is None
        assert "a file for each rank" in mixed[2]
        assert "a file for each rank" in of_one_rank[2]


def test_a_sharded_checkpoint_of_synced_counts_gives_the_pooled_auc(ranks):
    assert [rank["synced_checkpoint"] for rank in ranks] == [[13 / 16] * 4] * 2


@pytest.mark.filterwarnings("ignore:torch.distributed is disabled")
def test_a_sharded_checkpoint_of_the_old_default_loads_by_the_changelogs_step(tmp_path):
    saved, model = Net(num_thresholds=200), Net(num_thresholds=200)
    saved.auc.update(S, Y)
    dcp.save(saved.state_dict(), checkpoint_id=tmp_path)
    dcp.load(state := model.state_dict(), checkpoint_id=tmp_path)
    upgraded = Net()
    upgraded.load_state_dict(state)
    assert upgraded.auc.compute() == 13 / 16


def test_the_plain_loop_starts_afresh(page):
    metric = AUROC()
    metric.update(S, 1 - Y)
    batches = zip(X.split(100), LABELS.split(100), strict=True)
    assert page.evaluate(Net(), batches, metric) == pooled(Net())


def test_several_heads(page):
    scores, labels = torch.stack([S, S], 1), torch.stack([Y, 1 - Y], 1)
    batches = zip(scores.split(3), labels.split(3), strict=True)
    assert page.evaluate_heads(batches, ["click", "buy"]) == {"click": 13 / 16, "buy": 3 / 16}


def test_masked_rows(page):
    metric, padding = AUROC(), torch.ones(2, 3)
    scores, labels = (
        torch.cat([S.view(2, 4), padding], 1),
        torch.cat([Y.view(2, 4), -100 * padding], 1),
    )
    page.update_masked(metric, scores, labels)
    assert metric.compute() == 13 / 16


def test_downsampled_negatives_count_as_their_copies(page):
    counts = page.downsampled_counts([(S[:3], Y[:3]), (S[3:], Y[3:])])
    rows = torch.arange(8).repeat_interleave(torch.where(Y == 1, 1, 100))
    assert rows_of(counts) == rows_of(confusion_counts(S[rows], Y[rows], counts.thresholds))
    assert counts.roc_auc() == 13 / 16


@pytest.mark.parametrize("model", [LogisticRegression(), GaussianNB()], ids=["margins", "chances"])
@pytest.mark.parametrize(("no", "yes"), [(0, 1), ("healthy", "cancer"), ("benign", "malignant")])
def test_the_scorer_agrees_with_scikit_learns_whichever_class_sorts_last(page, model, no, yes):
    data = X.numpy(), [yes if label else no for label in LABELS]
    expected = get_scorer("roc_auc")(model.fit(*data), *data)
    assert expected > 0.7
    assert page.auc_scorer(yes)(model, *data) == pytest.approx(expected, abs=1e-12)


def test_the_obvious_scorer_is_wrong():
    data = X.numpy(), LABELS.numpy()
    model = LogisticRegression().fit(*data)
    assert abs(make_scorer(roc_auc)(model, *data) - get_scorer("roc_auc")(model, *data)) > 0.01


def test_a_head_with_two_logits(page):
    metric = AUROC()
    page.update_from_two_logits(metric, TWO_LOGITS, TWO_LABELS)
    assert (metric.compute(), roc_auc(TWO_LOGITS[:, 1], TWO_LABELS)) == (1, 0)


def test_hugging_faces_trainer(page, tmp_path):
    from transformers import Trainer, TrainingArguments

    class Classifier(nn.Linear):
        def forward(self, x, labels):
            return {"loss": nn.functional.cross_entropy(x, labels), "logits": x}

    rows = [{"x": x, "labels": y} for x, y in zip(TWO_LOGITS, TWO_LABELS, strict=True)]
    options = TrainingArguments(tmp_path, use_cpu=True, per_device_eval_batch_size=3, report_to=[])
    trainer = Trainer(Classifier(1, 1), options, compute_metrics=page.compute_metrics)
    assert trainer.evaluate(rows)["eval_auc"] == 1


@pytest.mark.parametrize("kind", ["bart", "t5"])
def test_hugging_faces_trainer_with_a_model_that_returns_more_than_logits(page, tmp_path, kind):
    import transformers

    sizes = {"vocab_size": 9, "d_model": 16, "pad_token_id": 0, "eos_token_id": 2}
    sizes |= {"num_labels": 2, "decoder_start_token_id": 0}
    if kind == "bart":
        sizes |= {"encoder_layers": 1, "decoder_layers": 1}
    else:
        sizes |= {"num_layers": 1}
    with torch.random.fork_rng():
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(kind, **sizes)
        model = transformers.AutoModelForSequenceClassification.from_config(config).eval()
        tokens = torch.cat([torch.randint(3, 9, (8, 4)), torch.full((8, 1), 2)], 1)
    rows = [{"input_ids": x, "labels": y} for x, y in zip(tokens, Y, strict=True)]
    options = transformers.TrainingArguments(tmp_path, use_cpu=True, report_to=[])
    trainer = transformers.Trainer(model, options, compute_metrics=page.compute_metrics)
    expected = roc_auc_score(Y, model(tokens).logits.softmax(1)[:, 1].detach())
    assert trainer.evaluate(rows)["eval_auc"] == pytest.approx(expected)


def test_accelerate_counts_each_row_once_and_without_dropout(ranks):
    plain, confident = (
        confusion_counts(scores, LABELS, AUROC().thresholds) for scores in (X[:, 0], CONFIDENT)
    )
    assert [rank["accelerate"] for rank in ranks] == [(2, plain, confident)] * 2


@pytest.mark.parametrize("recipe", ["plain", "two logits", "lightning"])
def test_mixed_precision_costs_nothing(page, recipe):
    metric, model = AUROC(), Confident().eval()
    if recipe == "plain":
        page.evaluate(model, [(X, LABELS)], metric)
    elif recipe == "two logits":
        page.update_from_two_logits(metric, torch.stack([0 * model(X), model(X)], 1), LABELS)
    else:
        module = page.Classifier(model)
        module.auc = metric
        module.validation_step((X, LABELS))
    assert metric.counts() == confusion_counts(CONFIDENT, LABELS, metric.thresholds)
    assert metric.counts().roc_auc() == pytest.approx(roc_auc(X, LABELS), abs=0.002)


@pytest.mark.parametrize("mark", [-1, torch.nan])
def test_each_head_keeps_its_own_rows(page, mark):
    scores, labels = torch.stack([S, S / 2], 1), torch.stack([Y, 1 - Y], 1).float()
    labels[5, 0] = labels[0, 1] = mark
    found = page.evaluate_heads([(scores, labels)], ["click", "buy"])
    assert found == pytest.approx({"click": 11 / 12, "buy": 3 / 12})
