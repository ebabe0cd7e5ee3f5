"""A sample, with the kind of intervals that were asked for, and what those need to know of it."""

import math
import warnings
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .._core.arrays import Floats, sum_by
from .._core.cells import Weights
from .._core.sample import Sample
from .._stats import clusters, extra_case

KINDS = ("guarded", "published")
AUC_METHODS = {"beta": "guarded", "delong": "published"}


@dataclass(frozen=True, eq=False)
class Analysis:
    sample: Sample
    intervals: str

    def __post_init__(self) -> None:
        if not isinstance(self.intervals, str) or self.intervals not in KINDS:
            raise ValueError(f'intervals must be "guarded" or "published", not {self.intervals!r}.')

    def with_auc_method(self, method: str | None) -> "Analysis":
        if method not in (None, *AUC_METHODS):
            raise ValueError(f'method must be "beta" or "delong", not {method!r}.')
        return self if method is None else replace(self, intervals=AUC_METHODS[method])

    @property
    def is_guarded(self) -> bool:
        return self.intervals == "guarded"

    @property
    def is_iid(self) -> bool:
        """Whether the cases are independent, and of equal weight."""
        return not (self.sample.cases.is_weighted or self.sample.cases.is_clustered)

    @cached_property
    def survey_factor(self) -> float:
        """The k / (k − 1) of a survey's variance, for k clusters or weighted cases."""
        cases = self.sample.cases
        units = cases.clusters or cases.seen.sum()
        return 1.0 if self.is_iid else units / (units - 1)

    @cached_property
    def informative_size(self) -> float:
        """How far cluster size goes with the scores, in six bands so that no scale matters.

        Only a guarded interval uses it.
        """
        cases = self.sample.cases
        if cases.cluster is None or not (cases.is_clustered and self.is_guarded):
            return 0.0
        cuts = cases.tally.thresholds[np.arange(1, 6) * len(cases.tally) // 6]
        band = np.sum([cases.score >= cut for cut in cuts], axis=0, dtype=np.int8)
        totals = sum_by(cases.cluster, band * cases.total_weight)
        return clusters.informative_size(totals, sum_by(cases.cluster, cases.total_weight))

    @cached_property
    def extra_weights(self) -> Floats:
        """The weight of an extra positive, and of an extra negative, at any score."""
        positives, negatives = extra_case.heavy_weight(self.sample.cases.class_weights)
        return extra_case.extra_weights(positives, negatives, self._weight_ratio)

    def extra_weights_in(self, cells: Weights) -> Floats:
        """Return the weight of an extra case in each cell, from the cases with that decision.

        Where there are none, it is the weight at any score. Cells run along the first axis.
        """
        heavy = extra_case.heavy_weight(cells)
        positive, negative = extra_case.extra_weights(heavy[0::2], heavy[1::2], self._weight_ratio)
        extra = np.empty_like(heavy)
        extra[0::2] = np.where(positive > 0, positive, self.extra_weights[0])
        extra[1::2] = np.where(negative > 0, negative, self.extra_weights[1])
        return extra

    @cached_property
    def _weight_ratio(self) -> float:
        cases = self.sample.cases
        if not cases.is_weighted:
            return 1.0
        return extra_case.weight_ratio(cases.seen_tally, cases.tally)


def warn_if_missing(limit: float, name: str) -> None:
    """Tell the caller of a public function why a published interval is NaN."""
    if math.isnan(limit):
        warnings.warn(
            f"There is no published interval for {name}: these cases cannot show its variance, "
            "because a count is 0, or they all agree, or they lie in one cluster. The default, "
            'intervals="guarded", gives an interval.',
            stacklevel=3,
        )
