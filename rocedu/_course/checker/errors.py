"""Advice on the errors that Python and torch raise for a beginner's slips."""

import re

import numpy as np
from torch import Tensor

from rocedu._course.checker.attempt import Attempt
from rocedu._course.checker.values import described

_BRACKETS = "Each comparison needs its own brackets, as in (scores > threshold) & (labels == 1)."
_FOR_ARRAYS = "That is for NumPy arrays, and this is a tensor: .numpy() converts one."
_FOR_LISTS = "That is for lists, and this is a tensor: .tolist() converts one."
_MAKE = "torch.stack(...) makes one from a list of tensors, and torch.tensor(...) from numbers."
_APPEND = "To put a value at the end of a list, write your_list.append(value) on a line by itself."
_FOR_TENSORS = f"That is for tensors, and this is a list: {_MAKE}"
_IF_A_LIST = f"If a list is used there, it may need to be a tensor: {_MAKE}"


def _lacks(found: type, expected: type) -> str:
    """The pattern for using a method of one type on another."""
    return f"'{found.__name__}' object has no attribute '({'|'.join(dir(expected))})'"


# A pattern in the error, and after \n in the learner's line. The first that fits gives the advice,
# which may use its groups. Advice must be true of any code that fits.
_ADVICE = {
    r"bitwise_(and|or)\w*\W not implemented": f"& and | join masks, not fractions. {_BRACKETS}",
    r"for \^: |bitwise_xor": "In Python a power is written **, not ^.",
    r"Boolean value of Tensor with more than one": (
        'A whole tensor is used as a single True or False, as by "if", "and" or max. Loop over the '
        "values, or join whole masks with & and |, with each comparison in brackets."
    ),
    r"mean\(\): could not infer": "Convert with .double() before taking a mean.",
    r"step must be greater than zero": "A tensor's slice cannot go backwards: use .flip(0).",
    r"torch\.return_types\.(max|min|sort|topk|median|mode|cummax|cummin)\b": (
        r"\1 gives both values and indices: take its .values or its .indices."
    ),
    r"'builtin_function_or_method'": "A function is used without its (), as in .sum for .sum().",
    r"'(float|int|Tensor)' object is not callable": (
        "Round brackets after a value are a call. To multiply, write *. To index, write [ ]."
    ),
    r"out=NoneType|unexpected keyword argument '(axis|out)'\n.*\b(np|numpy)\.": _FOR_ARRAYS,
    _lacks(Tensor, np.ndarray): _FOR_ARRAYS,
    _lacks(Tensor, list): _FOR_LISTS,
    r"concatenate list \(not|'list' object has no attribute 'add'": (
        f"{_APPEND} To add to each of its entries, you need a tensor: {_MAKE}"
    ),
    r"(not iterable|0-d tensor)\n.*?: \w+( *\+=|\.extend\()[\w ./*+-]+(\(\))?\)?$": _APPEND,
    r"'NoneType' object has no attribute 'append'": _APPEND,
    _lacks(list, Tensor): _FOR_TENSORS,
    r"Tensor, not list|combination of arguments - got \((Tensor, )*list": _FOR_TENSORS,
    r"(operand type|not supported between)(?!.*'(NoneType|str)').*'list'": _FOR_TENSORS,
    r"list indices .* not (tuple|list)": _FOR_TENSORS,
    r"can't multiply sequence|converted to an index\n(?!.*range\()": _IF_A_LIST,
    r"'bool' object (has no attribute|is not iterable).*\n.*: .*(==|!=|<|>)": _IF_A_LIST,
    r"('descending'|'NoneType' object has no attribute).*\n.*\.sort\(": _IF_A_LIST,
    r"expected Tensor as element|only one element tensors.*\n.*tensor\(": f"For a tensor: {_MAKE}",
    r"(\w+)\(\): argument .*must be Tensor, not (float|int|tuple|numpy\.\w+)": (
        r"\1 takes a tensor, not a plain \2: torch.tensor(...) makes one."
    ),
    r"cumsum\(\) (missing|received an invalid combination of arguments - got \((Tensor)?\))": (
        "Say along which dimension to add, as in .cumsum(0)."
    ),
    r"(Float|Double) can't be cast .* type Long\n.*?: (?P<name>\w+) *(?P<sign>[-+*/])=[^;]*$": (
        r"\g<name> is a tensor of integers, so \g<sign>= cannot put a fraction in it. Make a new "
        r"tensor: \g<name> = \g<name> \g<sign> (...)."
    ),
    r"(Float|Double) can't be cast .* type Long": "Integers hold no fractions: use .double().",
    r"size of tensor a \(\d+\) must match": (
        "Two tensors are combined entry by entry, so their lengths must match. If you want every "
        "pair of entries, loop over one, or make it a column with [:, None]."
    ),
    r"Dimension out of range \(expected to be in range of \[-1, 0\]": (
        "That tensor has no such dimension: a vector has only dimension 0. If you meant a table "
        "of all the pairs, make one side a column with [:, None]."
    ),
    r"object of type '(int|float)' has no len": "That value is already one number, not a list.",
    r"^IndexError: (index \d+ is out of bounds|list index out)": (
        "Indices start at 0, so the last one is the length minus 1."
    ),
    r"name 'np' is not defined": "Run import numpy as np first.",
    r"name '(math|numpy|torch|rocedu)' is not defined": r"Run import \1 first.",
    r"name '(sqrt|ceil|floor)' is not defined\n.*\1\(": r"Run from math import \1 first.",
    r"math domain error|expected a nonnegative input": (
        "Look for a square root, or a logarithm, of a number that is too low."
    ),
    r"max\(\) (arg is an|iterable argument is) empty": "Nothing was collected for this input.",
    r"^RecursionError": "Look for a function that calls itself without end.",
}


def advice_on_error(attempt: Attempt) -> str:
    text = "" if attempt.error is None else f"{described(attempt.error)}\n{attempt.place()}"
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, text):
            return found.expand(advice)
    return ""
