"""A rule's measures with their intervals, overall or by group."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._core import inputs
from .._core.arrays import Bools, Floats, Rows
from .._core.groups import as_groups
from .._core.measures import Measure, as_measure
from .._core.tally import Counts
from .._stats.limits import Interval, critical_value, fixed, span
from .analysis import Analysis
from .estimates import Estimates

USUAL = ("recall", "specificity", "precision", "npv", "accuracy", "flagged")
MOST_GROUPS = 1000


def report(
    analysis: Analysis, cut: float, extra: list[Measure], by: ArrayLike | None, level: float
) -> pd.DataFrame:
    measures, z = _by_name([*map(as_measure, USUAL), *extra]), critical_value(level)
    prices = {
        name: analysis.sample.prices(m.cost_per_case)
        for name, m in measures.items()
        if m.cost_per_case
    }
    rows = {}
    for group, members, estimates in _groups(estimates_at(analysis, cut), by):
        for name, measure in measures.items():
            own_prices = [price[members] for price in prices.get(name, ())]
            value, interval = estimate(estimates, measure, own_prices)
            seen = estimates.cells.totals.seen[measure.in_denominator].sum()
            rows[group, name] = value, *interval(z), int(seen)
    index = pd.MultiIndex.from_tuples(rows, names=["group", "measure"])
    table = pd.DataFrame(list(rows.values()), index, ["value", "low", "high", "cases"])
    return table.droplevel("group") if by is None else table


def estimates_at(analysis: Analysis, cut: float) -> Estimates:
    cells = analysis.sample.cases.cells(~analysis.sample.flags(cut), possible_decisions(cut))
    return Estimates(analysis, cells, analysis.informative_size)


def possible_decisions(cut: float) -> Bools:
    """Return whether a threshold could flag a case, and whether it could leave one unflagged."""
    return np.array([cut < np.inf, cut > -np.inf])


def estimate(
    estimates: Estimates, measure: Measure, prices: list[Floats]
) -> tuple[float, Interval]:
    """Return a measure's value and its interval. `prices` is for a cost per case."""
    if measure.cost_per_case:
        return estimates.total_cost(prices)
    value = float(measure.of_counts(Counts(*estimates.counts[:, None]))[0])
    if np.isnan(value) or _is_certain(measure, estimates.cells.possible):
        return value, fixed(value, value)
    interval = _share(estimates, measure) if measure.numerator else _function(estimates, measure)
    return value, span(interval, fixed(value, value), within=measure.bounds)


def _is_certain(measure: Measure, possible: Bools) -> bool:
    """A rule that flags everyone has a certain recall, because it can have no misses."""
    can_count = possible[measure.in_numerator].any()
    can_fail = possible[measure.in_denominator & ~measure.in_numerator].any()
    return bool(measure.numerator) and not (can_count and can_fail)


def _share(estimates: Estimates, measure: Measure) -> Interval:
    """A number of cases is a share of them all. At an assumed prevalence, use the log odds."""
    from scipy.special import expit

    above, below = measure.in_numerator, measure.in_denominator
    size = estimates.counts.sum() if measure.is_total else 1
    if estimates.analysis.sample.assumed_prevalence is None or measure.within_a_class:
        share = estimates.share(above, below)
        return lambda z: tuple((size * np.array(share(z))).tolist())

    def log_odds(counts: Floats) -> Floats:
        return np.log(counts[above].sum(axis=0)) - np.log(counts[below & ~above].sum(axis=0))

    logits = estimates.delta_method(log_odds, below, skew=False)
    return lambda z: tuple((size * expit(logits(z))).tolist())


def _function(estimates: Estimates, measure: Measure) -> Interval:
    def value(counts: Floats) -> Floats:
        return measure.of_counts(Counts(*counts))

    if not measure.is_ratio:
        return estimates.delta_method(value, measure.in_denominator)
    logs = estimates.delta_method(lambda c: np.log(value(c)), measure.in_denominator, skew=False)
    return lambda z: tuple(np.exp(logs(z)).tolist())


def _by_name(measures: list[Measure]) -> dict[str, Measure]:
    """Keep each measure once, and number different ones that share a name."""
    named: dict[str, Measure] = {}
    for measure in measures:
        if not any(map(measure.is_same_as, named.values())):
            named[inputs.unused_name(measure.name, named)] = measure
    return named


def _groups(whole: Estimates, by: ArrayLike | None) -> Iterator[tuple[Hashable, Rows, Estimates]]:
    """Yield the name, the rows and the estimates of each group that has any cases."""
    if by is None:
        yield None, ..., whole
        return
    sample = whole.analysis.sample
    codes, names = as_groups(by, sample.alignment)
    if len(names) > MOST_GROUPS:
        raise ValueError(
            f"by holds {len(names):,} groups, and the most is {MOST_GROUPS:,}. "
            "Put a continuous column into bands first, as pd.cut does."
        )
    codes = codes[sample.kept].astype(np.int16)  # short integers sort in one pass
    members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    clusters = sample.cases.clusters or 0
    everyone = None if sample.assumed_prevalence is None else whole.cells.by_class(clusters)
    for name, rows in zip(names, members, strict=False):
        if not len(rows):
            continue
        cells, outside = whole.cells.take(rows), None
        if everyone is not None:
            outside = replace(
                everyone, weights=everyone.weights.minus(cells.by_class(clusters).weights)
            )
        elif cells.cluster is not None:  # a group may be in few of the clusters
            cells = replace(cells, cluster=pd.factorize(cells.cluster)[0])
        yield name, rows, replace(whole, cells=cells, outside=outside)
