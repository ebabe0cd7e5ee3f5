"""The points worth drawing, shared by figures, labs and the memo, however many scores there are.

Thresholds come back as places on an axis: the user's own numbers, or the ranks of grades.
"""

from collections.abc import Hashable, Iterable
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from .._core.arrays import Floats, Ints
from .._core.measures import Counts, MeasureLike, as_measure
from ..rule import Rule
from ..sweep import Sweep

FINE = 2500  # more places than any axis has pixels
_landmarks: WeakKeyDictionary[Sweep, pd.DataFrame] = WeakKeyDictionary()


def sweep_of(given: Sweep | Rule) -> Sweep:
    """Return a sweep itself, or the one that a rule came from."""
    if not isinstance(given, Sweep | Rule):
        raise ValueError(
            f"This draws a Sweep or a Rule, and was given {type(given).__name__}. "
            "Make one with tl.Sweep(y, score)."
        )
    return given.sweep if isinstance(given, Rule) else given


def landmarks(sweep: Sweep) -> pd.DataFrame:
    """Return the sweep's table with each threshold's `place`, less rows too close to tell apart."""
    if sweep not in _landmarks:
        table = sweep.table()
        place = places(sweep, table["threshold"])
        if len(table) > 4 * FINE:
            last = len(table) - 1
            from_an_end = np.geomspace(1, last, FINE // 5).astype(int)
            rows = [np.linspace(0, last, FINE).astype(int), from_an_end, last - from_an_end]
            for rising in table["tp"], table["fp"], place * -np.sign(place[0]):
                rising = np.asarray(rising)
                levels = np.linspace(rising[1], rising[-1], FINE).astype(rising.dtype)
                found = np.searchsorted(rising, levels).clip(1, last)
                rows += [found, found - 1]
            kept = np.unique(np.concatenate(rows))
            table, place = table.iloc[kept], place[kept]
        _landmarks[sweep] = table.assign(place=place)
    return _landmarks[sweep]


def places(sweep: Sweep, thresholds: Iterable[Hashable]) -> Floats:
    """Return where some thresholds lie on an axis."""
    grades = sweep.scale.grades
    return np.asarray([*map(sweep.scale.position, thresholds)] if grades else thresholds, float)


def thin(*series: Floats, most: int) -> Ints:
    """Return about `most` rows that keep the shape of a curve, its peaks and dips included."""
    size = len(series[0])
    if size <= most:
        return np.arange(size)
    # Spend a row wherever any series has moved far enough along its own range.
    step = -(-size // (20 * FINE))
    coarse = np.arange(0, size, step)
    travel = np.zeros(len(coarse))
    rows = [np.array([0, 1, size - 1])]
    for values in series:
        moves = np.nan_to_num(np.abs(np.diff(values[coarse])), posinf=0)
        travel[1:] += np.cumsum(moves) / (moves.sum() or 1)
        if not np.isnan(values).all():
            rows.append(np.array([np.nanargmin(values), np.nanargmax(values)]))
    marks = np.searchsorted(travel, np.linspace(0, travel[-1], most // 2)).clip(0, len(coarse) - 1)
    rows += [coarse[marks], coarse[np.maximum(marks - 1, 0)]]
    return np.unique(np.concatenate(rows))


def roc(sweep: Sweep, most: int) -> tuple[Floats, Floats]:
    """Return the false-positive rates and recalls of the ROC curve."""
    fpr, recall = along(sweep, "fpr"), along(sweep, "recall")
    rows = thin(fpr, recall, most=most)
    return fpr[rows], recall[rows]


def precision_recall(sweep: Sweep, most: int) -> tuple[Floats, Floats]:
    """Return the corners of the PR curve, as steps whose area is the average precision."""
    recall, precision = along(sweep, "recall"), along(sweep, "precision")
    rows = thin(recall, precision, most=most)
    return np.repeat(recall[rows], 2)[1:-1], np.repeat(precision[rows[1:]], 2)


def along(
    sweep: Sweep, measure: MeasureLike, thresholds: Iterable[Hashable] | None = None
) -> Floats:
    """Return a measure at some thresholds: by default, the landmarks."""
    if thresholds is None:
        table, measure = landmarks(sweep), as_measure(measure)
        if not measure.cost_per_case:
            return measure.of_counts(Counts(*table[list(Counts._fields)].to_numpy(float).T))
        thresholds = table["threshold"].to_numpy()
    return sweep.table(measure, thresholds=thresholds).iloc[:, -1].to_numpy(float)
