"""A simulated population, against whose truth a method can be judged."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core import inputs
from .._core.arrays import Amount, Bools, Floats
from .._core.measures import MeasureLike, as_measure
from .._core.tally import Counts

Seed = int | np.random.Generator


@dataclass(frozen=True)
class Population:
    """A simulated population, in which every true probability and true rate is known.

    Each case shows one piece of evidence, which is normal with standard deviation 1.
    Its mean is 0 for negatives and `separation` for positives: the binormal model.

    Args:
        prevalence: The share of positives.
        separation: How far apart the classes lie. The default gives a ROC AUC of 0.856.
    """

    prevalence: float = 0.1
    separation: float = 1.5

    def __post_init__(self) -> None:
        inputs.as_share(self.prevalence, "prevalence")
        if not 0 < inputs.as_number(self.separation, "separation") < np.inf:
            raise ValueError(f"separation must be finite and above 0, not {self.separation}.")

    @property
    def roc_auc(self) -> float:
        """The true ROC AUC."""
        from scipy.special import ndtr

        return float(ndtr(self.separation / np.sqrt(2)))

    def draw(self, n: int, seed: Seed = 0) -> tuple[Bools, Floats]:
        """Return the labels of `n` new cases, and their true probabilities of being positive.

        `seed` is a number, or a NumPy generator to draw from.
        """
        _, positive, probability = self.draw_features(n, 1, seed)
        return positive, probability

    def draw_features(self, n: int, features: int, seed: Seed = 0) -> tuple[Floats, Bools, Floats]:
        """Return X, y and the true probabilities, with the evidence spread over several columns."""
        from scipy.special import expit

        n = inputs.as_whole_number(n, "n", 10**8)
        features = inputs.as_whole_number(features, "features", 1000)
        rng = np.random.default_rng(seed)
        positive = rng.random(n) < self.prevalence
        shift = self.separation / np.sqrt(features)
        columns = rng.standard_normal((n, features)) + shift * positive[:, None]
        return columns, positive, expit(self._log_odds_at_zero + shift * columns.sum(axis=1))

    def value(self, measure: MeasureLike, threshold: ArrayLike) -> Amount:
        """Return a measure's exact value where the true probability is cut at `threshold`.

        A cost comes back as the mean per case, and ``"flagged"`` as a share.
        """
        from scipy.special import logit, ndtr

        formula = as_measure(measure)
        if formula.cost_per_case:
            raise ValueError("A population has no list of cases. Give the Cost single numbers.")
        cut = (logit(np.clip(np.ravel(threshold), 0, 1)) - self._log_odds_at_zero) / self.separation
        p, d = self.prevalence, self.separation
        counts = Counts(
            p * ndtr(d - cut), (1 - p) * ndtr(-cut), p * ndtr(cut - d), (1 - p) * ndtr(cut)
        )
        values = formula.of_counts(counts)
        return values.reshape(np.shape(threshold)) if np.ndim(threshold) else float(values[0])

    @property
    def _log_odds_at_zero(self) -> float:
        return float(np.log(self.prevalence / (1 - self.prevalence)) - self.separation**2 / 2)
