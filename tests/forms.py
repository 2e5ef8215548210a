"""Every documented way to hand over the same numbers: each container, dtype and shape."""

import itertools

import numpy as np
import pandas as pd
import torch

TORCH_FLOATS = [torch.float64, torch.float32, torch.float16, torch.bfloat16, torch.float8_e4m3fn]
TORCH_WHOLES = [torch.int64, torch.int32, torch.int16, torch.int8]
TORCH_WHOLES += [torch.uint64, torch.uint32, torch.uint16, torch.uint8]
NUMPY_FLOATS = ["float64", "float32", "float16", "longdouble", ">f8", "object"]
NUMPY_WHOLES = ["int64", "int32", "int16", "int8", "uint64", "uint32", "uint16", "uint8"]
PANDAS_FLOATS, PANDAS_WHOLES = ["float64", "float32", "Float64", "category"], ["int64", "Int8"]


def _tensor(array, dtype):
    tensor = torch.tensor(array).to(dtype)
    return tensor.requires_grad_() if dtype == torch.float32 else tensor


def _scalar_or_array(array, dtype):
    return array.astype(dtype)[()]  # no dimensions give a NumPy scalar, as `zip` does


def _list_of_tensors(array, dtype):
    return list(_tensor(array, dtype))


def _pandas(array, dtype):
    return (pd.Series if array.ndim == 1 else pd.DataFrame)(array).astype(dtype)


def _list(array, dtype):
    return array.astype(dtype).tolist()  # no dimensions give a Python number


def _tuple(array, dtype):
    return tuple(_list(array, dtype))


# Each container, the dimensions that it can have, and its dtypes for floats, integers and bools.
_ANY = range(4)
_CONTAINERS = [
    (_tensor, _ANY, TORCH_FLOATS, TORCH_WHOLES, [torch.bool]),
    (np.ndarray.astype, _ANY, NUMPY_FLOATS, NUMPY_WHOLES, [bool]),
    (_scalar_or_array, [0], NUMPY_FLOATS, NUMPY_WHOLES, [bool]),
    (_list_of_tensors, [1, 2], TORCH_FLOATS, TORCH_WHOLES, [torch.bool]),
    (_pandas, [1, 2], PANDAS_FLOATS, PANDAS_WHOLES, [bool, "boolean"]),
    (_list, _ANY, [float], [int], [bool]),
    (_tuple, [1, 2], [float], [int], [bool]),
]


def forms_of(values):
    """Each form that holds these values exactly, as a name and a function that makes it."""
    array = np.array(values, dtype=float)
    shapes = [array.shape]
    if array.ndim == 1:  # flat, a column, a row, a batch of one sequence, and perhaps one example
        shapes += [(len(array), 1), (1, len(array)), (1, len(array), 1)] + [()] * (len(array) == 1)
    found = []
    for (make, dimensions, floats, wholes, bools), shape in itertools.product(_CONTAINERS, shapes):
        dtypes = floats + wholes * bool((array % 1 == 0).all())
        dtypes += bools * bool(np.isin(array, [0, 1]).all())
        found += [
            Form(make, array.reshape(shape), dtype) for dtype in dtypes if len(shape) in dimensions
        ]
    return found


class Form:
    def __init__(self, make, array, dtype):
        self.make, self.array, self.dtype = make, array, dtype

    def __call__(self):
        return self.make(self.array, self.dtype)

    def __repr__(self):
        return f"{self.make.__name__}({self.array.tolist()}, {self.dtype})"
