"""Intervals for the ROC AUC, and for the gap between two."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .._core.arrays import Floats, Ints, dot
from .._core.cases import Cases
from .._core.cells import Weights
from .._stats import auc, delta
from .._stats.delta import Influence
from .._stats.limits import Interval, fixed, span
from .analysis import Analysis
from .estimates import guarded_interval


def interval(analysis: Analysis) -> Interval:
    """The extra case of a guarded interval has a placement halfway from the AUC to 0, or to 1."""
    cases, value = analysis.sample.cases, analysis.sample.roc_auc
    tally, sizes = cases.tally, _class_sizes(cases)
    if len(tally) == 2:
        raise ValueError("Every case has the same score, so there is no ranking to judge.")
    if analysis.is_iid:  # the cases of a class at one score are alike, which saves a sort
        placements, weight = auc.placements(tally.tp, tally.fp), tally.cases / sizes.sum()
        seen = (np.diff(running) / weight for running in (tally.tp, tally.fp))
        classes = [
            _influence(p, Weights.of_unweighted(n), None, 0)
            for p, n in zip(placements, seen, strict=True)
        ]
    else:
        classes = list(_influences(cases, _placements_by_row(cases)))
    changes = _extra_shares(analysis).max() * np.array([-value, 1 - value]) / 2
    found = _interval(analysis, value, classes, changes, analysis.informative_size)
    return span(found, within=(0, 1))


def gap(a: Analysis, b: Analysis) -> Interval:
    """The first AUC minus the second.

    On the extra case of a guarded interval, the models' placements differ as much as on any case
    of its class, or as much as they typically do at the scores of all cases, if that is more.
    """
    cases, value = a.sample.cases, a.sample.roc_auc - b.sample.roc_auc
    _class_sizes(cases)
    if np.array_equal(cases.ranks, b.sample.cases.ranks):
        return fixed(0, 0)  # one ranking, twice
    first, second = _placements_by_row(cases), _placements_by_row(b.sample.cases)
    gaps, changes = [p - q for p, q in zip(first, second, strict=True)], []
    for gap, members, share in zip(
        gaps, (cases.positive, ~cases.positive), _extra_shares(a), strict=True
    ):
        typical = np.sqrt(dot(cases.total_weight, (gap - value) ** 2) / cases.tally.cases)
        own = gap[members] - value
        changes += [share * min(own.min(), -typical), share * max(own.max(), typical)]
    informative = max(a.informative_size, b.informative_size)
    found = _interval(a, value, list(_influences(cases, gaps)), np.array(changes), informative)
    return span(found, within=(-1, 1))


def _interval(
    analysis: Analysis, value: float, classes: list[Influence], changes: Floats, informative: float
) -> Interval:
    (positives, negatives), cases = classes, analysis.sample.cases
    independent = auc.delong(positives, negatives, cases.class_weights.seen)
    if not analysis.is_guarded:
        clustered = cases.is_clustered
        return delta.wald(value, auc.obuchowski(positives, negatives) if clustered else independent)
    influence = replace(positives + negatives, variance=independent)
    return guarded_interval(value, influence, lambda effect: effect * changes, informative)


def _placements_by_row(cases: Cases) -> list[Floats]:
    """Return every row's placement as a positive, and as a negative."""
    by_score = auc.placements(cases.tally.tp, cases.tally.fp)
    return [placements[cases.ranks - 1] for placements in by_score]


def _influences(cases: Cases, placements: list[Floats]) -> Iterator[Influence]:
    """Yield the sums for each class, from `_placements_by_row` or a gap between two."""
    for values, members in zip(placements, (cases.positive, ~cases.positive), strict=True):
        rows = np.flatnonzero(members)
        cluster = cases.cluster[rows] if cases.cluster is not None and cases.is_clustered else None
        yield _influence(values[rows], cases.weights.take(rows), cluster, cases.clusters or 0)


def _influence(
    placements: Floats, weights: Weights, cluster: Ints | None, clusters: int
) -> Influence:
    total = weights.total.sum()
    values = (placements - dot(weights.total, placements) / total) / total
    return Influence.of(values, weights, np.full(len(values), 1 / total), cluster, clusters)


def _extra_shares(analysis: Analysis) -> Floats:
    """Return the share of its class that an extra positive, and an extra negative, would be."""
    extra = analysis.extra_weights
    return extra / (analysis.sample.cases.class_weights.total + extra)


def _class_sizes(cases: Cases) -> Floats:
    for name, seen in zip(("positive", "negative"), cases.class_weights.seen, strict=True):
        if seen < 2:
            raise ValueError(
                f"There is only one {name} case. An interval comes from how cases of a class "
                "differ, so it needs at least two of each."
            )
    return cases.class_weights.seen
