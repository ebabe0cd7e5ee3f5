"""Measures, thresholds and groups, in words for a reader who does not code."""

import math
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._core import inputs
from .._core.goal import Limit
from .._core.groups import as_groups
from .._core.measures import Measure
from .._display.numbers import show_exact, show_exact_percent, show_percent, show_round, show_value
from ..sweep import Sweep

MOST_GROUPS = 5  # rows that fit on the page

Cell = tuple[str, str]  # a value, and its small print


@dataclass(frozen=True)
class Words:
    """What the reader calls things."""

    sweep: Sweep
    cases: str
    positives: str
    clusters: str
    score: str

    def threshold(self, threshold: float | str) -> str:
        scale = self.sweep.scale
        if threshold in (math.inf, -math.inf):
            return f"flagging {'nobody' if threshold == scale.flags_nobody else 'everyone'}"
        if scale.grades:
            return f"“{name(threshold)}”"
        return scale.show(threshold) if scale.in_percent else show_exact(float(threshold))

    def measure(self, measure: Measure) -> str:
        known = measure.words.format(cases=self.cases, positives=self.positives)
        return known or f"value of “{name(measure.name)}”"

    def per(self, measure: Measure) -> str:
        """Say how many cases a total is for. A rate needs no such words."""
        return f" per {show_round(self.sweep.basis.cases)} {self.cases}" if measure.is_total else ""

    def limit(self, limit: Limit) -> str:
        bound = (show_exact_percent if limit.measure.is_share else show_exact)(limit.bound)
        side = "least" if limit.is_floor else "most"
        return f"the {self.measure(limit.measure)} is at {side} {bound}{self.per(limit.measure)}"


def value(measure: Measure, number: float) -> str:
    show = show_percent if measure.is_share else show_round if measure.is_total else show_value
    return show(number)


def cell(report: pd.DataFrame, measure: Measure) -> Cell:
    """Return a measure's value in a report, and its interval."""
    number, low, high = report.loc[measure.name].to_numpy()[:3]
    if math.isnan(number):
        return "–", "none to count"
    if measure.is_share:  # 0% to 100% is easier to read than 0.0000054% to 99.99999998%
        near = (high - low) / 100
        low, high = 0 if low < near else low, 1 if high > 1 - near else high
    elif measure.cost is None and number.is_integer():
        low, high = np.round([low, high])
    ends = value(measure, low), value(measure, high)
    return value(measure, number), " to ".join(ends) if ends[0] != ends[1] else ""


def name(given: object) -> str:
    """Put a name from the data on one line."""
    text = str(given).removesuffix(".0") if isinstance(given, float) else str(given)
    return " ".join(unicodedata.normalize("NFC", text).split())


def groups(by: ArrayLike, weight: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Return each case's row in a table of groups, and the rows' names, largest group first.

    Names that differ only in capitals or spacing are one group, spelt as it most often is.
    """
    codes, found = as_groups(by, inputs.Alignment("y", weight))
    written = pd.Series(["" if pd.isna(n) else name(n) for n in found]).replace("", "(not given)")
    keys = written.str.casefold()
    sizes = pd.Series(np.bincount(codes, weight))
    totals = sizes.groupby(keys, sort=False).sum()
    largest = totals[totals > 0].sort_values(ascending=False, kind="stable").index
    names = [written[sizes[keys == key].idxmax()] for key in largest[:MOST_GROUPS]]
    if len(largest) > MOST_GROUPS:
        names[-1] = f"{len(largest) - MOST_GROUPS + 1:,} other groups"
    return largest.get_indexer(pd.Index(keys)).clip(0, MOST_GROUPS - 1)[codes], names
