"""Settle the score column, the label column and the positive class, or say what is missing."""

from dataclasses import dataclass
from itertools import combinations
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
import torch

from rocedu._core.warnings import warn
from rocedu._reading.layout import ID, LABEL, OUTCOME, PREDICTED, SCORE, loosely, words
from rocedu._reading.rows import KNOWN_CLASSES, KNOWN_PAIRS, class_key, counted, fold, is_number
from rocedu._reading.table import Class, Column, Floats, Table, listing

_CLASS_NAMES = (*KNOWN_PAIRS, ("neg", "pos"))  # as columns are named for the two classes
_LOGITS = (
    "If {} and {} are one model's two logits, either alone gives a wrong AUC. The score is their "
    "difference, the positive class's minus the other: add that column, and name it with score=."
)


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """The rows that have both a score and a label, and the choices made in reading them."""

    scores: torch.Tensor  # float64
    labels: torch.Tensor  # int64: 1 for the positive class, 0 for the other
    lines: torch.Tensor  # int64: each row's line in the file, or row in the sheet, from 1
    score_column: str | int  # the header's text, or the position from 0 if there is none
    label_column: str | int
    positive: str  # as first written in the file

    def __repr__(self) -> str:
        return (
            f"Predictions({len(self.scores):,} rows, score_column={self.score_column!r}, "
            f"label_column={self.label_column!r}, positive={self.positive!r})"
        )


class Choice(NamedTuple):
    read: Predictions
    score: Column
    label: Column
    rest: list[str]  # the classes counted as negative, commonest first
    label_is_a_guess: bool  # it was not given, and its name does not say that it is the truth
    is_percent: bool  # the scores were written as 88.1%, and read as 0.881


def choose(
    table: Table,
    *,
    score: str | int | None = None,
    label: str | int | None = None,
    positive: str | float | bool | None = None,
    decision: str | int | None = None,
) -> Choice:
    """Take scores and labels from a parsed file. The arguments are `read_predictions`'s."""
    if not isinstance(positive, str | Real | np.bool_ | None):
        raise TypeError(f"positive must be text, a number or a bool, not {positive!r}.")
    wanted = {"score": score, "label": label, "decision": decision}
    given = {name: find_column(table, each, name) for name, each in wanted.items()}
    for (a, first), (b, second) in combinations(given.items(), 2):
        if first and first is second:
            raise ValueError(f"{a}= and {b}= both name column {first.name!r}.")
    given_score, given_label, decided = given.values()

    notes = list(table.notes)
    free = [column for column in table.columns[: table.width] if column not in given.values()]
    options = [given_score] if given_score else _score_options(free, bool(given_label), notes)
    free = [column for column in free if column not in options]
    truth = given_label or _label_column(free, options[0], positive, notes)
    yes, rest = _classes(truth, positive, notes)
    scored = options[0] if len(options) == 1 else _named_for(options, truth, yes, rest[0])

    scores, labels = scored.numbers, truth.indicator(yes.key)
    if decided:
        scores = _for_the_positive_class(scored, decided, truth, yes)
    else:
        _doubt_confidences(scored, free, truth, notes)
    if not given_score:
        _doubt_features(scored, [column for column in free if column is not truth], notes)
    if len(rest) > 1 and not given_score:
        _doubt_classes(scored, table.columns, truth, notes)
    if len(rest) == 1 and (twin := _other_logit(scored, table.columns, (yes.key, rest[0].key))):
        notes.append(_LOGITS.format(scored, twin))
    keep = ~np.isnan(scores) & (labels >= 0)
    for value, each in enumerate((rest[0], yes)):
        if not (keep & (labels == value)).any():
            raise ValueError(f"{scored.title} has no score for any row of class {each.text!r}.")
    if dropped := table.lines[~keep].tolist():
        lines = f"lines {listing(dropped)}" if len(dropped) > 1 else f"line {dropped[0]}"
        lack = f"no score in {scored} or no label in {listing([*filter(None, (truth, decided))])}"
        notes.append(f"Left out {counted(len(dropped), 'row')} with {lack}: {lines}.")
    for note in notes:
        warn(note)
    read = Predictions(
        scores=torch.from_numpy(scores[keep]),
        labels=torch.from_numpy(labels[keep].astype(np.int64)),
        lines=torch.from_numpy(table.lines[keep]),
        score_column=scored.header or scored.position,
        label_column=truth.header or truth.position,
        positive=yes.text,
    )
    is_a_guess = not (given_label or OUTCOME.fits(truth.header))
    is_percent = any(fold(text).endswith("%") for text in scored.examples)
    return Choice(read, scored, truth, [each.text for each in rest], is_a_guess, is_percent)


def find_column(table: Table, wanted: object, argument: str) -> Column | None:
    """The column that an argument names."""
    if wanted is None:
        return None
    if isinstance(wanted, bool) or not isinstance(wanted, str | Integral):
        kind = type(wanted).__name__
        raise TypeError(f"{argument} must be a column's name or its position from 0, not {kind}.")
    text = fold(wanted) if isinstance(wanted, str) else None
    found = (
        [c for c in table.columns if wanted in (c.name, c.position)]
        or [c for c in table.columns if text in (fold(c.header), fold(c.name))]
        or [c for c in table.columns if text and loosely(text) == loosely(c.header)]
    )
    if len(found) == 1:
        return found[0]
    fits = f"is at positions {listing([column.position for column in found])} in the file"
    raise ValueError(
        f"{argument}={wanted!r} {fits if found else 'is not in the file'}, which has "
        f"{listing(table.columns, 30)}. Pass one, or a position from 0 to {len(table.names) - 1}."
    )


def _undecided(argument: str, columns: list[Column], why: str = "") -> ValueError:
    found = f"The {argument}s could be in any of {listing(columns, 30)}"
    return ValueError(f"{found}. {why}Say which with {argument}=.")


def _doubt(argument: str, column: Column, why: str) -> str:
    return f"Took the {argument}s from {column}{why}. Set {argument}= to settle it."


def _score_options(columns: list[Column], label_given: bool, notes: list[str]) -> list[Column]:
    """The score column, or two that sum to 1, of which the positive class decides."""
    if not (found := _score_candidates(columns, label_given)):
        raise ValueError(f"Found no scores in {listing(columns, 30)}. Name them with score=.")
    hinted = [column for column in found if SCORE.hints(column.header)]
    pair = found if len(found) == 2 else hinted
    if len(pair) == 2 and _sum_to_one(*pair):
        return pair
    column, *rivals = hinted if len(hinted) == 1 and SCORE.fits(hinted[0].header) else found
    if rivals:
        logits = len(pair) == 2 and _other_logit(pair[0], pair)
        raise _undecided("score", found, f"{_LOGITS.format(*pair)} " if logits else "")
    if not SCORE.hints(column.header):
        # Beside hard predictions that are not made from it, this column may be a mere feature.
        hard = [c for c in columns if SCORE.fits(c.header) and c.known_pair]
        if hard and not any(_is_cut(c, column) for c in hard):
            raise _undecided("score", [column, *hard])
        if _all_different_integers(column):
            notes.append(_doubt("score", column, ", though its integers all differ, as ids do"))
    return [column]


def _label_column(free: list[Column], score: Column, positive: object, notes: list[str]) -> Column:
    if not (found := _label_candidates(free, positive)):
        raise ValueError(
            f"The file has no label column: none of {listing([score, *free], 30)} has two classes. "
            "Add the true labels. If they are there, with more classes, set label= and positive=."
        )
    # A lone column is checked only if its name suggests a decision: a model may be perfect.
    suspects = found if len(found) > 1 or SCORE.hints(found[0].header) else []
    cuts = [column for column in suspects if _is_cut(column, score)]
    left = [column for column in found if column not in cuts] or found
    named = [c for c in left if LABEL.hints(c.header) and not SCORE.hints(c.header)]
    if not (len(named) == 1 and LABEL.fits(named[0].header)):
        # A name such as `churn` says less, so it must also be the only one with classes like 0/1.
        named = [column for column in left if OUTCOME.fits(column.header)]
        named = named if named == [column for column in left if column.known_pair] else []
    column, *rivals = named if len(named) == 1 else left
    if rivals:
        raise _undecided("label", found)
    if cuts:
        others = [other for other in cuts if other is not column]
        which = f" and passed over {listing(others)}, which" if others else ", though it"
        why = f"is only {score} cut at a threshold: it may be the model's decision"
        notes.append(_doubt("label", column, f"{which} {why}, unless the model is perfect"))
    # The truth may have three classes, and the column with two be a mere feature.
    more = [c for c in free if len(c.classes) > 2 and c is not column and not SCORE.hints(c.header)]
    worded = [c for c in more if not c.is_numeric and len(c.cells) >= 2 * len(c.classes)]
    more = [c for c in more if c in worded or OUTCOME.hints(c.header)]
    if more and positive is None and not OUTCOME.fits(column.header):
        notes.append(_doubt("label", column, f", though there are classes in {listing(more)} too"))
    return column


def _key(column: Column, positive: object) -> str:
    """The class that `positive` names. True names "yes" too, and 1 names "true"."""
    pair = column.known_pair
    is_bool = isinstance(positive, bool | np.bool_)
    stands_for_bool = pair == ("false", "true") and positive in (0, 1)
    if pair and (is_bool or stands_for_bool):
        return pair[bool(positive)]
    return class_key(str(positive))


def _classes(column: Column, positive: object, notes: list[str]) -> tuple[Class, list[Class]]:
    """The positive class, and the others."""
    measured = any(is_number(text) and "." in class_key(text) for text in column.examples)
    several = positive is not None and not measured
    classes = column.all_classes if several else column.classes
    commonest = sorted(classes, key=lambda each: -each.size)
    if len(classes) < 2 or (len(classes) > 2 and not several):
        texts = [f"{c.text!r} (first on line {column.first_line(c.text)})" for c in commonest]
        found = listing(texts) or ("many values" if column.examples else "no values")
        only = "only " if len(classes) == 1 else ""
        many = len(column.examples) > 2 and not (only or measured)
        against = " To take one class against the rest, set positive=." if many else ""
        raise ValueError(
            f"Labels need exactly two classes, but {column} has {only}{found}. "
            f"Mend it, or choose another with label=.{against}"
        )
    has = f"{column.title} has the classes {listing([repr(each.text) for each in classes])}"
    if positive is None and not column.known_pair:
        raise ValueError(f"{has}. Say which is positive with positive=, or set another label=.")
    key = _key(column, True if positive is None else positive)
    rest = [each for each in commonest if each.key != key]
    if len(rest) == len(classes):
        none = "neither" if len(classes) == 2 else "none of them"
        raise ValueError(f"{has}, and positive={positive!r} is {none}.")
    yes = next(each for each in classes if each.key == key)
    if len(rest) > 1:  # the rarest come first, since a typo is rare
        sizes = listing([f"{c.text!r} ({counted(c.size, 'row')})" for c in reversed(rest)], 30)
        notes.append(f"Took {yes.text!r} in {column} against the rest. As negative: {sizes}.")
    return yes, rest


def _named_for(options: list[Column], label: Column, yes: Class, no: Class) -> Column:
    """Of two probabilities, the one named for `yes`, provided the other is named for `no`."""

    def is_for(column: Column, key: str) -> bool:  # as `p_1` or `prob_pos` is for "1"
        pair, spaced = label.known_pair, f" {' '.join(words(column.header))} "
        spellings = [names[pair.index(key)] for names in _CLASS_NAMES] if pair else [key]
        return any(f" {' '.join(words(spelling))} " in spaced for spelling in spellings)

    found = [a for a, b in (options, options[::-1]) if is_for(a, yes.key) and is_for(b, no.key)]
    if len(found) != 1:
        why = f"They sum to 1, and their names do not show which is for class {yes.text!r}. "
        raise _undecided("score", options, why)
    return found[0]


def _for_the_positive_class(score: Column, decision: Column, label: Column, yes: Class) -> Floats:
    """Turn the confidence in each row's decision into the positive class's score."""
    if len(label.classes) != 2:
        raise ValueError(f"decision= needs two classes. Save the score of {yes.text!r} itself.")
    if not _has_classes_of(decision, label):
        found = listing([repr(text) for text in decision.examples], 5) or "no values"
        raise ValueError(f"decision= needs the classes of {label}, but {decision} has {found}.")
    confidence = score.numbers
    if (outside := (confidence < 0) | (confidence > 100)).any():
        found = f"{score} has {confidence[outside][0]:g}"
        raise ValueError(f"decision= needs confidences from 0 to 1, or to 100, but {found}.")
    rest = (100 if (confidence > 1).any() else 1) - confidence
    rest = np.where(confidence.round(12) == confidence, rest.round(12), rest)  # 1 - 0.9 is 0.1
    key = yes.key
    if label.known_pair and decision.known_pair:
        key = decision.known_pair[label.known_pair.index(key)]
    said_yes = decision.indicator(key)
    return np.select([said_yes == 1, said_yes == 0], [confidence, rest], np.nan)


def _has_classes_of(column: Column, label: Column) -> bool:
    """Does it hold the label's classes and no others? 0 and 1 may stand for no and yes."""
    both_known = bool(column.known_pair and label.known_pair)
    return both_known or (bool(column.keys) and column.keys <= label.keys)


def _doubt_confidences(score: Column, free: list[Column], label: Column, notes: list[str]) -> None:
    """Warn of scores that may be the confidence in the predicted class."""
    whole = 100 if "confidence" in words(score.header) and (score.numbers > 1).any() else 1
    if ((score.numbers < whole / 2) | (score.numbers > whole)).any():
        return
    found = [c for c in free if c is not label and _has_classes_of(c, label)]
    found = [c for c in found if len(c.classes) > 1 or SCORE.hints(c.header)]
    if found := [column for column in found if not _is_cut(column, score)]:
        notes.append(
            f"All of {score} lies from {whole / 2:g} to {whole}, beside {listing(found)}. If it is "
            "the confidence in the predicted class, this AUC is wrong: name the predictions with "
            f"decision=, and the truth with label=. The truth was taken from {label}."
        )


def _doubt_features(score: Column, others: list[Column], notes: list[str]) -> None:
    """Scores that look like labels are no candidates, so a mere feature may have won."""
    named = [c for c in others if SCORE.hints(c.header) and (c.is_numeric or c.known_pair)]
    rivals = [c for c in named if c.could_be_labels and not _is_cut(c, score)]
    if rivals and not SCORE.fits(score.header):
        notes.append(_doubt("score", score, f", though they may be in {listing(rivals)}"))


def _doubt_classes(score: Column, columns: list[Column], label: Column, notes: list[str]) -> None:
    """A predicted class is no score, though a grade on the labels' own scale may be."""
    if {*map(class_key, score.examples)} <= {each.key for each in label.all_classes}:
        if PREDICTED.hints(score.header):
            others = [c for c in columns if c.is_numeric and c not in (score, label)]
            which = f"one of {listing(others, 30)}" if others else "a new column of scores"
            raise ValueError(f"{score.title} holds classes, not scores. Set score= to {which}.")
        notes.append(_doubt("score", score, f", though it holds the classes of {label}"))


def _other_logit(score: Column, columns: list[Column], *classes: tuple[str, str]) -> Column | None:
    """Its twin, if their names differ only in the class, or if they alone are called logits."""
    others = [column for column in columns if column is not score and column.is_numeric]
    swaps = [{*words(a)} ^ {*words(b)} for a, b in (*_CLASS_NAMES, *classes)]
    twins = [c for c in others if {*words(c.header)} ^ {*words(score.header)} in swaps]
    if "logit" in score.header.lower():
        twins = twins or [column for column in others if "logit" in column.header.lower()]
    elif twins and not ((score.readable < 0) | (score.readable > 1)).any():
        return None  # they are probabilities
    return twins[0] if len(twins) == 1 and not _sum_to_one(score, twins[0]) else None


def _score_candidates(columns: list[Column], label_given: bool) -> list[Column]:
    """Columns of varying numbers that are neither labels nor ids, or else named as scores."""
    named = [c for c in columns if SCORE.fits(c.header)]
    numeric = [column for column in columns if column.is_numeric and not _is_id(column)]
    varying = [column for column in numeric if len(column.classes) != 1]
    # A third value is a flaw in a column of labels, but under a score's name it is a score.
    found = [c for c in varying if not c.could_be_labels or (c in named and len(c.classes) > 2)]
    if not any(SCORE.hints(column.header) for column in found):
        # A `score` that is empty or holds "tensor(0.9)" is an error, not a reason to take `age`.
        unread = [c for c in named if not (c.is_numeric or c.could_be_labels or len(c.keys) == 1)]
        found += [c for c in unread if all(any(map(str.isdigit, text)) for text in c.examples)]
    constant = [c for c in numeric if len(c.classes) == 1 and "." in c.classes[0].key]
    return found or named or constant or (numeric if label_given else [])


def _label_candidates(columns: list[Column], positive: object) -> list[Column]:
    """Columns of two classes, and those that look meant for labels and deserve an error."""
    found = [column for column in columns if column.could_be_labels]
    named = [c for c in columns if LABEL.fits(c.header) and c not in found]
    if any(LABEL.fits(column.header) for column in found):  # only an empty namesake is its rival
        named = [column for column in named if not column.examples]
    found = found + named or [c for c in columns if len(c.keys) == 1 and c.keys <= KNOWN_CLASSES]
    if positive is None or any(not c.classes or LABEL.fits(c.header) for c in found):
        return found
    # No name settles it, so the class that was asked for does. Ids, which never repeat, cannot.
    holding = [c for c in columns if _key(c, positive) in c.keys or len(columns) == 1]
    if set(found) & set(holding):
        return found
    return [c for c in holding if len(c.all_classes) < len(c.cells)] or found


def _is_cut(column: Column, score: Column) -> bool:
    """Is the column only the scores cut at a threshold?"""
    if len(column.classes) != 2:
        return False
    sides, scores = column.indicator(column.classes[0].key), score.readable
    a, b = (scores[(sides == side) & ~np.isnan(scores)] for side in (0, 1))
    if not (a.size and b.size):
        return False
    low, high = (a, b) if a.max() < b.max() else (b, a)
    tied_by_rounding = low.min() < low.max() == high.min() < high.max()
    return bool(low.max() < high.min() or tied_by_rounding)


def _sum_to_one(first: Column, second: Column) -> bool:
    """Or to 100, as the probabilities of two classes do, with two decimals each."""
    total = first.readable + second.readable
    total = total[~np.isnan(total)]
    return total.size > 0 and any(np.abs(total / whole - 1).max() <= 0.0101 for whole in (1, 100))


def _all_different_integers(column: Column) -> bool:
    """As ids are, and as a few integer scores may be."""
    whole = all(text.lstrip("-").isdecimal() for text in column.examples)
    repeats = any(each.size > 1 for each in column.classes)  # known already, so it spares a sort
    return whole and not repeats and bool((np.diff(np.sort(column.readable)) > 0).all())


def _is_id(column: Column) -> bool:
    """Whole numbers that are named as ids or count the rows, in any order."""
    if not all(text.removesuffix(".0").isdecimal() for text in column.examples):
        return False
    if ID.hints(column.header) or (column.position == 0 and column.header == "#"):
        return True
    different = not SCORE.hints(column.header) and _all_different_integers(column)
    return different and np.ptp(column.numbers) == len(column.numbers) - 1
