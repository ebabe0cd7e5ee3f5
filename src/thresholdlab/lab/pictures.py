"""Pictures that several labs share.

Shading means what it does in the front page's story. Solid is a mistake, and pale is right.
A grey ground is flagged. Positives are orange, negatives are blue, and cost is green.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Bools, Floats, Ints
from .._display.numbers import show_exact_percent
from .._display.palette import BLUE, GOLD, GREEN, GREY, INK, NEGATIVE, POSITIVE, PURPLE
from ..plot.axis import LOPSIDED, Ends, ScoreAxis, round_steps
from ..plot.style import PALE
from ..sweep import Sweep
from .chart import Handle, Numbers, Panel, Swatch, Ticks, round_ticks
from .varying import Varying, every, pair, vary

MOST_POINTS = 240
GROUND = 0.07  # an opacity
HALF_WIDTH = (170, 200)


def over_scores(
    axis: ScoreAxis,
    title: str,
    y: Ends,
    name: str = "threshold",
    yticks: Ticks | None = None,
    top: int = 30,
) -> Panel:
    """Return a chart with an axis of scores across it."""
    log, stagger = "x" * axis.log, bool(axis.scale.grades)
    label, xticks = axis.label(name), _ticks(axis)
    return Panel(title, axis.ends, y, label, xticks, yticks, log=log, stagger=stagger, top=top)


def roc(size: tuple[int, int] = (340, 270)) -> Panel:
    ticks = percent_ticks(0, 1, 2)
    panel = Panel("Recall (ROC curve)", (0, 1), (0, 1), "false-positive rate", ticks, ticks, size)
    panel.line([0, 1], [0, 1], GREY, "guessing", 1.4, dashed=True)
    return panel


def precision_recall(prevalence: Numbers) -> Panel:
    ticks = percent_ticks(0, 1, 2)
    panel = Panel("Precision (PR curve)", (0, 1), (0, 1), "recall", ticks, ticks, HALF_WIDTH)
    panel.line([0, 1], vary(lambda p: [p, p], prevalence), GREY, width=1.4, dashed=True)
    return panel


def histogram(
    axis: ScoreAxis,
    sweep: Sweep | Varying[Sweep],
    border: Numbers,
    drags: Handle,
    names: tuple[str, str],
    cases: str,
    score: str = "score",
) -> Panel:
    """Return positives above an axis and negatives below it, with a line through them at `border`.

    Heights go by the square root, or the few cases near the threshold would be invisible.
    """
    edges, counts = axis.edges(), vary(lambda sweep: np.array(axis.histogram(sweep)[1:]), sweep)
    tallest = np.max(every(counts), axis=(0, 2))
    apart = bool(tallest.max() >= LOPSIDED * tallest.min())

    def classes(counts: Floats) -> tuple[Floats, Floats]:
        above, below = np.sqrt(counts / counts.max(axis=1 if apart else None, keepdims=True))
        return bars(edges, above), bars(edges, -below)

    title = f"{capital(cases)} (square-root scale{' for each class' * apart})"
    panel = over_scores(axis, title, (-1.05, 1.05), score, {}, top=40)
    name_halves(panel, {names[0]: POSITIVE, names[1]: NEGATIVE})
    low = axis.scale.low_is_positive
    flagged, passed = panel.side(border, leftward=low), panel.side(border, leftward=not low)
    panel.boxes([*panel.x, *panel.y], INK, opacity=GROUND, window=flagged)
    positives, negatives = pair(vary(classes, counts))
    for boxes, color, wrong in (positives, POSITIVE, passed), (negatives, NEGATIVE, flagged):
        panel.boxes(boxes, color, opacity=PALE)
        panel.boxes(boxes, color, window=wrong)
    panel.key += [Swatch("mistakes", "box", INK), Swatch("right decisions", "box", INK, PALE)]
    panel.rule(border, drags=drags)

    x = vary(lambda at: panel.pixel_x(np.clip(at, *panel.x)), border)
    left = vary(lambda x: f"← {'flag' if low else 'pass'}" if x > 50 else "", x)
    right = vary(lambda x: f"{'pass' if low else 'flag'} →" if x < panel.right - 42 else "", x)
    panel.text(vary(np.subtract, x, 7), panel.top - 7, left, "end")
    panel.text(vary(np.add, x, 7), panel.top - 7, right, "start")
    return panel


def name_halves(panel: Panel, names: dict[str, str]) -> None:
    """Write in the left margin what lies above 0 and what lies below, each in its colour."""
    for (name, color), anchor, gap in zip(names.items(), ("start", "end"), (-8, 8), strict=True):
        short = name if len(name) <= 15 else f"{name[:14]}…"
        panel.text(12, panel.pixel_y(0) + gap, short, anchor, True, color, upright=True)


def studies(
    title: str,
    name: str,
    ends: Ends,
    shares: Varying[Floats],
    outcome: Varying[Bools] | Varying[Ints],
    key: tuple[str, ...],
) -> Panel:
    """Return a histogram of one share from each of many studies, stacked by their outcome.

    An outcome is 0 for right, 1 for wrong, or 2 for no result. `key` names them in that order.
    """
    edges = np.array(round_steps(*ends, 50))
    ends = edges[0], edges[-1]

    def pile(shares: Floats, outcome: Ints, kind: int) -> Floats:
        bins = np.searchsorted(edges[1:-1], shares + 1e-9)
        bottom, top = (
            np.bincount(bins, under, len(edges) - 1) / np.bincount(bins).max()
            for under in (outcome > kind, outcome >= kind)
        )
        return np.column_stack([edges[:-1], edges[1:], bottom, top])

    panel = Panel(title, ends, (0, 1.05), name, percent_ticks(*ends), {}, (340, 220))
    for kind, label in enumerate(key):
        color, opacity = ((PURPLE, PALE), (PURPLE, 1), (GREY, 0.7))[kind]
        panel.boxes(vary(pile, shares, outcome, kind), color, label, opacity)
    return panel


def bars(edges: ArrayLike, heights: Floats) -> Floats:
    edges = np.asarray(edges)
    return np.column_stack([edges[:-1], edges[1:], 0 * heights, heights])


def percent_ticks(low: float, high: float, most: int = 5) -> dict[float, str]:
    return {at: show_exact_percent(at) for at in round_steps(low, high, most) if low <= at <= high}


def moving_ticks(low: Numbers, high: Numbers) -> Ticks:
    """Return ticks for an axis from 0 to 1 that stands for a range which varies."""

    def name(low: float, high: float, at: float) -> str:
        return f"{low + at * (high - low):z,.10g}"

    return {at: vary(name, low, high, at) for at in (0, 0.5, 1)}


def round_top(value: float) -> float:
    """Return a round number at or above a positive value, for the end of an axis."""
    return round_steps(0, value or 1, 5)[-1]


def colors(names: Iterable[str]) -> dict[str, str]:
    """Return a colour for each of a few models or groups, leaving orange to the positives."""
    return dict(zip(names, (PURPLE, GREEN, GOLD, BLUE), strict=False))


def dot_size(name: str, names: Iterable[str]) -> int:
    """Return a size that falls from one name to the next, so that no dot hides an earlier one."""
    return 10 + 6 * list(names)[::-1].index(name)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _ticks(axis: ScoreAxis) -> dict[float, str]:
    if axis.scale.grades:
        return dict(enumerate(map(axis.scale.show, axis.scale.grades)))
    ticks = round_ticks(*axis.ends, axis.log)
    return {at: axis.scale.show(at) for at in ticks} if axis.scale.in_percent else ticks
