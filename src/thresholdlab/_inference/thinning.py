"""Make a large sample quick to resample, without changing how it varies.

Of very many distinct scores, only some well-placed thresholds are kept. Very many cases, or
clusters, are put into random groups, which are then drawn whole. Sums of independent cases are
independent too, so the spread of the resamples stays right to about 2%.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._core.arrays import Ints
from .._core.cases import Cases
from .._core.sorting import highest_first

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_EXACT = 10_000  # distinct scores, or cases or clusters, up to which all are kept apart
GROUPS = 2000
MOST_LISTED = 20_000_000  # cases, beyond which each row's count is shared among the groups


def rows_to_keep(cases: Cases, focus: int = 0) -> Ints:
    """Return rows of the tally: spread over each class, and dense at its ends and at the focus."""
    tally = cases.tally
    if len(tally) <= MOST_EXACT + 1:
        return np.arange(len(tally))
    near_end, near_focus = (np.geomspace(1 / cases.seen.sum(), 1, steps) for steps in (100, 200))

    def spread(running: np.ndarray) -> Ints:
        shares = [np.linspace(0, 1, 150), near_end, 1 - near_end]
        shares += [running[focus] / running[-1] + side * near_focus for side in (-1, 1)]
        return running.searchsorted((np.concatenate(shares) * running[-1]).astype(running.dtype))

    # A best threshold lies at a positive, so each is also separated from the cases above it.
    positives = spread(tally.tp)
    rows = np.concatenate([positives, positives - 1, spread(tally.fp), [0, focus, len(tally) - 1]])
    return np.unique(rows.clip(0, len(tally) - 1))


def sum_by_unit(
    cases: Cases, by_row: csr_array, columns: list[np.ndarray], rng: np.random.Generator
) -> csr_array:
    """Sum a matrix, of what one case of each row adds, by the units that a resample draws.

    A unit is a case, a cluster, or a random group of them. `columns` holds whatever else differs
    between cases of one class and score.
    """
    from scipy.sparse import csr_array

    if cases.cluster is not None and cases.is_clustered:
        rows, times, unit = np.arange(len(cases)), cases.seen, cases.cluster
    else:
        order, counts = _order_by_value(cases, columns), cases.seen.astype(np.int64)
        if counts.sum() > MOST_LISTED:
            evenly = np.full(GROUPS, 1 / GROUPS)
            blocks = np.array_split(order, 1 + len(order) // 5000)
            return csr_array(sum(rng.multinomial(counts[b], evenly).T @ by_row[b] for b in blocks))
        rows = np.repeat(order, counts[order])
        times, unit = np.ones(len(rows)), np.arange(len(rows))
    if unit.max() >= MOST_EXACT:
        unit = (rng.permutation(unit.max() + 1) % GROUPS)[unit]
    return csr_array((times, (unit, rows)), (unit.max() + 1, len(cases))) @ by_row


def _order_by_value(cases: Cases, columns: list[np.ndarray]) -> Ints:
    """Sort the cases by score, class and the other columns, so that their given order is lost."""
    rank_then_class = 2.0 * cases.ranks - cases.positive
    order, key = highest_first(rank_then_class)
    same = key[1:] == key[:-1]
    tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
    if columns := [column for column in columns if np.ptp(column)]:
        order[tied] = order[tied][np.lexsort([*(c[order[tied]] for c in columns), -key[tied]])]
    return order
