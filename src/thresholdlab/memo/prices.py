"""Costs in words, and the formula that a rule on expected savings applies to each new case."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Bools
from .._display.numbers import show_exact
from ..cost import Cost
from .words import name

Columns = Mapping[str, ArrayLike]
_OUTCOMES = {"fn": "a miss", "fp": "a false alarm", "tp": "a catch", "tn": "a correct pass"}


def describe(cost: Cost, columns: Columns) -> str:
    """Say what each outcome costs, unless it is free."""
    parts = []
    for outcome, words in _OUTCOMES.items():
        if np.ndim(price := getattr(cost, outcome)):
            heading = _heading(price, columns)
            parts.append(f"{words} costs {heading or 'an amount that varies by case'}")
        elif price:
            parts.append(f"{words} {'earns' if price < 0 else 'costs'} {show_exact(abs(price))}")
    return " and ".join(", ".join(parts).rsplit(", ", 1))


def is_saving(score: ArrayLike, cost: Cost | None, columns: Columns, score_name: str) -> bool:
    """Say whether the scores are `cost.saving` of the column `score_name`, and not that column."""
    if score_name not in columns or np.array_equal(columns[score_name], score):
        return False
    if cost is None or not np.allclose(cost.saving(np.asarray(columns[score_name])), score):
        raise ValueError(
            f"The rule's scores are neither the column {score_name!r} nor cost.saving of it. Pass "
            "the columns in the sweep's order, and the cost= that the scores came from."
        )
    return True


def formula(cost: Cost, columns: Columns, p_name: str) -> str:
    """Write out `Cost.saving`, so that the reader can apply it to a new case."""

    def price(outcome: str) -> str:
        if np.ndim(given := getattr(cost, outcome)):
            return _heading(given, columns) or f"the cost of {_OUTCOMES[outcome]}"
        return show_exact(given)

    def extra_cost(wrong: str, right: str) -> str:
        return price(wrong) if price(right) == "0" else f"({price(wrong)} − {price(right)})"

    text = f"“{p_name}” × {extra_cost('fn', 'tp')} − (1 − “{p_name}”) × {extra_cost('fp', 'tn')}"
    return text.replace("− −", "+ ")


def reveal_the_label(cost: Cost, positive: Bools) -> bool:
    """Say whether a price varies in one class and is fixed in the other, as a loss would be."""
    prices = (np.broadcast_to(getattr(cost, outcome), positive.shape) for outcome in _OUTCOMES)
    return any((np.ptp(price[positive]) > 0) != (np.ptp(price[~positive]) > 0) for price in prices)


def _heading(price: np.ndarray, columns: Columns) -> str:
    """Find a price's column by its values. A Series keeps its name even after arithmetic."""
    for heading, column in columns.items():
        try:
            if np.array_equal(np.asarray(column, float), price, equal_nan=True):
                return f"its “{name(heading)}”"
        except (TypeError, ValueError):  # not a column of numbers
            continue
    return ""
