"""Explorers on scores that are nothing like the lessons'."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rocedu import confusion_counts, explorers, roc_auc
from rocedu._course.lessons.thresholds import threshold_slider
from rocedu._course.player.data import thinned
from rocedu._course.player.marks import percent, rate
from rocedu._course.player.sliders import threshold_label
from tests.course.looking import drawing, still
from tests.course.notebooks import has_clear_edges

pytestmark = pytest.mark.slow

LABELS = torch.arange(5000) % 4 == 0
NOISE = torch.from_numpy(np.random.default_rng(0).normal(size=5000)) + 1.5 * LABELS
SCORES = {
    "logits": 4 * NOISE,
    "a marker to 400": (40 * (NOISE / 2).exp()).round().clamp(max=400),
    "rare events": (NOISE / 2 - 7).sigmoid().float(),
    "saturated": (12 * NOISE).float().sigmoid(),
    "huge": 1e200 * NOISE,
    "half precision": (100 * NOISE).bfloat16(),
    "constant": torch.full([5000], -7.0),
}
NAMES = "Accuracy Threshold RocTrace Trapezoids GridSize Transform Shards Costs Budget Errors"


def errors_at(scores, label):
    flagged = scores > float(label)
    return int((~flagged & LABELS).sum()), int((flagged & ~LABELS).sum())


@pytest.mark.parametrize("name", NAMES.split())
@pytest.mark.parametrize("kind", ["rare events", "half precision", "constant"])
def test_every_explorer_draws_any_scores_in_small_frames(name, kind):
    scores = SCORES[kind]
    arguments = {
        "Budget": (scores, -scores, LABELS),
        "Errors": (scores, LABELS, torch.zeros(5000, 8, 8), LABELS.long()),
    }
    explorer = getattr(explorers, name)(*arguments.get(name, (scores, LABELS)))
    for control in explorer.controls.values():
        for index in (0, len(control.options) - 1):
            control.index = index
            assert explorer.numbers
            assert sum(map(len, drawing(explorer))) < 30_000
    assert has_clear_edges(still(explorer))
    for key in {"AUC", "exact AUC"} & explorer.numbers.keys():
        assert explorer.numbers[key] == rate(roc_auc(scores, LABELS))


@pytest.mark.parametrize("kind", SCORES)
def test_the_stops_follow_the_scores_and_each_label_gives_its_counts(kind):
    scores = SCORES[kind]
    explorer = explorers.Errors(scores, LABELS, torch.zeros(5000, 2, 2), LABELS.long())
    control, seen = explorer.controls["threshold"], []
    for index in np.linspace(0, len(control.options) - 1, 9).astype(int).tolist():
        control.index = index
        seen.append(errors_at(scores, control.options[control.index][0]))
        assert [f"{n:,}" for n in seen[-1][::-1]] == list(explorer.numbers.values())
    assert seen[-1] == (1250, 0)
    assert seen[0] == (0, 3750)
    assert len(set(seen)) >= (2 if kind == "constant" else 8)


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=3))
def test_stops_are_distinct_and_span_any_scores(scores):
    stops = threshold_slider("t", 0.5, torch.tensor(scores, dtype=torch.float64)).options
    values = [value for _, value in stops]
    assert [float(label) for label, _ in stops] == values == sorted(set(values))
    assert values[0] <= min(scores) <= max(scores) <= values[-1]
    assert 40 <= len(stops) <= 103


def test_code_can_still_set_a_hundredth_on_narrow_scores():
    explorer = explorers.RocTrace([0.001, 0.002, 0.003], [0, 1, 0])
    for value, numbers in ((0.25, ["0/1", "0/2"]), (0.00123456, ["1/1", "1/2"])):
        explorer.controls["threshold"].value = value
        assert list(explorer.numbers.values()) == numbers
        assert repr(explorer).startswith(f"RocTrace: threshold = {value};")


@pytest.mark.parametrize("kind", SCORES)
def test_the_cheapest_threshold_as_shown_gives_the_errors_shown(kind):
    explorer = explorers.Costs(SCORES[kind], LABELS)
    for explorer.controls["ratio"].value in (0.1, 1, 5, 100):
        _, threshold, misses, false_alarms, _ = explorer.numbers.values()
        assert errors_at(SCORES[kind], threshold) == (int(misses), int(false_alarms))


@pytest.mark.parametrize("dtype", [torch.float16, torch.float32, torch.float64])
@given(st.lists(st.floats(-6e4, 6e4), min_size=1, max_size=6))
def test_a_label_reproduces_its_row(dtype, values):
    scores = torch.tensor(values, dtype=dtype)
    scores = torch.cat([scores, scores.nextafter(scores.new_zeros(1))])
    exact = confusion_counts(scores, torch.ones(len(scores)))
    labels = [threshold_label(exact, row, dtype) for row in range(len(exact.tp))]
    assert [int((scores > float(label)).sum()) for label in labels] == exact.tp.tolist()


def test_saturated_probabilities_get_stops_that_can_be_told_apart():
    scores = (9 * NOISE).sigmoid()
    rows = [f"{s!r},{int(y)}" for s, y in zip(scores.tolist(), LABELS, strict=True)]
    form = explorers.YourPredictions("\n".join(["score,label", *rows]).encode())
    control = form.controls["threshold"]
    assert len(dict(control.options)) == len(control.options) > 150
    for index in range(len(control.options) - 40, len(control.options), 3):
        control.index = index
        wanted = [f"{n:,}" for n in errors_at(scores, control.label)]
        assert list(form._view.curves.numbers.values())[-2:] == wanted


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("source", ["torch", "numpy"])
def test_shards_are_dealt_at_random_whatever_seed_made_the_data(seed, source):
    drawn = {
        "torch": torch.rand(2, 600, generator=torch.Generator().manual_seed(seed)),
        "numpy": np.random.RandomState(seed).rand(2, 600),
    }
    for scores, luck in (drawn[source], (drawn[source][1], drawn[source][0])):
        explorer = explorers.Shards(scores, luck < scores)
        explorer.controls["unevenness"].value = 0
        mean, summed = map(float, explorer.numbers.values())
        assert mean == pytest.approx(summed, abs=0.01)


def test_a_shard_of_one_class_is_named():
    explorer = explorers.Shards(range(30), [0] * 15 + [1] * 15)
    explorer.controls["unevenness"].value = 1
    assert list(explorer.numbers.values()) == ["undefined (a rank holds only one class)", "1.000"]


@pytest.mark.parametrize("kind", ["logits", "saturated"])
def test_a_thinned_curve_stays_within_a_point_of_the_exact_one(kind):
    exact = confusion_counts(SCORES[kind], LABELS)
    few = thinned(exact)
    assert len(few.tp) < 500
    along = [(2 - each.tpr - each.fpr).numpy() for each in (exact, few)]
    assert abs(np.interp(*along, few.tpr.numpy()) - exact.tpr.numpy()).max() < 1 / 200


def test_a_rate_reads_as_0_or_1_only_if_it_is():
    assert " ".join(map(rate, (0, 0.0002, 0.25, 0.99996, 1))) == "0.000 0.0002 0.250 0.99996 1.000"
    assert [*map(percent, (0, 0.002, 0.78, 0.996, 1))] == ["0%", "0.2%", "78%", "99.6%", "100%"]
