"""Estimates from cases that a rule, or a pair of rules, has sorted into cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._core.arrays import Bools, Floats, dot
from .._core.cells import Cells, Weights
from .._stats import clusters, delta, extra_case, shares
from .._stats.delta import Influence
from .._stats.limits import Interval, fixed, tail
from .analysis import Analysis

# From counts of shape (cells, tables) to one value for each table.
Statistic = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Estimates:
    """Intervals from the `cells` of a sample, or of one group in it.

    At an assumed prevalence, a group's counts depend on its share of each class. Then `outside`
    holds the cases outside it, in one cell for each class. `informative_size` is that of the
    scores which made the decisions.
    """

    analysis: Analysis
    cells: Cells
    informative_size: float
    outside: Cells | None = None

    @cached_property
    def counts(self) -> Floats:
        """What each cell stands for, at the assumed prevalence."""
        return self.cells.totals.total * self._factors

    def share(self, numerator: Bools, denominator: Bools) -> Interval:
        """Return the interval for the share that some cells make of some more."""
        from scipy.special import betaincinv

        totals = self.cells.totals
        if self.analysis.is_iid:
            hits, cases = totals.seen[numerator].sum(), totals.seen[denominator].sum()
            return lambda z: shares.wilson(hits, cases, z)

        def limits(z: float) -> tuple[float, float]:
            effect, rest = self.share_effect(numerator, denominator, z), denominator & ~numerator
            low, high = (
                betaincinv(*share_distribution(self.analysis, totals, good, bad, effect), tail(z))
                for good, bad in [(numerator, rest), (rest, numerator)]
            )
            return float(low), 1 - float(high)

        return limits

    def share_effect(self, numerator: Bools, denominator: Bools, z: float) -> float:
        """Return a share's design effect."""
        share = self.counts[numerator].sum() / self.counts[denominator].sum()
        values = (numerator - share * denominator) * self._factors
        influence = self._influence(self._pooled, values[self._pooled.cell], denominator)
        if self.analysis.is_guarded:
            return clusters.guarded_effect(influence, self.informative_size)(z)
        if not influence.variance:
            return 1.0
        if not influence.is_clustered:
            return self.analysis.survey_factor
        cases = self.cells.totals.seen[denominator].sum()
        return self.analysis.survey_factor * clusters.korn_graubard_effect(influence, cases, z)

    def delta_method(self, statistic: Statistic, domain: Bools, skew: bool = True) -> Interval:
        """Return the delta method's interval for any function of the counts.

        Args:
            statistic: The function.
            domain: The cells whose cases the estimate rests on.
            skew: Whether to correct a guarded interval for skew. A log scale does that itself.
        """

        def of_totals(totals: Floats) -> Floats:
            with np.errstate(all="ignore"):
                return statistic(totals[: len(self.cells)] * self._multipliers(totals))

        def slopes_at(totals: Floats) -> Floats:
            with np.errstate(invalid="ignore"):  # the log of an empty cell has no slope
                return np.nan_to_num(delta.gradient(of_totals, totals), posinf=0, neginf=0)

        totals, slopes = self._totals.total, slopes_at(self._totals.total)
        influence = self._influence(self._pooled, slopes[self._pooled.cell], domain)
        influence = self._with_outside(influence, slopes)
        if not self.analysis.is_guarded:
            return self._published(of_totals(totals[:, None])[0], influence)
        design_effect = clusters.guarded_effect(influence, self.informative_size)
        possible = np.flatnonzero(self.cells.possible)
        third_moment = influence.clustered_third_moment

        def limit(z: float) -> float:
            """Add the half case to the cell that moves the estimate most, and start from there."""
            effect = design_effect(abs(z))
            extra_cases = np.eye(len(totals))[:, possible] * effect * self._extra_weights[possible]
            moved = of_totals(totals[:, None] + extra_cases / 2)
            best = np.nanargmax(z * moved)
            slopes = slopes_at(totals + extra_cases[:, best] / 2)
            variance = effect * dot(self._totals.squares, slopes**2)
            extra = dot(extra_cases[:, best], slopes)
            return delta.guarded_limit(moved[best], variance, third_moment, extra, z, skew)

        return lambda z: (limit(-z), limit(z))

    def total_cost(self, prices: Sequence[Floats]) -> tuple[float, Interval]:
        """Return a total of costs per case, and the delta method's interval for it.

        `prices` holds what each row would cost under each decision. The extra case is a costly
        one. With clusters, `design_effect` cases at the mean price replace it if they cost more.
        """
        cells = self.cells
        charged = np.choose(cells.cell // 2, prices)
        costs = cells.add_up(cells.weights.total * charged)
        value = float(costs @ self._factors)

        # The number of cases is fixed, so a case's influence is its price less the mean price. At
        # an assumed prevalence, each class's size is fixed too, so its mean influence is taken out.
        slopes = -value / self.counts.sum() * self._factors
        if (sample := self.analysis.sample).assumed_prevalence is not None:
            sums = costs * self._factors + slopes * cells.totals.total
            means = _by_class(sums) / sample.cases.class_weights.total
            slopes = np.append(slopes - np.tile(means, len(cells) // 2), -means)
        values = charged * self._factors[cells.cell] + slopes[cells.cell]
        influence = self._with_outside(self._influence(cells, values, cells.possible), slopes)
        if not self.analysis.is_guarded:
            return value, self._published(value, influence)

        costly, usual = [0.0], [0.0]  # what one more case of each kind would add
        for cell in np.flatnonzero(cells.possible).tolist():
            if len(rows := np.flatnonzero(cells.cell % 2 == cell % 2)):
                values = prices[cell // 2][rows] * self._factors[cell] + slopes[cell]
                weights, extra = cells.weights.take(rows), self._extra_weights[cell]
                usual.append(extra * np.average(values, weights=weights.total))
                for sign in -1, 1:
                    costly.append(
                        sign * extra_case.costly_case((sign * values).clip(0), weights, extra)
                    )

        def changes(design_effect: float) -> Floats:
            return np.append(costly, design_effect * np.array(usual))

        return value, guarded_interval(value, influence, changes, self.informative_size)

    def _published(self, value: float, influence: Influence) -> Interval:
        if influence.is_clustered and np.count_nonzero(influence.cluster_sizes) < 2:
            return fixed(np.nan, np.nan)
        is_trivial = self.cells.possible.sum() == 2  # then a result with no variance is certain
        if is_trivial and np.isfinite(value) and not delta.has_variance(value, influence.variance):
            return fixed(value, value)
        return delta.wald(value, self.analysis.survey_factor * influence.clustered_variance)

    def _multipliers(self, totals: Floats) -> Floats:
        """Return what turns sums of weights into counts, for tables near the one that was seen.

        Each class keeps any assumed share, and the number of cases stays the same.
        """
        sample, cells = self.analysis.sample, len(self.cells)
        factors = np.ones((cells, 1))
        if sample.assumed_prevalence is not None:
            wanted = np.array([[sample.tally.positives], [sample.tally.negatives]])
            factors = np.tile(wanted / _by_class(totals), (cells // 2, 1))
        return factors * self.counts.sum() / (totals[:cells] * factors).sum(axis=0)

    def _influence(self, cells: Cells, values: Floats, domain: Bools) -> Influence:
        size = 0 if self.outside is None else self.analysis.sample.cases.clusters or 0
        factors = (self._factors * domain)[cells.cell]
        return Influence.of(values, cells.weights, factors, cells.cluster, size)

    def _with_outside(self, influence: Influence, slopes: Floats) -> Influence:
        if self.outside is None:
            return influence
        values, nobody = slopes[-2:][self.outside.cell], np.zeros(len(self.cells), dtype=bool)
        return influence + self._influence(self.outside, values, nobody)

    @cached_property
    def _totals(self) -> Weights:
        """The sums of the weights in each cell, and then in those of the cases outside."""
        if self.outside is None:
            return self.cells.totals
        return Weights(*np.hstack([self.cells.totals, self.outside.totals]))

    @cached_property
    def _factors(self) -> Floats:
        return self.analysis.sample.cell_factors(len(self.cells))

    @cached_property
    def _extra_weights(self) -> Floats:
        return self.analysis.extra_weights_in(self.cells.totals)

    @cached_property
    def _pooled(self) -> Cells:
        return self.cells.pooled()


def share_distribution(
    analysis: Analysis, cells: Weights, good: Bools, bad: Bools, design_effect: float
) -> tuple[Floats, Floats]:
    """Return the beta distribution that bounds a share from below. Cells are on the first axis."""
    factors = analysis.sample.cell_factors()
    of_good, of_bad = cells.combined(good * factors), cells.combined(bad * factors)
    with np.errstate(invalid="ignore"):
        if not analysis.is_guarded:
            return shares.korn_graubard(of_good, of_bad, design_effect)
        extra = (analysis.extra_weights_in(cells).T * factors * bad).max(axis=-1)
        return shares.with_extra_case(of_good, of_bad, design_effect, extra)


def guarded_interval(
    value: float, influence: Influence, changes: Callable[[float], Floats], informative_size: float
) -> Interval:
    """Return the guarded interval for a mean or a sum.

    `changes` takes the design effect, and returns what each kind of extra case would add.
    """
    design_effect = clusters.guarded_effect(influence, informative_size)
    third_moment = influence.clustered_third_moment

    def limits(z: float) -> tuple[float, float]:
        effect = design_effect(z)
        variance, extra = effect * influence.variance, changes(effect)
        low, high = (
            delta.guarded_limit(value + x / 2, variance, third_moment, x, signed)
            for x, signed in [(extra.min(), -z), (extra.max(), z)]
        )
        return low, high

    return limits


def _by_class(cells: Floats) -> Floats:
    """Add up the positives' cells, and the negatives'."""
    return np.array([cells[0::2].sum(axis=0), cells[1::2].sum(axis=0)])
