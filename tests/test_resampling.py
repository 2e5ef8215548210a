"""`bootstrap`: what it draws, how it agrees with SciPy, and what it refuses."""

import math
import warnings

import numpy as np
import pandas as pd
import pytest
import torch
from scipy import stats
from sklearn.metrics import average_precision_score

import rocedu
from rocedu import average_precision, bootstrap
from rocedu._core import progress

RANDOM = np.random.default_rng(0)
LABELS = (np.arange(300) % 5 == 0).astype(int)
SCORES = RANDOM.standard_normal(300) + 1.5 * LABELS
AP = bootstrap(average_precision, SCORES, LABELS, rounds=100)


def recorded(*columns, **options):
    """What the statistic was given in each call, of which the first has all the rows."""
    calls = []

    def statistic(*drawn):
        calls.append(drawn)
        return np.mean(np.asarray(drawn[0]))

    return bootstrap(statistic, *columns, **{"rounds": 100} | options), calls


def test_it_agrees_with_scipy_over_scikit_learn():
    labels = RANDOM.random(600) < 0.3
    scores = RANDOM.standard_normal(600) + labels
    ours = bootstrap(average_precision, scores, labels)
    theirs = stats.bootstrap(
        (labels, scores), average_precision_score, paired=True, n_resamples=2000, random_state=0
    )
    assert ours.value == pytest.approx(average_precision_score(labels, scores))
    ends = theirs.confidence_interval  # by BCa, from other draws
    assert [ours.low, ours.high] == pytest.approx(ends, abs=theirs.standard_error / 3)


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_the_ends_are_the_corrected_and_expanded_percentiles(level):
    values = RANDOM.exponential(size=15)
    found, calls = recorded(values, rounds=999, level=level)
    means = np.array([each.mean() for (each,) in calls[1:]])
    reach = stats.t.ppf((1 + level) / 2, 14) * math.sqrt(15 / 14)
    bias = stats.norm.ppf(((means < values.mean()).sum() + 0.5) / 1000)
    ranks = 1000 * stats.norm.cdf([2 * bias - reach, 2 * bias + reach])
    wanted = np.interp(ranks, np.arange(1, 1000), np.sort(means))
    assert [found.low, found.high] == pytest.approx(wanted)


def test_a_mean_gets_students_interval():
    values = RANDOM.standard_normal(20)
    values = np.r_[values, -values]
    wanted = stats.ttest_1samp(values, 0).confidence_interval()
    assert list(bootstrap(np.mean, values, rounds=10_000))[1:] == pytest.approx(wanted, rel=0.04)


def test_each_call_gives_the_same_and_no_global_generator_moves():
    before = torch.get_rng_state(), np.random.get_state()[1].copy()
    assert bootstrap(average_precision, SCORES, LABELS, rounds=100) == AP
    assert bootstrap(average_precision, SCORES, LABELS, rounds=100, seed=1).low != AP.low
    assert torch.get_rng_state().equal(before[0])
    assert (np.random.get_state()[1] == before[1]).all()


@pytest.mark.parametrize(
    "form",
    [
        list,
        torch.tensor,
        lambda x: pytest.importorskip("polars").Series(x),
        lambda x: pd.Series(x, index=np.arange(300)[::-1]),
        lambda x: torch.tensor(x, dtype=torch.float64, requires_grad=True)[:, None],
    ],
)
def test_any_form_of_column_gives_the_same(form):
    assert bootstrap(average_precision, form(SCORES), form(LABELS), rounds=100) == AP


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_whole_table_gives_the_same(library):
    kind = pytest.importorskip(library).DataFrame
    table = kind({"name": [f"n{x}" for x in range(300)], "score": SCORES, "label": LABELS})
    assert bootstrap(lambda x: average_precision(x["score"], x["label"]), table, rounds=100) == AP


def test_other_columns_are_not_taken_for_classes():
    table = pd.DataFrame({"score": SCORES, "label": LABELS, "site": np.r_[7, np.arange(299) % 2]})
    table["words"] = [["a", "b"]] * 300
    assert bootstrap(lambda x: average_precision(x.score, x.label), table, rounds=100) == AP
    features = np.zeros((300, 768))
    found = bootstrap(lambda _, s, y: average_precision(s, y), features, SCORES, LABELS, rounds=100)
    assert found == AP


def test_columns_keep_their_kind_and_get_the_same_rows():
    rows = np.arange(50)
    _, calls = recorded(rows, torch.arange(100).view(50, 2), pd.Series(rows), rows.tolist())
    for array, tensor, series, listed in calls:
        assert len(array) == 50
        assert tensor[:, 0].equal(2 * torch.from_numpy(array))
        assert series.tolist() == array.tolist() == listed.tolist()
        assert series.index.is_unique
    assert len({tuple(each[0]) for each in calls}) == 101


def test_groups_are_drawn_whole():
    groups = RANDOM.permutation(np.arange(30).repeat(RANDOM.integers(1, 4, 30)))
    _, calls = recorded(np.arange(len(groups)), groups=[f"patient {x}" for x in groups])
    for (rows,) in calls:
        times = pd.Series(np.bincount(rows, minlength=len(groups))).groupby(groups)
        assert (times.min() == times.max()).all()
        assert times.min().sum() == 30


def test_copies_teach_nothing_if_they_are_grouped():
    copies, groups = (np.tile(SCORES, 5), np.tile(LABELS, 5)), np.tile(np.arange(300), 5)
    grouped = bootstrap(average_precision, *copies, groups=groups, rounds=100)
    assert list(grouped) == pytest.approx(list(AP))
    as_rows = bootstrap(average_precision, *copies, rounds=100)
    assert as_rows.high - as_rows.low < 0.6 * (AP.high - AP.low)


def test_a_statistic_that_changes_its_arguments_spoils_nothing():
    def negated_mean(values):
        values *= -1
        return values.mean()

    values = SCORES.copy()
    assert bootstrap(negated_mean, values) == bootstrap(np.mean, -SCORES)
    assert (values == SCORES).all()


def test_a_warning_is_shown_once():
    def noisy(values):
        warnings.warn("Look.", stacklevel=1)
        return values.mean()

    with pytest.warns(UserWarning, match="Look") as caught:
        bootstrap(noisy, SCORES, rounds=100)
    assert len(caught) == 1


def test_progress_shows_only_when_it_is_slow(capsys, monkeypatch):
    clock = iter(np.arange(1000) / 1000)
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(clock))
    bootstrap(np.mean, SCORES, rounds=100)
    assert capsys.readouterr() == ("", "")
    clock = iter(range(1000))
    bootstrap(np.mean, SCORES, rounds=100)
    out, err = capsys.readouterr()
    assert not out
    assert "\r5 of 100 rounds, about 95 s to go" in err
    assert err.count("rounds") < 50
    assert err.endswith(" \r")


FEW = np.arange(300) < 9
UNEVEN = np.r_[[0] * 200, np.arange(1, 101)]
TABLE = pd.DataFrame({"score": SCORES, "label": FEW})


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((np.mean, SCORES[:9]), {}, "There are only 9 rows. A bootstrap needs 10"),
        ((np.mean, SCORES), {"groups": np.arange(300) % 9}, "only 9 groups"),
        ((np.mean, SCORES), {"groups": UNEVEN}, "101 groups, so uneven that they count as 2.2"),
        ((average_precision, SCORES, FEW), {}, r"In columns\[1\], the value True has only 9 rows"),
        ((average_precision, SCORES, ~FEW), {}, "the value False has only 9 rows"),
        ((lambda x: x.score.mean(), TABLE), {}, "In 'label', the value True has only 9 rows"),
        (
            (average_precision, SCORES, LABELS),
            {"groups": np.arange(300) % 45},
            "1 has only 9 groups",
        ),
        (
            (rocedu.multiclass_auc, RANDOM.random((300, 3)), np.where(FEW, 2, LABELS)),
            {},
            "2 has only",
        ),
        (
            (average_precision, LABELS + SCORES / 100, LABELS),
            {},
            "is 1, and the rounds do not vary",
        ),
        ((lambda x: len(set(x)), SCORES), {}, "is 300, and the rounds do not vary around it"),
        ((lambda x: x[x > SCORES.max() - 0.01].mean(), SCORES), {}, r"undefined in \d+ of 2,000"),
        ((lambda x: x[x == SCORES.max()].max(), SCORES), {}, "One of them raised ValueError"),
        ((lambda x: math.nan, SCORES), {}, "is nan on these rows"),
        ((average_precision, SCORES, LABELS[1:]), {}, r"got lengths \[300, 299\]"),
        ((np.mean, SCORES), {"groups": LABELS[1:]}, "columns and groups must be equally long"),
        ((np.mean, []), {}, "not empty"),
        ((np.mean, SCORES), {"groups": [None] * 300}, "groups have 300 missing"),
        ((np.mean, TABLE.score), {"groups": TABLE.score[::-1]}, "same index in different orders"),
        ((average_precision, np.r_[np.nan, SCORES[1:]], LABELS), {}, "NaN"),
        ((np.mean, SCORES), {"rounds": 99}, "rounds must be at least 100"),
        ((np.mean, SCORES), {"level": 95}, "For 95%, pass 0.95"),
        ((np.mean, SCORES), {"seed": -1}, "seed must be at least 0"),
    ],
)
def test_what_cannot_have_an_interval_is_refused(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        bootstrap(*arguments, **options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((SCORES, LABELS), "Pass a function"),
        ((np.mean,), "Pass a function"),
        ((rocedu.partial_auc, SCORES, LABELS, 0.1), "Put a setting into the function"),
        ((rocedu.auc_interval, SCORES, LABELS), "one number; got AucInterval"),
        ((lambda x: x[:2], SCORES), "call bootstrap once for each"),
    ],
)
def test_a_slip_in_the_call_is_named(arguments, message):
    with pytest.raises(TypeError, match=message):
        bootstrap(*arguments)


def test_the_advice_works():
    assert bootstrap(np.mean, TABLE.score, rounds=100).value == pytest.approx(SCORES.mean())
    assert 0 < rocedu.auc_interval(SCORES, FEW).low < 1
    assert rocedu.compare_aucs(SCORES, -SCORES, FEW).se > 0
    assert rocedu.operating_point(SCORES, FEW, 0).tpr.high < 1
    assert rocedu.auc_interval(LABELS + SCORES / 100, LABELS).low < 1
    corner = bootstrap(lambda s, y: rocedu.partial_auc(s, y, 0.1), SCORES, LABELS, rounds=100)
    assert corner.low < rocedu.partial_auc(SCORES, LABELS, 0.1) < corner.high


def test_weights_that_were_not_drawn_with_their_rows():
    weights = np.where(LABELS, 1, 10)
    with pytest.raises(ValueError, match="Pass every column that it uses"):
        bootstrap(lambda s, y: average_precision(s, y, weights=weights), SCORES, LABELS, rounds=100)
    found = bootstrap(
        lambda s, y, w: average_precision(s, y, weights=w), SCORES, LABELS, weights, rounds=100
    )
    assert found.low < average_precision_score(LABELS, SCORES, sample_weight=weights) < found.high


def test_a_rare_undefined_round_is_left_out():
    found = bootstrap(lambda x: x[x >= 294].mean(), np.arange(300))  # 0.2% of the rounds have none
    assert 294 <= found.low < found.value < found.high <= 299
