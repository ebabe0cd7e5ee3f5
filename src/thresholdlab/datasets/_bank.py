"""A bank's sales calls, and a model of who subscribes."""

from typing import TYPE_CHECKING

import pandas as pd

from .._core.arrays import Bools, Floats
from ._files import DATA
from ._fitting import converged_regression, out_of_fold

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline


def bank_calls() -> pd.DataFrame:
    """Return 45,211 records of a Portuguese bank's sales calls, in date order.

    `subscribed` is the outcome. `duration` is known only once a call is over, so a model
    that chooses whom to call must not use it.
    """
    calls = pd.read_csv(DATA / "bank_marketing.csv.gz", sep=";")
    calls["subscribed"] = calls.pop("y") == "yes"
    return calls


def bank_model() -> "Pipeline":
    """Return an unfitted logistic regression for the rows of :func:`bank_calls`.

    It picks its own columns, and leaves out `duration` and `subscribed`.
    """
    from sklearn.compose import make_column_transformer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers = ["age", "balance", "day", "campaign", "pdays", "previous"]
    kinds = ["job", "marital", "education", "default", "housing", "loan", "contact", "month"]
    columns = make_column_transformer(
        (StandardScaler(), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), [*kinds, "poutcome"]),
    )
    return make_pipeline(columns, converged_regression())


def bank_scores() -> tuple[Bools, Floats]:
    """Return who subscribed, and :func:`bank_model`'s probabilities from five shuffled folds."""
    calls = bank_calls()
    subscribed = calls["subscribed"].to_numpy(copy=True)
    model = bank_model()
    features = model[0].fit_transform(calls)  # uses no labels, so once is enough for all folds
    return subscribed, out_of_fold(model[-1], features, subscribed, seed=0)
