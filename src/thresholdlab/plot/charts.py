"""The standard figures of a sweep."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._core.measures import MeasureLike, as_measure
from .._display import palette
from .._display.numbers import show_value
from ..rule import Rule
from ..sweep import Sweep
from . import outlines
from .axis import LOPSIDED, ScoreAxis, round_steps
from .labels import label_lines, mark
from .style import PALE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_POINTS = 4000
SQUARE = (4.8, 4.4)


def distributions(
    sweep: Sweep | Rule,
    threshold: float | str | None = None,
    *,
    names: tuple[str, str] = ("positive", "negative"),
    ax: Axes | None = None,
) -> Axes:
    """Draw each class's scores as a histogram: positives upwards, negatives downwards.

    With a threshold, mistakes are solid and right decisions are pale.
    """
    sweep, rule = _sweep_and_rule(sweep)
    axis = ScoreAxis.of(sweep)
    rule = rule if threshold is None else sweep.at(threshold)
    edges, positives, negatives = axis.histogram(sweep)
    ax = _axes(ax)
    alpha = 1 if rule is None else PALE
    halves = (positives, palette.POSITIVE, "bottom", 8), (-negatives, palette.NEGATIVE, "top", -8)
    for name, (heights, color, va, gap) in zip(names, halves, strict=True):
        ax.stairs(heights, edges, fill=True, color=color, alpha=alpha)
        note = ax.annotate(name, (1, 0), (4, gap), ax.get_yaxis_transform(), "offset points")
        note.set(color=color, va=va, rotation=90, weight="bold", parse_math=False)
    ax.axhline(0, color=palette.GREY, linewidth=0.8)
    if rule is not None:
        x = float(np.clip(axis.border(rule.threshold), *axis.ends))
        below, above = np.minimum(edges, x), np.maximum(edges, x)
        passed, flagged = (above, below) if sweep.scale.low_is_positive else (below, above)
        ax.stairs(positives, passed, fill=True, color=palette.POSITIVE)
        ax.stairs(-negatives, flagged, fill=True, color=palette.NEGATIVE)
        ax.axvline(x, ymax=0.91, color=palette.INK, linewidth=1.5)
        text = ax.text(x, 0.96, _threshold_label(rule), ha="center", va="center", parse_math=False)
        text.set_transform(ax.get_xaxis_transform())
    up, down, unit = positives.max(), negatives.max(), "cases"
    ylim = -down - (up + down) / 5, up + (up + down) / 5
    if max(up, down) > LOPSIDED * min(up, down):
        ylim, unit = (-1.4 * down, 1.4 * up), "cases (a scale for each class)"
        stretch = lambda y: y / np.where(y > 0, up, down), lambda y: y * np.where(y > 0, up, down)
        ax.set_yscale("function", functions=stretch)
        ax.set_yticks([-round_steps(0, down, 3)[1], 0, round_steps(0, up, 3)[1]])
    ax.yaxis.set_major_formatter(lambda value, _: f"{abs(value):,.10g}")
    ax.set(ylabel=unit, ylim=ylim)
    _set_x_axis(ax, axis, "score")
    return ax


def measures(
    sweep: Sweep | Rule, *measures: MeasureLike, label: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw one or more metrics, or a :class:`~thresholdlab.Cost`, against the threshold.

    Each line is named after its metric, unless you give a `label`. For a rule, the metric that
    it was chosen on is the default.
    """
    sweep, rule = _sweep_and_rule(sweep)
    if not measures and rule is not None and rule.goal is not None:
        measures = (rule.goal.measure,)
    if not measures:
        raise ValueError('Name at least one metric, as in measures(sweep, "precision", "recall").')
    chosen, axis = [as_measure(measure) for measure in measures], ScoreAxis.of(sweep)
    ax = _axes(ax)
    for measure in chosen:
        corners = axis.curve(sweep, measure, MOST_POINTS)
        ax.plot(*corners, label=label or (measure.name if len(chosen) > 1 else None))
    ax.set_ylabel(chosen[0].name if len(chosen) == 1 else "value")
    _set_x_axis(ax, axis, "threshold")
    if rule is not None:
        x = np.clip(sweep.scale.position(rule.threshold), *axis.ends)
        ax.axvline(
            x, color=palette.INK, linewidth=1.2, linestyle="--", label=_threshold_label(rule)
        )
        for measure in chosen:
            mark(ax, x, rule[measure], "")
    return label_lines(ax)


def roc(sweep: Sweep | Rule, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the ROC curve, with the diagonal that guessing gives."""
    sweep, rule = _sweep_and_rule(sweep)
    ax = _unit_square(ax, "false-positive rate", "recall")
    _baseline(ax, [0, 1], [0, 1], "guessing")
    ax.plot(*outlines.roc(sweep, MOST_POINTS), label=label or f"AUC {show_value(sweep.roc_auc)}")
    if rule is not None:
        _mark_rule(ax, rule, rule["fpr"], rule["recall"])
    return label_lines(ax)


def precision_recall(
    sweep: Sweep | Rule, *, label: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the precision–recall curve as steps, with the level that guessing gives."""
    sweep, rule = _sweep_and_rule(sweep)
    ax = _unit_square(ax, "recall", "precision")
    name = label or f"AP {show_value(sweep.average_precision)}"
    _baseline(ax, [0, 1], [sweep.prevalence] * 2, "guessing")
    ax.plot(*outlines.precision_recall(sweep, MOST_POINTS), label=name)
    if rule is not None:
        _mark_rule(ax, rule, rule["recall"], rule["precision"])
    return label_lines(ax)


def reliability(sweep: Sweep | Rule, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the observed share of positives against the stated probability.

    On a new figure, both axes are logarithmic if nearly all the probabilities are tiny.
    """
    sweep, rule = _sweep_and_rule(sweep)
    curve, axis, is_new = sweep.calibration().curve, ScoreAxis.for_probabilities(sweep), ax is None
    ax = _unit_square(ax, "stated probability", "observed share of positives")
    if is_new and axis.log:
        ax.set(xlim=axis.ends, ylim=axis.ends, xscale="log", yscale="log")
    ends = axis.ends if is_new else (0, 1)
    _baseline(ax, ends, ends, "calibrated")
    score, observed = curve["score"].to_numpy(), curve["observed"].to_numpy()
    rows = outlines.thin(score, observed, most=MOST_POINTS)
    ax.plot(score[rows], observed[rows], "o-" if len(rows) < 15 else "-", label=label)
    if rule is not None:
        x = np.clip(rule.threshold, score.min(), score.max())
        _mark_rule(ax, rule, x, np.interp(x, score, observed))
    return label_lines(ax)


def decision_curve(
    sweep: Sweep | Rule,
    thresholds: ArrayLike | None = None,
    *,
    label: str = "model",
    ax: Axes | None = None,
) -> Axes:
    """Draw net benefit against the threshold, beside flagging everyone and flagging nobody.

    The default thresholds are on a logarithmic axis if nearly all the probabilities are tiny.
    """
    sweep, rule = _sweep_and_rule(sweep)
    axis = ScoreAxis.for_probabilities(sweep)
    is_log = axis.log and thresholds is None
    table = sweep.net_benefit(axis.grid()[:-1] if is_log else thresholds).sort_index()
    ax = _axes(ax)
    _baseline(ax, table.index, table["treat_all"], "flag everyone")
    _baseline(ax, table.index, np.zeros(len(table)), "flag nobody", ":")
    ax.plot(table.index, table["model"], label=label)
    ax.set(xlabel="threshold", ylabel="net benefit")
    ax.set_ylim(-sweep.prevalence / 4, 1.08 * sweep.prevalence)
    if is_log:
        _set_x_axis(ax, axis, "threshold")
    if rule is not None and 0 < rule.threshold < 1:
        _mark_rule(ax, rule, rule.threshold, sweep.net_benefit([rule.threshold])["model"].item())
    return label_lines(ax)


def _sweep_and_rule(given: Sweep | Rule) -> tuple[Sweep, Rule | None]:
    return outlines.sweep_of(given), given if isinstance(given, Rule) else None


def _threshold_label(rule: Rule) -> str:
    """Write a rule's threshold, in no more digits than a figure has room for."""
    threshold, scale = rule.threshold, rule.sweep.scale
    if scale.grades or len(scale.show(threshold)) <= 8:
        return f"threshold {scale.show(threshold)}"
    return f"threshold ≈ {scale.show(float(f'{threshold:.4g}'))}"


def _mark_rule(ax: Axes, rule: Rule, x: float, y: float) -> None:
    """Put a dot on the rule, with its name on the side that is towards the middle."""
    if not np.isnan(y):
        ax.autoscale_view()
        across, up = (ax.transScale + ax.transLimits).transform((x, y))
        mark(ax, x, y, _threshold_label(rule), (8 if across < 0.6 else -8, 6 if up < 0.15 else -6))


def _set_x_axis(ax: Axes, axis: ScoreAxis, name: str) -> None:
    """Label the horizontal axis on the user's scale."""
    ax.set_xlabel(axis.label(name))
    if axis.log:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
    if grades := axis.scale.grades:
        places = range(0, len(grades), math.ceil(len(grades) / 10))
        names = [str(grades[place]) for place in places]
        ax.set_xticks(places, names, parse_math=False)
        if len(names) * max(map(len, names)) > 50:
            for label in ax.get_xticklabels():
                label.set(rotation=25, ha="right")
    elif axis.scale.in_percent:
        ax.xaxis.set_major_formatter(lambda value, _: axis.scale.show(round(float(value), 12)))


def _axes(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.subplots(figsize=size)[1]


def _baseline(ax: Axes, x: ArrayLike, y: ArrayLike, name: str, style: str = "--") -> None:
    """Draw a line to compare with, unless it is there already. Its name is written once."""
    drawn = [line for line in ax.lines if line.get_gid() == name]
    if not any(np.array_equal(line.get_ydata(), y) for line in drawn):
        ax.plot(x, y, style, color=palette.GREY, lw=1.2, gid=name, label=None if drawn else name)


def _unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    ax = _axes(ax, SQUARE)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    if ax.get_xscale() == "linear":
        ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    return ax
