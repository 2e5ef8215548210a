"""Warnings that point at the user's line, however deep in the package they arise."""

import inspect
import math
import warnings


def warn(message: str) -> None:
    """Issue a UserWarning from the nearest caller outside rocedu and torch."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("rocedu", "torch"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def undefined(area: str, positives: float, negatives: float) -> float:
    """Warn that an area lacks a class, and return NaN."""
    classes = {"positives (label 1)": positives, "negatives (label 0)": negatives}
    missing = " and no ".join(name for name, total in classes.items() if not total)
    warn(f"{area} is undefined, so it is NaN: there are no {missing}.")
    return math.nan
