"""Names for kinds of array, and three small tools."""

from types import EllipsisType

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]

Amount = float | Floats  # one number, or one for each case, threshold or resample
Rows = int | list[int] | slice | EllipsisType | Ints | Bools | tuple[Ints, Ints]  # any index


def dot(a: np.ndarray, b: np.ndarray) -> float:
    """Sum the products. `a @ b` would start a pool of threads for each call."""
    return np.einsum("i,i", a, b)


def sum_by(bins: np.ndarray, values: Floats, size: int = 0) -> Floats:
    """Add up the values in each numbered bin."""
    return np.bincount(bins, values, size).astype(np.float64, copy=False)


def as_mask(rows: Ints, size: int) -> Bools:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask
