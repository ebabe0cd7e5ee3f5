"""The variance of the ROC AUC.

A case's *placement* is the share of the other class that it is ranked correctly against. The
AUC is the mean placement of the positives, and also of the negatives.
"""

import math

import numpy as np

from .._core.arrays import Floats, dot
from .delta import Influence


def placements(tp: np.ndarray, fp: np.ndarray) -> tuple[Floats, Floats]:
    """Return the placement of a positive, and of a negative, at each score. Ties count half.

    `tp` and `fp` are the running totals of the classes, starting from 0.
    """
    return 1 - (fp[1:] + fp[:-1]) / (2 * fp[-1]), (tp[1:] + tp[:-1]) / (2 * tp[-1])


def delong(positives: Influence, negatives: Influence, seen: Floats) -> float:
    """The variance of DeLong and others (1988): n / (n − 1) × Σu², summed over the two classes."""
    return float(dot(seen / (seen - 1), np.array([positives.variance, negatives.variance])))


def obuchowski(positives: Influence, negatives: Influence) -> float:
    """Obuchowski's (1997) variance for clusters. It is NaN if a class lies in one cluster.

    Each class gives k / (k − 1) × ΣU², over the k clusters that hold it. Their covariance, over
    all the clusters, is added twice.
    """

    def term(a: Influence, b: Influence) -> float:
        clusters = np.count_nonzero(a.cluster_sizes + b.cluster_sizes)
        products = dot(a.cluster_sums, b.cluster_sums)
        return products * clusters / (clusters - 1) if clusters > 1 else math.nan

    return term(positives, positives) + term(negatives, negatives) + 2 * term(positives, negatives)
