"""Sliders that hold round values, and whatever value they are asked to start at."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from .._core import inputs
from .._display.numbers import show_exact_percent, show_percent
from ..plot import outlines
from ..plot.axis import ScoreAxis, log_steps, round_steps
from ..sweep import Sweep
from . import given
from .readouts import show_threshold
from .varying import Control

MOST_STEPS = 250
MISS_PRICES = (0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


def slider(
    label: str,
    values: Iterable[float],
    start: float,
    show: Callable[[float], str] = "{:,.6g}".format,
) -> Control[float]:
    """Return a slider over these values and `start`, in rising order."""
    options = {show(value): value for value in [*values, start]}
    options = dict(sorted(options.items(), key=lambda option: option[1]))
    return Control(label, options, list(options).index(show(start)), slider=True)


def price(label: str, prices: Sequence[float], start: float) -> Control[float]:
    if not 0 < inputs.as_number(start, "start") < math.inf:
        raise ValueError(f"start is a price, so it must be above 0 and finite, not {start!r}.")
    return slider(label, prices, start)


def miss_price(scored: given.Scored, start: float | None, usual: float) -> Control[float]:
    """Return a slider on the price of a miss, which goes higher where positives are rarer."""
    if start is None:
        cost = given.error_prices(scored, miss=usual)
        start = float(cost.fn / cost.fp)
    highest = 2 / outlines.sweep_of(scored).prevalence
    higher = log_steps(200, highest, 4) if highest > 200 else []
    return price("A false negative costs", [*MISS_PRICES, *higher], start)


def prevalence(sweep: Sweep) -> Control[float]:
    def show(share: float) -> str:
        is_round = round(share, 12) in PREVALENCES
        return show_exact_percent(share) if is_round else show_percent(share, 1)

    others = [share for share in PREVALENCES if show_percent(share, 1) != show(sweep.prevalence)]
    return slider("Prevalence", others, sweep.prevalence, show)


def threshold(
    axis: ScoreAxis,
    scored: given.Several,
    start: Hashable,
    label: str = "Threshold",
    unit: str = "",
) -> Control[Hashable]:
    """Return a slider that starts at `start`, or at a rule's threshold, or in the middle."""
    scale = axis.scale
    steps = scale.grades or _recorded_scores(axis) or _round_thresholds(axis)
    steps = steps[:: 1 + (len(steps) - 1) // MOST_STEPS]
    if start is not None and not scale.grades:
        start = inputs.as_number(start, "start")
    wanted = [start] * (start is not None) + [rule.threshold for rule in given.rules_in(scored)]

    def show(threshold: Hashable) -> str:
        exact, short = scale.show(threshold), show_threshold(axis, threshold, 4)
        if math.isinf(scale.position(threshold)):
            return short
        name = exact if threshold in steps or exact == short else f"≈ {short}"
        return f"{name} {unit}".rstrip()

    options = {show(t): t for t in sorted([*steps, *wanted], key=scale.position)}
    first = show(wanted[0] if wanted else steps[(len(steps) - 1) // 2])
    return Control(label, options, list(options).index(first), slider=True)


def _recorded_scores(axis: ScoreAxis) -> Sequence[Hashable]:
    """Return the scores themselves if they are few and short, as deciles or mg/dL are."""
    if sum(sweep.basis.distinct_scores for sweep in axis.sweeps) > MOST_STEPS:
        return []
    places = np.concatenate([outlines.landmarks(sweep)["place"][1:] for sweep in axis.sweeps])
    scores = sorted({float(str(score)) for score in places.astype(axis.scale.dtype)})
    return scores if all(score == round(score, 2) for score in scores) else []


def _round_thresholds(axis: ScoreAxis) -> Sequence[Hashable]:
    """Return the axis's grid, with more steps wherever it passes many cases of both classes."""
    steps = axis.grid()
    lows, highs = zip(*(sweep.score_range for sweep in axis.sweeps), strict=True)
    for score, end in (min(lows), 0), (max(highs), -1):
        if not steps[0] <= score <= steps[-1]:  # reach past an outlier
            reach = abs(score - steps[end]) / 10
            steps = sorted([*steps, round_steps(score - reach / 9, score + reach / 9, 1)[end]])
    if min(lows) >= 0 and max(highs) <= 1:
        steps += [tenth / 10 for tenth in range(1, 10)]
    for sweep in axis.sweeps:
        recall, fpr = outlines.along(sweep, "recall"), outlines.along(sweep, "fpr")
        shares = np.linspace(0, 1, 24 // len(axis.sweeps) + 1)[1:-1]
        rows = np.searchsorted((recall + fpr) / 2, shares + 1e-9)
        rows = rows[(fpr[rows] > 0) & (recall[rows - 1] < 1)]  # where the classes overlap
        scores = outlines.landmarks(sweep)["place"].to_numpy()[rows]
        for low, high in pairwise(np.unique(scores).tolist()):
            apart = high - low > max(1e-300, 1e-12 * max(-low, high))
            if apart and not any(low < step < high for step in steps):
                steps.append(round_steps(low, high, 4)[1])
    return sorted(set(steps))
