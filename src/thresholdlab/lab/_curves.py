"""The labs on the ROC and PR curves, and on what rare positives do to them."""

from collections.abc import Hashable, Sequence

import numpy as np

from .._core import inputs
from .._core.arrays import Ints
from .._display.palette import PURPLE
from ..plot import outlines
from ..plot.axis import ScoreAxis
from ..rule import Rule
from ..sweep import Sweep
from . import given, pictures, readouts, sliders
from .chart import Handle, Panel
from .page import Lab, Readout
from .studies import Study, part_of
from .varying import Control, Varying, pair, vary

RATES = ("recall", "false-positive rate")
MOST_DRAWN_CASES = 20_000_000  # over all the draws behind one mean


def curves(
    sweep: given.Scored,
    start: Hashable = None,
    positives: Sequence[int] = (),
    draws: int = 1000,
    shown: int = 0,
) -> Lab:
    """Move one threshold along the ROC and PR curves, side by side.

    Args:
        sweep: The scores.
        start: The first threshold shown.
        positives: Offer a switch that keeps only this many positives, and every negative.
            Up to four numbers. The sweep may have counts, but no weights or clusters.
        draws: The number of random draws behind the mean recall; fewer for a large sweep.
        shown: Which of those draws to show, counting from 0.
    """
    whole = outlines.sweep_of(sweep)
    line = sliders.threshold(ScoreAxis.of(whole), sweep, start)
    if not len(positives):
        rule = vary(whole.at, line)
        headline, details = readouts.measured(rule, *RATES), readouts.measured(rule, "precision")
        panels = _both_curves(whole, whole, rule, line)
        return Lab("One threshold, two curves", [line], panels, headline, details + _areas(whole))

    inputs.as_whole_number(len(positives), "The number of choices in positives", 4)
    keep = Control("Positives kept", {f"{n:,}": n for n in positives})
    most = max(2, MOST_DRAWN_CASES // whole.basis.positives_seen)
    draws = min(inputs.as_whole_number(draws, "draws", 10_000), most)
    inputs.as_whole_number(shown + 1, "shown + 1", draws)
    example, pooled = pair(vary(_keep_positives, whole, keep, draws, shown))
    rule = vary(Sweep.at, example, line)
    mean = readouts.value_of(vary(Sweep.at, pooled, line), "recall")
    over_draws = readouts.share(f"mean recall of {draws:,} draws", mean)
    return Lab(
        "Keep fewer of the positives",
        [keep, line],
        _both_curves(example, example, rule, line),
        readouts.measured(rule, "precision", "false positives"),
        [*readouts.measured(rule, *RATES), over_draws, *_areas(example)],
    )


def prevalence(sweep: given.Scored, start: Hashable = None) -> Lab:
    """Make positives rarer or commoner: the PR curve moves, and the ROC curve stands still.

    The classes are reweighted, as by :meth:`~thresholdlab.Sweep.at_prevalence`.

    Args:
        sweep: The scores. The slider starts at their own prevalence.
        start: The first threshold shown.
    """
    seen = outlines.sweep_of(sweep)
    line, mix = sliders.threshold(ScoreAxis.of(seen), sweep, start), sliders.prevalence(seen)
    moved = vary(seen.at_prevalence, mix)
    rule = vary(Sweep.at, moved, line)
    return Lab(
        "Make positives rarer",
        [mix, line],
        _both_curves(seen, moved, rule, line),
        readouts.measured(rule, "precision"),
        [*readouts.measured(vary(seen.at, line), *RATES), readouts.flagged(rule), *_areas(moved)],
    )


def _both_curves(
    ranked: Sweep | Varying[Sweep], sweep: Sweep | Varying[Sweep], rule: Varying[Rule], line: Handle
) -> list[Panel]:
    """Return the ROC curve of `ranked`, and the PR curve of `sweep`: the same, or reweighted."""
    roc = pictures.roc(pictures.HALF_WIDTH)
    pr = pictures.precision_recall(vary(lambda sweep: sweep.prevalence, sweep))
    roc.line(*pair(vary(outlines.roc, ranked, 150)), PURPLE)
    pr.line(*pair(vary(outlines.precision_recall, sweep, 150)), PURPLE)
    fpr, recall, precision = (readouts.value_of(rule, m) for m in ("fpr", "recall", "precision"))
    roc.dots(fpr, recall, name="this threshold", drags=line)
    pr.dots(recall, precision, drags=line)
    return [roc, pr]


def _areas(sweep: Sweep | Varying[Sweep]) -> list[Readout]:
    area = vary(lambda sweep: sweep.average_precision, sweep)
    return [readouts.auc(sweep), readouts.rate("average precision", area)]


def _keep_positives(sweep: Sweep, keep: int, draws: int, shown: int) -> tuple[Sweep, Sweep]:
    """Return one draw of `keep` positives with every negative, and all the draws pooled."""
    basis = sweep.basis
    if basis.weighted or basis.clusters or basis.assumed_prevalence:
        raise ValueError(
            "positives= draws single cases at random, so it needs a sweep without weights, "
            "clusters or an assumed prevalence. Use tl.lab.prevalence, which reweights instead."
        )
    inputs.as_whole_number(keep, "Each number in positives", basis.positives_seen)
    frame, rng = sweep.to_frame(), np.random.default_rng(0)
    positive, count = frame["positive"].to_numpy(), frame["count"].to_numpy()
    kept = [rng.choice(basis.positives_seen, keep, replace=False) for _ in range(draws)]

    def with_negatives(cases: Sequence[Ints]) -> Sweep:
        rows = np.cumsum(count * positive).searchsorted(np.concatenate(cases), side="right")
        weight = np.bincount(rows, minlength=len(frame)) + count * ~positive
        return part_of(sweep, frame, Study(np.flatnonzero(weight), weight[weight > 0]))

    return with_negatives([kept[shown]]), with_negatives(kept)
