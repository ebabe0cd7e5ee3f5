"""The labs on how often a study's threshold meets a floor on new cases."""

import numpy as np

from .._core import inputs
from .._core.arrays import Floats
from .._core.measures import ROUNDING, as_measure
from .._display.numbers import show_exact_percent, show_percent
from .._display.palette import NEGATIVE, PURPLE
from ..plot import outlines
from ..plot.axis import round_steps
from ..sweep import Sweep
from . import given, pictures, readouts, sliders
from .page import Lab, Readout
from .studies import Studies
from .varying import Control, every, pair, vary

POSITIVES, STUDIES = (20, 30, 50, 100, 200, 500, 1000), 1000
LABELS, LABELLED_STUDIES = (100, 200, 300, 500, 1000, 2000, 3000), 100
KEY = ("meets the floor", "breaks it")


def floor(sweep: given.Scored, floor: float | None = None) -> Lab:
    """Let many studies aim for a recall, and count how many meet the floor on new cases.

    Each study flags just enough of its own positives to reach the recall that it aims for.

    Args:
        sweep: The cases that stand for the whole population. Studies are drawn from them, with
            their weights, and in whole clusters.
        floor: The least recall that will do, 0.9 by default.
    """
    floor, sweep = _floor_on("recall", sweep, floor), outlines.sweep_of(sweep)
    studies = Studies(sweep, only_positives=True)
    size = studies.slider("Positives in a study", POSITIVES, 100)
    higher = [aim for aim in round_steps(floor, 1, 10) if aim > floor]
    aim = sliders.slider("Recall to aim for", higher, floor, show_exact_percent)
    aims = every(aim)

    runs = vary(_true_rates, studies, size, np.array(aims))
    recall, fpr = pair(vary(lambda runs, aim: runs[:, :, aims.index(aim)], runs, aim))
    broken = vary(lambda recall: recall < floor - ROUNDING, recall)
    lowest = min(floor - (1 - floor) / 2, *(np.quantile(values, 0.02) for values in every(recall)))
    ends = max(0, lowest), 1
    panel = pictures.studies(f"{STUDIES:,} studies", "true recall", ends, recall, broken, KEY)
    panel.rule(floor, name="the floor", dashed=True)
    return Lab(
        f"Keep recall above {show_exact_percent(floor)}",
        [size, aim],
        [panel],
        [
            readouts.share("studies that meet the floor", vary(lambda b: 1 - b.mean(), broken)),
            readouts.share("mean false-positive rate", vary(np.mean, fpr), NEGATIVE),
        ],
        [readouts.share("mean true recall", vary(np.mean, recall))],
    )


def labels(sweep: given.Scored, floor: float | None = None) -> Lab:
    """Label more replies, and see how many questions can be answered above a floor on precision.

    Each study answers as many as its own labels allow. One that finds no rule answers none.

    Args:
        sweep: Whether each reply was right, and its score. These stand for all questions. Studies
            are drawn from them, with their weights, and in whole clusters.
        floor: The least precision that will do, 0.9 by default.
    """
    floor, sweep = _floor_on("precision", sweep, floor), outlines.sweep_of(sweep)
    most = sweep.best("recall", at_least={"precision": floor})["selection_rate"]
    studies = Studies(sweep)
    size = studies.slider("Replies labelled", LABELS, 300)
    margin = Control("Margin", {"none": None, "95% confidence": 0.95})

    def judge(sample: Sweep, confidence: float | None) -> tuple[float, bool]:
        """Return the share that a sample's rule answers, and whether it breaks the floor."""
        try:
            chosen = sample.best("recall", at_least={"precision": floor}, confidence=confidence)
        except ValueError:
            return 0, False
        rule = sweep.at(chosen.threshold)
        return rule["selection_rate"], rule["precision"] < floor - ROUNDING

    def run(size: int, confidence: float | None) -> Floats:
        return np.array([judge(s, confidence) for s in studies.sweeps(size, LABELLED_STUDIES)])

    runs = vary(run, size, margin)
    answered, broken = vary(lambda runs: runs[:, 0], runs), vary(lambda runs: runs[:, 1] > 0, runs)
    ends = 0, min(1, max(1.2 * most, np.quantile(every(answered), 0.995)))
    title, name = f"{LABELLED_STUDIES} studies", "share of questions answered"
    outcome = vary(lambda answered, broken: np.where(answered, broken, 2), answered, broken)
    panel = pictures.studies(title, name, ends, answered, outcome, (*KEY, "finds no rule"))
    panel.rule(most, name="the most that the floor allows", dashed=True)
    return Lab(
        f"Buy labels for a precision of {show_exact_percent(floor)}",
        [size, margin],
        [panel],
        [
            readouts.share("questions answered, on average", vary(np.mean, answered)),
            Readout(
                "studies that break the floor", vary(show_percent, vary(np.mean, broken)), PURPLE
            ),
        ],
        [
            Readout(
                "studies that find no rule", vary(lambda a: show_percent(np.mean(a == 0)), answered)
            ),
            readouts.share("the most that could be answered", most),
        ],
    )


def _floor_on(name: str, scored: given.Scored, floor: float | None) -> float:
    """Return the floor that was asked for, or a rule's own on this measure, or 0.9."""
    limits = [limit for rule in given.rules_in(scored) if rule.goal for limit in rule.goal.limits]
    own = [limit.bound for limit in limits if limit.is_floor and limit.measure == as_measure(name)]
    return inputs.as_share([*own, 0.9][0] if floor is None else floor, "floor")


def _true_rates(studies: Studies, size: int, aims: Floats) -> Floats:
    """Return the true recall and false-positive rate, for each study and each aim."""
    chosen = []
    for rows, weight, _ in studies.draw(size, STUDIES):
        caught = np.arange(1, len(rows) + 1) if weight is None else np.cumsum(weight)
        chosen.append(rows[np.searchsorted(caught, caught[-1] * (aims - ROUNDING))])
    distinct, which = np.unique(np.ravel(chosen), return_inverse=True)
    table = studies.sweep.table("recall", "fpr", thresholds=studies.frame["score"].array[distinct])
    return table[["recall", "fpr"]].to_numpy()[which].T.reshape(2, STUDIES, -1)
