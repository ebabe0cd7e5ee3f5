"""Every threshold at once: the package's front door."""

import copy
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._core import inputs
from ._core.arrays import Floats, Rows
from ._core.goal import Goal, Limits, cut_for
from ._core.measures import MeasureLike, as_measure
from ._core.sample import Sample
from ._core.scale import Scale, Threshold
from ._display import summary
from ._inference import auc, guarantee, methods, resampling
from ._inference.analysis import Analysis, warn_if_missing
from ._stats import probabilities
from ._stats.limits import critical_value
from .rule import Rule


class Basis(NamedTuple):
    """What a sweep rests on.

    Attributes:
        cases_seen: The number of cases that were really seen.
        positives_seen: How many of them are positive.
        cases: How many cases they stand for, by their weights.
        positives: How many of those are positive, before any change of prevalence.
        clusters: The number of clusters, or None if none were given.
        weighted: Whether weights were given.
        assumed_prevalence: What :meth:`Sweep.at_prevalence` set, or None.
        distinct_scores: The number of different scores.
    """

    cases_seen: int
    positives_seen: int
    cases: float
    positives: float
    clusters: int | None
    weighted: bool
    assumed_prevalence: float | None
    distinct_scores: int


class Sweep:
    """The four counts at every threshold, from one sort of the scores.

    A case is flagged when ``score >= threshold``, so tied scores move together.

    `count`, `weight` and `cluster` say how the cases were sampled, and may be combined. Values
    are the same under `count` and `weight`; intervals, guarantees and resamples are not.

    Args:
        y: The true labels, of two classes.
        score: One number per case, on any scale; or grades, as an ordered categorical.
        pos_label: The positive label. Booleans, {0, 1} and {-1, 1} need none.
        weight: How many cases each one that was seen stands for: 25, if 1 in 25 like it were
            labelled. Multiplying them all by one number changes no rate, nor its interval.
        count: How many cases were seen in each row, as ``GROUP BY`` gives.
        cluster: An id that cases share if they are not independent: a patient, a day, a document.
            Ids are compared exactly, so two that differ only in capitals are two clusters.
        low_is_positive: Flag when ``score <= threshold`` instead.
        intervals: ``"published"`` gives the textbook's intervals and guarantees. ``"guarded"``
            adds two safeguards, for samples that may lack their rarest cases or largest clusters.
            :meth:`methods` says what is computed.

    Raises:
        ValueError: For missing or infinite values, anything but two classes, negative weights,
            fractional counts, a single cluster, or columns that do not line up.

    Example:
        >>> sweep = Sweep([0, 0, 1, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.9])
        >>> sweep.best("f1").threshold
        0.3
    """

    __slots__ = ("__weakref__", "_analysis")

    def __init__(
        self,
        y: ArrayLike,
        score: ArrayLike,
        pos_label: Hashable = None,
        weight: ArrayLike | None = None,
        *,
        count: ArrayLike | None = None,
        cluster: ArrayLike | None = None,
        low_is_positive: bool = False,
        intervals: str = "guarded",
    ) -> None:
        sample = Sample.checked(y, score, pos_label, count, weight, cluster, low_is_positive)
        self._analysis = Analysis(sample, intervals)

    @property
    def _sample(self) -> Sample:
        return self._analysis.sample

    @property
    def roc_auc(self) -> float:
        """The chance that a random positive outranks a random negative. Ties count half."""
        return self._sample.roc_auc

    @property
    def average_precision(self) -> float:
        """The area under the precision–recall curve, as a sum of steps."""
        return float(self._sample.tally.average_precision())

    @property
    def prevalence(self) -> float:
        """The share of cases that are positive."""
        return float(self._sample.tally.positives / self._sample.tally.cases)

    @property
    def pos_label(self) -> Hashable:
        """The positive label."""
        return self._sample.labels[0]

    @property
    def scale(self) -> Scale:
        """What kind of scores these are."""
        return self._sample.scale

    @property
    def score_range(self) -> tuple[Threshold, Threshold]:
        """The lowest and the highest score."""
        return self._sample.score_range

    @property
    def are_probabilities(self) -> bool:
        """Whether the scores lie in [0, 1], with high for positive. They may be miscalibrated."""
        return self._sample.are_probabilities

    @property
    def basis(self) -> Basis:
        """How many cases were seen, and what they stand for."""
        cases = self._sample.cases
        return Basis(
            cases_seen=int(cases.class_weights.seen.sum()),
            positives_seen=int(cases.class_weights.seen[0]),
            cases=float(cases.tally.cases),
            positives=float(cases.tally.positives),
            clusters=cases.clusters,
            weighted=cases.weight is not None,
            assumed_prevalence=self._sample.assumed_prevalence,
            distinct_scores=len(cases.tally) - 1,
        )

    def to_frame(self) -> pd.DataFrame:
        """Return the rows as they were given.

        The columns are `positive`, `score`, the `count` of cases seen, what they all stand for
        (`stands_for`) at any assumed prevalence, and a number for the `cluster`, if any.
        """
        given, scale = self._sample.given, self.scale
        score: np.ndarray | pd.Categorical
        score = (-given.score if scale.low_is_positive else given.score).astype(scale.dtype)
        if scale.grades:
            score = pd.Categorical.from_codes(score.astype(int), pd.Index(scale.grades), True)
        columns = {
            "positive": given.positive,
            "score": score,
            "count": (given.seen * (given.total_weight > 0)).astype(np.int64),
            "stands_for": self._sample.stands_for(given),
        }
        if given.cluster is not None:
            columns["cluster"] = given.cluster
        return pd.DataFrame(columns, self._sample.alignment.index, copy=True)

    def table(self, *measures: MeasureLike, thresholds: Threshold = None) -> pd.DataFrame:
        """Return threshold, tp, fp, fn, tn and each measure, at every threshold or at those given.

        Of every threshold, the first row flags nobody, and each distinct score follows in
        the order of flagging. A :class:`Cost` gives a column called `cost`; a repeated name
        is numbered.
        """
        sample = self._sample
        cuts = sample.tally.thresholds
        rows: Rows = ...
        if thresholds is not None:
            listed = thresholds if np.ndim(thresholds) else [thresholds]
            cuts = np.array([self.scale.inward(threshold) for threshold in listed])
            rows = sample.row_at(cuts)
        counts = sample.for_display(sample.tally.counts(rows))
        columns = {"threshold": self.scale.outward(cuts), **counts._asdict()}
        for given in measures:
            measure = as_measure(given)
            name = inputs.unused_name(given if isinstance(given, str) else measure.name, columns)
            whole = thresholds is None
            columns[name] = measure.at_every_row(sample) if whole else measure.at_rows(sample, rows)
        return pd.DataFrame(columns, copy=False)

    def at(self, threshold: Threshold) -> Rule:
        """Return the rule with this threshold: a number, or one of the grades."""
        return Rule(self, self.scale.inward(threshold))

    def best(
        self,
        measure: MeasureLike | Goal,
        *,
        at_least: Limits | None = None,
        at_most: Limits | None = None,
        confidence: float | None = None,
    ) -> Rule:
        """Return the rule with the best value of a measure, within any limits.

        Every distinct score is tried, as are flagging nobody and flagging everyone. Ties go
        to the fewest errors, then to the fewest flags. The threshold returned is the
        shortest decimal that makes the same decisions.

        Args:
            measure: What to optimise. Costs, error rates and ``"flagged"`` are minimised.
                Another rule's ``goal`` repeats its measure, limits and confidence on this sweep.
            at_least: Floors, such as ``{"recall": 0.9}``.
            at_most: Ceilings, such as ``{"flagged": 200}``.
            confidence: Leave a margin, so that the chance of a sample whose rule breaks any
                limit on new cases is at most 1 − confidence. It takes limits on recall,
                specificity, fnr, fpr and selection_rate, floors on precision and npv, and
                ceilings on fdr and for. The model must not be refitted afterwards.

        Raises:
            ValueError: If no threshold meets the limits. It says what can be reached.
        """
        goal, sample = Goal.checked(measure, at_least, at_most, confidence), self._sample
        for limit in goal.limits:
            is_number = limit.measure.is_total and limit.measure.cost is None
            if is_number and 0 < limit.bound < 1 and sample.cases.total_weight.max() >= 1:
                raise ValueError(
                    f'"{limit.measure.name}" is a number of cases, not a share. For '
                    f"{100 * limit.bound:g}% of these cases, pass "
                    f"{int(limit.bound * sample.tally.cases)}."
                )
        choice = goal.choose(sample, partial(guarantee.guaranteed_rows, self._analysis))
        return Rule(self, cut_for(sample, int(choice.row)), goal, choice)

    def at_prevalence(self, prevalence: float) -> "Sweep":
        """Return a sweep with the classes reweighted to this share of positives.

        The total number of cases and the scores stay as they are. Intervals still come
        from the cases really seen.
        """
        sample = replace(self._sample, assumed_prevalence=inputs.as_share(prevalence, "prevalence"))
        other = copy.copy(self)
        other._analysis = replace(self._analysis, sample=sample)
        return other

    def bootstrap(self, statistic: str, draws: int = 1000, seed: int | None = 0) -> Floats:
        """Return ``"roc_auc"`` or ``"average_precision"`` in each bootstrap resample.

        Cases, or whole clusters, are drawn with replacement; a resample that lacks a class
        is drawn again. For an interval on the AUC, use :meth:`auc_interval`.
        """
        return resampling.bootstrap(self._sample, statistic, draws, seed)

    def auc_interval(self, level: float = 0.95, method: str | None = None) -> tuple[float, float]:
        """Return a confidence interval (low, high) for the ROC AUC.

        Args:
            level: The confidence level.
            method: ``"delong"`` for the published interval, or ``"beta"`` for the guarded one,
                whatever the sweep's `intervals` are. The published interval is NaN if the scores
                separate the classes perfectly.
        """
        z = critical_value(inputs.as_share(level, "level"))
        low, high = auc.interval(self._analysis.with_auc_method(method))(z)
        warn_if_missing(low, "the AUC")
        return low, high

    def calibration(self) -> probabilities.Calibration:
        """Return the Brier score, its parts and the reliability curve. Needs probabilities."""
        self._sample.require_probabilities("Calibration")
        return probabilities.calibration(self._sample.tally)

    def net_benefit(self, thresholds: ArrayLike | None = None) -> pd.DataFrame:
        """Return the net benefit of the `model` and of `treat_all`, indexed by threshold.

        Net benefit is (tp − fp · t / (1 − t)) / n, and flagging nobody scores 0. It needs
        probabilities. The default thresholds are 0.01, 0.02, …, 0.99.
        """
        self._sample.require_probabilities("Net benefit")
        given = np.arange(1, 100) / 100 if thresholds is None else np.atleast_1d(thresholds)
        cuts = np.asarray(inputs.as_numbers(given, "thresholds"), dtype=np.float64)
        return probabilities.net_benefit(self._sample.tally, self._sample.row_at(cuts), cuts)

    def methods(self) -> str:
        """Return a paragraph for a paper: how this sample's intervals and guarantees are made."""
        return methods.paragraph(self._analysis)

    def __repr__(self) -> str:
        return summary.of_sweep(self, self._sample.labels).text()

    def _repr_html_(self) -> str:
        return summary.of_sweep(self, self._sample.labels).html()
