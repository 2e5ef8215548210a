"""Each of the library's messages that says what to do, followed to the right number.

Where a message holds code, that very code is run. The advice on ranks is followed in
test_training.py and core/test_sync.py, and the reader's, the form's and the checker's beside them.
"""

import math
import re
import threading

import numpy as np
import pandas as pd
import pytest
import torch
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import rocedu
from rocedu import AUROC, auc_interval, multiclass_auc, plots, roc_auc
from tests.reference import TWO_LABELS, TWO_LOGITS, S, Y, error_of


@pytest.fixture
def random():
    return np.random.default_rng(0)


def code_in(message):
    return re.findall(r"`(.*?)`", message)


def run(code, **names):
    return eval(code, {"np": np, "torch": torch} | vars(rocedu) | names)


def streamed(scores, labels, **options):
    metric = AUROC(**options)
    metric.update(scores, labels)
    return float(metric.compute())


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        (TWO_LOGITS, TWO_LABELS),
        (TWO_LOGITS.numpy(), TWO_LABELS[:, None]),
        (TWO_LOGITS[None], TWO_LABELS[None]),  # a sequence, with the classes last
        (TWO_LOGITS.T.reshape(1, 2, 4, 1), TWO_LABELS.reshape(1, 4, 1)),  # an image
    ],
)
def test_two_logits(scores, labels):
    of_logits, of_probabilities = code_in(error_of(lambda: roc_auc(scores, labels)))
    assert roc_auc(run(of_logits, scores=scores), labels) == 1
    assert roc_auc(run(of_probabilities, scores=scores), labels) == 0  # the tempting choice
    chances = torch.as_tensor(scores).softmax(-1 if "..." in of_logits else 1)
    assert roc_auc(run(of_probabilities, scores=chances), labels) == 1


def test_two_logits_in_a_stream():
    code = code_in(error_of(lambda: streamed(TWO_LOGITS, TWO_LABELS)))[0]
    assert streamed(run(code, scores=TWO_LOGITS), TWO_LABELS) == 1


@pytest.mark.parametrize("kind", [list, np.array, torch.tensor])
def test_a_series_of_probability_vectors(kind):
    rows = pd.Series([kind(row) for row in np.eye(3).tolist()], index=[5, 3, 8])
    for function in (roc_auc, multiclass_auc):
        (code,) = code_in(error_of(lambda function=function: function(rows, [0, 1, 2])))
        assert multiclass_auc(run(code, scores=rows), [0, 1, 2]) == 1


def test_a_level_that_was_meant_as_alpha():
    for call in (auc_interval, lambda *data, level: rocedu.tpr_at_fpr(*data, 0.5, level=level)):
        assert "For 95%, pass 0.95" in error_of(lambda call=call: call(S, Y, level=0.05))
    assert auc_interval(S, Y, level=0.95) == auc_interval(S, Y)


def test_two_columns_with_one_hot_labels():
    one_hot, chances = np.eye(2)[TWO_LABELS], TWO_LOGITS.softmax(1)
    labels, _, scores = code_in(error_of(lambda: roc_auc(chances, one_hot)))
    assert roc_auc(run(scores, scores=chances), run(labels, labels=one_hot)) == 1
    assert "two logits, pass their difference" in error_of(lambda: roc_auc(TWO_LOGITS, one_hot))
    assert roc_auc(TWO_LOGITS[:, 1] - TWO_LOGITS[:, 0], one_hot[:, 1]) == 1


@pytest.mark.parametrize("function", [roc_auc, multiclass_auc])
@pytest.mark.parametrize(("shape", "dim"), [((5, 3, 4, 6), 1), ((5, 8, 3), 2)])
def test_a_score_for_each_class_of_each_pixel_or_token(random, function, shape, dim):
    scores = torch.from_numpy(random.normal(size=shape)).softmax(dim)
    labels = (scores + torch.from_numpy(random.random(shape))).argmax(dim)
    (call,) = code_in(error_of(lambda: function(scores, labels)))
    each = [
        roc_auc_score((labels == k).flatten(), scores.select(dim, k).flatten()) for k in range(3)
    ]
    assert run(call, scores=scores, labels=labels) == pytest.approx(np.mean(each))


def test_where_either_dimension_may_hold_the_classes_both_are_listed():
    message = error_of(lambda: multiclass_auc(np.zeros((5, 3, 3)), np.zeros((5, 3))))
    assert re.findall(r"If dimension (\d)", message) == ["1", "2"]


def test_a_multilabel_image_is_not_sent_to_roc_auc(random):
    scores, labels = random.random((2, 5, 3, 4, 4))
    message = error_of(lambda: multiclass_auc(scores, labels < scores))
    assert "a row for each example and a column for each" in message
    assert "roc_auc" not in message
    table, truth = (np.moveaxis(each, 1, -1).reshape(-1, 3) for each in (scores, labels < scores))
    assert multiclass_auc(table, truth) == pytest.approx(roc_auc_score(truth, table))


@pytest.mark.parametrize("function", [roc_auc, multiclass_auc])
@pytest.mark.parametrize("tasks", [2, 3])
def test_a_multi_output_predict_proba(random, function, tasks):
    x = random.normal(size=(80, tasks))
    labels = (x + random.normal(size=x.shape) > 0).astype(int)
    forest = RandomForestClassifier(5, max_depth=2, random_state=0).fit(x, labels)
    scores = forest.predict_proba(x)
    (call,) = code_in(error_of(lambda: function(scores, labels)))
    each = [roc_auc_score(labels[:, k], scores[k][:, 1]) for k in range(tasks)]
    assert run(call, scores=scores, labels=labels) == pytest.approx(np.mean(each))


def test_one_score_to_a_row():
    assert "use roc_auc" in error_of(lambda: multiclass_auc(S, Y))
    assert roc_auc(S, Y) == 13 / 16


@pytest.mark.parametrize(("no", "yes"), [("cancer", "healthy"), (2, 1), (1, -1), (255, 0)])
def test_named_classes_are_listed_and_none_is_picked(no, yes):
    labels = np.where(Y, yes, no)
    message = error_of(lambda: roc_auc(S, labels))
    assert f"found {no!r}, {yes!r}." in message
    assert code_in(message) == ["labels == c"]
    assert roc_auc(S, run("labels == c", labels=labels, c=yes)) == 13 / 16


def test_fractions_are_not_classes():
    labels = torch.where(Y == 1, 0.9, 0.1).index_fill(0, torch.tensor(7), 1)
    message = error_of(lambda: roc_auc(S, labels))
    assert "cut or round them by a rule that you choose" in message
    assert "==" not in message
    assert (roc_auc(S, labels.round()), roc_auc(S, labels == 1)) == (13 / 16, 1)


def test_swapped_arguments():
    assert "did you swap them? Scores come first" in error_of(lambda: roc_auc(Y, S))
    assert roc_auc(S, Y) == 13 / 16


@pytest.mark.parametrize("mark", [-1, -100, 255, math.nan])
def test_a_missing_label(mark):
    scores, labels = np.append(S, 0.99), np.append(Y, mark)
    assert "first drop its rows from both" in error_of(lambda: roc_auc(scores, labels))
    assert roc_auc(scores[:-1], labels[:-1]) == 13 / 16 != roc_auc(scores, labels == 1)


@pytest.mark.parametrize("function", [roc_auc, multiclass_auc, streamed])
@pytest.mark.parametrize("mark", [-1, math.nan])
def test_missing_labels_among_several_tasks(random, function, mark):
    prevalences = np.array([0.02, 0.2, 0.7])
    scores = prevalences + random.random((6000, 3)) / 100
    labels = np.where(random.random((6000, 3)) < 0.1, mark, random.random((6000, 3)) < prevalences)
    assert "call roc_auc for each on its own" in error_of(lambda: function(scores, labels))
    keep = labels >= 0
    each = [roc_auc(scores[keep[:, k], k], labels[keep[:, k], k]) for k in range(3)]
    assert np.mean(each) == pytest.approx(0.5, abs=0.04)
    assert roc_auc(scores[keep], labels[keep]) > 0.8  # one mask over the table


def test_missing_scores():
    scores, labels = np.append(S, math.nan), np.append(Y, 1)
    assert "position 8. Drop those rows" in error_of(lambda: roc_auc(scores, labels))
    assert roc_auc(scores[:8], labels[:8]) == 13 / 16


def test_batches_of_unequal_length():
    scores, labels = S.split(5), Y.split(5)
    assert "Join them into one" in error_of(lambda: roc_auc(scores, labels))
    assert "Pass one of each" in error_of(lambda: roc_auc(torch.cat(scores), labels[0]))
    assert roc_auc(torch.cat(scores), torch.cat(labels)) == 13 / 16


GRADES = ["low", "mid", "high"]
GRADE = pd.Series(GRADES * 2)
PERFECT = pd.DataFrame(np.eye(3)[[0, 1, 2] * 2], columns=GRADES)


@pytest.mark.parametrize(
    ("scores", "labels", "order"),
    [
        (PERFECT, pd.get_dummies(GRADE), [2, 0, 1]),
        (PERFECT.add_prefix("P "), pd.get_dummies(GRADE.str.upper(), prefix="y"), [2, 0, 1]),
        (PERFECT, pd.get_dummies(GRADE.replace("mid", "medium")), [2, 0, 1]),
        (PERFECT.set_axis(["p_2", "p_0", "p_1"], axis=1), [2, 0, 1] * 2, [1, 2, 0]),
    ],
)
def test_columns_whose_names_contradict_their_positions(scores, labels, order):
    assert "Put the columns in that order" in error_of(lambda: multiclass_auc(scores, labels))
    assert multiclass_auc(scores.to_numpy(), labels) == 0.25
    assert multiclass_auc(scores.iloc[:, order], labels) == 1


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ([0, 1, 3], [0, 1, 2] * 2),
        (["p0", "p2", "p3"], [0, 2] * 3),
        ([1, 2, 3], [1, 2] * 3),
        ([0.0, 2.0, 1.0], [0, 2, 1] * 2),
        ([0, 1, 2], pd.get_dummies([0, 1, 3] * 2)),
    ],
)
def test_columns_whose_numbers_have_a_gap(names, labels):
    scores = PERFECT.set_axis(names, axis=1)
    assert "from 0 without gaps" in error_of(lambda: multiclass_auc(scores, labels))
    assert multiclass_auc(scores.set_axis(range(3), axis=1), [0, 1, 2] * 2) == 1


@pytest.mark.parametrize("names", [[1, 2, 3], [10, 20, 30], ["p00", "p01", "p02"], [0.0, 1.0, 2.0]])
def test_columns_whose_numbers_contradict_nothing(names):
    assert multiclass_auc(PERFECT.set_axis(names, axis=1), [0, 1, 2] * 2) == 1


def test_classes_by_name_or_from_one():
    model = LogisticRegression().fit(PERFECT, GRADE)
    scores = model.predict_proba(PERFECT)
    code = re.search(r"as with (.*)\.$", error_of(lambda: multiclass_auc(scores, GRADE)))[1]
    numbers = np.array(run(code, model=model, labels=GRADE))
    assert multiclass_auc(scores, numbers) == 1 > multiclass_auc(scores, GRADE.factorize()[0])
    assert "from 0 to 2; found 3" in error_of(lambda: multiclass_auc(scores, numbers + 1))


def test_one_hot_labels_for_one_against_one():
    labels = pd.get_dummies(GRADE)[GRADES]
    message = error_of(lambda: multiclass_auc(PERFECT, labels, method="ovo"))
    code = re.search(r"pass (.*?)\. M", message)[1]
    assert multiclass_auc(PERFECT, run(code, labels=labels), method="ovo") == 1


def test_one_index_in_two_orders():
    scores, labels = pd.Series(S), pd.Series(Y).sort_values(ascending=False)
    code = re.search(r"by index, pass (.*?);", error_of(lambda: roc_auc(scores, labels)))[1]
    assert roc_auc(scores, run(code, scores=scores, labels=labels)) == 13 / 16
    assert roc_auc(scores, labels.to_numpy()) == 0


def test_scores_outside_the_even_grid():
    assert "AUROC(), with no" in error_of(lambda: streamed(100 * S, Y, num_thresholds=200))
    assert streamed(100 * S, Y) == 13 / 16


def test_a_grid_that_is_too_coarse():
    with pytest.warns(UserWarning, match=r"Count them on a new AUROC\(\)"):
        assert streamed(S / 1000, Y, num_thresholds=200) == 0.5
    assert streamed(S / 1000, Y) == 13 / 16


@pytest.mark.parametrize("area", ["roc_auc", "average_precision"])
@pytest.mark.parametrize(("centre", "spread"), [(1.7e9, 1e5), (-4.6, 0.005), (0.3, 1e-8)])
def test_scores_that_are_too_close_for_the_default_grid(random, area, centre, spread):
    def counted(scores, **options):
        metric = AUROC(**options)
        metric.update(scores, labels)
        return getattr(metric.counts(), area)()

    labels = random.random(10_000) < 0.3
    scores = centre + spread * (random.standard_normal(10_000) + labels)
    with pytest.warns(UserWarning, match=f"is NaN.*quantiles.*{area} is exact") as caught:
        assert math.isnan(counted(scores))
    (shifted,) = code_in(str(caught[0].message))
    exact = pytest.approx(getattr(rocedu, area)(scores, labels), abs=0.002)
    assert counted(run(shifted, scores=scores)) == exact
    assert counted(scores, thresholds=np.quantile(scores[:5000], np.linspace(0, 1, 1000))) == exact


def test_two_grids_at_once():
    assert "Pass only one" in error_of(lambda: AUROC(50, thresholds=S))
    assert (AUROC(50).num_thresholds, AUROC(thresholds=S).num_thresholds) == (50, 8)


def test_counts_of_the_old_default_grid():
    old, new, resumed = AUROC(200), AUROC(), AUROC(200)
    old.update(S[:4], Y[:4])
    new.load_state_dict(old.state_dict())
    message = error_of(lambda: new.update(S[4:], Y[4:]))
    assert code_in(message) == ["AUROC(200)"]
    resumed.load_state_dict(old.state_dict())
    resumed.update(S[4:], Y[4:])
    assert "call reset()" in message
    new.reset()
    new.update(S, Y)
    assert new.compute() == resumed.compute() == 13 / 16


@pytest.mark.parametrize("key", ["grid_version", "_detail"])
def test_a_checkpoint_whose_key_was_lost_or_cut(key):
    whole, resumed = AUROC(), AUROC()
    whole.update(S, Y)
    checkpoint = whole.state_dict()
    value = checkpoint.pop(key)
    if key == "_detail":
        cut = checkpoint | {key: value[:5]}
        assert "Leave out that key" in error_of(lambda: resumed.load_state_dict(cut))
    else:
        (code,) = code_in(error_of(lambda: resumed.load_state_dict(checkpoint)))
        exec(code, {"torch": torch, "checkpoint": checkpoint})
    resumed.load_state_dict(checkpoint)
    assert resumed.compute() == 13 / 16


@pytest.mark.parametrize("shape", [(8, 2), (8, 2, 1), (8, 1, 2), (8, 1, 2, 1)])
def test_two_useless_heads_are_not_pooled(shape):
    scores = torch.tensor([0.1, 0.9]).expand(8, 2)
    labels = torch.stack([torch.arange(8) < 1, torch.arange(8) < 7], 1)
    for call in (roc_auc, streamed):
        message = error_of(lambda call=call: call(scores.reshape(shape), labels.reshape(shape)))
        assert "have 2 columns" in message
    assert [roc_auc(scores[:, head], labels[:, head]) for head in (0, 1)] == [0.5, 0.5]


def test_weights():
    huge = torch.where(Y == 1, 1, 0.5).double() * 1e308
    assert "divide all by the largest" in error_of(lambda: roc_auc(S, Y, weights=huge))
    assert "AUROC(weighted=True)" in error_of(lambda: AUROC().update(S, Y, weights=huge))
    assert AUROC(weighted=True)(S, Y, weights=huge / huge.max()) == 13 / 16


def test_open_ends_and_costs():
    assert "Use -inf or inf" in error_of(lambda: rocedu.confusion_counts(S, Y, [math.nan]))
    assert rocedu.confusion_counts(S, Y, [-math.inf, math.inf]).tp.tolist() == [4, 0]
    assert "one error a cost" in error_of(lambda: rocedu.best_threshold(S, Y, fp_cost=0, fn_cost=0))
    assert rocedu.best_threshold(S, Y, fp_cost=0) == S[1]


def test_points_out_of_order():
    counts = rocedu.confusion_counts(S, Y)
    mixed = torch.tensor([0, 2, 1, 3, 4, 5, 8, 7, 6][::-1])
    x, y, thresholds = counts.fpr[mixed], counts.tpr[mixed], counts.thresholds[mixed]
    assert "in the curve's own order" in error_of(lambda: rocedu.trapezoid(x, y))
    along, by_x = thresholds.argsort(), x.argsort(stable=True)
    assert rocedu.trapezoid(x[along], y[along]) == 13 / 16 != rocedu.trapezoid(x[by_x], y[by_x])


@pytest.mark.parametrize(
    ("saved", "other"),
    [
        ({"num_thresholds": 50}, {}),
        ({}, {"num_thresholds": 200}),
        ({"thresholds": [0.3, 0.6]}, {"thresholds": [0.3, 0.7]}),
    ],
)
def test_a_checkpoint_of_another_grid(saved, other):
    whole = AUROC(**saved)
    whole.update(S, Y)
    checkpoint = whole.state_dict()
    (code,) = code_in(error_of(lambda: AUROC(**other).load_state_dict(checkpoint)))
    resumed = run(code, checkpoint=checkpoint)
    resumed.load_state_dict(checkpoint)
    assert resumed.counts() == whole.counts()


def test_a_checkpoint_of_weights():
    whole, resumed = AUROC(weighted=True), AUROC(weighted=True)
    whole.update(S, Y, weights=S)
    assert "AUROC(weighted=True)" in error_of(lambda: AUROC().load_state_dict(whole.state_dict()))
    resumed.load_state_dict(whole.state_dict())
    assert resumed.counts() == whole.counts()


def test_a_count_is_zeroed_by_reset_and_raised_by_update():
    metric = AUROC()
    metric.update(S, 1 - Y)
    assert "call reset()" in error_of(lambda: setattr(metric, "tp", 0))
    metric.reset()
    metric(S, Y)
    with pytest.warns(UserWarning, match=r"Only update\(\) counts"):
        assert metric.compute().isnan()
    metric.update(S, Y)
    assert metric.compute() == 13 / 16


@pytest.mark.parametrize(
    ("scores", "labels", "groups"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], None),
        (  # the groups' variance cancels, but for rounding
            [2, 2, 2, 1, 0, 1, 4, 4, 3, 2],
            [1, 1, 0, 0, 0, 0, 1, 1, 1, 0],
            [0, 0, 1, 1, 1, 0, 1, 0, 0, 1],
        ),
    ],
)
def test_an_interval_of_no_width(scores, labels, groups):
    with pytest.warns(UserWarning, match="Leave out method="):
        assert auc_interval(scores, labels, groups=groups, method="wald").se == 0
    found = auc_interval(scores, labels, groups=groups)
    assert found.se == 0
    assert found.low < 0.5 < found.auc <= found.high


def test_advice_from_plots():
    ax, logits, vast = Figure().subplots(), S.logit(), -1e305 * (1 - S.double())
    assert "Apply torch.sigmoid" in error_of(lambda: plots.reliability(ax, logits, Y))
    plots.reliability(ax, torch.sigmoid(logits), Y)
    assert "Divide them all by 1e10" in error_of(lambda: plots.distributions(ax, vast, Y))
    plots.distributions(Figure().subplots(), vast / 1e10, Y)
    assert roc_auc(vast / 1e10, Y) == 13 / 16 != roc_auc(vast / vast.max(), Y)


def test_an_object_that_cannot_travel_to_a_rank():
    lock = threading.Lock()
    assert "inside fn" in error_of(lambda: rocedu.distributed.run(lambda *_: lock.locked()))
    assert rocedu.distributed.run(lambda *_: threading.Lock().locked(), 1) == [False]
