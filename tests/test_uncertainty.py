import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from scipy.stats import norm
from scipy.stats import t as student

from rocedu import auc_interval, compare_aucs, datasets
from tests.reference import (
    SCORE,
    credits,
    default_interval,
    examples,
    looped_se,
    pair_auc,
    pairwise_se,
    with_a_third,
)

CT = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]), np.repeat([0, 1], [58, 51])


@given(examples(each=2), st.sampled_from([0.5, 0.95, 0.999]))
def test_interval_matches_the_pairwise_definition(data, level):
    auc, se = float(pair_auc(*data)), pairwise_se(credits(*data))
    with warnings.catch_warnings(record=True, action="always") as caught:
        result = auc_interval(*data, level=level, method="wald")
    low, high = np.clip(auc + se * np.array(norm.interval(level)), 0, 1)
    assert (result.auc, result.se, result.low, result.high) == pytest.approx((auc, se, low, high))
    assert len(caught) == (se == 0)


@given(examples(each=2), st.data())
def test_comparison_matches_the_pairwise_definition(data, draw):
    a, labels = data
    b = draw.draw(st.lists(SCORE, min_size=len(a), max_size=len(a)))
    grid = credits(a, labels) - credits(b, labels)
    difference, se = float(grid.sum() / grid.size), pairwise_se(grid)
    with warnings.catch_warnings(record=True, action="always") as caught:
        wald = compare_aucs(a, b, labels, method="wald")
    assert len(caught) == (se == 0)
    if se:
        assert wald.p_value == pytest.approx(2 * norm.sf(abs(difference) / se))
        assert wald.low == pytest.approx(max(norm.ppf(0.025, difference, se), -1))
    result, size = compare_aucs(a, b, labels), min(grid.shape)
    for each in (wald, result):
        assert (each.difference, each.se) == pytest.approx((difference, se))
    low = student.ppf(0.025, size - 1, *with_a_third(difference, se, size, -1))
    high = student.ppf(0.975, size - 1, *with_a_third(difference, se, size, 1))
    assert (result.low, result.high) == pytest.approx((max(low, -1), min(high, 1)), abs=1e-5)
    assert result.p_value == pytest.approx(2 * student.sf(abs(result.z), size - 1), rel=1e-4)
    swapped = compare_aucs(b, a, labels)
    assert (swapped.low, swapped.z) == pytest.approx((-result.high, -result.z))


@pytest.mark.parametrize("grouped", [False, True])
def test_the_interval_leaves_out_0_just_when_the_p_value_is_below_its_level(grouped):
    rng, labels = np.random.default_rng(0), np.arange(120) % 3 == 0
    options = {"groups": np.arange(120) // 4 if grouped else None}
    a, b = rng.standard_normal((2, 120)) + np.outer([2, 1], labels)
    p = compare_aucs(a, b, labels, **options).p_value
    assert 0 < p < 0.5
    assert compare_aucs(a, b, labels, level=1 - p, **options).low == pytest.approx(0, abs=1e-9)


def test_hanley_and_mcneil():
    result = auc_interval(*CT, method="wald")
    assert [round(value, 4) for value in vars(result).values()] == [0.8932, 0.0307, 0.8330, 0.9534]


@given(examples(each=2))
def test_a_model_does_not_differ_from_itself(data):
    result = compare_aucs(data[0], *data)
    assert (result.difference, result.z, result.p_value) == (0, 0, 1)


@given(examples(each=2), st.sampled_from([0.5, 0.95, 0.999]))
def test_the_default_is_wilsons_interval_with_a_third_of_an_imaginary_example(data, level):
    found = auc_interval(*data, level=level)
    ends = default_interval(found.auc, found.se, *credits(*data).shape, level)
    assert (found.low, found.high) == pytest.approx(ends, abs=2e-5)
    assert 0 <= found.low <= found.auc <= found.high <= 1
    assert found.low < found.high


def test_a_difference_with_no_spread_still_has_an_interval():
    labels = np.repeat([0, 1], 6)
    found = compare_aucs(labels, -labels, labels)
    assert 0 < found.low < found.difference == found.high == 1
    both_perfect = compare_aucs(labels, np.arange(12), labels)
    assert both_perfect.low < both_perfect.difference == 0 < both_perfect.high
    with pytest.warns(UserWarning, match="zero width. Leave out method="):
        assert math.isnan(compare_aucs(labels, -labels, labels, method="wald").p_value)


@pytest.mark.parametrize("positives", [2, 5, 20, 200])
def test_a_perfect_sample_allows_for_any_subtype_that_it_could_lack(positives):
    scores = np.arange(500 + positives)
    share_seen = 0.025 ** (1 / positives)  # so many would all be of this share, once in 40 samples
    assert 0 < auc_interval(scores, scores >= 500).low < share_seen


def test_two_of_each_class_are_needed():
    with pytest.raises(ValueError, match="two of each class; got 1 positive"):
        auc_interval([1, 2, 3], [0, 0, 1])


def test_the_faulty_model_is_named():
    with pytest.raises(ValueError, match=r"scores_b.*3 scores.*4 labels"):
        compare_aucs([1, 2, 3, 4], [1, 2, 3], [0, 0, 1, 1])


@given(examples(each=2), st.sampled_from([0.5, 0.95, 0.999]))
def test_the_logit_interval_is_walds_on_that_scale_or_else_the_default(data, level):
    result, z = auc_interval(*data, method="logit", level=level), norm.interval(level)[1]
    auc = float(pair_auc(*data))
    assert (result.auc, result.se) == pytest.approx((auc, pairwise_se(credits(*data))))
    assert 0 <= result.low <= auc <= result.high <= 1
    assert result.low < result.high
    if result.se:
        ends = expit(logit(auc) + np.array([-z, z]) * result.se / (auc * (1 - auc)))
        assert (result.low, result.high) == pytest.approx(ends)
    else:
        assert result == auc_interval(*data, level=level)


def test_the_logit_interval_of_the_ct_ratings():
    result = auc_interval(*CT, method="logit")
    assert (round(result.low, 4), round(result.high, 4)) == (0.8164, 0.9402)


@pytest.mark.filterwarnings("ignore:.*zero width")
@given(examples(each=2), st.data())
def test_grouped_errors_match_a_plain_loop(data, draw):
    a, labels = data
    b = draw.draw(st.lists(SCORE, min_size=len(a), max_size=len(a)))
    groups = draw.draw(st.lists(st.integers(0, 6), min_size=len(a), max_size=len(a)))
    for label in (0, 1):  # each class is in at least two groups
        first = labels.index(label)
        groups[first], groups[labels.index(label, first + 1)] = 0, 1 + label
    grid = credits(a, labels)
    result = auc_interval(a, labels, groups=groups)
    assert result.auc == pytest.approx(float(pair_auc(a, labels)))
    assert result.se == pytest.approx(looped_se(grid, labels, groups))
    paired = compare_aucs(a, b, labels, groups=groups)
    assert paired.se == pytest.approx(looped_se(grid - credits(b, labels), labels, groups))


@pytest.mark.filterwarnings("ignore:.*zero width")
@given(examples(each=2), st.integers(1, 3), st.sampled_from([None, "wald", "logit"]))
def test_a_group_of_one_row_or_of_its_copies_gives_delongs(data, copies, method):
    a, labels = data
    b, groups = a[::-1], [f"patient {row}" for row in range(len(a))] * copies
    grouped = auc_interval(a * copies, labels * copies, method=method, groups=groups)
    assert vars(grouped) == pytest.approx(vars(auc_interval(a, labels, method=method)))
    paired = compare_aucs(a * copies, b * copies, labels * copies, groups=groups)
    assert vars(paired) == pytest.approx(vars(compare_aucs(a, b, labels)))


def test_the_seven_points_in_three_groups():
    assert round(auc_interval(*datasets.seven_points(), groups=list("abcabca")).se, 7) == 0.0633621


def test_groups_that_are_all_alike_have_no_spread():
    scores, labels = (column.repeat(3) for column in datasets.seven_points())
    found = auc_interval(scores, labels, groups=np.repeat([0, 1, 2], 7))
    assert found.se == 0
    assert found.low < auc_interval(scores, labels).low < found.auc < found.high


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (list("abcc"), "two groups; the positives are in 1 and the negatives in 2"),
        (list("abc"), "4 scores.*3 groups"),
        (["a", None, "b", "c"], "1 missing"),
    ],
)
def test_bad_groups_name_their_cause(groups, message):
    scores, labels = [1, 3, 2, 4], [0, 0, 1, 1]
    with pytest.raises(ValueError, match=message):
        auc_interval(scores, labels, groups=groups)
    with pytest.raises(ValueError, match=message):
        compare_aucs(scores, scores, labels, groups=groups)


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="'wald' or 'logit'; got 'bootstrap'"):
        auc_interval(*CT, method="bootstrap")
    with pytest.raises(ValueError, match="None or 'wald'; got 'logit'"):
        compare_aucs(CT[0], *CT, method="logit")
