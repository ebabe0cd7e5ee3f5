"""The user's scale of scores, and the conversion to ours, on which high is positive."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._display.numbers import show_exact_percent, show_threshold
from . import inputs, notes
from .arrays import Amount, Floats

Threshold = Any  # a number, or one of the user's grades


@dataclass(frozen=True)
class Scale:
    """What kind of scores a sweep has.

    Attributes:
        low_is_positive: Whether a rule flags the scores at or *below* its threshold.
        grades: The levels of an ordered categorical score, lowest first. Otherwise None.
        in_percent: Whether :func:`read_scores` found the scores typed as percentages.
    """

    low_is_positive: bool = False
    grades: tuple[Hashable, ...] | None = None
    in_percent: bool = False
    dtype: np.dtype = field(default=np.dtype(np.float64), repr=False)  # or the user's shorter float

    @property
    def flags_nobody(self) -> float:
        """The threshold that flags nobody, `inf` or `-inf`. Its negative flags everyone."""
        return self._sign * math.inf

    def position(self, threshold: Threshold) -> float:
        """Return a threshold's place on an axis: the number itself, or a grade's rank from 0."""
        if self.grades is None or threshold in (math.inf, -math.inf):
            return inputs.as_number(threshold, "threshold")
        if threshold not in self.grades:
            raise ValueError(f"The threshold {threshold!r} is not a grade. {self._choose_a_grade}")
        return float(self.grades.index(threshold))

    def show(self, threshold: Threshold) -> str:
        """Write a threshold in the scores' own form: 0.2, 7.6% or a grade."""
        if self.in_percent and math.isfinite(threshold):
            return show_exact_percent(threshold)
        return str(threshold) if self.grades else show_threshold(threshold)

    def inward(self, threshold: Threshold) -> float:
        """Return the user's threshold on our scale.

        :meta private:
        """
        return self._sign * self.position(threshold)

    def inward_scores(self, values: ArrayLike, name: str) -> np.ndarray:
        """Return the user's scores on our scale.

        :meta private:
        """
        if self.grades is None:
            numbers = inputs.as_numbers(values, name)
        else:
            numbers = 1.0 * pd.Index(self.grades).get_indexer(
                pd.Index(inputs.as_column(values, name))
            )
            inputs.refuse_rows(numbers < 0, values, f"{name} is not a grade", self._choose_a_grade)
        return -numbers if self.low_is_positive else numbers

    def outward(self, cuts: ArrayLike) -> np.ndarray:
        """Return a copy of our thresholds, on the user's scale.

        :meta private:
        """
        places = self._sign * np.asarray(cuts, dtype=float) + 0.0  # which makes -0.0 a plain 0
        if self.grades is None:
            return places
        named = [self.grades[int(p)] if math.isfinite(p) else p for p in places.tolist()]
        return np.array(named, dtype=object)

    @property
    def _sign(self) -> int:
        return -1 if self.low_is_positive else 1

    @property
    def _choose_a_grade(self) -> str:
        return f"The grades are {inputs.list_some(list(self.grades or ()), 12)}."


def as_scores(values: ArrayLike, name: str, low_is_positive: bool) -> tuple[Floats, Scale]:
    """Return a copy of the scores on our scale, and the scale that they came on."""
    if not isinstance(low_is_positive, bool | np.bool_):
        raise ValueError(f"low_is_positive must be True or False, not {low_is_positive!r}.")
    low, grades = bool(low_is_positive), _grades(values)
    scores = Scale(low, grades).inward_scores(values, name)
    return scores.astype(np.float64), Scale(low, grades, notes.is_in_percent(values), scores.dtype)


def _grades(values: object) -> tuple[Hashable, ...] | None:
    """Return the levels of pandas's ordered categorical, or of polars's Enum."""
    dtype: Any = getattr(values, "dtype", None)
    if not (getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"):
        return None
    levels = pd.Index(list(dtype.categories))
    are_plain_numbers = levels.dtype.kind in "biuf" and levels.is_monotonic_increasing
    return None if are_plain_numbers else tuple(levels.tolist())


def in_type(threshold: Amount, dtype: np.dtype) -> Floats:
    """Round a threshold as NumPy does when it compares one with scores of this type."""
    with np.errstate(over="ignore"):
        return np.asarray(dtype.type(threshold), np.float64)


@lru_cache(maxsize=4096)  # resamples ask for the same few again and again
def shortest_between(low: float, high: float, dtype: np.dtype) -> float:
    """Return the shortest decimal t with low < t <= high, nearest the middle if there are several.

    It lies there both as written and once rounded to the scores' own type, so float32
    scores are flagged alike whether or not they are widened before the comparison.
    """
    if high == math.inf:
        return math.inf
    if low == -math.inf:
        return -math.inf
    ends = Fraction(repr(low)), Fraction(repr(high))
    middle = (ends[0] + ends[1]) / 2
    step = Fraction(10) ** (math.floor(math.log10(max(abs(low), abs(high)))) + 1)
    while True:
        below = middle // step * step
        # Between neighbouring floats, the decimals nearest the middle may all round to `low`.
        last = [ends[1]] if ends[1] % step == 0 else []
        for decimal in sorted([below + step, below, *last], key=lambda d: abs(d - middle)):
            if ends[0] < decimal <= ends[1]:
                t = float(decimal)
                if low < t and low < in_type(t, dtype) <= high:
                    return t
        step /= 10
