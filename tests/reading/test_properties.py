"""Named columns are read as pandas reads them, and the rest rightly or not at all."""

import io
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest

from rocedu import read_predictions
from tests.reading.corpus import SIZE, generated
from tests.reference import error_of, seeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def random_frame(rng):
    size = rng.choice([4, 6, 8, 12, 40, 400])
    classes = [(0, 1), (-1, 1), (1, 2), (False, True), ("well", "ill"), (0, 1, 2)][rng.integers(6)]
    scores = [
        rng.random(size),
        rng.random(size).round(1),
        rng.integers(1, 4, size),
        rng.normal(size=size) * 10.0 ** rng.integers(-12, 12),
    ][rng.integers(4)]
    labels = [*classes, *(classes[i] for i in rng.integers(len(classes), size=size))][:size]
    others = {
        "id": np.arange(size),
        "grade": rng.integers(1, 4, size),
        "status": rng.choice(["good", "average", "Total", "a, b", 'a "b"', "#1"], size),
    }
    names = rng.permutation(list(others))[: rng.integers(4)]
    score, label = rng.choice(["score", "s"]), rng.choice(["label", "sick"])
    frame = pd.DataFrame({score: scores, label: labels} | {name: others[name] for name in names})
    if rng.random() < 0.3:
        frame[score] = frame[score].mask((rng.random(size) < 0.15) & (frame.index > 2))
    frame = frame[rng.permutation(frame.columns)]
    if rng.random() < 0.7:
        frame = frame.sort_values(rng.choice(frame.columns), ascending=bool(rng.random() < 0.7))
    return frame, str(score), str(label), classes[-1]


@pytest.mark.parametrize("seed", seeds(10, quick=3))
def test_named_columns_are_read_as_pandas_reads_them(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        frame, score, label, positive = random_frame(rng)
        options = [{"sep": ","}, {"sep": "\t"}, {"sep": ";", "decimal": ","}][rng.integers(3)]
        text = frame.to_csv(index=False, **options)
        with warnings.catch_warnings(action="ignore"):  # pandas 3.1 is exact without being asked
            theirs = pd.read_csv(io.StringIO(text), float_precision="round_trip", **options)
        theirs = theirs.dropna(subset=score)
        for source in text.encode(), frame:
            ours = read_predictions(
                source, score=score, label=label, positive=positive, decision=False
            )
            assert ours.scores.tolist() == theirs[score].tolist(), text
            assert ours.labels.tolist() == (theirs[label] == positive).tolist(), text


def test_a_file_gives_its_right_value_or_a_question_whose_answer_does():
    unaided = refused = 0
    for case in map(generated, range(SIZE)):
        named = dict(zip(("score", "label"), case.columns, strict=True)) | {"decision": False}
        for given in (case.arguments, case.arguments | named):
            if not (message := error_of(partial(read_predictions, case.data, **given))):
                read = read_predictions(case.data, **given)
                assert (read.scores.tolist(), read.labels.tolist()) == (case.scores, case.labels)
                unaided += given is case.arguments
                break
        else:  # a bare total under three classes could be a fourth
            assert "first on line" in message, case
            refused += 1
    assert unaided > SIZE / 3
    assert refused < SIZE / 50
