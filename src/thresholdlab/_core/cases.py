"""The rows of a sample: each one's class and score, what it counts for, and its cluster."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .arrays import Bools, Floats, Ints, Rows, sum_by
from .cells import Cells, Weights, cell_of
from .groups import without_gaps
from .inputs import Alignment
from .sorting import Ranking, rank
from .tally import Tally


@dataclass(frozen=True, eq=False)
class Cases:
    """A row is `count` cases that were seen, each standing for `weight`, all in one `cluster`.

    A high score always means positive here. A column that was not given is None.
    """

    positive: Bools
    score: Floats
    count: Floats | None = None
    weight: Floats | None = None
    cluster: Ints | None = None

    def __len__(self) -> int:
        return len(self.score)

    def take(self, rows: Rows) -> "Cases":
        count, weight = (None if c is None else c[rows] for c in (self.count, self.weight))
        cluster = None if self.cluster is None else without_gaps(self.cluster[rows])
        return Cases(self.positive[rows], self.score[rows], count, weight, cluster)

    @cached_property
    def seen(self) -> Floats:
        """How many cases were seen in each row."""
        return np.ones(len(self)) if self.count is None else self.count

    @cached_property
    def total_weight(self) -> Floats:
        """How many cases each row stands for."""
        if self.weight is None:
            return self.seen
        return self.weight if self.count is None else self.count * self.weight

    @cached_property
    def weights(self) -> Weights:
        if self.weight is None:
            return Weights.of_unweighted(self.seen)
        squares = self.total_weight * self.weight
        return Weights(self.seen, self.total_weight, squares, squares * self.weight)

    @cached_property
    def class_weights(self) -> Weights:
        """The sums for the positives, and for the negatives."""
        if self.weight is None:
            return Weights.of_unweighted(np.array([self.tally.positives, self.tally.negatives]))
        return self.cells(decision=0, possible_decisions=np.array([True])).totals

    @cached_property
    def clusters(self) -> int | None:
        return None if self.cluster is None else int(self.cluster.max()) + 1

    @cached_property
    def is_clustered(self) -> bool:
        """Whether any cluster holds more than one case."""
        return self.clusters is not None and bool(self.clusters < self.seen.sum())

    @cached_property
    def is_weighted(self) -> bool:
        """Whether some cases stand for more than others."""
        return self.weight is not None and bool(np.ptp(self.weight))

    @cached_property
    def is_whole(self) -> bool:
        """Whether every row stands for a whole number of cases."""
        return self.weight is None or bool(
            (self.total_weight == np.floor(self.total_weight)).all()
            and self.total_weight.sum() <= inputs.LARGEST_EXACT_INTEGER
        )

    def cells(self, decision: np.ndarray | int, possible_decisions: Bools) -> Cells:
        """Put each row in its cell, given the number of the decision that it gets."""
        cell = cell_of(decision, self.positive)
        cluster = self.cluster if self.is_clustered else None
        return Cells(cell, self.weights, cluster, np.repeat(possible_decisions, 2))

    @cached_property
    def tally(self) -> Tally:
        """The counts at every threshold."""
        if self.count is None and self.weight is None:
            return Tally.of_single_cases(self.positive, self.score)
        return self.tally_of(self.total_weight)

    def tally_of(self, amounts: Floats) -> Tally:
        """Add up any amount that each row has, such as its squared weight, at every threshold."""
        order, _, scores = self._ranking
        sums = sum_by(self._ranked_cells, amounts[order], 2 * len(scores))
        return Tally(scores, sums[0::2].cumsum(), sums[1::2].cumsum())

    @cached_property
    def seen_tally(self) -> Tally:
        """The numbers of cases that were really seen, at every threshold."""
        return self.tally if self.weight is None else self.tally_of(self.seen)

    def cells_at(self, rows: Ints) -> Weights:
        """Return the sums of the weights in the four cells, with shape (4, rows of the tally)."""
        return Weights(*(np.array(tally.counts(rows)) for tally in self._tallies))

    @cached_property
    def _tallies(self) -> list[Tally]:
        if self.weight is None:
            return [self.tally] * 4
        squares, cubes = self.tally_of(self.weights.squares), self.tally_of(self.weights.cubes)
        return [self.seen_tally, self.tally, squares, cubes]

    @cached_property
    def ranks(self) -> Ints:
        """Each case's row in the tally: the first one at which it is flagged."""
        ranks = np.empty(len(self), np.intp)
        ranks[self._ranking.order] = self._ranking.ranks
        return ranks

    @cached_property
    def _ranking(self) -> Ranking:
        return rank(self.score)

    @cached_property
    def _ranked_cells(self) -> Ints:
        return cell_of(self._ranking.ranks, self.positive[self._ranking.order])


def as_counts(count: ArrayLike | None, alignment: Alignment) -> Floats | None:
    counts = as_weights(count, alignment, "count")
    if counts is not None:
        cure = "count= says how many cases were seen. For what each stands for, use weight=."
        inputs.refuse_rows(counts != np.floor(counts), count, "count is fractional", cure)
        if counts.sum() > inputs.LARGEST_EXACT_INTEGER:
            raise ValueError("count adds up to more than 2**53, which cannot be counted.")
    return counts


def as_weights(given: ArrayLike | None, alignment: Alignment, name: str) -> Floats | None:
    if given is None:
        return None
    weights = np.array(inputs.as_numbers(given, name), dtype=np.float64)
    alignment.add(name, given)
    inputs.refuse_rows(weights < 0, given, f"{name} is negative", "It must be 0 or more.")
    return weights
