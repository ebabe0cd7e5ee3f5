"""The lab on the ROC hull, and the line of equal cost that rolls along it."""

import numpy as np

from .._core.arrays import Floats
from .._display.palette import GOLD, GREEN, PURPLE
from ..cost import Cost
from ..plot import outlines
from ..plot.axis import ScoreAxis
from ..plot.style import PALE
from ..sweep import Sweep
from . import given, pictures, readouts, sliders
from .page import Lab, Readout
from .varying import every, pair, vary


def hull(sweep: given.Scored, start: float | None = None) -> Lab:
    """Tilt the line of equal cost, and watch the cheapest rule jump along the ROC hull.

    Args:
        sweep: The scores, which need not be probabilities.
        start: The first price of a false negative shown, 1 by default. A false positive costs 1.
    """
    price, sweep = sliders.miss_price(sweep, start, usual=1), outlines.sweep_of(sweep)
    mix, (across, up) = sliders.prevalence(sweep), _corners(sweep)
    slope = vary(lambda price, p: (1 - p) / (p * price), price, mix)

    # Many slopes touch the same corner, and one search serves them all.
    corner = vary(lambda slope: np.argmax(up - slope * across), slope)
    odds = sweep.prevalence / (1 - sweep.prevalence)
    slopes = dict(zip(every(corner), every(slope), strict=True))
    rules = {corner: sweep.best(Cost(fp=slope * odds, fn=1)) for corner, slope in slopes.items()}
    rule = vary(rules.__getitem__, corner)
    fpr, recall = readouts.value_of(rule, "fpr"), readouts.value_of(rule, "recall")

    def touching(x: float, y: float, slope: float) -> tuple[list[float], list[float]]:
        """Return the line through a point, from the left edge to the top or the right."""
        reach = min(1, x + (1 - y) / slope)
        return [0, reach], [y - slope * x, y + slope * (reach - x)]

    panel = pictures.roc()
    panel.line(across, up, GOLD, "hull", 7, opacity=PALE)
    panel.line(*outlines.roc(sweep, pictures.MOST_POINTS), PURPLE, "ROC curve", 1.6)
    if len(across) <= 40:
        panel.dots(across, up, GOLD, size=7)
    panel.line(*pair(vary(touching, fpr, recall, slope)), GREEN, "line of equal cost", 2.6)
    panel.dots(fpr, recall, drags=price)
    return Lab(
        "Tilt the line of equal cost, with a false positive at 1",
        [price, mix],
        [panel],
        [
            Readout("slope of the line", vary(readouts.show_ratio, slope), GREEN),
            readouts.threshold("cheapest threshold", ScoreAxis.of(sweep), rule),
        ],
        readouts.measured(rule, "recall", "false-positive rate"),
    )


def _corners(sweep: Sweep) -> tuple[Floats, Floats]:
    """Return the rates at the hull's corners. Isotonic regression pools each side."""
    from scipy.optimize import isotonic_regression

    tp, fp = sweep.table()[["tp", "fp"]].to_numpy(float).T
    rows = np.flatnonzero(np.diff(tp + fp, prepend=-1) > 0)
    positives, cases = np.diff(tp[rows]), np.diff(tp[rows] + fp[rows])
    rows = rows[isotonic_regression(positives / cases, weights=cases, increasing=False).blocks]
    return fp[rows] / fp[-1], tp[rows] / tp[-1]
