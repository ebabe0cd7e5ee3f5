"""Tell a last row of totals or means from a case. This heuristic is our own."""

import re
from itertools import islice

import numpy as np
import pandas as pd

from .._core.inputs import Floats

_WORD = re.compile(r"((grand |sub-?)?totals?|sum|average|mean)\b(?! *\w)", re.IGNORECASE)


def is_summary(cases: pd.DataFrame) -> bool:
    """Say whether the last row repeats the sums or means above it too well to be chance.

    A word such as Total, unlike the cells before it, lowers the evidence needed, but not to none.
    """
    last = cases.iloc[-1]
    words = (name for name, cell in last.items() if _WORD.match(str(cell)))
    has_word = any((cases[name] == last[name]).sum() == 1 for name in words)
    filled = (name for name in last.dropna().index if cases[name].dtype.kind in "iuf")
    numbers = (cases[name].to_numpy(float, na_value=np.nan) for name in islice(filled, 20))
    log_odds = sum(np.log10(_odds(column, 0.01 if has_word else 1e-9)) for column in numbers)
    return bool(log_odds < (0 if has_word else -3))


def _odds(column: Floats, tolerance: float) -> float:
    """Roughly, the odds that a case would come this near the sum or mean; 10 if it is not near."""
    last, above = column[-1], column[:-1]
    if not (finite := np.isfinite(above)).all():
        above = above[finite]
    if len(above) < 2 or not np.isfinite(last):
        return 1
    recent, steps = np.append(above[-50:], last), 10.0 ** np.arange(6, -9, -1)[:, None]
    is_multiple = np.isclose((recent / steps).round() * steps, recent, 2e-7, 0).all(axis=1)
    step = steps[is_multiple].max(initial=0)  # how the numbers were rounded
    near = max(step / 2, tolerance * abs(last)) * 1.001
    spread = max(np.ptp(above), step, 1e-300)
    chance = min(2 * near, spread) / spread
    if abs(last - above.sum()) <= near:  # the further beyond every case, the less likely
        beyond = max(abs(last) - max(above.max(), -above.min()), 0) / spread
        return max(chance * 0.1 ** (beyond * (len(above) - 2)), 1e-5)
    if abs(last - above.mean()) <= near:
        return max(chance, np.mean(abs(above - last) <= near), 0.01)
    return 10
