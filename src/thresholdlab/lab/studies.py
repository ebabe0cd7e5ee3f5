"""Draw new studies from a sweep's cases, in the way that those cases were themselves drawn."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._core.arrays import Floats, Ints
from ..sweep import Sweep
from . import sliders
from .varying import Control


class Study(NamedTuple):
    """The rows that were drawn, with their weights and their clusters if they have any."""

    rows: Ints
    weight: Floats | None = None
    cluster: Ints | None = None


def part_of(sweep: Sweep, frame: pd.DataFrame, study: Study) -> Sweep:
    """Return a sweep of some rows of `sweep.to_frame()`."""
    # A few cases can have an AUC under 0.5 by chance. The filter applies to this module alone.
    warnings.filterwarnings("ignore", "ROC AUC is", module=__name__)
    y, score = (frame[name].array[study.rows] for name in ("positive", "score"))
    low = sweep.scale.low_is_positive
    return Sweep(y, score, weight=study.weight, cluster=study.cluster, low_is_positive=low)


class Studies:
    """The sweep stands for the population. Its rows are kept in the order that they are flagged.

    A study draws whole clusters if the sweep has them. If the sweep has weights, a case is as
    likely to be drawn as it was to be seen, and keeps its weight.
    """

    def __init__(self, sweep: Sweep, only_positives: bool = False) -> None:
        frame, basis = sweep.to_frame(), sweep.basis
        frame = frame[(frame["count"] > 0) & (frame["positive"] | (not only_positives))]
        frame = frame.sort_values("score", ascending=sweep.scale.low_is_positive, kind="stable")
        self.sweep, self.frame = sweep, frame
        self.positive = frame["positive"].to_numpy()
        chance, stands_for = frame["count"].to_numpy(float), frame["stands_for"].to_numpy()
        self._clusters, self._weight, self._unit = [], None, 0.0
        if basis.clusters:
            by_cluster = frame.groupby("cluster")
            self._clusters, self._ids = [*by_cluster.indices.values()], by_cluster.ngroup().array
            self._weight, self._unit = stands_for, chance.sum() / len(self._clusters)
        elif basis.weighted:
            self._weight = stands_for / chance
        else:
            chance = stands_for
        self._classes = [np.flatnonzero(c) for c in (self.positive, ~self.positive) if c.any()]
        self._running = [np.cumsum(chance[rows]) for rows in self._classes]
        self._share_positive = self._running[0][-1] / sum(total[-1] for total in self._running)

    def slider(self, label: str, sizes: Sequence[int], start: int) -> Control[float]:
        """Return a slider over those sizes of study that have room for two clusters."""
        fit = [size for size in sizes if size >= 2 * self._unit]
        if not fit:
            raise ValueError(
                f"This lab draws whole clusters, and its largest study ({sizes[-1]:,}) has no room "
                f"for two of these, which average {self._unit:,.0f}. Use rule.validate() instead."
            )
        return sliders.slider(label, fit, max(start, fit[0]))

    def draw(self, size: int, repeats: int) -> Iterator[Study]:
        """Yield studies of about `size` cases, with no class absent."""
        rng = np.random.default_rng(0)
        for _ in range(repeats):
            study = (self._draw_clusters if self._clusters else self._draw_cases)(size, rng)
            yield study if self._weight is None else study._replace(weight=self._weight[study.rows])

    def sweeps(self, size: int, repeats: int) -> Iterator[Sweep]:
        return (part_of(self.sweep, self.frame, study) for study in self.draw(size, repeats))

    def _draw_cases(self, size: int, rng: np.random.Generator) -> Study:
        sizes, drawn = [size], []
        if len(self._classes) == 2:
            # Tossed one by one: rng.binomial gives other numbers in other versions of NumPy.
            positives = int(np.clip(np.sum(rng.random(size) < self._share_positive), 1, size - 1))
            sizes = [positives, size - positives]
        for rows, total, n in zip(self._classes, self._running, sizes, strict=True):
            drawn.append(rows[total.searchsorted(np.sort(rng.random(n)) * total[-1], "right")])
        return Study(np.concatenate(drawn))

    def _draw_clusters(self, size: int, rng: np.random.Generator) -> Study:
        picks = rng.integers(len(self._clusters), size=round(size / self._unit))
        drawn = [self._clusters[i] for i in picks]
        for members in self._classes:
            if self.positive[members[0]] not in self.positive[np.concatenate(drawn)]:
                drawn.append(self._clusters[self._ids[rng.choice(members)]])
        rows = np.concatenate(drawn)
        cluster = np.repeat(np.arange(len(drawn)), [len(members) for members in drawn])
        order = np.argsort(rows, kind="stable")
        return Study(rows[order], cluster=cluster[order])
