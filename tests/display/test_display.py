"""What sweeps and rules show, as text and as HTML."""

from math import nan

import pytest

import thresholdlab as tl
from thresholdlab._display.numbers import show_stretch, show_value

SWEEP = tl.Sweep([0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.4, 0.5, 0.7, 0.8])


def test_a_sweep_shows_its_size_and_areas():
    assert repr(SWEEP).splitlines() == [
        "Sweep of 6 cases, 3 positive (50%)",
        "  6 distinct scores, from 0.1 to 0.8",
        "  ROC AUC 0.889, average precision 0.917",
    ]


def test_a_rule_shows_its_counts_and_how_it_was_chosen():
    assert repr(SWEEP.best(tl.Cost(fp=1, fn=5), at_most={"flagged": 4})).splitlines() == [
        "Rule: flag when score >= 0.3",
        "            flagged  not flagged",
        "  positive     tp 3         fn 0",
        "  negative     fp 1         tn 2",
        "  recall 1.000, specificity 0.667, precision 0.750, accuracy 0.833",
        "  Lowest Cost(fp=1, fn=5) with flagged at most 4: 1, for thresholds in (0.2000, 0.4000]",
    ]


def test_a_trivial_rule_among_the_best_is_named():
    assert "among the best: flag everyone" in repr(SWEEP.best("recall"))
    assert "among the best: flag nobody" in repr(SWEEP.best("specificity"))
    assert "trivial" not in repr(SWEEP.best("f1"))
    assert "which flags nobody" in repr(SWEEP.at(0.9))
    assert "precision undefined" in repr(SWEEP.at(0.9))


def test_reweighted_counts_say_so():
    sweep = SWEEP.at_prevalence(0.005)
    assert all("reweighted to 0.5% positive" in repr(shown) for shown in (sweep, sweep.at(0.3)))


def test_many_optima_are_cut_short():
    rule = tl.Sweep([0, 1] * 50, range(100)).best("accuracy")
    assert len(rule.optima) == 50 and repr(rule).endswith("and 46 more stretches")


def test_the_users_text_stays_text_in_html():
    def measure(tp, fp, fn, tn):
        return tp

    measure.__name__ = label = "<i>R&D</i>"
    sweep = tl.Sweep(["no", label], [0, 1], pos_label=label)
    for shown in (sweep, sweep.best(measure), sweep.best("f1", at_least={measure: 1})):
        assert "&lt;i&gt;R&amp;D&lt;/i&gt;" in shown._repr_html_()
        assert "<i>" not in shown._repr_html_()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (nan, "undefined"),
        (0.99996, "0.99996"),
        (2e-5, "2e-05"),
        (-1234.5, "-1,234"),
        (1.0, "1.000"),
    ],
)
def test_rounding_never_passes_a_value_off_as_0_or_1(value, text):
    assert show_value(value) == text


@pytest.mark.parametrize(
    "ends", [(0.99962, 0.99971), (1, 1 + 2**-52), (-1e308, 1e308), (0, 5e-324)]
)
def test_the_ends_of_a_stretch_are_told_apart(ends):
    low, high = map(float, show_stretch(*ends, False, ends[1]).split(", "))
    assert low < high


@pytest.mark.parametrize(
    ("scores", "low_is_positive", "shown"),
    [([0.19996, 0.25], False, "(0.19996, 0.25000]"), ([0.20004, 0.15], True, "[0.15000, 0.20004)")],
)
def test_a_stretch_as_shown_holds_the_threshold(scores, low_is_positive, shown):
    rule = tl.Sweep([0, 1], scores, low_is_positive=low_is_positive).best("f1")
    assert rule.threshold == 0.2
    assert shown in repr(rule)
