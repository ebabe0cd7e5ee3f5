"""The weight and the price of the extra case in a guarded interval. These rules are our own.

In an audit, a miss that was not seen would have had the large weight of the negatives beside it.
Where negatives were downsampled, it would have had the small weight of the other positives. So
the extra case takes the other class's heavy weight, times the ratio of the two classes' weights
at equal scores; or its own class's heavy weight, if that is more.
"""

import numpy as np

from .._core.arrays import Floats, dot
from .._core.cells import Weights
from .._core.tally import Tally


def heavy_weight(weights: Weights) -> Floats:
    """Return Σw³ / Σw², the weight of the cases that make most of the variance; 0 for no cases."""
    has_cases = weights.squares > 0
    return np.divide(weights.cubes, weights.squares, out=np.zeros(has_cases.shape), where=has_cases)


def costly_case(prices: Floats, weights: Weights, extra_weight: float) -> float:
    """Return what one costly case would add to a total, given a class's prices. None is negative.

    It is the heavy value of weight × price, Σu³ / Σu². Or, if it is more, it is the extra case's
    weight times Σp² / Σp: the price of the case in which a typical unit of cost is spent.
    """
    if not prices.any():
        return 0.0
    squares = prices * prices
    heavy = dot(weights.cubes, squares * prices) / dot(weights.squares, squares)
    return max(heavy, extra_weight * dot(weights.total, squares) / dot(weights.total, prices))


def weight_ratio(seen: Tally, total: Tally) -> float:
    """Return the positives' total weight, over the total that negatives have at the same scores.

    The tallies hold the cases that were seen, and their weights. The negatives' weight is
    interpolated between rows. Positives above every negative are left out, and the ratio is 1 if
    none is left.
    """
    positives, negatives = np.diff(seen.tp), np.diff(seen.fp)
    known = np.flatnonzero(negatives)
    matched = known[0] + np.flatnonzero(positives[known[0] :])
    weights = np.interp(matched, known, np.diff(total.fp)[known] / negatives[known])
    ours, theirs = total.positives - total.tp[known[0]], dot(positives[matched], weights)
    return float(ours / theirs) if ours and theirs else 1.0


def extra_weights(positives: Floats, negatives: Floats, ratio: float) -> Floats:
    """Return the weights of an extra positive and an extra negative, from the heavy weights."""
    positive = np.maximum(positives, negatives * ratio)
    return np.array([positive, positive / ratio])
