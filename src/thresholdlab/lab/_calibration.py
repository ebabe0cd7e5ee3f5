"""The lab on probabilities that rank well and mislead."""

import numpy as np

from .._core.arrays import Floats
from .._display.palette import GREEN, GREY, INK, PURPLE
from ..cost import Cost
from ..plot import outlines
from ..plot.axis import ScoreAxis
from . import given, pictures, readouts
from .chart import Panel
from .page import Lab
from .varying import Control, vary


def calibration(sweep: given.Scored, cost: Cost | None = None) -> Lab:
    """Distort the probabilities without changing their order, and watch the formula's cost.

    Args:
        sweep: Probabilities.
        cost: The prices of the mistakes, ``Cost(fp=1, fn=5)`` by default.
    """
    from scipy.special import expit, logit

    cost, sweep = given.error_prices(sweep, cost), given.probabilities(sweep)
    factors = {f"÷ {k}": 1 / k for k in (16, 8, 4, 2)} | {f"× {k}": k for k in (1, 2, 4, 8, 16)}
    factor = Control("Scale the odds", factors, start=4, slider=True)
    slopes = {"underconfident": 0.4, "unchanged": 1, "overconfident": 2.5}
    slope = Control("Confidence of the scores", slopes, start=1)

    def distort(p: Floats, factor: float, slope: float) -> Floats:
        return expit(slope * logit(p) + np.log(factor))

    def restore(p: float, factor: float, slope: float) -> float:
        return p if factor == slope == 1 else expit((logit(p) - np.log(factor)) / slope)

    axis = ScoreAxis.for_probabilities(sweep)
    ends, name = axis.ends, axis.label("stated probability")
    panel = Panel("Observed share of positives", ends, ends, name, log="xy" * axis.log)
    panel.boxes([float(cost.threshold), 1, *ends], INK, opacity=pictures.GROUND)
    curve = sweep.calibration().curve
    score, observed = curve["score"].to_numpy(), curve["observed"].to_numpy().clip(*ends)
    rows = outlines.thin(panel.pixel_x(score), panel.pixel_y(observed), most=90)
    panel.line(vary(distort, score[rows], factor, slope), observed[rows], PURPLE, "these scores")
    if len(score) <= 12:  # so few would make a faint line, or none
        panel.dots(vary(distort, score, factor, slope), observed, PURPLE, size=7)
    panel.line(ends, ends, GREY, "calibrated", 1.4, dashed=True)
    panel.rule(cost.threshold, name=f"flag from {cost.threshold:.3g}")

    # The order is kept, so the threshold flags the same cases as one on the original scores.
    rule = vary(sweep.at, vary(restore, cost.threshold, factor, slope))
    total = readouts.value_of(rule, cost)
    return Lab(
        "Distort the probabilities",
        [factor, slope],
        [panel],
        [readouts.amount(f"total cost at {cost.threshold:.3g}", total, GREEN), readouts.auc(sweep)],
        [
            *readouts.measured(rule, "false negatives", "false positives"),
            readouts.amount("lowest cost at any threshold", sweep.best(cost)[cost]),
        ],
    )
