"""The bootstrap: draw as many cases, or clusters, again, with replacement.

A resample is a sum of what each drawn case adds at each threshold, so a batch of resamples is
one product of matrices.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._core import inputs
from .._core.arrays import Bools, Floats, Ints
from .._core.cells import cell_of
from .._core.sample import Sample
from .._core.scale import Scale
from .._core.tally import Tally, running_cost
from . import thinning

if TYPE_CHECKING:
    from ..cost import Cost

MOST_DRAWS = 1_000_000
BATCH = 125  # resamples that are made at a time
LONG_WAIT = 10  # seconds, after which progress is shown


@dataclass(frozen=True, eq=False)
class Resamples:
    """A batch of resamples, each scaled to the sample's size. Arrays are (thresholds, resamples).

    `reached` marks the rows at which a resample has any cases.
    """

    tally: Tally
    scale: Scale
    reached: Bools
    costs: dict[Cost, Floats]

    def total_cost(self, cost: Cost) -> Floats:
        return self.costs[cost]


class Contributions:
    """What one case of each row adds to a resample, at the `kept` rows of a sample's tally.

    Attributes:
        amounts: Each row's weight; then, for each cost, its weighted price if flagged and if not.
        by_row: Each amount as a sparse matrix, with a column for each cell.
    """

    def __init__(self, sample: Sample, kept: Ints, costs: Sequence[Cost] = ()) -> None:
        from scipy.sparse import csr_array

        self.sample, self.kept, self.costs = sample, kept, list(dict.fromkeys(costs))
        cases = sample.cases
        weight = np.ones(len(cases)) if cases.weight is None else cases.weight
        self.amounts = [weight, *(weight * p for cost in self.costs for p in sample.prices(cost))]
        first_flagged_at = kept.searchsorted(np.arange(len(sample.tally)))[cases.ranks]
        cell = cell_of(first_flagged_at, cases.positive)
        one_in_each_row, shape = np.arange(len(cases) + 1), (len(cases), 2 * len(kept))
        self.by_row = [csr_array((a, cell, one_in_each_row), shape) for a in self.amounts]

    def count(self, sums: Floats) -> Resamples:
        """Turn sums of rows of `by_row`, one in each column, into resamples. Empty ones are NaN."""
        sample, shape = self.sample, (len(self.amounts), len(self.kept), -1)
        positives, negatives = sums[0::2].reshape(shape), sums[1::2].reshape(shape)
        thresholds = sample.tally.thresholds[self.kept]
        drawn = Tally(thresholds, positives[0].cumsum(axis=0), negatives[0].cumsum(axis=0))
        with np.errstate(divide="ignore", invalid="ignore"):
            enlarge = sample.cases.tally.cases / drawn.cases
            up, down = (enlarge * f for f in drawn.class_factors(sample.assumed_prevalence))
            prices = up * positives[1:] + down * negatives[1:]
            totals = map(running_cost, prices[0::2], prices[1::2])
            costs = dict(zip(self.costs, totals, strict=True))
            tally = Tally(thresholds, up * drawn.tp, down * drawn.fp)
        return Resamples(tally, sample.scale, positives[0] + negatives[0] > 0, costs)


def resample(
    scorings: Sequence[Contributions], draws: int, seed: int | None, with_left_out: bool
) -> Iterator[tuple[list[Resamples], list[Resamples]]]:
    """Yield batches of resamples that hold both classes, paired across scorings of the same cases.

    A batch is the cases drawn, for each scoring; and the cases left out, if they are asked for.
    """
    from scipy.sparse import hstack
    from tqdm import tqdm

    draws, rng = inputs.as_whole_number(draws, "draws", MOST_DRAWS), np.random.default_rng(seed)
    first, *others = scorings
    by_row = hstack([matrix for each in scorings for matrix in each.by_row], "csr")
    columns: list[np.ndarray] = [amount for each in scorings for amount in each.amounts]
    columns += [each.sample.cases.ranks for each in others]
    by_unit = thinning.sum_by_unit(first.sample.cases, by_row, columns, rng)
    (units, width), weights = by_unit.shape, by_unit[:, : 2 * len(first.kept)]
    by_class = np.array([weights[:, 0::2].sum(axis=1), weights[:, 1::2].sum(axis=1)])
    used = np.flatnonzero(abs(by_unit).sum(axis=0))  # an empty cell, or a price of 0, adds nothing
    matrix = by_unit[:, used].T
    if matrix.nnz > 0.05 * units * len(used):  # then a dense product is the quicker
        matrix = matrix.toarray()
    ends = np.cumsum([2 * len(each.kept) * len(each.amounts) for each in scorings])[:-1]

    def count(times: Floats) -> list[Resamples]:
        """Add up the resamples, given how many times each of them holds each unit."""
        sums = np.zeros((width, times.shape[1]))
        sums[used] = matrix @ times
        return [each.count(own) for each, own in zip(scorings, np.split(sums, ends), strict=True)]

    with tqdm(total=draws, unit=" resamples", delay=LONG_WAIT, file=sys.stderr) as progress:
        while draws:
            picks = rng.integers(units, size=(min(draws, BATCH), units))
            times = np.array([np.bincount(row, minlength=units) for row in picks], dtype=float).T
            has_both_classes = (by_class @ times).all(axis=0)
            times = np.ascontiguousarray(times[:, has_both_classes])
            if times.size:
                yield count(times), count(1.0 * (times == 0)) if with_left_out else []
                draws -= times.shape[1]
                progress.update(times.shape[1])


def bootstrap(sample: Sample, statistic: str, draws: int, seed: int | None) -> Floats:
    """Return ROC AUC or average precision in each resample."""
    if statistic not in ("roc_auc", "average_precision"):
        raise ValueError(
            f'bootstrap takes "roc_auc" or "average_precision", not {statistic!r}. '
            "For measures at a threshold, use rule.report() or rule.validate()."
        )
    kept, area = thinning.rows_to_keep(sample.cases), getattr(Tally, statistic)
    batches = resample([Contributions(sample, kept)], draws, seed, with_left_out=False)
    values = [area(drawn.tally) for [drawn], _ in batches]
    lost_in_thinning = area(sample.tally) - area(sample.tally.take(kept))
    return np.clip(np.concatenate(values) + lost_in_thinning, 0, 1)
