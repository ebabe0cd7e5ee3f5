"""Tell a last row of totals or means from a case. This heuristic is our own."""

import re
from itertools import islice

import numpy as np
import pandas as pd

from .._core.arrays import Floats

_COLUMNS = 20  # of numbers, which are evidence enough
_WORD = re.compile(r"((grand |sub-?)?totals?|sum|average|mean)\b(?! *\w)", re.IGNORECASE)


def is_summary(columns: list[pd.Series]) -> bool:
    """Say whether the last row repeats the sums or means above it too well to be chance.

    A word such as Total, unlike the cells before it, lowers the evidence needed, but not to none.
    """
    has_word = any(_WORD.match(str(c.iloc[-1])) and (c == c.iloc[-1]).sum() == 1 for c in columns)
    filled = (c for c in columns if c.dtype.kind in "iuf" and pd.notna(c.iloc[-1]))
    numbers = (c.to_numpy(float, na_value=np.nan) for c in islice(filled, _COLUMNS))
    log_odds = sum(np.log10(_odds(column, 0.01 if has_word else 1e-9)) for column in numbers)
    return bool(log_odds < (0 if has_word else -3))


def _odds(column: Floats, tolerance: float) -> float:
    """Roughly, the odds that a case would come this near the sum or mean; 10 if it is not near."""
    last, above = column[-1], column[:-1]
    if not (finite := np.isfinite(above)).all():
        above = above.compress(finite)
    if len(above) < 2 or not np.isfinite(last):
        return 1
    step = _rounding_step(np.append(above[-50:], last))
    near, total = max(step / 2, tolerance * abs(last)) * 1.001, above.sum()
    is_sum, is_mean = abs(last - total) <= near, abs(last - total / len(above)) <= near
    if not (is_sum or is_mean):
        return 10
    spread = max(np.ptp(above), step, 1e-300)
    chance = min(2 * near, spread) / spread
    if is_sum:  # the further beyond every case, and the more cases there are, the less likely
        beyond = max(abs(last) - abs(above).max(), 0) / spread
        return max(chance * 0.1 ** (beyond * (len(above) - 2)), 1e-5)
    return max(chance, np.mean(abs(above - last) <= near), 0.01)


def _rounding_step(numbers: Floats) -> float:
    """Return the largest power of ten that the numbers are all multiples of, or 0."""
    steps = 10.0 ** np.arange(6, -9, -1)[:, None]
    is_multiple = np.isclose((numbers / steps).round() * steps, numbers, rtol=2e-7, atol=0)
    return steps[is_multiple.all(axis=1)].max(initial=0)
