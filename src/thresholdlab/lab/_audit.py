"""The lab on spending a budget of labels to find out a rule's recall."""

import numpy as np

from .._core.arrays import Floats
from .._display.numbers import show_percent
from .._display.palette import PURPLE
from ..plot import outlines
from ..rule import Rule
from . import given, pictures, readouts, sliders
from .page import Lab, Readout
from .varying import Control, pair, vary

BUDGETS, AUDITS = (100, 200, 500, 1000, 2000, 4000), 400
CLOSE = 0.05  # to the true recall


def audit(rule: Rule) -> Lab:
    """Spend a budget of labels in three ways, and see what each says about a rule's recall.

    The flagged cases have their labels already. Random audits draw with replacement.

    Args:
        rule: The threshold in use, on a sweep with every case's true label.
    """
    tp, fp, fn, tn = given.rule(rule).counts
    budgets = [budget for budget in BUDGETS if budget <= fn + tn]
    if not (budgets and tp):
        raise ValueError(
            f"An audit needs a rule that flags a positive, and passes {BUDGETS[0]} cases or more."
        )
    draws = np.random.default_rng(0).random((AUDITS, budgets[-1]))
    table = outlines.landmarks(rule.sweep)

    # Each plan returns the recall that each audit reports, and the false negatives that it finds.
    def just_under(budget: int) -> tuple[Floats, Floats]:
        reached = np.interp(tp + fp + budget, table["tp"] + table["fp"], table["tp"])
        return np.full(AUDITS, tp / reached), np.full(AUDITS, reached - tp)

    def from_all(budget: int) -> tuple[Floats, Floats]:
        case = draws[:, :budget] * (tp + fp + fn + tn)
        found, positives = np.sum(case < fn, axis=1), np.sum(case < fn + tp, axis=1)
        return 1 - found / np.maximum(positives, 1), found

    def from_passed(budget: int) -> tuple[Floats, Floats]:
        found = np.sum(draws[:, :budget] * (fn + tn) < fn, axis=1)
        return tp / (tp + found * (fn + tn) / budget), found

    plans = {"just under the line": just_under, "all cases, at random": from_all}
    plan = Control("Spend them on", plans | {"passed cases, at random": from_passed})
    budget = sliders.slider("Labels to buy", budgets, min(1000, budgets[-1]))
    recall, found = pair(vary(lambda plan, budget: plan(budget), plan, budget))
    is_far = vary(lambda recall: np.abs(recall - rule["recall"]) > CLOSE, recall)

    def middle(recall: Floats) -> str:
        return " to ".join(dict.fromkeys(map(show_percent, np.quantile(recall, [0.025, 0.975]))))

    key = f"within {100 * CLOSE:g} points", "further off"
    panel = pictures.studies(f"{AUDITS} audits", "recall reported", (0, 1), recall, is_far, key)
    panel.rule(rule["recall"], name="the truth", dashed=True)
    return Lab(
        "Spend an audit's budget",
        [budget, plan],
        [panel],
        [Readout("recall reported (middle 95% of audits)", vary(middle, recall), PURPLE)],
        [
            readouts.share("true recall", rule["recall"]),
            readouts.amount(
                "false negatives found, on average", vary(lambda n: n.mean().round(), found)
            ),
        ],
    )
