"""The lab on asking a person about the doubtful cases."""

import numpy as np

from .._display.palette import GOLD, NEGATIVE, POSITIVE
from ..cost import Cost
from ..plot.axis import ScoreAxis, log_steps, round_steps
from ..rule import Rule
from . import given, pictures, readouts, sliders
from .page import Lab, Readout
from .readouts import amount
from .varying import vary


def review(sweep: given.Scored, cost: Cost | None = None, start: float | None = None) -> Lab:
    """Set the price of asking a person, and watch the band of doubtful cases open and close.

    The person is taken to be always right.

    Args:
        sweep: Probabilities.
        cost: The prices of the mistakes, ``Cost(fp=1, fn=5)`` by default.
        start: The first price of a review shown.
    """
    cost, sweep = given.error_prices(sweep, cost), given.probabilities(sweep)
    miss, alarm, threshold = float(cost.fn), float(cost.fp), float(cost.threshold)
    axis = ScoreAxis.for_probabilities(sweep)
    peak = miss * threshold  # the expected cost of the most doubtful case
    prices = round_steps(0, 1.2 * peak, 50)[1:]
    usual = min(prices, key=lambda price: abs(price - peak / 3))
    if axis.log and miss * axis.ends[0] < prices[0]:
        prices += log_steps(miss * axis.ends[0], prices[0], 20)
    price = sliders.price("A review costs", prices, usual if start is None else start)
    low = vary(lambda r: min(r / miss, threshold), price)
    high = vary(lambda r: max(1 - r / alarm, threshold), price)

    top = pictures.round_top(1.5 * peak)
    panel = pictures.over_scores(axis, "Expected cost of one case", (0, top), "probability")
    band = vary(lambda a, b: [a, b, 0, top] if a < b else [], low, high)
    panel.boxes(band, GOLD, opacity=0.18)
    p = np.sort(np.append(axis.edges(), np.clip([top / miss, 1 - top / alarm], *axis.ends)))
    # Passing risks a false negative, and flagging a false positive, so they have those colours.
    panel.line(p, p * miss, POSITIVE, "pass")
    panel.line(axis.ends, vary(lambda r: [r, r], price), GOLD, "review", 3, drags=price)
    panel.line(p, (1 - p) * alarm, NEGATIVE, "flag")

    lower, upper = vary(sweep.at, low), vary(sweep.at, high)
    reviewed = vary(lambda a, b: a["flagged"] - b["flagged"], lower, upper)

    def total(lower: Rule, upper: Rule, reviewed: float, price: float) -> float:
        return miss * lower.counts.fn + alarm * upper.counts.fp + price * reviewed

    def show_band(low: float, high: float) -> str:
        digits = 3 if high < 0.9995 else 1 - int(np.log10(1 - high) // 1)
        return f"{low:.3g} to {high:.{digits}g}" if low < high else "none"

    return Lab(
        "Pay for reviews, " + readouts.show_prices(cost),
        [price],
        [panel],
        [Readout("probabilities sent for review", vary(show_band, low, high), GOLD)],
        [
            amount("cases reviewed", reviewed),
            amount("total cost", vary(total, lower, upper, reviewed, price)),
            amount(
                f"with no reviews, flagging from {threshold:.3g}",
                sweep.at(threshold)[cost],
            ),
        ],
    )
