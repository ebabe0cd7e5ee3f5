"""The delta method.

A case's *influence value* is the change in an estimate for each unit of weight that the case
gains. With u = weight × influence, the variance is Σu² for independent cases. For clusters,
u is first summed within each cluster.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from .._core.arrays import Floats, Ints, dot, sum_by
from .._core.cells import Weights
from .limits import Interval, fixed


@dataclass(frozen=True, eq=False)
class Influence:
    """The sums of weighted influence values that an interval needs.

    Attributes:
        variance: Σu², the variance under independence.
        third_moment: Σu³.
        squared_weights: Σw², of the cases behind the estimate.
        cluster_sums: Σu in each cluster. It is empty if there are no clusters.
        cluster_sizes: Σw in each cluster, of the cases behind the estimate.
    """

    variance: float
    third_moment: float
    squared_weights: float
    cluster_sums: Floats
    cluster_sizes: Floats

    @classmethod
    def of(
        cls, values: Floats, weights: Weights, domain: Floats, cluster: Ints | None, clusters: int
    ) -> Self:
        """Sum each row's influence. `domain` multiplies its weight: 0 if it plays no part."""
        sums = sizes = np.empty(0)
        if cluster is not None:
            sums = sum_by(cluster, weights.total * values, clusters)
            sizes = sum_by(cluster, weights.total * domain, clusters)
        squared = values * values
        moments = dot(weights.squares, squared), dot(weights.cubes, squared * values)
        return cls(*moments, dot(weights.squares, domain * domain), sums, sizes)

    def __add__(self, other: Self) -> Self:
        """Join the sums for two separate sets of cases."""
        return type(self)(**{name: sums + vars(other)[name] for name, sums in vars(self).items()})

    @property
    def is_clustered(self) -> bool:
        return len(self.cluster_sums) > 0

    @property
    def clustered_variance(self) -> float:
        return dot(self.cluster_sums, self.cluster_sums) if self.is_clustered else self.variance

    @property
    def clustered_third_moment(self) -> float:
        sums = self.cluster_sums
        return dot(sums, sums**2) if self.is_clustered else self.third_moment


def gradient(statistic: Callable[[Floats], Floats], totals: Floats) -> Floats:
    """Return the influence of a case in each cell, by central differences. An empty cell has 0.

    `statistic` takes an array of shape (cells, tables), and returns a value for each table.
    """
    step = 1e-5 * totals
    up = statistic(totals[:, None] + np.diag(step))
    down = statistic(totals[:, None] - np.diag(step))
    return np.divide(up - down, 2 * step, out=np.zeros(len(totals)), where=step > 0)


def has_variance(estimate: float, variance: float) -> bool:
    """Whether a variance is more than rounding error."""
    return variance > (1e-9 * estimate) ** 2


def wald(estimate: float, variance: float) -> Interval:
    """The usual interval, estimate ± z √variance. With no variance there is none: it is NaN."""
    if not has_variance(estimate, variance):
        return fixed(math.nan, math.nan)
    return lambda z: (estimate - z * math.sqrt(variance), estimate + z * math.sqrt(variance))


def guarded_limit(
    estimate: float, variance: float, third_moment: float, extra: float, z: float, skew: bool = True
) -> float:
    """One limit of a guarded interval: the lower one if z is negative. This is our own method.

    Half of one more case has been added, which adapts Fay and Feuer (1997). The whole case would
    change the estimate by x, `extra`, so `estimate` has already moved by x / 2. With
    V = variance + x² / 2, the limit is

        estimate + z √V + (z² − 1) / 3 × (third_moment + x³ / 2) / V

    The last term is Cornish and Fisher's correction for `skew`. It is used only where it makes
    the interval longer.
    """
    variance += extra**2 / 2
    if not (variance > 0 and math.isfinite(estimate)):
        return float(estimate)
    limit = estimate + z * math.sqrt(variance)
    correction = max(z**2 - 1, 0) / 3 * (third_moment + extra**3 / 2) / variance
    return float(limit + correction if skew and correction * z > 0 else limit)
