"""The design effect: what clustering multiplies the variance under independence by."""

import math
from collections.abc import Callable

import numpy as np

from .._core.arrays import Floats, dot
from .delta import Influence
from .limits import tail

GROWTH = 1.75  # of the unseen cluster's log size, for each unit of informative size
LEAST_REMAINDER = 0.1  # the jackknife divides by 1 − h, or by this if it is more


def korn_graubard_effect(influence: Influence, cases: float, z: float) -> float:
    """The design effect in Korn and Graubard's (1998) interval, as R's survey package has it.

    It is the ratio of the variances, times (t on clusters − 1 / t on cases − 1)², for the
    clusters and the `cases` that the share is made from. It is NaN if they cannot show it.
    """
    from scipy.special import stdtrit

    clusters = np.count_nonzero(influence.cluster_sizes)
    if clusters < 2 or influence.clustered_variance < 1e-18 * influence.variance:
        return math.nan
    t_ratio = stdtrit(clusters - 1, tail(z)) / stdtrit(cases - 1, tail(z))
    return influence.clustered_variance / influence.variance * t_ratio**2


def guarded_effect(influence: Influence, informative: float) -> Callable[[float], float]:
    """The design effect in a guarded interval, as a function of the critical value z.

    The variance is the jackknife's, Σ(U / (1 − h))², where U is a cluster's sum of influence and
    h its share of the weight. It is multiplied by (t / z)², with Student's t on Satterthwaite's
    degrees of freedom, and the unseen cluster is added. Those steps stop at the design effect
    at full correlation, where every case in a cluster is a copy of the others.

    Args:
        influence: The sums behind the estimate.
        informative: How far cluster size goes with the scores: see `informative_size`.
    """
    from scipy.special import stdtrit

    if not influence.is_clustered:
        return lambda z: 1.0
    sums, sizes, independent = influence.cluster_sums, influence.cluster_sizes, influence.variance
    at_full_correlation = dot(sizes, sizes) / influence.squared_weights
    clusters = np.count_nonzero(sizes)
    if clusters < 2 or independent <= 0:  # nothing shows how clusters differ
        return lambda z: max(1.0, at_full_correlation)

    parts = (sums / np.maximum(1 - sizes / sizes.sum(), LEAST_REMAINDER)) ** 2 / independent
    jackknife = parts.sum()
    freedom = min(clusters - 1, 2 * jackknife**2 / dot(parts, parts) if jackknife else math.inf)
    informative = max(informative, informative_size(sums, sizes))
    unseen = unseen_cluster(sums, sizes, informative) / independent
    least = max(1.0, influence.clustered_variance / independent)

    def effect(z: float) -> float:
        widened = jackknife * (stdtrit(freedom, tail(z)) / z) ** 2 + unseen
        return float(max(least, min(widened, at_full_correlation)))

    return effect


def informative_size(totals: Floats, sizes: Floats) -> float:
    """Return the variance of the clusters' log sizes, so far as their means go with size.

    The variance is multiplied by 1 − 2 / T², where T is the t statistic of the trend in the means
    against log size. So it is 0 for a trend that sampling error could give. This is our own.
    """
    totals, shares = totals[sizes > 0], sizes[sizes > 0] / sizes.sum()
    logs = np.log(shares)
    logs -= dot(shares, logs)
    variance, trends = dot(shares, logs**2), (totals - shares * totals.sum()) * logs
    if variance < 1e-9 or not trends.sum():
        return 0.0
    residuals = trends / trends.sum() - shares * logs**2 / variance  # as shares of the trend
    return variance * max(0, 1 - 2 * dot(residuals, residuals))


def unseen_cluster(sums: Floats, sizes: Floats, informative: float) -> float:
    """Return the variance that a larger cluster than any seen would add. This is our own.

    A sample tends to lack the very largest clusters, which matters where large ones differ from
    small ones. With h the largest cluster's share of the weight, and g = h exp(1.75 informative),
    it is m² ((g / (1 + g))² − (h / (1 + h))²). Here m is the largest mean influence in any large
    cluster: one of at least half the size of a typical case's cluster.
    """
    shares = sizes / sizes.sum()
    large = shares >= dot(shares, shares) / 2
    strongest = np.abs(sums[large] / shares[large]).max()
    seen = shares.max()
    grown = seen * math.exp(GROWTH * min(informative, 1))
    return float(strongest**2 * ((grown / (1 + grown)) ** 2 - (seen / (1 + seen)) ** 2))
