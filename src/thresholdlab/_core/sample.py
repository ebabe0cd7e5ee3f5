"""The sample behind a sweep: its checked cases, and how to speak of them in the user's terms."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from .._display.numbers import show_threshold
from .arrays import Amount, Bools, Floats, Ints, Rows, sum_by
from .cases import Cases, as_counts, as_weights
from .groups import as_clusters
from .inputs import Alignment
from .labels import as_labels
from .scale import Scale, Threshold, as_scores, in_type
from .tally import Counts, Tally, running_cost

if TYPE_CHECKING:
    from ..cost import Cost

LARGEST_TOTAL = 1e60  # of a class's weights: MCC multiplies four counts, which must fit a float


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows as they were `given`, and the `cases`: the rows `kept` because they have weight."""

    given: Cases
    kept: Rows
    cases: Cases
    scale: Scale
    labels: tuple[Hashable, Hashable]  # the positive one, then the negative
    alignment: Alignment
    assumed_prevalence: float | None = None

    @classmethod
    def checked(
        cls,
        y: ArrayLike,
        score: ArrayLike,
        pos_label: Hashable,
        count: ArrayLike | None,
        weight: ArrayLike | None,
        cluster: ArrayLike | None,
        low_is_positive: bool,
        score_name: str = "score",
    ) -> Self:
        """Check and copy the user's columns, and warn the user's caller of reversed scores."""
        scores, scale = as_scores(score, score_name, low_is_positive)
        positive, labels = as_labels(y, pos_label)
        alignment = Alignment("y", y)
        alignment.add(score_name, score)
        counts, weights = as_counts(count, alignment), as_weights(weight, alignment, "weight")
        cases = given = Cases(positive, scores, counts, weights, as_clusters(cluster, alignment))
        kept: Rows = ...
        with np.errstate(over="ignore"):
            if not (count is None and weight is None) and not given.total_weight.all():
                kept = np.flatnonzero(given.total_weight)
                cases = given.take(kept)
            _check_totals(cases)
        sample = cls(given, kept, cases, scale, labels, alignment)
        if sample.roc_auc < 0.5 - 1e-12:
            end, change = ("high", "drop") if low_is_positive else ("low", "add")
            warnings.warn(
                f"ROC AUC is {sample.roc_auc:.3f}, under 0.5: the {score_name} runs backwards, or "
                f"tells you nothing. Check pos_label and the column of predict_proba. If a {end} "
                f"score means positive, {change} low_is_positive=True.",
                stacklevel=3,
            )
        return sample

    @cached_property
    def tally(self) -> Tally:
        """The counts at the assumed prevalence. Measures come from these."""
        return self.cases.tally.at_prevalence(self.assumed_prevalence)

    @cached_property
    def roc_auc(self) -> float:
        return float(self.cases.tally.roc_auc())

    def cell_factors(self, cells: int = 4) -> Floats:
        """Return what each cell is multiplied by to reach the assumed prevalence."""
        by_class = np.array(self.cases.tally.class_factors(self.assumed_prevalence))
        return np.tile(by_class, cells // 2)

    @property
    def score_range(self) -> tuple[Threshold, Threshold]:
        """The lowest and the highest score, on the user's scale."""
        ends = [1, -1] if self.scale.low_is_positive else [-1, 1]
        low, high = self.scale.outward(self.cases.tally.thresholds[ends]).tolist()
        return low, high

    @property
    def are_probabilities(self) -> bool:
        if self.scale.grades or self.scale.low_is_positive:
            return False
        low, high = self.score_range
        return low >= 0 and high <= 1

    def row_at(self, cut: Amount) -> Ints:
        """Return the tally's row for a threshold, or for each of an array of them."""
        return self.cases.tally.row_at(in_type(cut, self.scale.dtype))

    def flags(self, cut: float) -> Bools:
        return self.cases.score >= in_type(cut, self.scale.dtype)

    def stands_for(self, cases: Cases) -> Floats:
        """Return how many cases each row stands for, at the assumed prevalence."""
        if self.assumed_prevalence is None:
            return cases.total_weight
        return cases.total_weight * np.where(cases.positive, *self.cell_factors(2))

    def prices(self, cost: "Cost") -> tuple[Floats, Floats]:
        """Return what one case of each row costs if it is flagged, and if it is not."""
        if_flagged, if_not = cost.by_case(self.given.positive, self.alignment)
        return if_flagged[self.kept], if_not[self.kept]

    def total_cost(self, cost: "Cost") -> Floats:
        """Return the total of costs per case, at every row of the tally."""
        weight, ranks = self.stands_for(self.cases), self.cases.ranks
        return running_cost(*(sum_by(ranks, weight * price) for price in self.prices(cost)))

    def for_display(self, counts: Counts) -> Counts:
        """Return counts as integers, where they are numbers of cases."""
        whole = self.cases.is_whole and self.assumed_prevalence is None
        return Counts(*(np.array(c, dtype=np.int64 if whole else np.float64) for c in counts))

    def require_probabilities(self, purpose: str) -> None:
        if not self.are_probabilities:
            found = "these scores run from {} to {}".format(*map(show_threshold, self.score_range))
            raise ValueError(
                f"{purpose} needs probabilities of the positive class, in [0, 1], but "
                f"{'here a low score is positive' if self.scale.low_is_positive else found}. "
                "Use predict_proba, or calibrate with CalibratedClassifierCV."
            )


def _check_totals(cases: Cases) -> None:
    if cases.positive.all() or not cases.positive.any():
        raise ValueError(
            "One class only, at most, is left. A threshold separates two: "
            "give some positive and some negative cases a count and a weight above 0."
        )
    if cases.clusters == 1:
        raise ValueError(
            "Every case is in one cluster, so nothing shows how clusters differ. Pass the "
            "id of each case's own patient, day or document, and include at least two."
        )
    for total in cases.tally.positives, cases.tally.negatives:
        if not 1 / LARGEST_TOTAL <= total <= LARGEST_TOTAL:
            raise ValueError(
                f"One class's weights add up to {total:.3g}, outside the range that can be "
                f"worked with, {1 / LARGEST_TOTAL:g} to {LARGEST_TOTAL:g}. Rescale them, as in "
                "weight / weight.max(): no rate will change."
            )
