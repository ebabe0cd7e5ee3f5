"""The search: the best value of a measure, within limits."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from .._display.numbers import show_exact_percent, show_threshold
from . import inputs
from .arrays import Bools, Floats, Ints
from .measures import ROUNDING, Counted, Measure, MeasureLike, as_measure
from .scale import shortest_between
from .tally import Tally

Limits = Mapping[MeasureLike, float] | Mapping[str, float]


class Unreachable(ValueError):
    """No threshold meets the goal on these cases."""


@dataclass(frozen=True)
class Limit:
    """A floor or a ceiling on one measure."""

    measure: Measure
    bound: float
    is_floor: bool

    def __post_init__(self) -> None:
        low, high = self.measure.bounds
        if not low <= self.bound <= high:
            span = f"lies between {low} and {high}" if high < math.inf else "is never negative"
            is_percent = 1 < self.bound <= 100
            cure = f" For {self.bound:g}%, write {self.bound / 100:g}." if is_percent else ""
            raise ValueError(f"{self.measure.name} {span}, so {self.bound:g} is no limit.{cure}")

    def met_by(self, values: Floats) -> Bools:
        size = abs(self.bound)
        if size and self.measure.bounds[1] == 1:
            size = max(size, 0.1)  # a small rate is rounded like a large one: fn is positives − tp
        slack = ROUNDING / 100 * size
        if self.is_floor:
            return np.greater_equal(values, self.bound - slack)
        return np.less_equal(values, self.bound + slack)

    def __str__(self) -> str:
        return f"{self.measure.name} at {'least' if self.is_floor else 'most'} {self.bound:,.10g}"


Guarantee = Callable[[Limit, float], Bools]  # the rows at which a limit holds, at some alpha


@dataclass(frozen=True, eq=False)
class Choice:
    """The chosen row of the tally, its value, and every row that is as good.

    For resamples, there is a row and a value for each.
    """

    row: Ints
    value: Floats
    best_rows: Ints


@dataclass(frozen=True)
class Goal:
    """What :meth:`Sweep.best` was asked for: a `measure`, its `limits` and their `confidence`."""

    measure: Measure
    limits: tuple[Limit, ...] = ()
    confidence: float | None = None

    @classmethod
    def checked(
        cls,
        measure: "MeasureLike | Goal",
        at_least: Limits | None,
        at_most: Limits | None,
        confidence: float | None,
    ) -> "Goal":
        if isinstance(measure, Goal):
            if not (at_least is None and at_most is None and confidence is None):
                raise ValueError(
                    "A rule's goal holds its own limits and confidence. Pass it alone."
                )
            return measure
        limits = (*_limits(at_most, "at_most"), *_limits(at_least, "at_least"))
        if confidence is not None:
            confidence = inputs.as_share(confidence, "confidence")
            if not limits:
                raise ValueError(
                    'confidence= applies to a floor. Add one, such as at_least={"recall": 0.9}.'
                )
        return cls(as_measure(measure), limits, confidence)

    @property
    def measures(self) -> list[Measure]:
        return [self.measure, *(limit.measure for limit in self.limits)]

    @property
    def alpha(self) -> float:
        """Bonferroni: each limit takes an equal share of 1 − confidence, so that all hold."""
        assert self.confidence is not None
        return (1 - self.confidence) / len(self.limits)

    @property
    def promise(self) -> str:
        """What the confidence means, where the search might have found no rule at all."""
        is_always_found = len(self.limits) == 1 and self.limits[0].measure.has_fixed_denominator
        if self.confidence is None or is_always_found:
            return ""
        return (
            f"The guarantee: at most {show_exact_percent(round(1 - self.confidence, 12))} of "
            "samples lead to a rule that breaks a limit. Samples that lead to no rule count too. "
            "So if the limits can only just be met, a rule that is found fails more often."
        )

    def describe_limits(self) -> str:
        sure = f" ({show_exact_percent(self.confidence)} confidence)" if self.confidence else ""
        return " and ".join(map(str, self.limits)) + sure

    def choose(self, counted: Counted, guarantee: Guarantee) -> Choice:
        """Return the best row of one sample, or say why there is none."""
        allowed = self._allowed(counted, guarantee) if self.limits else None
        choice = self.best_among(counted, allowed)
        if math.isnan(choice.value):
            raise Unreachable(
                f"{self.measure.name} is undefined at every threshold"
                + (f" with {self.describe_limits()}. Loosen the limits." if self.limits else ".")
            )
        return choice

    def best_among(self, counted: Counted, allowed: Bools | None) -> Choice:
        """Take the best value; among ties the fewest errors, then the fewest flags.

        For resamples it makes one choice in each. The value is NaN where no row is allowed.
        """
        values = unlimited = self.measure.at_every_row(counted)
        if allowed is not None:
            values = np.where(allowed, values, np.nan)
        best = (np.fmax if self.measure.greater_is_better else np.fmin).reduce(values)
        noise = self.measure.noise(best, unlimited, counted.tally.cases)
        is_best = (values >= best - noise) & (values <= best + noise)
        rows = np.flatnonzero(is_best if is_best.ndim == 1 else is_best.any(axis=1))
        if not len(rows):
            return Choice(np.zeros(np.shape(best), int), best, rows)
        counts = counted.tally.counts(rows)
        errors = np.where(is_best[rows], counts.fp + counts.fn, np.inf)
        fewest = errors <= errors.min(axis=0) * (1 + ROUNDING)
        return Choice(rows[fewest.argmax(axis=0)], best, rows)

    def _allowed(self, counted: Counted, guarantee: Guarantee) -> Bools:
        allowed = np.ones(len(counted.tally), dtype=bool)
        for done, limit in enumerate(self.limits):
            if self.confidence is None:
                met = limit.met_by(limit.measure.at_every_row(counted))
            else:
                met = guarantee(limit, self.alpha)
            if not (allowed & met).any():
                raise Unreachable(self._explain(counted, done, allowed))
            allowed &= met
        return allowed

    def _explain(self, counted: Counted, failed: int, allowed: Bools) -> str:
        limit = self.limits[failed]
        values = np.where(allowed, limit.measure.at_every_row(counted), np.nan)
        others = " and ".join(map(str, self.limits[:failed]))
        text = f"No threshold gives {limit}" + (f" together with {others}" if others else "")
        if self.confidence is not None:
            text += f", at {show_exact_percent(self.confidence)} confidence"
        if np.isnan(values).all():
            return f"{text}: {limit.measure.name} is undefined there. Loosen the limits."
        row = int(np.nanargmax(values) if limit.is_floor else np.nanargmin(values))
        [threshold] = counted.scale.outward([cut_for(counted, row)]).tolist()
        margin = ", with no margin for sampling error" if self.confidence else ""
        return (
            f"{text}. The best that can be reached on these cases is {values[row]:,.6g}{margin}, "
            f"at threshold {show_threshold(threshold)}. Loosen the limit, or improve the model."
        )


def stretches(tally: Tally, rows: Ints) -> Floats:
    """Return the ranges (low, high] of thresholds that give these rows, highest first."""
    breaks = np.flatnonzero(np.diff(rows) > 1)
    first, last = rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)]
    low = np.where(last + 1 < len(tally), tally.thresholds.take(last + 1, mode="clip"), -np.inf)
    return np.column_stack([low, tally.thresholds[first]])


def cut_for(counted: Counted, row: int) -> float:
    """Return the shortest threshold that gives a row, on the scale where high is positive."""
    scores = counted.tally.thresholds
    low = float(scores[row + 1]) if row + 1 < len(scores) else -math.inf
    return shortest_between(low, float(scores[row]), counted.scale.dtype)


def _limits(given: Limits | None, keyword: str) -> list[Limit]:
    if given is None:
        return []
    if not isinstance(given, Mapping):
        raise ValueError(
            f'{keyword} takes a dict of measures and bounds, such as {{"recall": 0.9}}, '
            f"not {given!r}."
        )
    return [
        Limit(as_measure(measure), inputs.as_number(bound, "A limit"), keyword == "at_least")
        for measure, bound in given.items()
    ]
