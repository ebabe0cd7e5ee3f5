"""Breast biopsies, and a strong and a weak model of them."""

import pandas as pd

from .._core.arrays import Bools, Floats
from ._fitting import converged_regression, out_of_fold


def biopsies() -> tuple[pd.DataFrame, Bools]:
    """Return 30 measurements of 569 breast biopsies, and which 212 are malignant."""
    from sklearn.datasets import load_breast_cancer

    features, code = load_breast_cancer(return_X_y=True, as_frame=True)
    return features, (code == 0).to_numpy()  # scikit-learn codes malignant as 0


def biopsy_scores(model: str = "strong", seed: int | None = None) -> tuple[Bools, Floats]:
    """Return which biopsies are malignant, and a model's out-of-fold probabilities.

    Both models standardise, then fit a logistic regression, over five stratified folds.

    Args:
        model: ``"strong"`` sees all 30 features; ``"weak"`` sees mean texture alone.
        seed: Shuffle the folds with this seed. By default the strong model's are shuffled
            with seed 0, and the weak model's are not shuffled.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    features, malignant = biopsies()
    if model == "strong":
        regression, seed = LogisticRegression(max_iter=2000), seed or 0
    elif model == "weak":
        regression, features = converged_regression(), features[["mean texture"]]
    else:
        raise ValueError(f'model must be "strong" or "weak", not {model!r}.')
    pipeline = make_pipeline(StandardScaler(), regression)
    return malignant, out_of_fold(pipeline, features.to_numpy(), malignant, seed)
