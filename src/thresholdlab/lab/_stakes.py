"""The lab on cases that are worth different amounts."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from .._core import inputs
from .._core.arrays import Bools, Floats
from .._display.palette import GREEN, INK, NEGATIVE, POSITIVE
from ..cost import Cost
from ..plot.axis import ScoreAxis, log_steps
from ..sweep import Sweep
from . import given, pictures, readouts, sliders
from .chart import Panel
from .page import Lab
from .readouts import amount
from .varying import every, vary

MOST_DOTS = 700


def stakes(
    y: ArrayLike,
    probability: ArrayLike,
    worth: ArrayLike,
    start: float | None = None,
    *,
    names: tuple[str, str] = ("positive", "negative"),
    action: str = "Acting",
    pos_label: Hashable = None,
    count: ArrayLike | None = None,
    weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
) -> Lab:
    """Set the price of acting, and compare one threshold for all with a threshold for each case.

    Acting costs the same whatever the outcome, and passing a positive case loses its worth.
    The single threshold is the best in hindsight. Each case's own is price / worth.
    `pos_label`, `count`, `weight` and `cluster` are as for a Sweep.

    Args:
        y: The true labels.
        probability: Each case's probability of being positive.
        worth: What each case is worth if it is positive: 0 or more, and known beforehand.
        start: The first price of acting shown. By default it is 1, if the worths suit that.
        names: What to call the positive and the negative class.
        action: What to call acting, such as "A call".
    """
    sweep = given.probabilities(
        Sweep(y, probability, pos_label, weight, count=count, cluster=cluster)
    )
    values = inputs.as_numbers(worth, "worth").astype(float)
    inputs.refuse_rows(values < 0, worth, "worth is negative", "It must be 0 or more.")
    if len(values) != len(frame := sweep.to_frame()):
        raise ValueError(f"worth has {len(values):,} values, and y has {len(frame):,}.")
    positive, stands_for = frame["positive"].to_numpy(), frame["stands_for"].to_numpy()
    chance = frame["score"].to_numpy()
    expected = chance * values
    if not expected.any():
        raise ValueError("No case has both a probability and a worth above 0, so none can pay.")
    low, high = np.quantile(expected[expected > 0], [0.1, 0.99])
    prices = [p for p in log_steps(min(low, high / 10), high, 20) if p < values.max()]
    usual = 1 if 1 in prices else prices[len(prices) // 2]
    price = sliders.price(f"{action} costs", prices, usual if start is None else start)
    if max(every(price)) > values.max():
        raise ValueError(f"Acting never pays at {start}: no case is worth over {values.max():g}.")

    def gain(acts: Bools, price: float) -> float:
        return float(np.sum(stands_for * acts * (positive * values - price)))

    rule = vary(lambda price: sweep.best(Cost(fp=price, tp=price, fn=values)), price)
    one, each = vary(lambda rule: rule.predict(chance), rule), vary(np.less_equal, price, expected)

    some, title = np.flatnonzero(stands_for), "Probability"
    if len(some) > MOST_DOTS:
        some = np.random.default_rng(0).choice(
            len(frame), MOST_DOTS, p=stands_for / stands_for.sum()
        )
        title += f" (a sample of {MOST_DOTS} cases)"
    panel = _axes(title, values[some], chance[some])
    across = (np.geomspace if "x" in panel.log else np.linspace)(*panel.x, 60).clip(1e-300)
    curve = vary(lambda price: np.minimum(price / across, 2), price)
    panel.area([*across, *panel.x[::-1]], vary(lambda y: [*y, 2, 2], curve), INK, pictures.GROUND)
    classes = (some[positive[some]], POSITIVE, 1), (some[~positive[some]], NEGATIVE, 0.8)
    for name, (members, color, opacity) in zip(given.class_names(names), classes, strict=True):
        panel.dots(values[members], chance[members].clip(*panel.y), color, name, 3.6, opacity)
    level = vary(lambda rule: [np.clip(rule.threshold, *panel.y)] * 2, rule)
    panel.line(panel.x, level, name="one threshold", dashed=True)
    panel.line(across, curve, GREEN, "a threshold for each", 2.8)
    return Lab(
        "One threshold, or one each?",
        [price],
        [panel],
        [
            amount("gain with one threshold", vary(gain, one, price)),
            amount("gain with a threshold for each", vary(gain, each, price), GREEN),
        ],
        [
            readouts.threshold("the one threshold", ScoreAxis.for_probabilities(sweep), rule),
            amount("cases that it flags", vary(np.dot, one, stands_for)),
            amount("flagged with a threshold for each", vary(np.dot, each, stands_for)),
        ],
    )


def _axes(title: str, worth: Floats, chance: Floats) -> Panel:
    """Return axes for these cases, each logarithmic where it spans more than tenfold."""
    ends, log = {}, ""
    for name, values, highest in ("x", worth, np.inf), ("y", chance, 1):
        low, high = np.quantile(values[values > 0] if values.any() else 1, [0.005, 0.998])
        ends[name] = 0.0, min(pictures.round_top(1.05 * high), highest)
        if high > 10 * low:
            ends[name], log = (max(low, high / 1e6) / 1.2, min(1.5 * high, highest)), log + name
    return Panel(title, ends["x"], ends["y"], "worth, if positive", log=log)
