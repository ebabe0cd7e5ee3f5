"""Repeat the choice of a threshold in each resample, and make intervals that allow for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._core.arrays import Bools, Floats, Ints, as_mask
from .._core.goal import Goal, Limit
from .._core.measures import Measure
from .._core.scale import in_type, shortest_between
from .._stats.limits import Interval, percentiles, shifted, span
from . import guarantee, thinning
from .analysis import Analysis
from .resampling import Contributions, Resamples, resample


class Replicates(NamedTuple):
    """What each resample gave. It is NaN where no threshold met the limits.

    Attributes:
        cut: The threshold that it chose.
        in_bag: The first measure at that threshold.
        best: The same at the threshold that is best with no margin for confidence.
        out_of_bag: Each measure on the cases left out, with shape (measures, resamples).
    """

    cut: Floats
    in_bag: Floats
    best: Floats
    out_of_bag: Floats


@dataclass(frozen=True, eq=False)
class Tuned:
    """A threshold, the `goal` that chose it if any did, and the `measures` to judge it by."""

    analysis: Analysis
    cut: float
    goal: Goal | None
    measures: Sequence[Measure]

    @property
    def row(self) -> int:
        return int(self.analysis.sample.row_at(self.cut))

    @cached_property
    def apparent(self) -> float:
        return float(self.measures[0].at_rows(self.analysis.sample, [self.row])[0])

    @cached_property
    def worst(self) -> float:
        """What a resample counts as if no threshold meets its limits: the worst value of any."""
        measure = self.measures[0]
        values = measure.at_every_row(self.analysis.sample)
        return float(np.nanmin(values) if measure.greater_is_better else np.nanmax(values))

    def optimism(self, replicates: Replicates) -> float:
        return self.apparent - pd.Series(replicates.out_of_bag[0]).mean() if self.goal else 0.0

    def best_values(self, replicates: Replicates) -> Floats:
        return np.nan_to_num(replicates.best, nan=self.worst)

    def surely_reached(self, alpha: float) -> float:
        """Return the best value among the thresholds whose limits pass a test of their own.

        No resample holds a case more extreme than those seen, but such a test allows for one.
        """
        assert self.goal is not None
        sample = self.analysis.sample

        def passes(limit: Limit) -> Bools:
            if not (guarantee.can_guarantee(limit) and 0 < limit.bound < 1):
                return limit.met_by(limit.measure.at_every_row(sample))
            test, rows = guarantee.LimitTest(self.analysis, limit), self.contributions.kept
            passed = rows[test.p_values(rows, test.design_effect(self.row, alpha)) <= alpha]
            return as_mask(passed, len(sample.tally))

        allowed = np.all([passes(limit) for limit in self.goal.limits], axis=0)
        return float(np.nan_to_num(self.goal.best_among(sample, allowed).value, nan=self.worst))

    @cached_property
    def contributions(self) -> Contributions:
        measures = [*self.measures, *(self.goal.measures if self.goal else [])]
        costs = [m.cost_per_case for m in measures if m.cost_per_case]
        sample = self.analysis.sample
        if self.goal is None:  # only its own row is needed, between the two ends
            return Contributions(sample, np.unique([0, self.row, len(sample.tally) - 1]), costs)
        return Contributions(sample, thinning.rows_to_keep(sample.cases, self.row), costs)

    def repeat(self, drawn: Resamples, left_out: Resamples) -> Replicates:
        """Choose again in each of a batch of resamples. A threshold that was given stays."""
        measure, each = self.measures[0], np.arange(drawn.reached.shape[1])
        if self.goal is None:
            values = measure.at_rows(drawn, int(self.contributions.kept.searchsorted(self.row)))
            return Replicates(np.full(len(each), self.cut), values, values, values[None])

        def value(measure: Measure, counted: Resamples, rows: Ints, found: Bools) -> Floats:
            return np.where(found, measure.at_rows(counted, (rows, each)), np.nan)

        best = _choose(self.goal, drawn)
        rows, found = _choose(self._with_margins, drawn) if self.goal.confidence else best
        cuts = self._cuts(drawn, rows)
        rows_left_out = left_out.tally.row_at(in_type(cuts, drawn.scale.dtype))
        return Replicates(
            cut=np.where(found, cuts, np.nan),
            in_bag=value(measure, drawn, rows, found),
            best=value(measure, drawn, *best),
            out_of_bag=np.array([value(m, left_out, rows_left_out, found) for m in self.measures]),
        )

    def _cuts(self, drawn: Resamples, rows: Ints) -> Floats:
        """Return the thresholds that `best` would give: between a row and the next score drawn."""
        kept, scores = self.contributions.kept, self.analysis.sample.tally.thresholds
        below = drawn.reached & (np.arange(len(kept))[:, None] > rows)
        next_drawn = below.argmax(axis=0)
        # A kept row stands for the rows since the one before it, so take the first of those.
        next_score = scores.take(kept[next_drawn - 1] + 1, mode="clip")
        lows = np.where(below.any(axis=0), next_score, -np.inf)
        ends = zip(lows.tolist(), scores[kept[rows]].tolist(), strict=True)
        return np.array([shortest_between(low, high, drawn.scale.dtype) for low, high in ends])

    @cached_property
    def _with_margins(self) -> Goal:
        """The goal with stricter limits, which hold the margins that the whole sample needed."""
        assert self.goal is not None
        limits = []
        for limit in self.goal.limits:
            rows = guarantee.guaranteed_rows(self.analysis, limit, self.goal.alpha)
            values = limit.measure.at_rows(self.analysis.sample, rows)
            limits.append(replace(limit, bound=values.min() if limit.is_floor else values.max()))
        return Goal(self.goal.measure, tuple(limits))


def _choose(goal: Goal, drawn: Resamples) -> tuple[Ints, Bools]:
    """Return each resample's best row, and whether any row met the limits."""
    met = [limit.met_by(limit.measure.at_every_row(drawn)) for limit in goal.limits]
    choice = goal.best_among(drawn, np.all(met, axis=0) if met else None)
    return choice.row, ~np.isnan(choice.value)


def repeat_all(rules: Sequence[Tuned], draws: int, seed: int | None) -> list[Replicates]:
    """Choose each rule again, all in the same resamples."""
    batches = [
        list(map(Tuned.repeat, rules, drawn, left_out))
        for drawn, left_out in resample([rule.contributions for rule in rules], draws, seed, True)
    ]
    joined = [_join([batch[i] for batch in batches]) for i in range(len(rules))]
    if any(np.isnan(replicates.cut).all() for replicates in joined):
        raise ValueError("No resample had a threshold that met the limits. Loosen them.")
    return joined


def _join(batches: list[Replicates]) -> Replicates:
    return Replicates(*(np.hstack(field) for field in zip(*batches, strict=True)))


def interval(
    analysis: Analysis, as_given: Interval, optimism: float, best: Floats | None
) -> Interval:
    """Return the interval for a tuned value, or for a gap between rules that were tuned.

    With limits, the published interval is the percentiles of the `best` value in each resample.
    With none, it is the interval that takes the threshold `as_given`, moved by the optimism (Noma
    and others 2021). The guarded interval spans all of these, moved and unmoved: our own rule.
    """
    moved = shifted(as_given, -np.nan_to_num(optimism))
    published = moved if best is None else percentiles(best)
    if not analysis.is_guarded:
        return published
    return span(published, as_given, moved)
