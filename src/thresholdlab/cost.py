"""The price of each outcome."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ._core import inputs
from ._core.arrays import Amount, Bools, Floats
from ._core.inputs import Alignment
from ._core.labels import as_labels
from ._core.measures import Measure
from ._core.tally import Counts

_OUTCOMES = ("fp", "fn", "tp", "tn")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Cost:
    """What each outcome costs: a cost matrix. Write a gain as a negative cost.

    Each price is one number, or one value per case in the order of the cases. Such a column
    may be blank where it can never be charged, as `fn` is for a negative case.

    Args:
        fp: The cost of a false positive: a negative case that is flagged.
        fn: The cost of a false negative: a positive case that is not flagged.
        tp: The cost of a true positive, such as the price of acting.
        tn: The cost of a true negative.

    Example:
        >>> round(Cost(fp=1, fn=5).threshold, 4)
        0.1667
    """

    fp: Amount
    fn: Amount
    tp: Amount = 0
    tn: Amount = 0
    _alignment: Alignment | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        for outcome in _OUTCOMES:
            object.__setattr__(self, outcome, self._checked(outcome, getattr(self, outcome)))
        alarm, miss = self._regrets()
        if np.all(alarm < 0) or np.all(miss < 0) or np.any((alarm < 0) & (miss < 0)):
            raise ValueError(
                "These prices make a mistake cheaper than the right answer (fp below tn, or fn "
                "below tp). Write losses as positive numbers and gains as negative ones."
            )
        if not (np.any(alarm) or np.any(miss)):
            raise ValueError("With these prices no decision matters. Give fp or fn a higher cost.")

    @property
    def per_case(self) -> bool:
        """Whether any price differs from case to case."""
        return self._alignment is not None

    @property
    def threshold(self) -> Amount:
        """The probability from which flagging is the cheaper choice.

        It is (fp − tn) / ((fp − tn) + (fn − tp)), and assumes calibrated probabilities.
        With prices per case it is an array: `inf` where flagging a case can never pay,
        and 0 where it always does.
        """
        alarm, miss = self._regrets_known_beforehand()
        with np.errstate(divide="ignore", invalid="ignore"):
            threshold = np.where(alarm <= 0, 0.0, np.divide(alarm, alarm + miss))
        threshold = np.where((miss < 0) | ((miss == 0) & (alarm == 0)), inf, threshold)
        return threshold if self.per_case else float(threshold)

    def saving(self, p: ArrayLike) -> pd.Series | Amount:
        """Return what flagging each case is expected to save: p (fn − tp) − (1 − p) (fp − tn).

        It is a score like any other. With calibrated probabilities, the cheapest rule is
        ``Sweep(y, cost.saving(p)).at(0)``, and within a budget the top of this ranking.

        Returns:
            A Series for a Series, a number if `p` and each price is one, and otherwise an array.

        Example:
            >>> Cost(fp=5, tp=5, fn=[20, 1000]).saving([0.1, 0.1]).round(2).tolist()
            [-3.0, 95.0]
        """
        alarm, miss = self._regrets_known_beforehand()
        probability = inputs.as_probabilities(p, "score p")
        if np.ndim(p) and self._alignment is not None:
            Alignment("p", p).match(self._alignment)
        return inputs.shaped_like(p, probability * miss - (1 - probability) * alarm, "saving")

    def total(self, y: ArrayLike, flagged: ArrayLike, pos_label: Hashable = None) -> float:
        """Return the total cost of any decisions, whether or not one threshold made them.

        Args:
            y: The true labels. One class is enough, as on a day with no positive case.
            flagged: True for each case that is flagged.
            pos_label: The positive label, as for :class:`Sweep`.
        """
        decisions = inputs.as_numbers(flagged, "flagged")
        if not len(decisions) and not np.size(y):
            return 0.0
        positive, _ = as_labels(y, pos_label, needs_both=False)
        cure = "Pass decisions, such as score >= threshold."
        undecided = (decisions != 0) & (decisions != 1)
        inputs.refuse_rows(undecided, flagged, "flagged is neither true nor false", cure)
        alignment = Alignment("y", y)
        alignment.add("flagged", flagged)
        return float(np.where(decisions, *self.by_case(positive, alignment)).sum())

    def as_measure(self) -> Measure:
        """Return the total cost as a measure. With prices per case, it has no formula.

        :meta private:
        """
        prices = {} if self.per_case else {n: getattr(self, n) for n in Counts._fields}
        formula = " + ".join(f"{price!r} * {n}" for n, price in prices.items() if price)
        bounds = -inf, inf
        return Measure("cost", formula, bounds, "total cost", greater_is_better=False, cost=self)

    def by_case(self, positive: Bools, alignment: Alignment) -> tuple[Floats, Floats]:
        """Return what each case costs if it is flagged, and if it is not.

        :meta private:
        """
        if self._alignment is not None:
            alignment.match(self._alignment)
            cure = "That cost can apply to this case, so fill it in."
            self._refuse_blanks(
                {"tp": positive, "fn": positive, "fp": ~positive, "tn": ~positive}, cure
            )
        tp, fp, fn, tn = (np.asarray(price) for price in (self.tp, self.fp, self.fn, self.tn))
        return np.where(positive, tp, fp), np.where(positive, fn, tn)

    @cached_property
    def typical_gain(self) -> float:
        """The mean gain from the outcome that gains most, or 0 if none does.

        :meta private:
        """
        return max(0.0, *(-np.mean(np.fmin(getattr(self, n), 0)) for n in _OUTCOMES))

    def __repr__(self) -> str:
        prices = {outcome: getattr(self, outcome) for outcome in _OUTCOMES}
        shown = (
            f"{name}=per case" if np.ndim(price) else f"{name}={price:.10g}"
            for name, price in prices.items()
            if name in ("fp", "fn") or np.any(price)
        )
        return f"Cost({', '.join(shown)})"

    def _regrets(self) -> tuple[Amount, Amount]:
        """Return how much more a false positive, and a false negative, cost than being right."""
        return self.fp - self.tn, self.fn - self.tp

    def _regrets_known_beforehand(self) -> tuple[Amount, Amount]:
        self._refuse_blanks(
            dict.fromkeys(_OUTCOMES, True),
            "Deciding case by case needs every case's prices, and blanks for one class reveal its "
            "label. Use a price that is known before the outcome, or one threshold for all, "
            "from sweep.best(cost).",
        )
        return self._regrets()

    def _refuse_blanks(self, needed: Mapping[str, Bools | bool], cure: str) -> None:
        for outcome, rows in needed.items():
            if np.ndim(price := getattr(self, outcome)):
                blank = np.isnan(price) & rows
                inputs.refuse_rows(blank, self._alignment, f"The cost {outcome} is missing", cure)

    def _checked(self, outcome: str, given: ArrayLike) -> Amount:
        name = f"the cost {outcome}"
        if (array := inputs.as_array(given, name)).ndim == 0:
            price = array.item()
            if not isinstance(price, inputs.NUMBER) or not np.isfinite(float(price)):
                raise ValueError(f"{name.capitalize()} must be a finite number, not {given!r}.")
            return float(price)
        prices = np.array(inputs.as_numbers(given, name, blanks=True), dtype=np.float64)
        prices.flags.writeable = False
        alignment = self._alignment or Alignment(name, given)
        alignment.add(name, given)
        object.__setattr__(self, "_alignment", alignment)
        return prices
