"""Turn what users pass into clean numbers and columns, or say what is wrong with it."""

import itertools
import re
from collections.abc import Container, Hashable, Iterable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .arrays import Amount, Bools, Floats

LARGEST_EXACT_INTEGER = 2**53
NUMBER = Real | Decimal | np.bool_
SPREADSHEET_ERRORS = [
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!")
]
NUMERAL = r"[^\w<>]*\d[\d\WeE]*"  # digits and signs in any order, but not a limit such as <5
WHICH_MARK = 'Tell read_scores which mark starts the decimals, with decimal="." or decimal=",".'


def as_array(values: object, name: str) -> np.ndarray:
    try:
        return np.asarray(values)
    except (TypeError, RuntimeError) as error:
        raise ValueError(
            f"{name} cannot be made a NumPy array ({error}). For a PyTorch tensor, pass "
            "tensor.detach().cpu().float().numpy()."
        ) from None


def as_column(values: ArrayLike, name: str, blanks: bool = False) -> np.ndarray:
    """Return one value per case as a flat array. With `blanks`, a missing one is NaN."""
    array = as_array(values, name)
    if array.ndim == 1 and holds_vectors(array):
        raise ValueError(
            f"{name} holds several values for each case. Pass one of them, as in "
            "np.stack(column)[:, 1] for the positive class's probability."
        )
    if array.dtype.kind == "V":
        raise ValueError(f"{name} has the type {array.dtype}. Convert it, with .astype(float).")
    if array.dtype.kind in "US" and isinstance(values, list | tuple):
        array = np.asarray(values, dtype=object)  # or NumPy would turn NaN into the text "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2 and "score" in name:
        raise ValueError(
            f"{name} has two columns, as predict_proba returns. "
            "Pass the positive class's column alone, usually [:, 1]."
        )
    if array.ndim != 1:
        found = f"shape {array.shape}" if array.ndim else f"a single {type(values).__name__}"
        raise ValueError(f"{name} must hold one value per case, but it is {found}.")
    missing = pd.isna(array)
    if np.ma.isMaskedArray(values):
        missing |= np.ma.getmaskarray(values).ravel()
    if blanks:
        return np.where(missing, np.nan, array) if missing.any() else array
    refuse_rows(missing, values, f"{name} is missing", "Fill in or drop those cases.")
    return array


def holds_vectors(values: Iterable[ArrayLike]) -> bool:
    return np.ndim(next(iter(values), 0)) > 0


def as_numbers(values: ArrayLike, name: str, blanks: bool = False) -> np.ndarray:
    """Return finite numbers as floats. Short floats, such as float32, keep their type."""
    array = as_column(values, name, blanks)
    largest = 0
    if array.dtype.kind in "iu" and array.size:
        largest = max(int(array.max()), -int(array.min()))
    elif array.dtype.kind not in "bf" and not _is_categorical_of_numerals(values):
        _refuse_all_but_numbers(array, values, name)
        largest = max((abs(int(v)) for v in array if isinstance(v, int | np.integer)), default=0)
    if largest > LARGEST_EXACT_INTEGER:
        raise ValueError(
            f"{name} holds integers beyond 2**53, which floats cannot tell apart. "
            "Subtract the smallest value, or use ranks."
        )
    if array.dtype not in (np.float16, np.float32, np.float64):
        array = array.astype(np.float64)
    refuse_rows(np.isinf(array), values, f"{name} is infinite", "Clip or drop those cases.")
    return array


def _is_categorical_of_numerals(values: object) -> bool:
    """Recognise a column such as "19.9", "19.90", which serves as numbers and also as groups."""
    dtype = getattr(values, "dtype", None)
    if not isinstance(dtype, pd.CategoricalDtype) or dtype.categories.inferred_type != "string":
        return False
    return not pd.to_numeric(dtype.categories.to_series(), errors="coerce").hasnans


def _refuse_all_but_numbers(array: np.ndarray, values: object, name: str) -> None:
    """Name the value that most likely kept the column from being numbers."""
    others = [row for row, value in enumerate(array) if not isinstance(value, NUMBER)]
    if not others:
        return
    cures = {
        f"(?!{NUMERAL}$).*": "Replace each such value with a number.",
        r"\W*[1-9]\d{0,2}[.,]\d{3}\W*": WHICH_MARK,
        r".*": "Convert it first, as pd.to_numeric does.",
    }
    row, cure = next(
        (row, cure)
        for pattern, cure in cures.items()
        for row in others
        if re.fullmatch(pattern, str(array[row]), re.DOTALL)
    )
    if "score" in name:
        cure += " Give grades their order, with pd.Categorical(score, order, ordered=True)."
    found = list_some(array[row : row + 1].tolist())
    raise ValueError(f"{name} must hold numbers, but {name_row(values, row)} holds {found}. {cure}")


def as_probabilities(values: ArrayLike, name: str) -> Floats:
    """Return one number between 0 and 1, or a column of them, as an array."""
    values = values if as_array(values, name).ndim else np.atleast_1d(values)
    array = np.asarray(as_numbers(values, name), dtype=np.float64)
    cure = "Pass probabilities, such as a column of predict_proba."
    refuse_rows((array < 0) | (array > 1), values, f"{name} is outside [0, 1]", cure)
    return array


def shaped_like(given: ArrayLike, values: Floats, name: Hashable) -> pd.Series | Amount:
    """Return a result as the user passed its source: a Series, a number or an array."""
    if isinstance(given, pd.Series):
        return pd.Series(values, index=given.index, name=name)
    return values if np.ndim(given) or len(values) > 1 else float(values[0])


def as_number(value: object, name: str) -> float:
    """Return a single number, which may be infinite."""
    if not isinstance(value, NUMBER) or np.isnan(float(value)):
        raise ValueError(f"{name} must be a single number, not {value!r}.")
    return float(value)


def as_share(value: object, name: str) -> float:
    """Return a number strictly between 0 and 1."""
    share = as_number(value, name)
    if not 0 < share < 1:
        raise ValueError(f"{name} must lie between 0 and 1 (write 5% as 0.05), not {share:g}.")
    return share


def as_whole_number(value: object, name: str, most: int) -> int:
    """Return a whole number from 1 to `most`."""
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


class Alignment:
    """The length and pandas index that every column about the same cases must share."""

    def __init__(self, name: str, values: Any) -> None:
        self.name, self.length, self.index = name, len(values), _index_of(values)

    def match(self, other: "Alignment") -> None:
        """Refuse a column that does not line up, row by row, with these."""
        if other.length != self.length:
            raise ValueError(
                f"{self.name} and {other.name} have unequal lengths, {self.length:,} and "
                f"{other.length:,}. Pass one value for each case."
            )
        if not (self.index is None or other.index is None or self.index.equals(other.index)):
            raise ValueError(
                f"The indexes of {self.name} and {other.name} differ, so their rows may be "
                "different cases. Align them with .loc or .reindex; or, if they are in the "
                "same order already, pass .to_numpy()."
            )

    def add(self, name: str, values: Any) -> None:
        """Match a column, and keep its index for later ones if it is the first to have one."""
        other = Alignment(name, values)
        self.match(other)
        if self.index is None and other.index is not None:
            self.name, self.index = name, other.index


def refuse_rows(bad: Bools, values: object, problem: str, cure: str) -> None:
    """Raise if any row is bad, naming the first."""
    if bad.any():
        others = int(bad.sum()) - 1
        more = f" and {others:,} more" if others else ""
        raise ValueError(f"{problem} in {name_row(values, int(bad.argmax()))}{more}. {cure}")


def name_row(values: object, row: int) -> str:
    """Name a row by its position, and by its index label where that differs."""
    index = _index_of(values)
    label = row if index is None else index[row : row + 1].tolist()[0]
    return (
        f"row {row} (counting from 0)" if str(label) == str(row) else f"row {row} (index {label!r})"
    )


def list_some(items: Sequence[object], most: int = 6) -> str:
    """List the first few items, for a message."""
    texts = (repr(item) for item in items[:most])
    listed = ", ".join(text if len(text) <= 60 else f"{text[:57]}..." for text in texts)
    return listed + (f" and {len(items) - most:,} more" if len(items) > most else "")


def unused_name(name: str, taken: Container[str]) -> str:
    """Number a name that is taken: cost, cost_2, cost_3."""
    numbered = (f"{name}_{repeat}" for repeat in itertools.count(2))
    return next(n for n in itertools.chain([name], numbered) if n not in taken)


def _index_of(values: object) -> pd.Index | None:
    return values.index if isinstance(values, pd.Series | pd.DataFrame | Alignment) else None
