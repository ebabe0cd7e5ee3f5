"""The four counts at every threshold: a running total of each class, down the ranked cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from .arrays import Amount, Bools, Floats, Ints, Rows
from .sorting import sort_with_labels

BLOCK = 32_768  # rows worked on at a time: few enough to stay in the processor's cache

T = TypeVar("T")


class Counts(NamedTuple, Generic[T]):
    """The four outcomes: true and false positives, then false and true negatives."""

    tp: T
    fp: T
    fn: T
    tn: T


@dataclass(frozen=True, eq=False)
class Tally:
    """How many positives (`tp`) and negatives (`fp`) score at or above each threshold.

    Row 0 is the threshold `inf`, which flags nobody. Then comes each distinct score, from the
    highest down, so the last row flags everyone. For one sample, `tp` and `fp` have the shape
    (thresholds,). For resamples, they have the shape (thresholds, resamples).
    """

    thresholds: Floats
    tp: np.ndarray
    fp: np.ndarray

    @classmethod
    def of_single_cases(cls, positive: Bools, score: Floats) -> "Tally":
        """A shortcut for rows with no count and no weight, whose sorted labels are enough."""
        # One block of memory for all three columns: asking for memory costs as much as sorting.
        thresholds, tp, fp = np.empty((3, 1 + len(score)))
        tp, fp = tp.view(np.int64), fp.view(np.int64)  # integers add up faster
        positive = sort_with_labels(score, positive, out=thresholds[1:])
        thresholds[0], tp[0], fp[0] = np.inf, 0, 0
        tp[1:], fp[1:] = positive, ~positive
        tally = cls(thresholds, np.cumsum(tp, out=tp), np.cumsum(fp, out=fp))

        # No threshold can separate tied scores, so keep only the row that ends each tie.
        ends_a_tie = np.append(thresholds[:-1] != thresholds[1:], True)
        return tally if ends_a_tie.all() else tally.take(np.flatnonzero(ends_a_tie))

    def __len__(self) -> int:
        return len(self.tp)

    @property
    def positives(self) -> Amount:
        return 1.0 * self.tp[-1]

    @property
    def negatives(self) -> Amount:
        return 1.0 * self.fp[-1]

    @property
    def cases(self) -> Amount:
        return self.positives + self.negatives

    def counts(self, rows: Rows = ...) -> Counts[Floats]:
        """Return the four counts at some rows, as floats: their products cannot overflow."""
        tp, fp = np.asarray(self.tp[rows], np.float64), np.asarray(self.fp[rows], np.float64)
        return Counts(tp, fp, self.positives - tp, self.negatives - fp)

    def row_at(self, threshold: Amount) -> Ints:
        """Return the row that flags the same cases as `score >= threshold`."""
        return len(self) - 1 - np.searchsorted(self.thresholds[::-1], threshold)

    def take(self, rows: Rows) -> "Tally":
        return Tally(self.thresholds[rows], self.tp[rows], self.fp[rows])

    def class_factors(self, prevalence: float | None) -> tuple[Amount, Amount]:
        """Return what the positives and the negatives are multiplied by to reach a prevalence."""
        if prevalence is None:
            return 1.0, 1.0
        wanted = prevalence * self.cases
        return wanted / self.positives, (self.cases - wanted) / self.negatives

    def at_prevalence(self, prevalence: float | None) -> "Tally":
        if prevalence is None:
            return self
        up, down = self.class_factors(prevalence)
        return Tally(self.thresholds, self.tp * up, self.fp * down)

    def roc_auc(self) -> Amount:
        """Add up the trapezoids under the ROC curve."""
        area = sum(_dot(fp[1:] - fp[:-1], tp[1:] + tp[:-1]) for tp, fp in self._blocks())
        return np.minimum(1, area / (2 * self.positives * self.negatives))  # rounding can pass 1

    def average_precision(self) -> Amount:
        """Add up the steps under the PR curve: the recall gained, times the precision there."""
        tiny = np.finfo(float).tiny  # a resample may flag nobody in its first rows
        area = sum(
            _dot(tp[1:] - tp[:-1], tp[1:] / (tp[1:] + fp[1:] + tiny)) for tp, fp in self._blocks()
        )
        return np.minimum(1, area / self.positives)

    def _blocks(self) -> Iterator[tuple[Floats, Floats]]:
        """Yield the counts in blocks, each starting on the row where the last one ended."""
        for start in range(0, len(self) - 1, BLOCK):
            yield self.tp[start : start + BLOCK + 1], self.fp[start : start + BLOCK + 1]


def running_cost(if_flagged: Floats, if_not: Floats) -> Floats:
    """Return the total at every row, from what the cases that join at each row would cost."""
    total = np.cumsum(if_flagged, axis=0)
    from_here_down = np.cumsum(if_not[::-1], axis=0)[::-1]
    total[:-1] += from_here_down[1:]
    return total


def _dot(a: np.ndarray, b: np.ndarray) -> Amount:
    """Sum the products over the thresholds, in one sample or in each resample."""
    return np.einsum("i...,i...->...", a, b)
