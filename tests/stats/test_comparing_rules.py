"""Two rules on the same cases, and the optimism of one that was tuned on them."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import thresholdlab as tl
from benchmarks.usefulness import markers_at_a_floor

POPULATION, COST = tl.datasets.Population(0.2), tl.Cost(fp=1, fn=5)
Y, P = POPULATION.draw(500)
SWEEP = tl.Sweep(Y, P)


@pytest.mark.parametrize("measure", ["recall", "mcc", COST, tl.Cost(fp=1, fn=np.arange(500))])
def test_the_gap_is_the_first_minus_the_second(measure):
    a, b = SWEEP.at(0.1), tl.Sweep(Y, P + np.random.default_rng(0).normal(0, 0.1, 500)).at(0.4)
    one, other = tl.compare_rules(a, b, measure), tl.compare_rules(b, a, measure)
    assert one.low < one.difference == a[measure] - b[measure] < one.high
    assert (-other.high, -other.low) == approx((one.low, one.high), abs=0.05 * (one.high - one.low))
    assert (one.p_value < 0.05) == (one.low > 0 or one.high < 0)


def test_equal_markers_at_a_floor_are_seldom_found_to_differ_and_unequal_ones_are():
    assert markers_at_a_floor(20, (1.5, 1.5)) <= 0.1
    assert markers_at_a_floor(4, (2.5, 1.2)) == 1


@pytest.mark.parametrize("measure", ["recall", "f1", COST])
def test_a_very_clear_gap_has_no_made_up_p_value(measure):
    tuned = SWEEP.best(COST, at_least={"recall": 0.8})
    for rule in SWEEP.at(0.2), tuned:
        assert "p < 0.001" in repr(tl.compare_rules(rule, SWEEP.at(0.9), measure))


def test_a_rule_does_not_differ_from_itself():
    gap = tl.compare_rules(SWEEP.at(0.2), SWEEP.at(0.2), COST)
    assert (gap.difference, gap.low, gap.high, gap.p_value) == (0, 0, 0, 1)


def test_tuning_is_not_taken_for_an_improvement_on_the_true_optimum():
    naive, allowed = [], []
    for seed in range(12):
        sweep = tl.Sweep(*POPULATION.draw(300, seed))
        tuned, optimum = sweep.best(COST), sweep.at(COST.threshold)
        naive.append(tuned[COST] - optimum[COST])
        allowed.append(tl.compare_rules(tuned, optimum, COST))
    assert np.mean(naive) < -5 and np.mean([gap.difference for gap in allowed]) > 0
    assert all(gap.high > 0 for gap in allowed)
    assert "also used for tuning" in repr(allowed[0])


def test_a_tuned_rule_that_is_really_better_is_found_so():
    assert tl.compare_rules(SWEEP.best(COST), SWEEP.at(0.7), COST).high < 0


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (tl.Sweep(*POPULATION.draw(500, 1)).at(0.2), "different cases: their labels differ"),
        (tl.Sweep(Y[:99], P[:99]).at(0.2), "different cases"),
        (tl.Sweep(Y, P, weight=1 + Y).at(0.2), "their weights differ"),
        (tl.Sweep(Y, P, cluster=np.arange(500) // 2).at(0.2), "their clusters differ"),
        (SWEEP.at_prevalence(0.1).at(0.2), "assumed prevalences differ"),
        (tl.Sweep(pd.Series(Y, range(1, 501)), P).at(0.2), "indexes of y and y differ"),
        (SWEEP.at(2), "precision is undefined"),
        (SWEEP, "takes two rules"),
    ],
)
def test_what_cannot_be_compared_is_refused(other, message):
    with pytest.raises(ValueError, match=message):
        tl.compare_rules(tl.Sweep(pd.Series(Y), P).at(0.3), other, "precision")


def test_a_p_value_too_small_for_a_float_is_still_mcnemars():
    sweep = tl.Sweep([1, 1, 0], [0.9, 0.5, 0.1], count=[10, 5000, 10])
    assert tl.compare_rules(sweep.at(0.3), sweep.at(0.7), "recall").p_value == 0
