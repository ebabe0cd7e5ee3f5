"""What can be done once scores are probabilities: calibration, net benefit and prior shift."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .._core import inputs
from .._core.arrays import Amount, Floats, Ints
from .._core.tally import Tally


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """The Brier score, split as miscalibration − discrimination + uncertainty.

    Attributes:
        brier: The mean squared gap between probability and outcome. Lower is better.
        miscalibration: How much of it perfect recalibration would remove on these cases.
        discrimination: How much the recalibrated scores improve on quoting the prevalence.
        uncertainty: The Brier score of quoting the prevalence for every case.
    """

    brier: float
    miscalibration: float
    discrimination: float
    uncertainty: float
    _curve: pd.DataFrame

    @property
    def curve(self) -> pd.DataFrame:
        """The reliability curve, by isotonic regression.

        For each distinct `score`, ascending: the `observed` share of positives, and the `cases`.
        """
        return self._curve.copy()

    def __repr__(self) -> str:
        return (
            f"Brier score {self.brier:.4f} = miscalibration {self.miscalibration:.4f}"
            f" - discrimination {self.discrimination:.4f} + uncertainty {self.uncertainty:.4f}"
        )


def calibration(tally: Tally) -> Calibration:
    """The CORP decomposition of the Brier score (Dimitriadis, Gneiting and Jordan 2021)."""
    from scipy.optimize import isotonic_regression

    score, positives, negatives = (
        column[::-1] for column in (tally.thresholds[1:], np.diff(tally.tp), np.diff(tally.fp))
    )
    cases = positives + negatives
    if not cases.all():  # a weight so small that it was lost in the running total
        score, positives, negatives, cases = np.array([score, positives, negatives, cases])[
            :, cases > 0
        ]
    observed = isotonic_regression(positives / cases, weights=cases).x

    def brier(p: Floats) -> float:
        return float((positives * (1 - p) ** 2 + negatives * p**2).sum() / tally.cases)

    given, recalibrated = brier(score), brier(observed)
    uncertainty = float(tally.positives * tally.negatives / tally.cases**2)
    curve = pd.DataFrame({"score": score, "observed": observed, "cases": cases})
    return Calibration(
        given,
        max(0.0, given - recalibrated),
        max(0.0, uncertainty - recalibrated),
        uncertainty,
        curve,
    )


def net_benefit(tally: Tally, rows: Ints, t: Floats) -> pd.DataFrame:
    """Vickers and Elkin's (2006) net benefit, at thresholds `t`, which give these rows."""
    outside = (t < 0) | (t >= 1)
    if outside.any():
        raise ValueError(
            f"Net benefit is undefined at threshold {t[outside][0]:g}: it weighs a false alarm "
            "by t / (1 - t), so thresholds must be at least 0 and below 1."
        )
    odds = t / (1 - t)
    columns = {
        "model": (tally.tp[rows] - odds * tally.fp[rows]) / tally.cases,
        "treat_all": (tally.positives - odds * tally.negatives) / tally.cases,
    }
    return pd.DataFrame(columns, index=pd.Index(t, name="threshold"))


def shift_prior(p: ArrayLike, old: float, new: float) -> pd.Series | Amount:
    """Restate probabilities for a population with another prevalence.

    It is right only if each class looks as it did, and only the prevalence has changed.

    Args:
        p: One probability or several, calibrated at the old prevalence.
        old: The prevalence among the cases that the model was trained on.
        new: The prevalence where it is to be used.

    Returns:
        A number for a number, a Series for a Series, and otherwise an array.

    Example:
        >>> round(shift_prior(0.5, old=0.5, new=0.1), 3)
        0.1
    """
    old, new = inputs.as_share(old, "old"), inputs.as_share(new, "new")
    given = inputs.as_probabilities(p, "score p")
    positive, negative = given * new / old, (1 - given) * (1 - new) / (1 - old)
    return inputs.shaped_like(p, positive / (positive + negative), getattr(p, "name", None))


def estimate_prevalence(p: ArrayLike, old: float) -> float:
    """Estimate the prevalence among new cases from their probabilities alone, with no labels.

    This is the maximum-likelihood estimate: the prevalence at which the shifted
    probabilities average to that same prevalence. It assumes what :func:`shift_prior`
    assumes, and can be far off when anything else has changed.

    Args:
        p: The new cases' probabilities, from a model calibrated at the old prevalence.
        old: The prevalence among the cases that the model was trained on.
    """
    from scipy.optimize import brentq

    old = inputs.as_share(old, "old")
    given = inputs.as_probabilities(p, "score p")
    positive, negative = given / old, (1 - given) / (1 - old)
    gap = positive - negative
    if np.allclose(gap, 0, atol=1e-12):
        raise ValueError(
            "p is empty, or equals the old prevalence throughout, so it says nothing about "
            "the new one. Pass the new cases' probabilities, from a model that tells them apart."
        )

    def slope(prevalence: float) -> float:  # of the log-likelihood, which has one peak
        return float(np.mean(gap / (negative + prevalence * gap)))

    low, high = 1e-12, 1 - 1e-12
    if slope(low) <= 0:
        return 0.0
    return 1.0 if slope(high) >= 0 else float(brentq(slope, low, high))
