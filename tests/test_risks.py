"""`calibration` against statsmodels and scikit-learn, and net benefit against its definition."""

import math

import numpy as np
import pytest
import torch
from scipy import optimize, special, stats
from sklearn.metrics import brier_score_loss

from rocedu import AUROC, bootstrap, calibration, confusion_counts


def study(seed, size=400, bend=1):
    rng = np.random.default_rng(seed)
    z = rng.standard_normal(size)
    labels = (rng.random(size) < special.expit(1.5 * z - 1)).astype(int)
    return special.expit(z**bend - 0.5), labels


def regression(risks, labels, **options):
    sm = pytest.importorskip("statsmodels.api")
    family = sm.families.Binomial()
    return sm.GLM(labels, sm.add_constant(special.logit(risks)), family).fit(tol=1e-12, **options)


RISKS, LABELS = study(0)


@pytest.mark.parametrize("level", [0.9, 0.95])
def test_the_slope_has_the_wider_of_statsmodels_two_intervals(level):
    usual_was_wider = set()
    for risks, labels in [study(seed, bend=bend) for seed in range(6) for bend in (1, 3)]:
        usual, robust = regression(risks, labels), regression(risks, labels, cov_type="HC0")
        se = max(usual.bse[1], robust.bse[1] * math.sqrt(400 / 399))
        found = calibration(risks, labels, level=level).slope
        assert found.value == pytest.approx(usual.params[1], rel=1e-7)
        wanted = stats.norm.interval(level, usual.params[1], se)
        if se == usual.bse[1]:
            wanted = usual.conf_int(1 - level)[1]
        assert [found.low, found.high] == pytest.approx(wanted, rel=1e-5)
        usual_was_wider.add(se == usual.bse[1])
    assert usual_was_wider == {True, False}


def test_the_slope_of_grouped_rows_has_statsmodels_cluster_robust_error():
    risks, labels, groups = np.tile(RISKS, 3), np.tile(LABELS, 3), np.tile(np.arange(400), 3)
    theirs = regression(risks, labels, cov_type="cluster", cov_kwds={"groups": groups})
    found = calibration(risks, labels, groups=groups).slope
    reach = stats.t.ppf(0.975, LABELS.sum() - 1)
    assert (found.high - found.value) / reach == pytest.approx(theirs.bse[1], rel=1e-3)


def test_the_other_two_figures_and_their_intervals_on_a_large_study():
    risks, labels = study(1, 3000)
    found = calibration(risks, labels)
    for ours, statistic in (
        (found.observed_over_expected, lambda r, y: y.sum() / r.sum()),
        (found.brier, lambda r, y: ((r - y) ** 2).mean()),
    ):
        drawn = bootstrap(statistic, risks, labels)
        assert ours.value == pytest.approx(drawn.value)
        assert list(ours) == pytest.approx(list(drawn), abs=(drawn.high - drawn.low) / 15)
    assert found.brier.value == pytest.approx(brier_score_loss(labels, risks))


def test_copies_teach_nothing_if_they_are_grouped():
    once = calibration(RISKS, LABELS)
    names = [f"patient {x}" for x in range(400)] * 4
    copied = calibration(np.tile(RISKS, 4), np.tile(LABELS, 4), groups=names)
    for name in ("observed_over_expected", "brier"):
        assert list(vars(copied)[name]) == pytest.approx(list(vars(once)[name]), rel=1e-3)


def test_no_row_is_left_out_of_the_slope():
    risks, labels = np.r_[RISKS, [0] * 30], np.r_[LABELS, [1] * 30]
    wanted = regression(risks.clip(0.001), labels).params[1]
    assert calibration(risks, labels).slope.value == pytest.approx(wanted)
    assert wanted < 0.2


def test_hostile_risks_reach_the_best_fit():
    for seed in range(200):
        rng = np.random.default_rng(seed)
        size, scale = rng.integers(6, 60), 10 ** rng.uniform(-3, 2.5)
        logits = (rng.standard_cauchy(size) * scale).clip(-600, 30)
        labels = (logits > np.quantile(logits, rng.uniform(0.3, 0.7))).astype(int)
        flipped = rng.choice(size, 2, replace=False)
        labels[flipped] = 1 - labels[flipped]
        ill, well = logits[labels == 1], logits[labels == 0]
        if not (len(ill) and len(well) and ill.min() < well.max() and well.min() < ill.max()):
            continue
        risks = special.expit(logits)
        x, found = special.logit(risks), calibration(risks, labels).slope

        def best_loss(slope, x=x, labels=labels):
            def loss(lift):
                return -special.log_expit((2 * labels - 1) * (lift + slope * x)).sum()

            return optimize.minimize_scalar(loss, tol=1e-12).fun

        nearby = (best_loss(found.value * step) for step in (0.99, 1.01))
        assert best_loss(found.value) <= min(nearby) + 1e-9
        assert found.low < found.value < found.high


def test_tensors_of_any_float_type_are_taken():
    risks = torch.tensor(RISKS).half()
    assert calibration(risks, torch.tensor(LABELS).bool()) == calibration(risks.tolist(), LABELS)


@pytest.mark.parametrize(
    ("risks", "labels", "cause"),
    [
        ([0.1, 0.2, 0.8, 0.9], [0, 0, 1, 1], "do not overlap"),
        ([0.1, 0.5, 0.5, 0.9], [0, 0, 1, 1], "do not overlap"),
        ([0.3] * 4, [0, 1, 0, 1], "do not overlap"),
        ([0.1, 0.2, 0.8, 0.9], [0] * 4, "only one class"),
        ([0.1, 0.2, 0.8, 0.9], [1] * 4, "only one class"),
    ],
)
def test_without_a_slope_the_other_figures_stand(risks, labels, cause):
    with pytest.warns(UserWarning, match=f"slope is undefined, so it is NaN: .*{cause}"):
        found = calibration(risks, labels)
    assert all(map(math.isnan, found.slope))
    for figure in (found.observed_over_expected, found.brier):
        assert 0 <= figure.low <= figure.value <= figure.high > figure.low


def test_nothing_is_expected():
    with pytest.warns(UserWarning, match="undefined") as caught:
        assert math.isnan(calibration([0, 0, 0], [0, 1, 0]).observed_over_expected.value)
    assert "every risk is 0" in str(caught[0].message)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((special.logit(RISKS), LABELS), {}, "needs probabilities.*Apply torch.sigmoid"),
        ((100 * RISKS, LABELS), {}, "divide percentages by 100"),
        ((LABELS, RISKS), {}, "labels"),
        (([0.5], [1]), {}, "at least two rows"),
        ((RISKS, LABELS), {"groups": [7] * 400}, "at least two groups"),
        ((RISKS, LABELS), {"groups": [1, 2]}, "400 scores.*2 groups"),
        ((RISKS, LABELS), {"level": 0.05}, "level must be"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        calibration(*arguments, **options)


def test_net_benefit_by_its_definition():
    thresholds = [0, 0.1, 0.35, 0.99]
    weights = np.arange(400) % 3
    found = confusion_counts(RISKS, LABELS, thresholds, weights=weights).net_benefit
    for t, ours in zip(thresholds, found.tolist(), strict=True):
        earned = np.where(LABELS, 1, -t / (1 - t)) * (t < RISKS)
        assert ours == pytest.approx(np.average(earned, weights=weights))


def test_net_benefit_needs_a_threshold_that_is_a_risk():
    found = confusion_counts([0, 0.5, 1, 1], [0, 1, 0, 1]).net_benefit
    assert found.tolist() == pytest.approx([math.nan, 0.5, 0, math.nan], nan_ok=True)


@pytest.mark.parametrize("scores", [special.logit(RISKS), 100 * RISKS, RISKS - 0.5])
def test_net_benefit_refuses_scores_that_are_no_risks(scores):
    metric = AUROC()
    metric.update(scores, LABELS)
    for counts in (confusion_counts(scores, LABELS), metric.counts()):
        with pytest.raises(ValueError, match="needs probabilities"):
            counts.net_benefit  # noqa: B018


def test_net_benefit_from_a_stream():
    metric = AUROC()
    metric.update(np.r_[0, 1, RISKS], np.r_[0, 1, LABELS])
    counts = metric.counts()
    (ours,) = counts.net_benefit[counts.thresholds == 0.25]
    assert ours == confusion_counts(np.r_[0, 1, RISKS], np.r_[0, 1, LABELS], 0.25).net_benefit
