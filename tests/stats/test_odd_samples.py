"""On tiny and lopsided samples of every design, a result is in order or is refused in our words."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import thresholdlab as tl
from tests.core import exact
from thresholdlab._core.goal import Unreachable

pytestmark = pytest.mark.filterwarnings("error", "ignore:ROC AUC is")
MEASURES = ["f1", "mcc", "LR+", "lift", "false_negatives", tl.Cost(fp=1, fn=5, tp=-1)]


@st.composite
def sweeps(draw):
    """Draw a sweep, another on the same cases, and a cost for each case."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n = draw(st.sampled_from([4, 7, 30]))
    y = np.r_[True, False, True, False, rng.random(n - 4) < draw(st.sampled_from([0, 0.5, 1]))]
    spare = np.r_[[1] * 4, rng.integers(2, size=n - 4)]
    options = {
        "count": spare * rng.integers(1, 60, n),
        "weight": spare[rng.permutation(n) * (np.arange(n) > 3)] * rng.choice([1e-3, 1, 400], n),
        "cluster": np.r_[0, 1, rng.integers(3, size=n - 2)],
        "low_is_positive": True,
    }
    design = {name: value for name, value in options.items() if draw(st.booleans())}
    scores = rng.normal(draw(st.sampled_from([0, 9])) * y, size=(2, n)).round()
    a, b = (tl.Sweep(y, score, **design) for score in scores)
    if draw(st.booleans()):
        a, b = a.at_prevalence(0.01), b.at_prevalence(0.01)
    return a, b, tl.Cost(fp=1, fn=rng.lognormal(1, 1, n)), (y, *scores), design


@settings(exact.quick, max_examples=60)
@given(sweeps(), st.sampled_from([-np.inf, 0, 1, 50]))
def test_every_interval_holds_its_value(drawn, threshold):
    a, b, cost, columns, design = drawn
    rule = a.at(threshold)
    report = rule.report(by=np.arange(len(columns[0])) % 3, measures=[*MEASURES, cost])
    report = report.dropna(subset="value")  # an undefined value has no interval
    slack = 1e-9 * report["value"].abs()
    assert (report["low"] <= report["value"] + slack).all()
    assert (report["value"] - slack <= report["high"]).all()

    gaps = [tl.compare_rules(rule, b.at(0), measure) for measure in ("recall", cost)]
    for gap in *gaps, tl.compare_auc(*columns, **design):
        assert gap.low - 1e-9 <= gap.difference <= gap.high + 1e-9 and 0 <= gap.p_value <= 1
    if a.basis.distinct_scores > 1:
        low, high = a.auc_interval()
        assert 0 <= low <= a.roc_auc + 1e-12 and a.roc_auc - 1e-12 <= high <= 1


@settings(exact.quick, max_examples=60)
@given(sweeps(), st.sampled_from(["recall", "specificity", "precision", "npv"]), st.booleans())
def test_every_choice_can_be_validated(drawn, floor, promised):
    sweep, _, cost, _, _ = drawn
    try:
        rule = sweep.best(cost, at_least={floor: 0.5}, confidence=0.8 if promised else None)
    except Unreachable:
        return
    assert rule[floor] >= 0.5 - 1e-12
    checked = rule.validate(30)
    assert checked.interval[0] - 1e-9 <= checked.apparent <= checked.interval[1] + 1e-9
    assert "nan" not in repr(checked) + repr(rule)
    assert np.isfinite(sweep.bootstrap("average_precision", 5)).all()


@settings(exact.quick, max_examples=60)
@given(sweeps())
def test_powers_of_the_weights_add_up_as_they_do_case_by_case(drawn):
    cases = drawn[0]._sample.cases
    flagged, y = cases.score >= cases.tally.thresholds[:, None], cases.positive
    cells = np.array([flagged & y, flagged & ~y, ~flagged & y, ~flagged & ~y])
    for sums in cases.weights:
        found = cases.tally_of(sums).counts()
        np.testing.assert_allclose(found, cells @ sums, atol=1e-12 * sums.sum())


@settings(exact.quick, max_examples=40)
@given(sweeps(), st.sampled_from([-np.inf, 0, 1, 50]))
def test_a_published_interval_holds_its_value_or_is_missing_with_a_reason(drawn, threshold):
    _, _, cost, (y, score, _), design = drawn
    rule = tl.Sweep(y, score, intervals="published", **design).at(threshold)
    with warnings.catch_warnings(record=True, action="always") as said:
        report = rule.report(measures=[*MEASURES, cost]).dropna(subset="value")
    missing = report["low"].isna()
    assert [str(w.message).split(":")[0].split()[-1] for w in said] == list(report.index[missing])
    value, low, high, _ = report[~missing].to_numpy().T
    assert (low <= value + 1e-9 * abs(value)).all() and (value - 1e-9 * abs(value) <= high).all()
