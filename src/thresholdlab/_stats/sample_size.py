"""How many cases it takes to prove a floor on a share, by the exact binomial test."""

import math

import numpy as np

from .._core import inputs
from .._core.arrays import Floats

MOST_CASES = 5_000_000  # that `cases_needed` will search through


def smallest_sizes(errors: np.ndarray, floor: float, alpha: float) -> Floats:
    """Return the fewest cases that prove the floor with each of these numbers of errors.

    That is the smallest n with P(Binomial(n, 1 − floor) <= errors) <= alpha.
    """
    from scipy.special import bdtr, bdtrin

    nearest = np.maximum(np.round(bdtrin(errors, alpha, 1 - floor)), errors + 1)
    return nearest + (bdtr(errors, nearest.astype(np.int64), 1 - floor) > alpha)


def cases_needed(
    floor: float, believed: float, confidence: float = 0.95, power: float = 0.8
) -> int:
    """Return the sample size that will probably prove a floor on a share.

    It counts the cases that the share is out of: positives for recall, negatives for specificity,
    and flagged cases for precision. They must be independent and of equal weight, and the
    threshold must be fixed before they are seen. For a ceiling, pass 1 minus each share.

    The test is the exact one-sided binomial test. Errors come in whole numbers, so its power rises
    and falls as cases are added. From the size returned, it never falls below `power` again.

    Args:
        floor: The value that you must show the share to be above.
        believed: What you believe the share really is.
        confidence: The confidence of the proof.
        power: The chance that the study succeeds, if your belief is right.

    Example:
        >>> cases_needed(0.9, 0.95)
        203
    """
    from scipy.special import bdtr

    floor, power = inputs.as_share(floor, "floor"), inputs.as_share(power, "power")
    alpha = 1 - inputs.as_share(confidence, "confidence")
    believed = inputs.as_number(believed, "believed")
    if not floor < believed <= 1:
        raise ValueError(
            f"believed must be above the floor, {floor:g}, and at most 1, not {believed:g}: no "
            "study can prove more than is true. For a ceiling, pass 1 minus each share."
        )
    # At the best cut, both chances of error are at most overlap ** n (Bhattacharyya's bound).
    overlap = math.sqrt(floor * believed) + math.sqrt((1 - floor) * (1 - believed))
    if overlap**MOST_CASES > min(alpha, 1 - power):
        raise ValueError(
            f"{believed:g} is so close to {floor:g} that a study would need about a million "
            "cases, or more. Choose a lower floor."
        )
    surely_enough = math.log(min(alpha, 1 - power)) / math.log(overlap)
    errors = np.arange(math.ceil(surely_enough * (1 - floor)) + 2)
    sizes = smallest_sizes(errors, floor, alpha).astype(np.int64)
    # The power dips lowest just before each size that allows one more error.
    dips = bdtr(errors[:-1], sizes[1:] - 1, 1 - believed)
    return int(sizes[1:][dips < power].max(initial=sizes[0]))
