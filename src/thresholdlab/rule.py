"""One threshold, with its consequences."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _classifier
from ._core import inputs
from ._core.arrays import Bools
from ._core.goal import Choice, Goal, stretches
from ._core.measures import MeasureLike, as_measure
from ._core.scale import Threshold, in_type
from ._core.tally import Counts
from ._display import summary
from ._inference import report, validation
from ._inference.analysis import warn_if_missing

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    from .sweep import Sweep


class Rule:
    """Flag a case when ``score >= threshold``, or ``<=`` where low is positive.

    Get one from :meth:`Sweep.at` or :meth:`Sweep.best`. Index it with any measure to see
    how it does on the sweep's cases: ``rule["recall"]``, or ``rule[Cost(fp=1, fn=5)]``
    for the total cost. An undefined value is NaN.

    A rule cannot be changed. For another threshold, use ``rule.sweep.at(threshold)``.
    """

    __slots__ = ("_choice", "_cut", "_goal", "_row", "_sample", "_sweep")

    def __init__(
        self, sweep: Sweep, cut: float, goal: Goal | None = None, choice: Choice | None = None
    ) -> None:
        self._sweep, self._sample, self._goal, self._choice = sweep, sweep._sample, goal, choice
        self._cut = cut  # the threshold, on the scale where high is positive
        self._row = int(self._sample.row_at(cut))

    @property
    def threshold(self) -> Threshold:
        """The line, as a number or a grade. An infinite one flags nobody or everyone."""
        return self._sample.scale.outward([self._cut]).item()

    @property
    def sweep(self) -> Sweep:
        """The sweep that it came from."""
        return self._sweep

    @property
    def goal(self) -> Goal | None:
        """What it was chosen for, which another sweep's :meth:`Sweep.best` can take.

        A rule from :meth:`Sweep.at` has None.
        """
        return self._goal

    @property
    def counts(self) -> Counts[float]:
        """The named tuple (tp, fp, fn, tn)."""
        counts = self._sample.for_display(self._sample.tally.counts(self._row))
        return Counts(*(count.item() for count in counts))

    @property
    def optima(self) -> list[tuple[Threshold, Threshold]]:
        """Every stretch of equally good thresholds, as (low, high) with low < t <= high.

        Where low is positive, low <= t < high. The stretch that flags fewest comes first.
        A rule from :meth:`Sweep.at` has none.
        """
        if self._choice is None:
            return []
        scale = self._sample.scale
        ends = scale.outward(stretches(self._sample.tally, self._choice.best_rows).ravel())
        low, high = ends[::2].tolist(), ends[1::2].tolist()
        if scale.low_is_positive:
            low, high = high, low
        return list(zip(low, high, strict=True))

    def __getitem__(self, measure: MeasureLike) -> float:
        return float(as_measure(measure).at_rows(self._sample, [self._row])[0])

    def predict(self, new_scores: ArrayLike) -> Bools:
        """Return True for each score that the rule flags."""
        if np.isscalar(new_scores):
            return self.predict(np.array([new_scores]))[0]
        scores = self._sample.scale.inward_scores(new_scores, "new_scores")
        return scores >= in_type(self._cut, scores.dtype)

    def report(
        self,
        by: ArrayLike | None = None,
        level: float = 0.95,
        measures: MeasureLike | Sequence[MeasureLike] = (),
    ) -> pd.DataFrame:
        """Return each measure's `value`, its interval (`low`, `high`), and the `cases` seen.

        The rows are recall, specificity, precision, npv, accuracy and flagged, and whatever
        the rule was chosen for. Where a published method has no interval, it is NaN, and a
        warning says why. :meth:`Sweep.methods` names the methods.

        The intervals take the threshold as given. If these same cases chose it, the
        values are optimistic: see :meth:`validate`.

        Args:
            by: One group for each case, to get the rows for each group; 1,000 groups at most.
            level: The confidence level.
            measures: More measures to report, such as ``["f1", cost]``. Different ones
                that share a name are numbered: `cost`, `cost_2`.
        """
        if isinstance(measures, str) or not isinstance(measures, Sequence):
            measures = [measures]
        extra = [*(self._goal.measures if self._goal else []), *map(as_measure, measures)]
        level = inputs.as_share(level, "level")
        table = report.report(self._sweep._analysis, self._cut, extra, by, level)
        is_missing = table["low"].isna() & table["value"].notna()
        for name in table.index.get_level_values("measure")[is_missing].unique():
            warn_if_missing(np.nan, name)
        return table

    def validate(self, draws: int = 1000, seed: int | None = 0) -> validation.Validation:
        """Choose again in each bootstrap resample, and judge that choice on the cases left out.

        Costs and limits are repeated, with the margin that any confidence needed on the whole
        sample. The model is not refitted, so the scores must be out of fold or held out.
        Long runs show their progress.

        Args:
            draws: The number of resamples, up to a million.
            seed: The same seed gives the same result.
        """
        if self._goal is None:
            raise ValueError(
                "This threshold was given, not chosen, so there is no choice to repeat. "
                "Use rule.report() for its intervals, or validate a rule from sweep.best()."
            )
        return validation.validate(self._sweep._analysis, self._goal, self._cut, draws, seed)

    def classifier(
        self,
        estimator: BaseEstimator,
        pos_label: Hashable = None,
        response_method: str | None = None,
        *,
        check: tuple[ArrayLike, ArrayLike] | None = None,
    ) -> FixedThresholdClassifier:
        """Return a scikit-learn ``FixedThresholdClassifier`` that makes this rule's decisions.

        Args:
            estimator: The model that made the scores. If it is fitted, the result holds a
                frozen copy: it is ready to predict, and fitting it changes nothing. If not,
                fit the result.
            pos_label: The estimator's positive class. It is needed where its classes are not
                the sweep's labels, and where it is unfitted, unless the labels are text.
            response_method: Where the scores came from: ``"predict_proba"`` or
                ``"decision_function"``. It is needed unless they lie in [0, 1], or the model
                has only ``decision_function``.
            check: Some cases to check it on, as ``(X, scores)``: the model's inputs, and the
                scores that your own steps make from them with this model. Nothing else can
                show that the scores were transformed, or the labels recoded.
        """
        return _classifier.build(
            self._sample, self._cut, estimator, pos_label, response_method, check
        )

    def __repr__(self) -> str:
        return summary.of_rule(self, self._sample.labels).text()

    def _repr_html_(self) -> str:
        return summary.of_rule(self, self._sample.labels).html()
