"""An axis of scores that shows where they really lie, on the user's own scale."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from .._core.arrays import Floats
from .._core.measures import MeasureLike
from .._core.scale import Scale
from ..sweep import Sweep
from . import outlines

Ends = tuple[float, float]
CROWDED = 0.1  # the middle nine tenths of the scores need at least this share of an axis
LOPSIDED = 20  # if one class's tallest bar is this many times the other's, each has its own scale
STRAYS = 3  # more scores than this, far from the rest, are a tail and not outliers


def round_steps(low: float, high: float, most: int) -> list[float]:
    """Return round, evenly spaced numbers that span low to high in about `most` steps or fewer."""
    rough = (high - low) / most
    power = math.floor(math.log10(rough))
    step = next(Decimal(m).scaleb(power) for m in (1, 2, 5, 10) if m * 10.0**power > 0.999 * rough)
    first, last = Decimal(str(low)) / step, Decimal(str(high)) / step
    return [float(k * step) for k in range(math.floor(first), math.ceil(last) + 1)]


def log_steps(low: float, high: float, most: int) -> list[float]:
    """Return about `most` round numbers or fewer, from low to high, spread evenly by their logs."""
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    fine = (1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9)
    for leads in fine, (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1,):
        steps = [float(f"{lead}e{power}") for power in range(first, last + 1) for lead in leads]
        steps = [step for step in steps if low <= step <= high]
        if len(steps) <= most:
            break
    every = max(1, math.ceil(len(steps) / most))
    return sorted(steps[::-every])  # which keeps the highest


@dataclass(frozen=True)
class ScoreAxis:
    """Linear where that serves, logarithmic for a long tail, and cut short of outliers.

    Attributes:
        sweeps: Whose scores it holds.
        ends: Its lowest and highest place.
        log: Whether it is logarithmic.
        is_cut: Whether some scores lie beyond its ends.
    """

    sweeps: tuple[Sweep, ...]
    ends: Ends
    log: bool = False
    is_cut: bool = False

    @classmethod
    def of(cls, *sweeps: Sweep) -> "ScoreAxis":
        if len({(s.scale.low_is_positive, s.scale.grades) for s in sweeps}) > 1:
            raise ValueError(
                "These sweeps' scores run in different directions, or have different grades, "
                "so no threshold means the same to them all. Show each by itself."
            )
        if grades := sweeps[0].scale.grades:
            return cls(sweeps, (-0.5, len(grades) - 0.5))
        lows, highs = zip(*map(_with_margins, sweeps), strict=True)
        ends, scores = (min(lows), max(highs)), _even_scores(sweeps)
        if len(near := _without_outliers(scores)) < len(scores):
            has_tail = len(scores) - len(near) > STRAYS and scores[0] >= 0
            if has_tail and (powers := _logarithmic_ends(scores)):
                return cls(sweeps, powers, log=True, is_cut=bool(scores[-1] > powers[1]))
            margin = (near[-1] - near[0]) / 50
            ends = max(ends[0], near[0] - margin), min(ends[1], near[-1] + margin)
        low, high = map(float, ends)
        if not 1e-300 < high - low < 1e305 or high - low < 1e-12 * max(-low, high):
            raise ValueError(
                "These scores lie too close together, or too far apart, to be set out on an axis. "
                "Pass their ranks, from scipy.stats.rankdata(score): no count will change."
            )
        low, *_, high = round_steps(low, high, 100)
        return cls(sweeps, (low, high), is_cut=bool(scores[0] < low or scores[-1] > high))

    @classmethod
    def for_probabilities(cls, *sweeps: Sweep, highest: float = 1) -> "ScoreAxis":
        """Return an axis for all probabilities up to `highest`, logarithmic if most are tiny."""
        low, high = np.quantile(_even_scores(sweeps), [0.05, 0.95])
        if not 1e-290 < high < CROWDED / 2 * highest:
            return cls(sweeps, (0, highest))
        return cls(sweeps, (10.0 ** math.floor(math.log10(max(low, high / 1e4))), highest), True)

    @property
    def scale(self) -> Scale:
        return self.sweeps[0].scale

    def label(self, name: str) -> str:
        applies = {"log scale": self.log, "outliers at the end": self.is_cut}
        notes = [note for note in applies if applies[note]]
        return f"{name} ({', '.join(notes)})" if notes else name

    def curve(self, sweep: Sweep, measure: MeasureLike, most: int) -> tuple[Floats, Floats]:
        """Return the corners of a measure's steps, from flagging nobody to flagging everyone."""
        table, values = outlines.landmarks(sweep), outlines.along(sweep, measure)
        place = np.clip(table["place"].to_numpy() + self._half_a_grade, *self.ends)
        rows = outlines.thin(np.log(place) if self.log else place, values, most=most)
        corners = np.append(place[rows], np.clip(-self.scale.flags_nobody, *self.ends))
        return np.repeat(corners, 2)[1:-1], np.repeat(values[rows], 2)

    def border(self, threshold: Hashable) -> float:
        """Return the place that parts the flagged cases from the rest: for a grade, beside it."""
        return self.scale.position(threshold) - self._half_a_grade

    def grid(self) -> list[float]:
        """Return about a hundred round thresholds, evenly spread along an axis of numbers."""
        return (log_steps if self.log else round_steps)(*self.ends, 100)

    def histogram(self, sweep: Sweep) -> tuple[Floats, Floats, Floats]:
        """Return the edges of some bins, and the positives and the negatives in each.

        A score on an edge falls on the side that a threshold there would flag.
        """
        edges, grades = self.edges(), self.scale.grades or ()
        inner = grades[:-1] if self.scale.low_is_positive else grades[1:]
        cuts = [-math.inf, *(inner if grades else edges[1:-1]), math.inf]
        table = sweep.table(thresholds=cuts)
        positives, negatives = np.abs(np.diff(table[["tp", "fp"]].to_numpy(float).T))
        return edges, positives, negatives

    def edges(self) -> Floats:
        """Return the edges of about fifty bins, or of one for each grade."""
        if self.scale.grades:
            return np.arange(-0.5, len(self.scale.grades), dtype=float)
        if self.log:
            return np.array([float(f"{edge:.9g}") for edge in np.geomspace(*self.ends, 49)])
        steps = self.grid()
        return np.unique([*steps[::2], steps[-1]])

    @property
    def _half_a_grade(self) -> float:
        """How far a grade's bar or step reaches from its place, towards flagging fewer."""
        return math.copysign(0.5, self.scale.flags_nobody) if self.scale.grades else 0


def _with_margins(sweep: Sweep) -> Ends:
    """Return ends that hold every score."""
    low, high = sweep.score_range
    if low >= 0 and high <= 1 and high - low > 0.5:
        return 0.0, 1.0
    margin = (high - low) / 50 or abs(high) / 2 or 1.0
    return low - margin if low < 0 else max(low - margin, 0.0), high + margin


def _logarithmic_ends(scores: Floats) -> Ends | None:
    """Return powers of ten around rising scores, unless they span too little for a log scale."""
    tail = np.exp(_without_outliers(np.log(scores[scores > 0])))
    low, high = max(np.quantile(tail, 0.01), tail[-1] / 1e12), tail[-1]
    if high <= 50 * low or not 1e-300 < high < 1e305:
        return None
    return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high) - 1e-9)


def _even_scores(sweeps: tuple[Sweep, ...]) -> Floats:
    """Return the distinct scores in rising order: of many, an even selection and the extremes."""
    found = []
    for sweep in sweeps:
        place, last = outlines.landmarks(sweep)["place"], sweep.basis.distinct_scores
        ends = np.arange(1, min(last, STRAYS + 1) + 1)
        rows = np.r_[np.linspace(1, last, min(last, 1000)), ends, last + 1 - ends]
        found.append(place.to_numpy()[place.index.searchsorted(rows.astype(int))])
    return np.unique(np.concatenate(found))


def _without_outliers(scores: Floats) -> Floats:
    """Return rising scores, less any so far out that the rest would be crowded together."""
    if len(scores) < 6:
        return scores
    skip = max(1, len(scores) // 20)
    low, high = float(scores[skip]), float(scores[-1 - skip])
    if high - low >= CROWDED * (float(scores[-1]) - float(scores[0])):
        return scores
    return scores[(scores >= low - 2 * (high - low)) & (scores <= high + 2 * (high - low))]
