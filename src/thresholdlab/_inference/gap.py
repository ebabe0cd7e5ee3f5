"""The gap between two rules on the same cases."""

import numpy as np

from .._core.arrays import Floats
from .._core.measures import Measure
from .._core.tally import Counts
from .._stats import limits, paired
from .._stats.limits import Interval
from . import methods, tuning
from .analysis import Analysis
from .estimates import Estimates
from .report import possible_decisions
from .tuning import Tuned

# Which rules flag a case: the four decisions, in the order of the cells.
BOTH, SECOND_ONLY, FIRST_ONLY, NEITHER = range(4)
DRAWS = 2000  # enough for a p-value under 0.001


def between(a: Tuned, b: Tuned, seed: int | None) -> tuple[Interval, float, float, str]:
    """Return the interval for `a` minus `b`, the p-value, the optimism and the method."""
    measure = a.measures[0]
    interval, exact, method = _as_given(a.analysis, a.cut, b.analysis, b.cut, measure)
    optimism, smallest_p = 0.0, 0.0
    if a.goal or b.goal:
        of_a, of_b = tuning.repeat_all([a, b], DRAWS, seed)
        optimism, best = float(np.nan_to_num(a.optimism(of_a) - b.optimism(of_b))), None
        if any(rule.goal and rule.goal.limits for rule in (a, b)):
            best, smallest_p = a.best_values(of_a) - b.best_values(of_b), 2 / (DRAWS + 1)
        interval, exact = tuning.interval(a.analysis, interval, optimism, best), None
        method = methods.tuned(a.analysis, best is not None, DRAWS)
    difference, widest = a.apparent - b.apparent - optimism, np.ptp(measure.bounds)
    interval = limits.span(interval, limits.fixed(difference, difference), within=(-widest, widest))
    p_value = max(limits.p_value(interval), smallest_p) if exact is None else exact
    return interval, p_value, optimism, method


def _as_given(
    a: Analysis, cut_a: float, b: Analysis, cut_b: float, measure: Measure
) -> tuple[Interval, float | None, str]:
    """Take the thresholds as given. Return the interval, any exact p-value, and the method."""
    possible = np.outer(possible_decisions(cut_b), possible_decisions(cut_a)).ravel()
    if np.array_equal(a.sample.cases.score, b.sample.cases.score):  # one rule is the stricter
        possible[[FIRST_ONLY, SECOND_ONLY]] &= [cut_a < cut_b, cut_b < cut_a]
    if not possible[[FIRST_ONLY, SECOND_ONLY]].any():
        return limits.fixed(0, 0), 1.0, "none needed: the rules are the same"
    cells = a.sample.cases.cells(~a.sample.flags(cut_a) + 2 * ~b.sample.flags(cut_b), possible)

    # Which of tp, fp, fn and tn each of the eight cells is, under the first rule and the second.
    first, second = np.array([0, 1, 2, 3, 0, 1, 2, 3]), np.array([0, 1, 0, 1, 2, 3, 2, 3])
    counted, domain = measure.in_numerator, measure.in_denominator
    as_sampled = measure.within_a_class or a.sample.assumed_prevalence is None
    if a.is_iid and measure.has_fixed_denominator and as_sampled:
        seen = cells.totals.seen
        gains = seen[counted[first] & ~counted[second]].sum()
        losses = seen[counted[second] & ~counted[first]].sum()
        interval = paired.tango(gains, losses, seen[domain[first]].sum())
        return interval, paired.mcnemar(gains, losses), methods.PAIRED_SHARES

    estimates = Estimates(a, cells, max(a.informative_size, b.informative_size))
    if measure.cost_per_case:
        extra_if_flagged = np.subtract(*a.sample.prices(measure.cost_per_case))
        prices = [sign * extra_if_flagged for sign in (0, -1, 1, 0)]
        return estimates.total_cost(prices)[1], None, methods.delta(a)

    def difference(counts: Floats) -> Floats:
        of_a = Counts(*(counts[first == cell].sum(axis=0) for cell in range(4)))
        of_b = Counts(*(counts[second == cell].sum(axis=0) for cell in range(4)))
        return measure.of_counts(of_a) - measure.of_counts(of_b)

    interval = estimates.delta_method(difference, domain[first] | domain[second])
    return interval, None, methods.delta(a)
