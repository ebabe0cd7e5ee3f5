"""Measures: ways to turn the four counts into one number, at many thresholds at once."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from types import CodeType
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import aggmetrics
import numpy as np

from .arrays import Amount, Bools, Floats, Rows
from .functions import UserFormula
from .scale import Scale
from .tally import BLOCK, Counts, Tally

if TYPE_CHECKING:
    from ..cost import Cost

ROUNDING = 1e-12  # values that agree this closely differ only by rounding noise


class Counted(Protocol):
    """Whatever a measure can be read from: a sample, or resamples of one."""

    @property
    def tally(self) -> Tally: ...

    @property
    def scale(self) -> Scale: ...

    def total_cost(self, cost: Cost) -> Floats: ...


@dataclass(frozen=True)
class Measure:
    """All that is known about a measure.

    Attributes:
        name: What results call it.
        formula: In terms of tp, fp, fn, tn and sqrt. A user's function has none.
        bounds: The lowest and the highest value that it can take. From 0 to infinity makes it a
            ratio, whose interval is on the log scale.
        words: What it is, for a reader who does not know it. It may hold {cases} and {positives}.
        aliases: Its other names.
        greater_is_better: Its direction.
        numerator: For a share or a number of cases, the counts that it adds up.
        denominator: For a share, the counts that those are out of.
        cost: The prices, if it is a total cost.
        function: The user's own formula, if it is one.
    """

    name: str
    formula: str
    bounds: tuple[float, float]
    words: str = ""
    aliases: str = ""
    greater_is_better: bool = True
    numerator: frozenset[str] = frozenset()
    denominator: frozenset[str] = frozenset()
    cost: Cost | None = None
    function: UserFormula | None = None

    @property
    def is_share(self) -> bool:
        return bool(self.denominator)

    @property
    def is_total(self) -> bool:
        """Whether it is a cost or a number of cases, and so grows with the sample."""
        return self.cost is not None or bool(self.numerator and not self.denominator)

    @property
    def is_ratio(self) -> bool:
        return self.bounds == _RATIO and not self.is_total

    @property
    def cost_per_case(self) -> Cost | None:
        """The prices, if they differ by case. Then the four counts do not give the total."""
        return self.cost if self.cost is not None and self.cost.per_case else None

    @property
    def in_numerator(self) -> Bools:
        """Which of (tp, fp, fn, tn) it adds up."""
        return np.array([name in self.numerator for name in Counts._fields])

    @property
    def in_denominator(self) -> Bools:
        """Which of (tp, fp, fn, tn) it rests on: all of them, unless it is a share."""
        return np.array([name in self.denominator or not self.is_share for name in Counts._fields])

    @property
    def within_a_class(self) -> bool:
        """Whether it is a share of the positives alone, or of the negatives alone."""
        return self.denominator in ({"tp", "fn"}, {"fp", "tn"})

    @property
    def has_fixed_denominator(self) -> bool:
        """Whether it is a share of cases that are the same at every threshold."""
        return self.within_a_class or len(self.denominator) == 4

    def is_same_as(self, other: Measure) -> bool:
        """Two costs with the same prices have one formula, unless those differ by case."""
        ours, theirs = ((m.name, m.formula, m.function, m.cost_per_case) for m in (self, other))
        return ours == theirs

    def of_counts(self, counts: Counts) -> Floats:
        """Return the value for arrays of counts: NaN where it is undefined."""
        with np.errstate(all="ignore"):
            if self.function is not None:
                values = self.function(*map(np.ravel, counts)).reshape(np.shape(counts.tp))
            else:
                values = eval(_compiled(self.formula), {"sqrt": np.sqrt}, counts._asdict())
        if self.is_ratio or self.function is not None:
            return np.where(np.isfinite(values), values, np.nan)
        return values

    def at_rows(self, counted: Counted, rows: Rows) -> Floats:
        """Return the value at some rows of the tally."""
        if self.cost_per_case:
            return counted.total_cost(self.cost_per_case)[rows]
        return self.of_counts(counted.tally.counts(rows))

    def at_every_row(self, counted: Counted) -> Floats:
        values = np.empty(counted.tally.tp.shape)
        step = len(values) if self.cost_per_case else BLOCK
        for start in range(0, len(values), step):
            rows = slice(start, start + step)
            values[rows] = self.at_rows(counted, rows)
        return values

    def noise(self, value: Floats, values: Floats, cases: Amount) -> Amount:
        """Return how far rounding alone could have moved one of these values."""
        if self.cost is not None:  # gains cancel losses
            return ROUNDING * (abs(value) + self.cost.typical_gain * cases)
        if self.bounds[0] < 0:  # it may subtract rates, whose rounding outlasts a result of 0
            return ROUNDING * np.maximum(abs(value), np.minimum(1, np.fmax.reduce(abs(values))))
        return ROUNDING * abs(value)


@runtime_checkable
class CostLike(Protocol):
    """A `Cost`, which knows its own measure."""

    def as_measure(self) -> Measure: ...


MeasureLike = str | CostLike | Measure | Callable[..., Amount]


def _share(
    name: str, above: str, below: str, words: str, aliases: str, greater_is_better: bool = True
) -> Measure:
    formula = f"({above}) / ({below})" if "+" in above else f"{above} / ({below})"
    return Measure(
        name, formula, _UNIT, words, aliases, greater_is_better, _terms(above), _terms(below)
    )


def _number(name: str, formula: str, words: str, aliases: str) -> Measure:
    return Measure(name, formula, (0, inf), words, aliases, False, _terms(formula))


def _terms(total: str) -> frozenset[str]:
    return frozenset(map(str.strip, total.split("+")))


_ALL = "tp + fp + fn + tn"
_RECALL, _FPR = "tp / (tp + fn)", "fp / (fp + tn)"
_UNIT, _SIGNED, _RATIO = (0, 1), (-1, 1), (0, inf)

# fmt: off
TABLE = (
    _share("recall", "tp", "tp + fn", "share of {positives} caught",
           "sensitivity, true positive rate, TPR, hit rate, detection rate"),
    _share("specificity", "tn", "fp + tn", "share of other {cases} not flagged",
           "true negative rate, TNR, selectivity"),
    _share("precision", "tp", "tp + fp", "share of flags that are right",
           "positive predictive value, PPV"),
    _share("npv", "tn", "fn + tn", "share of unflagged {cases} that are negative",
           "negative predictive value"),
    _share("accuracy", "tp + tn", _ALL, "share of right decisions", "label accuracy"),
    _share("fnr", "fn", "tp + fn", "share of {positives} missed",
           "false negative rate, miss rate", greater_is_better=False),
    _share("fpr", "fp", "fp + tn", "share of other {cases} flagged",
           "false positive rate, fall-out, false alarm rate", greater_is_better=False),
    _share("fdr", "fp", "tp + fp", "share of flags that are wrong",
           "false discovery rate", greater_is_better=False),
    _share("for", "fn", "fn + tn", "share of unflagged {cases} that are positive",
           "false omission rate", greater_is_better=False),
    _share("error_rate", "fp + fn", _ALL, "share of wrong decisions",
           "zero_one_loss, hamming_loss", greater_is_better=False),
    _share("selection_rate", "tp + fp", _ALL, "share of {cases} flagged",
           "flag rate, alert rate, approval rate", greater_is_better=False),
    _number("flagged", "tp + fp", "number of flags", "predicted positives"),
    _number("false_positives", "fp", "number of false alarms", "false alarms"),
    _number("false_negatives", "fn", "number of misses", "misses"),
    Measure("f1", "2 * tp / (2 * tp + fp + fn)", _UNIT,
            "F1 score (a balance of misses and false alarms)", "F-measure, Dice"),
    Measure("f2", "5 * tp / (5 * tp + fp + 4 * fn)", _UNIT,
            "F2 score (a balance that counts misses more than false alarms)"),
    Measure("f0.5", "1.25 * tp / (1.25 * tp + fp + 0.25 * fn)", _UNIT,
            "F0.5 score (a balance that counts false alarms more than misses)"),
    Measure("jaccard", "tp / (tp + fp + fn)", _UNIT,
            "Jaccard index (the overlap between flags and {positives})",
            "IoU, critical success index, CSI, threat score"),
    Measure("balanced_accuracy", f"({_RECALL} + tn / (tn + fp)) / 2", _UNIT,
            "balanced accuracy (the mean of each class's share of right decisions)"),
    Measure("gmean", f"sqrt({_RECALL} * tn / (tn + fp))", _UNIT,
            "G-mean (the geometric mean of each class's share of right decisions)",
            "geometric mean"),
    Measure("fowlkes_mallows", "tp / sqrt((tp + fp) * (tp + fn))", _UNIT,
            "Fowlkes–Mallows index (a balance of misses and false alarms)"),
    Measure("informedness", f"{_RECALL} - {_FPR}", _SIGNED,
            "Youden index (the share of {positives} caught, minus the share of others flagged)",
            "Youden, Youden's J, Youden's index, Youden index, KS"),
    Measure("markedness", "tp / (tp + fp) - fn / (fn + tn)", _SIGNED,
            "markedness (how much more common {positives} are among the flagged)"),
    Measure("mcc", "(tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))",
            _SIGNED, "Matthews correlation (between decisions and outcomes)",
            "matthews_corrcoef, Matthews correlation coefficient, phi"),
    Measure("kappa", "2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))",
            _SIGNED, "kappa (agreement between decisions and outcomes, beyond chance)",
            "cohen_kappa, Cohen's kappa"),
    Measure("positive_likelihood_ratio", f"({_RECALL}) / ({_FPR})", _RATIO,
            "positive likelihood ratio (what a flag multiplies the odds by)", "LR+, PLR"),
    Measure("negative_likelihood_ratio", "(fn / (tp + fn)) / (tn / (fp + tn))", _RATIO,
            "negative likelihood ratio (what no flag multiplies the odds by)", "LR-, NLR",
            greater_is_better=False),
    Measure("diagnostic_odds_ratio", "tp * tn / (fp * fn)", _RATIO,
            "diagnostic odds ratio (the odds after a flag, over the odds after no flag)", "DOR"),
    Measure("lift", f"(tp / (tp + fp)) / ((tp + fn) / ({_ALL}))", _RATIO,
            "lift (how many times as common {positives} are among the flagged)"),
)
# fmt: on


def as_measure(measure: MeasureLike) -> Measure:
    """Look up a name, or wrap a cost or a function."""
    if isinstance(measure, Measure):
        return measure
    if isinstance(measure, CostLike):
        return measure.as_measure()
    if isinstance(measure, str | aggmetrics.BinaryMeasure):
        return _look_up(measure)
    if callable(measure):
        name = getattr(measure, "__name__", "measure")
        return _wrap(measure, name.replace("<lambda>", "measure"))
    raise ValueError(
        f'A measure is a name such as "f1", a Cost, or a function of (tp, fp, fn, tn), '
        f"not {measure!r}."
    )


def _key(name: str) -> str:
    """Drop capitals, spacing and scikit-learn's ending, but not the sign of LR+ and LR-."""
    name = name.strip().lower().replace("−", "-")
    return re.sub(r"[\s_'’]|-(?!$)", "", name).removesuffix("score")


_BY_KEY = {_key(n): m for m in TABLE for n in [m.name, *m.aliases.split(", ")] if n}


def _look_up(name: str | aggmetrics.BinaryMeasure) -> Measure:
    """Prefer what a user has registered with aggmetrics, and take its other names for ours."""
    try:
        known = aggmetrics.get_measure(name)
    except KeyError:
        pass
    else:
        name = known.name
        if not str(getattr(known.fn, "__module__", "")).startswith("aggmetrics."):
            return _wrap(known.fn, name, known.greater_is_better)
    if _key(name) in _BY_KEY:
        return _BY_KEY[_key(name)]
    close = difflib.get_close_matches(_key(name), _BY_KEY, n=1, cutoff=0.8)
    guess = f" Did you mean {_BY_KEY[close[0]].name!r}?" if close else ""
    if _key(name) in ("auc", "rocauc", "averageprecision", "ap"):
        guess = " That judges the whole ranking: see sweep.roc_auc and sweep.average_precision."
    raise ValueError(
        f"There is no measure of a threshold called {name!r}.{guess} Choose from "
        f"{', '.join(sorted(m.name for m in TABLE))}; or pass a Cost, or a function of "
        "(tp, fp, fn, tn)."
    )


def _wrap(function: Callable[..., Amount], name: str, greater_is_better: bool = True) -> Measure:
    formula = UserFormula.checked(function, name)
    return Measure(name, "", (-inf, inf), greater_is_better=greater_is_better, function=formula)


@lru_cache(maxsize=256)
def _compiled(formula: str) -> CodeType:
    """Formulas come from the table above, or from a cost's numbers: never from a user's text."""
    return compile(formula, "<measure>", "eval")
