"""The slider for a threshold, with round stops that suit the lesson's scores."""

import math
from decimal import Decimal
from typing import Any

import numpy as np
from torch import Tensor

from rocedu._course.player.data import axis_span
from rocedu._course.player.sliders import Stops, ThresholdSlider, exactly


def threshold_slider(name: str, start: float, scores: Tensor | None = None) -> Any:
    """Round thresholds across the axis of `scores`, or from 0 to 1.

    From 0 to 1 it begins at `start`, and otherwise with that share of the scores below it.
    """
    ends = (0, 1) if scores is None else axis_span(scores)
    if scores is not None and ends != (0, 1):
        start = float(np.quantile(scores.double().numpy(), start))
    stops = _round_stops(*ends)
    return ThresholdSlider(name, stops, min((v for _, v in stops), key=lambda v: abs(v - start)))


def _round_stops(low: float, high: float) -> Stops:
    """Hundredths from 0 to 1. Otherwise 40 to 100 steps, from flagging all to flagging none."""
    if (low, high) == (0, 1):
        return [(f"{step / 100:.2f}", step / 100) for step in range(101)]
    first, last = Decimal(repr(low)), Decimal(repr(high))
    least = (last - first) / 100
    step = next(
        size for m in (1, 2, 5, 10) if (size := Decimal(m).scaleb(least.adjusted())) >= least
    )
    values = [n * step for n in range(math.ceil(first / step) - 1, math.ceil(last / step) + 1)]
    short = -9 < step.adjusted() < 9
    return [(f"{each:f}" if short else exactly(float(each)), float(each)) for each in values]
