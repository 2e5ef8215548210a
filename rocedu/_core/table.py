"""A `Counts` as rows of text."""

from typing import Any

_RATES = ("tpr", "fpr", "precision", "f1")


def cells(counts: Any) -> list[list[str]]:
    """The names, then the rows. A table of more than 12 shows only rows where the counts change.

    If those are more than 12 too, it keeps their first and last five.
    """
    size, names = len(counts.thresholds), ("tp", "fp", "tn", "fn", *_RATES)
    shown, gap = list(range(size)), size
    if size > 12:
        changes = (counts.tp.diff() != 0) | (counts.fp.diff() != 0)
        shown = [0, *(changes.nonzero()[:, 0] + 1).tolist()]
    if len(shown) > 12:
        shown, gap = shown[:5] + shown[-5:], 5
    columns = [_written(x, getattr(counts, x)[shown].tolist()) for x in ("thresholds", *names)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if size > len(shown):
        rows.insert(gap, [f"({size - len(shown):,} more)"] + ["..."] * len(names))
    return [["threshold", *names], *rows]


def _written(name: str, values: list[float]) -> list[str]:
    """Rates get three decimals, and other fractions seven digits, or enough to tell them apart."""
    if isinstance(values[0], int):
        return [str(value) for value in values]
    if name in _RATES:
        return [f"{value:.3f}" for value in values]
    for digits in range(7, 18):
        texts = [f"{value:.{digits}g}" for value in values]
        if name != "thresholds" or len(set(texts)) >= len(set(values)):
            break
    return texts
