"""What `Rule.validate` finds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._core.goal import Goal
from .._core.scale import Scale, Threshold
from .._display.numbers import show_percent, show_threshold, show_value
from .._stats.limits import critical_value, fixed, span
from . import methods, report, tuning
from .analysis import Analysis

LEVEL, TAILS = 0.95, (0.025, 0.975)


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """How much a chosen threshold, and its value, owe to sampling error.

    A total, such as a cost, is always scaled to the number of cases in the whole sample.

    Attributes:
        measure: The name of the measure that was tuned.
        apparent: Its value on the cases that chose the threshold.
        interval: A 95% confidence interval for the best value that any threshold has in the
            population, within the limits. With no limits, it is one for the true value of
            the chosen rule too.
        method: How that interval was made, in a phrase.
    """

    measure: str
    apparent: float
    interval: tuple[float, float]
    method: str
    _draws: pd.DataFrame
    _limits_held: dict[str, float]
    _scale: Scale

    @property
    def draws(self) -> pd.DataFrame:
        """Each resample's `threshold`, and its value `in_bag` and `out_of_bag`.

        The row is NaN if no threshold met the limits.
        """
        return self._draws.assign(threshold=self._scale.outward(self._draws["threshold"])).copy()

    @property
    def limits_held(self) -> dict[str, float]:
        """For each limit, the share of resamples whose left-out cases met it.

        Those cases are few, so this is noisier than the limit on a large population.
        """
        return dict(self._limits_held)

    @property
    def thresholds(self) -> np.ndarray:
        """The threshold chosen in each resample where the limits could be met."""
        return self._scale.outward(self._draws["threshold"].dropna())

    @property
    def spread(self) -> tuple[Threshold, Threshold]:
        """The range that holds the middle 95% of those thresholds."""
        ends = np.quantile(self._draws["threshold"].dropna(), TAILS, method="inverted_cdf")
        low, high = sorted(self._scale.outward(ends).tolist(), key=self._scale.position)
        return low, high

    @property
    def out_of_bag(self) -> float:
        """The mean value on cases that did not help to choose the threshold.

        It is a little pessimistic, as a resample holds only about 63% of the cases.
        """
        return float(self._draws["out_of_bag"].mean())

    @property
    def optimism(self) -> float:
        """The apparent value minus the out-of-bag one. For a cost it is usually negative."""
        return self.apparent - self.out_of_bag

    @property
    def failed(self) -> int:
        """The number of resamples in which no threshold met the limits."""
        return int(self._draws["threshold"].isna().sum())

    def __repr__(self) -> str:
        lines = [
            f"Threshold chosen again in {len(self._draws):,} resamples",
            "middle 95% of thresholds: {} to {}".format(*map(show_threshold, self.spread)),
            f"{self.measure}, apparent: {show_value(self.apparent)}",
            f"{self.measure}, out of bag: {show_value(self.out_of_bag)}",
            "{}, 95% interval: {} to {}".format(self.measure, *map(show_value, self.interval)),
        ]
        for limit, share in self._limits_held.items():
            held = f"held out of bag in {show_percent(share)}"
            lines.append(f"{limit}: {'undefined out of bag' if np.isnan(share) else held}")
        if self.failed:
            lines.append(f"no threshold met the limits in {self.failed:,} resamples")
        return "\n  ".join(lines)


def validate(
    analysis: Analysis, goal: Goal, cut: float, draws: int, seed: int | None
) -> Validation:
    measure, rule = goal.measure, tuning.Tuned(analysis, cut, goal, goal.measures)
    [replicates] = tuning.repeat_all([rule], draws, seed)
    out_of_bag, *limited = replicates.out_of_bag
    held = {
        str(limit): float(pd.Series(limit.met_by(values[~np.isnan(values)])).mean())
        for limit, values in zip(goal.limits, limited, strict=True)
    }
    table = pd.DataFrame(
        {"threshold": replicates.cut, "in_bag": replicates.in_bag, "out_of_bag": out_of_bag}
    )

    prices = analysis.sample.prices(measure.cost_per_case) if measure.cost_per_case else ()
    _, as_given = report.estimate(report.estimates_at(analysis, cut), measure, list(prices))
    best = rule.best_values(replicates) if goal.limits else None
    parts = [tuning.interval(analysis, as_given, rule.optimism(replicates), best)]
    if goal.limits and analysis.is_guarded:
        sure = rule.surely_reached(TAILS[0])
        parts.append(fixed(sure, sure))
    limits = span(*parts, within=measure.bounds)(critical_value(LEVEL))
    method = methods.tuned(analysis, bool(goal.limits), draws)
    return Validation(
        measure.name, rule.apparent, limits, method, table, held, analysis.sample.scale
    )
