"""An interval is held as a function, from a normal critical value z to its confidence limits."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from .._core.arrays import Floats

Interval = Callable[[float], tuple[float, float]]

SMALLEST_Z, LARGEST_Z = 1e-9, 20  # their p-values are 1 and about 1e-88


def critical_value(level: float) -> float:
    """Return z for a two-sided confidence level: 1.96 for 95%."""
    return NormalDist().inv_cdf((1 + level) / 2)


def tail(z: float) -> float:
    """Return the normal probability beyond z: 0.025 for 1.96."""
    return math.erfc(z / math.sqrt(2)) / 2


def p_value(interval: Interval) -> float:
    """Return the two-sided p-value for a true value of 0: 1 − the level at which a limit is 0."""
    from scipy.optimize import brentq

    def distance_from_zero(z: float) -> float:
        low, high = interval(z)
        return max(low, -high)

    if math.isnan(nearest := distance_from_zero(SMALLEST_Z)):
        return math.nan
    if nearest <= 0:
        return 1.0
    if distance_from_zero(LARGEST_Z) > 0:
        return 2 * tail(LARGEST_Z)
    return 2 * tail(brentq(distance_from_zero, SMALLEST_Z, LARGEST_Z))


def fixed(low: float, high: float) -> Interval:
    """Return the interval that has these limits at every level."""
    return lambda z: (low, high)


def percentiles(resampled: Floats) -> Interval:
    """The bootstrap's percentile interval."""
    return lambda z: tuple(np.quantile(resampled, [tail(z), 1 - tail(z)]).tolist())


def shifted(interval: Interval, by: float) -> Interval:
    return lambda z: tuple((np.array(interval(z)) + by).tolist())


def span(*intervals: Interval, within: tuple[float, float] = (-math.inf, math.inf)) -> Interval:
    """Return the shortest interval that holds all of these, cut to a measure's range."""

    def limits(z: float) -> tuple[float, float]:
        lows, highs = np.clip([interval(z) for interval in intervals], *within).T
        return float(lows.min()), float(highs.max())

    return limits
