"""Hand a rule to scikit-learn, so that `predict` makes its decisions."""

import copy
from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ._core import inputs
from ._core.sample import Sample
from ._core.scale import in_type

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator
    from sklearn.model_selection import FixedThresholdClassifier

METHODS = ("predict_proba", "decision_function")
ROUNDED_SCORES = 0.006  # a checked score may differ from the model's by rounding to 0.01
OUT_OF_FOLD = (
    "Out-of-fold scores come from other fits, so they cannot be checked: refit on all the cases "
    "and leave check= out, as in rule.classifier(model.fit(X, y))."
)


def build(
    sample: Sample,
    threshold: float,
    estimator: "BaseEstimator",
    pos_label: Hashable,
    response_method: str | None,
    check: tuple[ArrayLike, ArrayLike] | None,
) -> "FixedThresholdClassifier":
    from sklearn.base import is_classifier
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    if sample.scale.low_is_positive or sample.scale.grades:
        raise ValueError(
            "A scikit-learn classifier flags high numbers, and this rule is on "
            f"{'grades' if sample.scale.grades else 'low scores'}. Apply it with rule.predict, or "
            "choose it on the model's own score for the positive class."
        )
    is_fitted = hasattr(estimator, "classes_")
    if not (is_fitted or hasattr(estimator, "predict_proba") or is_classifier(estimator)):
        raise ValueError(
            f"{type(estimator).__name__} is not a scikit-learn classifier, so it has no classes to "
            "predict. Apply the rule to its scores, with rule.predict(scores)."
        )
    if check is not None and not is_fitted:
        raise ValueError(f"check= needs the fitted estimator that made the scores. {OUT_OF_FOLD}")
    classifier = FixedThresholdClassifier(
        estimator,
        threshold=threshold,
        response_method=_source_of_scores(sample, estimator, response_method),
        pos_label=_positive_class(sample, estimator, pos_label),
    )
    if is_fitted:
        # A copy, or fitting the user's model again would change it. A pipeline asks for estimator_.
        classifier.estimator = classifier.estimator_ = FrozenEstimator(copy.deepcopy(estimator))
        for name in "n_features_in_", "feature_names_in_":  # as `fit` would set them
            if hasattr(estimator, name):
                setattr(classifier, name, getattr(estimator, name))
    if check is not None:
        _check(classifier, check)
    return classifier


def _source_of_scores(sample: Sample, estimator: "BaseEstimator", named: str | None) -> str:
    name, in_unit_range = type(estimator).__name__, sample.are_probabilities
    span = "The scores run from {:g} to {:g}".format(*sample.score_range)
    method = named or ("predict_proba" if in_unit_range else "decision_function")
    if method not in METHODS:
        raise ValueError(f"response_method must be {' or '.join(METHODS)}, not {method!r}.")
    if not hasattr(estimator, method):
        raise ValueError(
            f"This rule needs scores from {method}, which {name} does not have. Pass the kind of "
            "estimator that made the scores, or name the method that did with response_method=."
        )
    if not in_unit_range and named != "decision_function" and hasattr(estimator, "predict_proba"):
        raise ValueError(
            f"{span}, so they are not from predict_proba unchanged. If they are {name}'s "
            'margins, say so with response_method="decision_function". If they were transformed, '
            "choose the rule on the model's own output."
        )
    return method


def _positive_class(sample: Sample, estimator: "BaseEstimator", named: Hashable) -> Hashable:
    label = sample.labels[0] if named is None else named
    if not hasattr(estimator, "classes_"):
        if named is None and not isinstance(label, str):
            raise ValueError(
                f"The estimator is not fitted, so nothing shows that its class {label!r} will be "
                "the rule's positive one. Fit it first, or name that class with pos_label=."
            )
        return label
    classes = np.asarray(estimator.classes_).tolist()
    if len(classes) != 2:
        raise ValueError(f"The estimator has {len(classes)} classes, and a rule separates two.")
    # True == 1, yet labels made as `y == 0` are True where the estimator's class is 0.
    same_kind = isinstance(label, bool) == isinstance(classes[0], bool)
    recoded = named is None and not (same_kind and set(classes) == set(sample.labels))
    if recoded or label not in classes:
        raise ValueError(
            f"The rule's positive label is {label!r} and its other one {sample.labels[1]!r}, "
            f"but the estimator's classes are {inputs.list_some(classes)}. Say which of those is "
            "positive, with pos_label=."
        )
    return label


def _check(classifier: "FixedThresholdClassifier", check: tuple[ArrayLike, ArrayLike]) -> None:
    """Refuse a classifier whose scores or decisions on some cases are not the rule's."""
    if not isinstance(check, tuple | list) or len(check) != 2:
        raise ValueError("check takes the inputs and the scores of some cases: check=(X, scores).")
    features, scores = check[0], inputs.as_numbers(check[1], "check's score")
    output = getattr(classifier, classifier.response_method)(features)
    column = np.asarray(classifier.classes_).tolist().index(classifier.pos_label)
    if output.ndim == 1:  # a margin, in favour of the second class
        output = np.column_stack([-output, output])
    own = output[:, column]
    if len(own) != len(scores):
        raise ValueError(f"check holds {len(own):,} rows of inputs, but {len(scores):,} scores.")
    flagged = classifier.predict(features) == classifier.pos_label
    differs = flagged != (scores >= in_type(classifier.threshold, scores.dtype))
    if (differs := differs | (np.abs(own - scores) > ROUNDED_SCORES)).any():
        row = int(differs.argmax())
        raise ValueError(
            f"The classifier would not follow the rule on these scores. For {differs.sum():,} of "
            f"{len(own):,} cases its score or its decision differs: in row {row}, "
            f"{classifier.response_method} gives {own[row]:.6g} for class "
            f"{classifier.pos_label!r}, and your score is {scores[row]:.6g}. {OUT_OF_FOLD} "
            "For other scores, check pos_label= and response_method=, and that the scores are "
            "this model's, neither transformed nor rounded."
        )
