"""Limits on a share that hold on new cases, with a stated confidence.

At each threshold, a one-sided test asks whether the share could really break its limit. Recall,
specificity and the selection rate move only one way with the threshold, so the one test at the
edge covers every threshold (Tong, Feng and Li 2018). Precision and NPV do not, so their
thresholds are tested in a fixed sequence.
"""

import bisect
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._core.arrays import Bools, Floats, Ints, as_mask
from .._core.goal import Limit, Unreachable
from .._core.tally import Counts
from .._display.numbers import show_exact_percent
from .._stats import fixed_sequence
from .._stats.limits import critical_value
from .._stats.sample_size import smallest_sizes
from .analysis import Analysis
from .estimates import share_distribution
from .report import estimates_at


def can_guarantee(limit: Limit) -> bool:
    measure = limit.measure
    moves_one_way = measure.within_a_class or measure.name == "selection_rate"
    is_predictive = measure.is_share and not measure.has_fixed_denominator
    return moves_one_way or (is_predictive and limit.is_floor == measure.greater_is_better)


def guaranteed_rows(analysis: Analysis, limit: Limit, alpha: float) -> Bools:
    """Return rows of the tally. The chance that the limit fails at any is `alpha` at most."""
    if not can_guarantee(limit):
        raise ValueError(
            f"confidence= cannot guarantee {'a floor' if limit.is_floor else 'a ceiling'} on "
            f"{limit.measure.name}. It covers limits on recall, specificity, fnr, fpr and "
            "selection_rate, floors on precision and npv, and ceilings on fdr and for. For another "
            "limit, drop confidence=, and see how often the limit holds with rule.validate()."
        )
    if not 0 < limit.bound < 1:
        raise ValueError(
            f"With confidence=, the limit on {limit.measure.name} must lie strictly between 0 "
            f"and 1, not {limit.bound:g}: no number of cases can prove perfection."
        )
    # The design effect depends on the threshold, so repeat until it suits the threshold found.
    test, effect = LimitTest(analysis, limit), 1.0
    while len(passed := test.passed(alpha, effect)):
        found = test.design_effect(passed[-1], alpha)
        if found <= effect:
            return as_mask(passed, len(analysis.sample.tally))
        if np.isnan(effect := found):  # the published method cannot judge these clusters
            break
    raise Unreachable(test.explain_failure(alpha))


@dataclass(frozen=True, eq=False)
class LimitTest:
    """The test of one limit, as a floor on the share of good cases among the good and the bad."""

    analysis: Analysis
    limit: Limit

    @property
    def floor(self) -> float:
        return self.limit.bound if self.limit.is_floor else 1 - self.limit.bound

    @cached_property
    def good(self) -> Bools:
        measure = self.limit.measure
        if self.limit.is_floor:
            return measure.in_numerator
        return measure.in_denominator & ~measure.in_numerator

    @cached_property
    def bad(self) -> Bools:
        return self.limit.measure.in_denominator & ~self.good

    @cached_property
    def order(self) -> Ints:
        """The tally's rows, from the end where there are no bad cases."""
        rows, bad = np.arange(len(self.analysis.sample.tally)), Counts(*self.bad)
        return rows if bad.tp or bad.fp else rows[::-1]

    def p_values(self, rows: Ints, effect: float) -> Floats:
        from scipy.special import betainc

        cells = self.analysis.sample.cases.cells_at(rows)
        a, b = share_distribution(self.analysis, cells, self.good, self.bad, effect)
        return betainc(a, b, self.floor)

    def passed(self, alpha: float, effect: float) -> Ints:
        """Return the rows that pass, in order."""
        if self.limit.measure.has_fixed_denominator:

            def fails(row: int) -> bool:
                return not self.p_values(np.array([row]), effect)[0] <= alpha

            return self.order[: bisect.bisect_left(self.order, True, key=fails)]
        places = fixed_sequence.places_to_test(self._seen / effect, self.floor, alpha)
        rows = self.order[1:][places]
        in_errors, effective = self._sizes(rows) / effect
        alphas = fixed_sequence.allocate_alpha(in_errors, effective, self.floor, alpha)
        return rows[fixed_sequence.fallback(self.p_values(rows, effect), alphas)]

    def design_effect(self, row: int, alpha: float) -> float:
        if self.analysis.is_iid:
            return 1.0
        estimates = estimates_at(self.analysis, self.analysis.sample.tally.thresholds[row])
        z = critical_value(max(1 - 2 * alpha, 0.5))
        return estimates.share_effect(self.good, self.good | self.bad, z)

    def explain_failure(self, alpha: float) -> str:
        measure, sample = self.limit.measure, self.analysis.sample
        text = f"Guaranteeing {self.limit} with {show_exact_percent(1 - alpha)} confidence"
        cure = "Collect more, or ask for less. tl.cases_needed says how many {} to plan for."
        if measure.has_fixed_denominator:
            cases = "cases"
            if measure.within_a_class:
                cases = "positive cases" if "tp" in measure.denominator else "negative cases"
            seen = sample.cases.cells_at(self.order[:1]).seen[self.good].sum()
            [fewest] = smallest_sizes(np.zeros(1, int), self.floor, alpha)
            text += f" takes at least {fewest:,.0f} {cases}, and there are {seen:,.0f}"
            if seen >= fewest:
                text += ", but with their weights or clusters they count as fewer"
            return f"{text}. {cure.format(cases)}"
        if not self.limit.met_by(measure.at_every_row(sample)).any():
            return (
                f"{text} is out of reach: these cases do not meet it at any threshold, even with "
                "no margin for sampling error. Ask for less, or improve the model."
            )
        cases = "flagged cases" if Counts(*self.good).tp else "unflagged cases"
        seen = sample.cases.seen.sum()
        return f"{text} takes more labels than these {seen:,.0f}. {cure.format(cases)}"

    def _sizes(self, rows: Ints) -> Floats:
        """Return the two sizes of each test that `fixed_sequence.allocate_alpha` takes."""
        sample = self.analysis.sample
        factors, cells = sample.cell_factors(), sample.cases.cells_at(rows)
        tested = cells.combined(factors * (self.good | self.bad))
        extra = (factors * self.bad) @ self.analysis.extra_weights_in(cells)
        with np.errstate(all="ignore"):  # tiny weights may be lost in a running total
            return np.nan_to_num([tested.total / extra, tested.total**2 / tested.squares], posinf=0)

    @cached_property
    def _seen(self) -> Floats:
        """The number of cases that are flagged, or for NPV not flagged, after the first row."""
        tally = self.analysis.sample.cases.seen_tally
        flagged = (tally.tp + tally.fp)[self.order]
        return np.abs(flagged[1:] - flagged[0])
