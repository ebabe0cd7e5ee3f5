"""Confidence limits for a share: of `good` cases, among the good and the `bad`.

With weights or clusters, the lower limit is a low quantile of a beta distribution, and the
p-value for a floor is that distribution's probability below the floor. The upper limit is 1
minus the lower limit for the bad cases. Both distributions here give Clopper and Pearson's
exact bound for independent cases of equal weight.
"""

import math

import numpy as np

from .._core.arrays import Amount, Floats
from .._core.cells import Weights

_TINY = 1e-9  # a beta distribution's parameters must be above 0


def wilson(hits: float, cases: float, z: float) -> tuple[float, float]:
    """Wilson's (1927) score interval: every share p with |hits − np| <= z √(np(1 − p)).

    Example:
        >>> [round(limit, 4) for limit in wilson(81, 263, 1.96)]
        [0.2553, 0.3662]
    """
    centre = (hits + z**2 / 2) / (cases + z**2)
    margin = z * math.sqrt(hits * (cases - hits) / cases + z**2 / 4) / (cases + z**2)
    return centre - margin if hits else 0.0, centre + margin if hits < cases else 1.0


def korn_graubard(good: Weights, bad: Weights, design_effect: float) -> tuple[Floats, Floats]:
    """Korn and Graubard's (1998) distribution, Beta(np, n(1 − p) + 1).

    The effective sample size n is p(1 − p) over the variance of p. At a share of 0 or 1 there is
    no variance, so it is Kish's, (Σw)² / Σw².
    """
    total = good.total + bad.total
    size = _effective_size(good.total, good.squares, bad.total, bad.squares)
    kish = total**2 / (good.squares + bad.squares)
    size = np.where((good.total > 0) & (bad.total > 0), size, kish) / design_effect
    return np.maximum(size * good.total / total, _TINY), size * bad.total / total + 1


def with_extra_case(
    good: Weights, bad: Weights, design_effect: float, extra_weight: Amount
) -> tuple[Floats, Floats]:
    """The guarded distribution, Beta(np, n(1 − p)), after one more bad case has been added.

    Korn and Graubard's "+ 1" is a case of average weight. Here it is a heavy one, as in Fay and
    Feuer's (1997) bound for a weighted sum of counts, and with clusters it counts as
    `design_effect` cases. The combination is our own.
    """
    extra = design_effect * extra_weight
    bad_total, bad_squares = bad.total + extra, design_effect * bad.squares + extra**2
    size = _effective_size(good.total, design_effect * good.squares, bad_total, bad_squares)
    share, rest = good.total / (good.total + bad_total), bad_total / (good.total + bad_total)
    return np.maximum(size * share, _TINY), np.maximum(size * rest, _TINY)


def _effective_size(good: Amount, good_squares: Amount, bad: Amount, bad_squares: Amount) -> Floats:
    """Return p(1 − p) over the linearised variance of p, or 0 where that is 0 / 0."""
    share, rest = good / (good + bad), bad / (good + bad)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.nan_to_num(good * bad / (rest**2 * good_squares + share**2 * bad_squares))
