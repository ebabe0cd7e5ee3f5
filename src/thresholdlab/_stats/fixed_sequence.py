"""Fixed-sequence tests of a floor on precision, down the ranked list.

This is Learn then Test (Angelopoulos and others 2021), with Wiens's (2003) fallback. The choice
of the places to test, and of where alpha is given out, is our own. For independent cases of
equal weight, it uses no labels.
"""

import math
from functools import lru_cache

import numpy as np

from .._core.arrays import Bools, Floats, Ints
from .sample_size import smallest_sizes

SPACING = 3  # between one start and the next, in effective size
FIRST_SHARE = 0.5  # of alpha, for the first start

# Every number of errors up to a few hundred, and then steps of a quarter of a per cent.
ALLOWED_ERRORS = np.append(0, np.unique(np.geomspace(1, 1e9, 8000).astype(int)))


def fallback(p_values: Floats, alphas: Floats) -> Bools:
    """Return which tests pass, in Wiens's procedure.

    Each test is made at its own alpha, plus the level of the test before it if that one passed.
    The chance that any true null hypothesis is rejected is at most the sum of the alphas.
    """
    passed, level = np.zeros(len(p_values), dtype=bool), 0.0
    for test, (p_value, alpha) in enumerate(zip(p_values.tolist(), alphas.tolist(), strict=True)):
        level += alpha
        passed[test] = level > 0 and p_value <= level
        level *= passed[test]
    return passed


def places_to_test(seen: Floats, floor: float, alpha: float) -> Ints:
    """Return the places where one more error can be allowed. The tests between are only harder.

    `seen` holds the number of cases down to each place in the list.
    """
    tests = ALLOWED_ERRORS.searchsorted(seen[-1] * (1 - floor)) + 2
    wanted = _sizes_to_test(tests, floor, FIRST_SHARE * alpha)
    return np.unique(seen.searchsorted(wanted).clip(max=len(seen) - 1))


def allocate_alpha(in_errors: Floats, effective: Floats, floor: float, alpha: float) -> Floats:
    """Return each test's share of alpha.

    A run of tests that starts among too few cases fails by chance, and one that starts too late
    is past the floor. So there are several starts. The first is where one error can be allowed,
    and has half of alpha. The others share the rest. They are where the effective size is 3, 9,
    27, ... times the fewest cases that allow one error, if that is after the first.

    Args:
        in_errors: The total weight of each test's cases, over the weight of one more error.
        effective: Their effective number, by Kish's (Σw)² / Σw².
        floor: The share to be proven.
        alpha: The chance of a false guarantee.
    """

    def last_within(sizes: Floats, wanted: Floats) -> Ints:
        return (np.maximum.accumulate(sizes).searchsorted(wanted * (1 + 1e-9)) - 1).clip(min=0)

    wanted = _sizes_to_test(2, floor, FIRST_SHARE * alpha)[1:]
    [first] = last_within(in_errors, wanted)
    steps = np.arange(1, math.log(max(1, effective.max() / wanted[0]), SPACING))
    later = last_within(effective, wanted * SPACING**steps)
    later = later[later > first]
    alphas = np.zeros(len(effective))
    for start in later:
        alphas[start] += (1 - FIRST_SHARE) * alpha / len(later)
    alphas[first] += alpha - alphas.sum()
    return alphas


@lru_cache(maxsize=64)
def _sizes_to_test(tests: int, floor: float, alpha: float) -> Floats:
    return smallest_sizes(ALLOWED_ERRORS[:tests], floor, alpha)
