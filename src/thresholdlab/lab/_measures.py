"""The lab on tuning a threshold for one metric."""

from collections.abc import Sequence

import numpy as np

from .._core import inputs
from .._core.arrays import Floats
from .._core.measures import MeasureLike, as_measure
from .._display.palette import GREY, PURPLE
from ..plot import outlines
from ..plot.axis import Ends, ScoreAxis, round_steps
from ..sweep import Sweep
from . import given, pictures, readouts
from .page import Lab
from .varying import Control, pair, vary

USUAL = ("accuracy", "recall", "specificity", "precision", "F1", "MCC")
USUAL_MEASURES = (*USUAL, "balanced accuracy", "kappa", "Jaccard")


def measures(sweep: given.Scored, measures: Sequence[MeasureLike] = USUAL_MEASURES) -> Lab:
    """Pick a metric, and see which mistakes its best threshold makes.

    Args:
        sweep: The scores. A rule puts its own metric first, and its threshold on the chart.
        measures: The metrics to offer, up to twelve.
    """
    rules, sweep = given.rules_in(sweep), outlines.sweep_of(sweep)
    axis = ScoreAxis.of(sweep)
    listed = [measures] if isinstance(measures, str) or not np.iterable(measures) else [*measures]
    inputs.as_whole_number(len(listed), "The number of measures", 12)
    own = [rule.goal.measure for rule in rules if rule.goal is not None]
    others = [measure for measure in listed if as_measure(measure) not in own]
    measure = Control("Metric", _by_name(sweep, [*own, *others]))
    rule = vary(sweep.best, measure)
    value, place = readouts.value_of(rule, measure), readouts.place_of(rule)

    def height(y: Floats, low: float, high: float) -> Floats:
        return (y - low) / (high - low)

    x, y = pair(vary(axis.curve, sweep, measure, pictures.MOST_POINTS))
    low, high = pair(vary(_ends, y, value))
    ticks = pictures.moving_ticks(low, high)
    panel = pictures.over_scores(axis, "The metric at each threshold", (0, 1), yticks=ticks)
    for yours in rules:
        panel.rule(readouts.place_of(yours), GREY, "your threshold", dashed=True)
    panel.line(x, vary(height, y, low, high), PURPLE)
    panel.rule(place, name="best threshold")
    panel.dots(place, vary(height, value, low, high), PURPLE)
    return Lab(
        "Tune the threshold for one metric",
        [measure],
        [panel],
        readouts.measured(rule, "false negatives", "false positives"),
        [readouts.threshold("best threshold", axis, rule), readouts.rate("best value", value)],
    )


def _ends(curve: Floats, best: float) -> Ends:
    """Return round ends for an axis that holds 0 and the whole curve."""
    heights = np.extract(np.isfinite(curve), curve)
    low, high = min(0, best, *heights), max(0, best, *heights)
    first, *_, last = round_steps(low, high or float(low == 0), 5)
    return first, last


def _by_name(sweep: Sweep, listed: Sequence[MeasureLike]) -> dict[str, MeasureLike]:
    """Return the measures under distinct names, refusing one that has no curve to draw."""
    found: dict[str, MeasureLike] = {}
    for measure in listed:
        name = measure if isinstance(measure, str) else as_measure(measure).name
        if np.isnan(outlines.along(sweep, measure)).all():
            raise ValueError(
                f"{name} is undefined at every threshold of these scores. "
                'Choose others, as in measures=["accuracy", "F1"].'
            )
        found[inputs.unused_name(name, found)] = measure
    return {name.replace("_", " "): measure for name, measure in found.items()}
