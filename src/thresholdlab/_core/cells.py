"""The counting. A case's *cell* is its class, together with the decision that it gets."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from .arrays import Bools, Floats, Ints, Rows, sum_by


def cell_of(decision: np.ndarray | int, positive: Bools) -> Ints:
    """Decision d makes cell 2d, for positives, and cell 2d + 1, for negatives.

    With 0 for flagged and 1 for not flagged, the cells are tp, fp, fn and tn. Two rules make four
    decisions between them, and a tally has one for each score.
    """
    return np.asarray(2 * decision + ~positive, np.intp)


class Weights(NamedTuple):
    """For each of some sets of cases: how many were seen, and the sums of w, w² and w³."""

    seen: Floats
    total: Floats
    squares: Floats
    cubes: Floats

    @classmethod
    def of_unweighted(cls, seen: Floats) -> Self:
        return cls(seen, seen, seen, seen)

    def map(self, function: Callable[[Floats], Floats]) -> Self:
        """Apply a function to each of the four sums, or to just one if every weight is 1."""
        if self.seen is self.cubes:  # as `of_unweighted` makes them
            return self.of_unweighted(function(self.seen))
        return type(self)(*map(function, self))

    def take(self, rows: Rows) -> Self:
        return self.map(lambda sums: sums[rows])

    def combined(self, factors: Floats) -> Self:
        """Join the sets into one, after multiplying each one's weights. A factor of 0 drops it."""
        return type(self)(
            seen=(factors > 0) @ self.seen,
            total=factors @ self.total,
            squares=factors**2 @ self.squares,
            cubes=factors**3 @ self.cubes,
        )

    def minus(self, part: Self) -> Self:
        return type(self)(*np.subtract(self, part).clip(min=0))


@dataclass(frozen=True, eq=False)
class Cells:
    """Each row's cell, weights and cluster.

    `possible` marks the cells that a new case could fall in: a rule that flags everyone can have
    no misses.
    """

    cell: Ints
    weights: Weights
    cluster: Ints | None
    possible: Bools

    def __len__(self) -> int:
        return len(self.possible)

    def add_up(self, amounts: Floats) -> Floats:
        """Return the total in each cell, of an amount that each row has."""
        return sum_by(self.cell, amounts, len(self))

    @cached_property
    def totals(self) -> Weights:
        """The sums of the weights in each cell."""
        return self.weights.map(self.add_up)

    def take(self, rows: Rows) -> Self:
        cluster = None if self.cluster is None else self.cluster[rows]
        return replace(self, cell=self.cell[rows], weights=self.weights.take(rows), cluster=cluster)

    def pooled(self, clusters: int = 0) -> Self:
        """Return one row for each cell, or for each cell of at least this many clusters."""
        if self.cluster is None:
            return replace(self, cell=np.arange(len(self)), weights=self.totals)
        size = len(self) * max(clusters, self.cluster.max(initial=0) + 1)
        bins = len(self) * self.cluster + self.cell
        weights = self.weights.map(lambda sums: sum_by(bins, sums, size))
        cluster, cell = np.divmod(np.arange(size), len(self))
        return replace(self, cell=cell, weights=weights, cluster=cluster)

    def by_class(self, clusters: int) -> Self:
        """Pool the cases with no regard to their decisions."""
        return replace(self, cell=self.cell % 2, possible=np.zeros(2, bool)).pooled(clusters)
