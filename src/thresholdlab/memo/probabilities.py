"""Can the scores be read as probabilities? Our own test, on the intervals of a rule's report."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from .._core.arrays import Floats
from ..sweep import Sweep

ALPHA = 0.05
NEGLIGIBLE = 1.2  # an odds ratio too small to call a fault, however certain it is
TOLERATED = 2  # an odds ratio that must be ruled out for a "yes": the memo's "half and double"
FEWEST = 4  # cases of the class in excess; on fewer, an interval's far tail is not reliable


class Verdict(NamedTuple):
    """The answer, and its evidence: from the worst band for "no", or else from all the cases."""

    answer: Literal["yes", "no", "unknown"]
    cases: float
    predicted: float
    observed: float


def judge(sweep: Sweep, p: Floats, weight: Floats) -> Verdict:
    """Compare the mean probability with the share of positives, in bands of the scores.

    The bands are thirds and ninths of the total variance, sum of p (1 - p). "no" needs some
    band's interval, with Bonferroni's correction, to miss its mean probability. "yes" is a test
    of equivalence: each third's interval must lie close to its mean probability.
    """
    order = np.argsort(p)
    variance = np.cumsum((weight * (p * (1 - p) + 1e-9))[order])  # 0 and 1 need bands too
    edges = p[order[variance.searchsorted(variance[-1] * np.arange(1, 9) / 9)]]
    ninth = (edges.searchsorted(p) + edges.searchsorted(p, "right")) // 2  # ties stay together

    def bands(count: int, alpha: float) -> pd.DataFrame:
        band = ninth // (9 // count)
        # If every case is flagged, then precision is the share of positives.
        report = sweep.at(-np.inf).report(band, 1 - alpha)
        seen = report["cases"].unstack()
        table = pd.DataFrame(report.xs("precision", level="measure"))
        cases, predicted = (np.bincount(band, w)[table.index] for w in (weight, weight * p))
        table = table.assign(positives=seen["recall"], negatives=seen["specificity"], cases=cases)
        return table.assign(p=predicted / cases, predicted=predicted, observed=cases * table.value)

    evidence = ["cases", "predicted", "observed"]
    tested = pd.concat([bands(count, ALPHA / 2 / count) for count in (3, 9)], ignore_index=True)
    too_many = (tested.low > _times_odds(tested.p, NEGLIGIBLE)) & (tested.positives >= FEWEST)
    too_few = (tested.high < _times_odds(tested.p, 1 / NEGLIGIBLE)) & (tested.negatives >= FEWEST)
    if len(failed := tested[too_many | too_few]):
        distance = (failed.value - failed.p).abs() / (failed.high - failed.low)
        return Verdict("no", *failed[evidence].iloc[distance.argmax()])
    thirds = bands(3, 2 * ALPHA)  # two one-sided tests
    least, most = _times_odds(thirds.p, 1 / TOLERATED), _times_odds(thirds.p, TOLERATED)
    is_close = (least < thirds.low) & (thirds.high < most)
    return Verdict("yes" if is_close.all() else "unknown", *thirds[evidence].sum())


def _times_odds(p: pd.Series, ratio: float) -> pd.Series:
    return p * ratio / (1 - p + p * ratio)
