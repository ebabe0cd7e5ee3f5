"""How the course's own models are fitted and scored."""

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from .._core.arrays import Bools, Floats

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator
    from sklearn.linear_model import LogisticRegression


def converged_regression() -> "LogisticRegression":
    """Fit to convergence, so that no case changes sides with the solver's version."""
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(solver="newton-cholesky", tol=1e-10)


def out_of_fold(
    model: "BaseEstimator", features: ArrayLike, positive: Bools, seed: int | None
) -> Floats:
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    folds = StratifiedKFold(5, shuffle=seed is not None, random_state=seed)
    return cross_val_predict(model, features, positive, cv=folds, method="predict_proba")[:, 1]
