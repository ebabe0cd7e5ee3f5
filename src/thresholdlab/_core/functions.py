"""Call a user's own function of the four counts: by name, and on many thresholds at once."""

import inspect
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from .arrays import Amount, Floats
from .tally import Counts

# The errors of math.log(0) and math.sqrt(-1), before Python 3.14 and since.
_OUTSIDE_DOMAIN = ("math domain error", "expected a positive input", "expected a nonnegative input")

_SPELLINGS = [
    re.compile(rf"(n|num)?({names})(s|es|count)?")
    for names in (
        "tp|truepos|truepositive|hit",
        "fp|falsepos|falsepositive|falsealarm",
        "fn|falseneg|falsenegative|miss",
        "tn|trueneg|truenegative|correctpass|correctrejection",
    )
]


@dataclass(frozen=True)
class UserFormula:
    """A function, with the count that goes to each of its arguments."""

    function: Callable[..., Amount]
    by_position: tuple[int, ...]
    by_keyword: dict[str, int] = field(hash=False)

    @classmethod
    def checked(cls, function: Callable[..., Amount], name: str) -> "UserFormula":
        """Match arguments to counts by their names. Other names go by (tp, fp, fn, tn)."""
        try:
            signature = inspect.signature(function)
        except ValueError:  # a compiled function may have no signature
            return cls(function, (0, 1, 2, 3), {})
        arguments = signature.parameters.values()
        named = {a.name: n for a in arguments if (n := _count_called(a.name)) is not None}
        unknown = {a.kind for a in arguments if a.name not in named and a.default is a.empty}
        no_keyword = [a.name for a in arguments if a.kind is a.POSITIONAL_ONLY]
        positions = tuple(n for argument, n in named.items() if argument in no_keyword)
        keywords = {argument: n for argument, n in named.items() if argument not in no_keyword}
        in_usual_order = all(named.get(a.name, i) == i for i, a in enumerate(arguments))
        if unknown == {inspect.Parameter.VAR_KEYWORD}:  # as in f(tp, **rest)
            keywords |= {n: i for i, n in enumerate(Counts._fields) if i not in named.values()}
        elif (unknown or not named) and in_usual_order:  # as in f(a, b, c, d), or f(tp, b, c, d)
            positions, keywords = (0, 1, 2, 3), {}
        with suppress(TypeError):
            signature.bind(*positions, **keywords)
            return cls(function, positions, keywords)
        raise ValueError(
            f"The function {name} must take the four counts, or some of them, as arguments called "
            'tp, fp, fn and tn. For one of scikit-learn\'s metrics, pass a name such as "f1".'
        )

    def __call__(self, *counts: Floats) -> Floats:
        """Pass whole arrays if that gives the row-by-row answer, and otherwise go row by row."""
        size = len(counts[0])
        if size >= 10:
            # A count of 0, which numbers and arrays divide by differently, shows near either end.
            probes = [1, size - 2, *np.linspace(0, size - 1, 7, dtype=int)]
            expected = [self._at_row(counts, row) for row in probes]
            try:
                values = np.asarray(self._call([c.copy() for c in counts]), dtype=np.float64)
            except Exception:  # written for single numbers: it has an `if`, or math.sqrt
                values = np.empty(0)
            if values.shape == (size,):
                defined = np.where(np.isfinite(values[probes]), values[probes], np.nan)
                if np.allclose(defined, expected, rtol=1e-12, atol=0, equal_nan=True):
                    return values
        return np.array([self._at_row(counts, row) for row in range(size)])

    def _call(self, counts: list[float] | list[Floats]) -> Amount:
        keywords = {name: counts[i] for name, i in self.by_keyword.items()}
        return self.function(*(counts[i] for i in self.by_position), **keywords)

    def _at_row(self, counts: tuple[Floats, ...], row: int) -> float:
        try:
            value = self._call([float(column[row]) for column in counts])
        except ZeroDivisionError:
            return np.nan
        except ValueError as error:
            if str(error).startswith(_OUTSIDE_DOMAIN):
                return np.nan
            raise
        return np.nan if value is None or not math.isfinite(value) else float(value)


def _count_called(name: str) -> int | None:
    plain = name.lower().replace("_", "")
    return next((i for i, spelling in enumerate(_SPELLINGS) if spelling.fullmatch(plain)), None)
