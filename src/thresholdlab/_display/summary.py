"""How sweeps and rules show themselves, as text and in a notebook."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .numbers import (
    show_amount,
    show_exact_percent,
    show_percent,
    show_stretch,
    show_threshold,
    show_value,
)
from .templates import render

if TYPE_CHECKING:
    from .._core.goal import Goal
    from .._core.scale import Threshold
    from ..rule import Rule
    from ..sweep import Sweep

MOST_STRETCHES = 4
Labels = tuple[Hashable, Hashable]  # the positive one, then the negative


@dataclass(frozen=True)
class Summary:
    """A title, some lines, and perhaps a small table whose first row and column are headings."""

    title: str
    lines: list[str]
    table: list[list[str]]

    def text(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.table, strict=True)]
        rows = ["  ".join(map(str.rjust, row, widths)) for row in self.table]
        return "\n  ".join([self.title, *rows, *self.lines])

    def html(self) -> str:
        return render("_display/summary.html", **vars(self))


def of_sweep(sweep: Sweep, labels: Labels) -> Summary:
    basis, scale = sweep.basis, sweep.scale
    share = show_percent(sweep.prevalence, 1).replace(".0%", "%")
    title = f"Sweep of {show_amount(basis.cases_seen)} cases"
    title += f" in {basis.clusters:,} clusters, " if basis.clusters else ", "
    lines = []
    if basis.assumed_prevalence is not None:
        title += f"reweighted to {show_exact_percent(basis.assumed_prevalence)} positive"
    else:
        title += f"{show_amount(basis.positives_seen)} positive"
        title += "" if basis.weighted else f" ({share})"
    if basis.weighted:
        lines.append(
            f"weighted to stand for {show_amount(basis.cases)} cases, "
            f"{show_amount(basis.positives)} positive ({share})"
        )
    low, high = (show_threshold(s) if scale.grades else f"{s:.3g}" for s in sweep.score_range)
    direction = "; low is positive" if scale.low_is_positive else ""
    lines += [
        f"{basis.distinct_scores:,} distinct scores, from {low} to {high}{direction}",
        f"ROC AUC {show_value(sweep.roc_auc)}, "
        f"average precision {show_value(sweep.average_precision)}",
    ]
    return Summary(title, lines + _which_is_positive(labels), [])


def of_rule(rule: Rule, labels: Labels) -> Summary:
    basis, counts = rule.sweep.basis, rule.counts
    tp, fp, fn, tn = map(show_amount, counts)
    table = [
        ["", "flagged", "not flagged"],
        ["positive", f"tp {tp}", f"fn {fn}"],
        ["negative", f"fp {fp}", f"tn {tn}"],
    ]
    usual = ("recall", "specificity", "precision", "accuracy")
    lines = [", ".join(f"{name} {show_value(rule[name])}" for name in usual)]
    lines += _which_is_positive(labels)
    if basis.weighted:
        lines.append(f"Counts are weighted, from {show_amount(basis.cases_seen)} cases seen.")
    if basis.assumed_prevalence is not None:
        share = show_exact_percent(basis.assumed_prevalence)
        lines.append(f"Counts are reweighted to {share} positive.")
    if rule.goal is not None:
        lines += _how_chosen(rule, rule.goal)
    sign = "<=" if rule.sweep.scale.low_is_positive else ">="
    title = f"Rule: flag when score {sign} {show_threshold(rule.threshold)}"
    if not counts.tp + counts.fp or not counts.fn + counts.tn:
        title += f", which flags {'everyone' if counts.tp + counts.fp else 'nobody'}"
    return Summary(title, lines, table)


def _which_is_positive(labels: Labels) -> list[str]:
    """Only 1 against 0 needs no saying. Against −1, either may be meant: −1 can mark outliers."""
    return [] if labels == (1, 0) else [f"positive label: {labels[0]!r}"]


def _how_chosen(rule: Rule, goal: Goal) -> list[str]:
    measure, scale, optima = goal.measure, rule.sweep.scale, rule.optima
    name = measure.name if measure.cost is None else repr(measure.cost)
    limits = f" with {goal.describe_limits()}" if goal.limits else ""
    value = (show_amount if measure.is_total else show_value)(rule[measure])
    where = " and ".join(_stretch(rule, low, high) for low, high in optima[:MOST_STRETCHES])
    if len(optima) > MOST_STRETCHES:
        where += f" and {len(optima) - MOST_STRETCHES:,} more stretches"
    direction = "Highest" if measure.greater_is_better else "Lowest"
    lines = [f"{direction} {name}{limits}: {value}, for thresholds in {where}"]
    for who, threshold in ("nobody", scale.flags_nobody), ("everyone", -scale.flags_nobody):
        if threshold in (*optima[0], *optima[-1]):
            lines.append(f"A trivial rule is among the best: flag {who}, whatever the score.")
    return lines + ([goal.promise] if goal.promise else [])


def _stretch(rule: Rule, low: Threshold, high: Threshold) -> str:
    scale = rule.sweep.scale
    if scale.grades:
        ends = f"{show_threshold(low)}, {show_threshold(high)}"
    else:
        ends = show_stretch(low, high, scale.low_is_positive, rule.threshold)
    return f"[{ends})" if scale.low_is_positive else f"({ends}]"
