"""The memo says what the rule does, for any rule, in the reader's own words and units."""

import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import thresholdlab as tl

pytestmark = pytest.mark.filterwarnings("error")

POPULATION = tl.datasets.Population(0.2)
Y, P = POPULATION.draw(600)
SWEEP = tl.Sweep(Y, P)
COST = tl.Cost(fp=1, fn=5)
GRADES = pd.cut(P, [0, 0.15, 0.5, 1], labels=["low", "mid", "high"])


def memo(rule, **options):
    return tl.Memo(rule, draws=20, **options)


def said(rule, **options):
    with patch("thresholdlab.memo.figure.draw", return_value=(b"", "")):  # it takes the longest
        return " ".join(repr(memo(rule, **options)).split())


def test_the_figures_are_the_packages_own():
    rule = SWEEP.best(COST)
    text, check = said(rule, expected_prevalence=0.02), rule.validate(20)
    totals = re.search(r"Total cost" + r" ([\d,]+) \(.*?\)" * 4, text).groups()
    thresholds = (rule.threshold, np.inf, -np.inf, 0.5)
    assert list(totals) == [f"{SWEEP.at(t)[COST]:,.0f}" for t in thresholds]
    assert "Share caught {:.0%} ({:.0%} to {:.0%})".format(*rule.report().loc["recall"]) in text
    assert f"score is {rule.threshold} or more" in text
    assert f"Plan on a cost of {check.out_of_bag:.0f} per 600 cases" in text
    assert "between {} and {}".format(*check.spread) in text
    precision = SWEEP.at_prevalence(0.02).at(rule.threshold)["precision"]
    assert f"{precision:.1%} of flags would be right" in text


RULES = {
    "given": (lambda: SWEEP.at(0.3), "was given"),
    "above every score": (lambda: SWEEP.at(7), "flags none"),
    "budget": (
        lambda: SWEEP.best("recall", at_most={"flagged": 50}),
        "flags is at most 50 per 600 cases",
    ),
    "confidence": (
        lambda: SWEEP.best("precision", at_least={"recall": 0.9}, confidence=0.95),
        "caught is at least 90%, over many new cases, with 95% confidence: about 5% of samples",
    ),
    "nobody": (lambda: tl.Sweep([0, 1, 0, 1], [1, 2, 3, 3]).best(tl.Cost(fp=9, fn=1)), "Flag no "),
    "everyone": (lambda: tl.Sweep([1, 0, 0, 1], [1, 1, 2, 3]).best(COST), "Flag all "),
    "per case": (lambda: SWEEP.best(tl.Cost(fp=1, fn=np.arange(600.0))), "varies by case"),
    "gains": (lambda: SWEEP.best(tl.Cost(fp=1, fn=0, tp=-5)), "Plan on a gain of "),
    "own measure": (lambda: SWEEP.best(lambda tp, fp, fn, tn: tp - fp), "“measure”"),
    "logits": (lambda: tl.Sweep(Y, logit(P)).best("f1"), "serve only as a ranking"),
    "separated": (lambda: tl.Sweep(P > 0.3, P).best("mcc"), "no mistakes here, but expect some"),
    "two cases": (lambda: tl.Sweep([0, 1], [0.2, 0.7]).best("f1"), "Too few to tell"),
    "one score": (lambda: tl.Sweep([0, 1, 0], [0.5] * 3).best("f1"), "Flag all "),
    "no promise": (lambda: SWEEP.best(COST, at_least={"recall": 0.9}), "guaranteed? Nothing."),
    "barred": (lambda: SWEEP.best(COST, at_most={"fpr": 0.1}), "everyone (breaks a limit)"),
    "two floors": (
        lambda: SWEEP.best(COST, at_least={"recall": 0.6, "specificity": 0.6}, confidence=0.9),
        "a rule that is found fails more often",
    ),
    "negative": (lambda: tl.Sweep(Y, logit(P)).at(-2.5), "score is -2.5 or more"),
    "tiny": (lambda: tl.Sweep(Y, P / 1e6).at(2e-7), "score is 0.0000002 or more"),
    "low": (lambda: tl.Sweep(Y, 5 - P, low_is_positive=True).at(4.8), "score is 4.8 or less"),
    "low, nobody": (lambda: tl.Sweep(Y, -P, low_is_positive=True).at(-np.inf), "Flag no "),
    "grades": (lambda: tl.Sweep(Y, GRADES).best(COST), "score is “mid” or higher"),
    "blank prices": (lambda: SWEEP.best(tl.Cost(fp=1, fn=np.where(Y, 5, np.nan))), "Total cost"),
    "independent": (lambda: SWEEP.at(0.3), "that they are independent"),
    "clusters": (
        lambda: tl.Sweep(Y, P, cluster=np.arange(600) // 50).best(COST),
        "600 cases from 12 clusters",
    ),
    "weights": (
        lambda: tl.Sweep(Y, P, weight=np.where(Y, 1, 2.5)).best(COST),
        f"600 cases, including {Y.sum()} positive cases. They are weighted to represent "
        f"{Y.sum() + 2.5 * (~Y).sum():,.0f}, including",
    ),
    "reweighted": (lambda: SWEEP.at_prevalence(0.01).best(COST), "rescaled to a share of 1%"),
}


@pytest.mark.parametrize("kind", RULES)
def test_any_rule_gets_a_memo(kind):
    make, phrase = RULES[kind]
    printed = str(memo(make())).encode("cp1252").decode("cp1252")  # as on a Windows console
    assert phrase in " ".join(printed.split())
    assert not re.search(r"\b(nan|inf|None)\b", printed)


def test_the_outcome_and_the_clusters_are_named():
    sweep = tl.Sweep(np.where(Y, "Yes", "No"), P, "Yes", cluster=np.arange(600) // 50)
    rule = sweep.best("flagged", at_least={"recall": 0.8})
    text = said(rule, cases="admissions", positives="admissions with sepsis", clusters="wards")
    assert f"600 admissions from 12 wards, including {Y.sum()} admissions with sepsis" in text
    assert "share of admissions with sepsis caught is at least 80%" in text
    assert "only 12 wards" in text and "the wards are independent" in text
    assert "“Yes”" not in text and "clusters of related" not in text


@pytest.mark.parametrize("intervals", ["published", "guarded"])
def test_the_methods_are_those_in_force(intervals):
    rule = tl.Sweep(Y, P, cluster=np.arange(600) // 5, intervals=intervals).best(COST)
    text, validation = said(rule), rule.validate(20)
    for methods in rule.sweep.methods(), validation.method:
        assert methods.replace(" ", "") in text.replace(" ", "")  # lines break at hyphens too
    assert "the best threshold gives {:.0f} to {:.0f}.".format(*validation.interval) in text


def test_an_interval_that_no_published_method_gives_is_left_out():
    rule = tl.Sweep(P > 0.3, P, intervals="published").at_prevalence(0.1).best(COST)
    with pytest.warns(UserWarning, match="no published interval"):
        text = said(rule)
    assert "Total cost 0 " in text and not re.search("(?i)\\bnan\\b|undefined", text)


def test_only_costs_that_exist_are_mentioned():
    assert "cost" not in said(SWEEP.best("recall", at_least={"precision": 0.5}))
    text = said(SWEEP.best(tl.Cost(fp=1, fn=0, tp=-5)))
    assert "We assume that a false alarm costs 1 and a catch earns 5." in text


@pytest.mark.parametrize("kind", [bool, int, float])
def test_decisions_are_not_taken_for_scores(kind):
    decisions = P > 0.3
    text = said(tl.Sweep(Y, decisions.astype(kind)).at(1), score_name="daily list")
    assert "Flag the cases that the daily list selects." in text
    assert f"catches {np.sum(Y & decisions)} of the {Y.sum()}" in text
    assert not re.search("or more|probabilities|Flag from", text)


def test_memos_made_in_threads_are_whole_and_leave_the_warning_filters_alone():
    rule = SWEEP.best(COST)
    alone, filters = memo(rule).html, list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        pages = set(pool.map(lambda _: memo(rule).html, range(4)))
    assert pages == {alone}
    assert warnings.filters == filters


def test_a_half_is_compared_only_for_probabilities():
    assert "Flag from 0.5" in said(SWEEP.at(0.3))
    assert "Flag from 0.5" not in said(tl.Sweep(Y, 100 * P).at(30))


def test_a_file_of_counts_gives_the_memo_of_its_cases(tmp_path):
    cases = pd.DataFrame({"Truth": np.where(Y, "ill", "well"), "P": P.round(2)})
    file = tmp_path / "counts.csv"
    cases.value_counts().rename("n").to_csv(file, sep=";", decimal=",")
    counts = tl.read_scores(file, label="truth", score="p")
    grouped = tl.Sweep(counts["label"], counts["score"], "ill", count=counts["n"])
    whole = tl.Sweep(cases["Truth"], cases["P"], "ill")
    assert memo(grouped.best(COST)).html == memo(whole.best(COST)).html


def test_names_stay_text_and_nothing_is_fetched():
    name = "<i>$a$ & {b}"
    rule = tl.Sweep(np.where(Y, name, "no"), P, name).best("recall", at_most={"fpr": 0.2})
    by = pd.Series(np.where(P > 0.1, name, None), name=name)
    made = memo(rule, title=name, cases=name, score_name=name, by=by)
    assert "<i>" not in made.html and "&lt;i&gt;$a$ &amp; {b}" in made.html
    assert "(not given)" in made.html
    assert "mathjax_ignore" in made._repr_html_().splitlines()[0]
    assert not re.search(r"<script|<link|https?:|url\(", made.html)


def test_many_groups_are_pooled_and_none_is_lost():
    text = said(SWEEP.at(0.3), by=np.arange(600) % 200)
    assert "196 other groups 588 " in text


def test_save_replaces_only_a_memo(tmp_path):
    made, scores = memo(SWEEP.at(0.3), title="Café"), tmp_path / "scores.csv"
    memo(SWEEP.at(0.4)).save(tmp_path / "memo.html")
    assert made.save(tmp_path / "memo.html").read_text(encoding="utf-8") == made.html
    scores.write_text("outcome,risk\n")
    with pytest.raises(FileExistsError, match="not a memo"):
        made.save(scores)
    assert scores.read_text() == "outcome,risk\n"


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        (SWEEP, {}, "sweep.best"),
        (SWEEP.at(0.3), {"expected_prevalence": 5}, "write 5% as 0.05"),
        (SWEEP.at(0.3), {"by": "region"}, "one group for each case"),
        (SWEEP.at(0.3), {"by": [1, 2]}, "unequal lengths"),
        (SWEEP.at(0.3), {"cost": 5}, "must be a Cost"),
        (SWEEP.at(0.3), {"cases": P}, "cases must be a few words"),
        (SWEEP.at(0.3), {"columns": P}, "must be a DataFrame"),
        (SWEEP.at(0.3), {"columns": {"score": P[::-1]}, "cost": COST}, "nor cost.saving of it"),
    ],
)
def test_bad_input_is_named(rule, options, message):
    with pytest.raises(ValueError, match=message):
        memo(rule, **options)


def test_long_names_stay_whole_and_groups_stay_apart():
    east, west = (
        f"Northern district, {side} clinic, outpatients" for side in ("eastern", "western")
    )
    text = said(SWEEP.at(0.3), cases="emergency department presentations", by=[east, west] * 300)
    assert "Flag emergency department presentations whose" in text
    assert f"{east} 300" in text and f"{west} 300" in text


@pytest.mark.parametrize(
    ("values", "rows"),
    [
        (["North", "North", " north", "South"], ["North 450", "South 150"]),
        ([1, 2, np.nan, 2500], ["1 150", "2 150", "2500 150", "(not given) 150"]),
        (["", None, " ", "Zürich"], ["(not given) 450", "Zürich 150"]),
        (["1.1", "1.10", "1.1", "1.1"], ["1.1 450", "1.10 150"]),
    ],
)
def test_groups_are_what_the_reader_would_call_groups(values, rows):
    table = said(SWEEP.at(0.3), by=values * 150).split("Others flagged Flags that are right ")[1]
    three_shares = r"(?: \S+% \(\S+ to \S+\)){3} "
    assert re.split(three_shares, table)[:-1] == rows


def test_the_plan_is_never_better_than_this_rule():
    grades = np.repeat([3, 2, 1, 3, 2, 1], [15, 10, 5, 2, 9, 89])
    rule = tl.Sweep(np.arange(130) < 30, grades).best("recall", at_least={"specificity": 0.9})
    assert rule.validate(20).out_of_bag > rule["recall"] == 0.5
    assert "Plan on 50% as the share of positive cases caught." in said(rule)


def test_nobody_is_told_to_plan_on_perfection():
    flawless = tl.Sweep(Y, Y + P / 2)
    assert float(re.search(r"Plan on a cost of ([\d.]+) ", said(flawless.best(COST)))[1]) > 0
    assert float(re.search(r"Plan on ([\d.]+)% ", said(flawless.best("accuracy")))[1]) < 100


def test_a_backwards_score_is_the_first_thing_said():
    with pytest.warns(UserWarning, match="backwards"):
        made = memo(tl.Sweep(Y, 1 - P).best(COST))
    assert repr(made).startswith("Do not act on this yet: the score runs backwards.")
    assert made.html.index("runs backwards") < made.html.index("<h2>")
    assert "backwards" not in said(SWEEP.best(COST))


def test_percentages_and_a_column_called_label_are_as_the_file_has_them():
    table = pd.DataFrame({"outcome": Y, "risk": [f"{p:.1%}" for p in P], "label": ["a", "b"] * 300})
    cases = tl.read_scores(table.to_csv(index=False).encode())
    text = said(tl.Sweep(cases["label"], cases["score"]).at(0.076), by=cases["label_2"])
    assert "score is 7.6% or more" in text and "Flag from 50%" in text
    assert "each group label Size" in text


def test_shares_near_none_and_all_keep_their_digits():
    sweep = tl.Sweep([1, 1, 0, 0], [2, 1, 2, 1], count=[14_999, 1, 1, 9_984_999])
    text = said(sweep.at(2))
    assert "(0.15%)" in text and "were 0.075% of all, half as common" in text
    assert "Share caught 99.99% " in text


AMOUNT, FEE = np.random.default_rng(0).lognormal([[4], [1]], 0.5, (2, 600)).round(2)


@pytest.mark.parametrize(
    ("prices", "formula"),
    [
        ({"fp": 5, "tp": 5, "fn": AMOUNT}, "“risk” × (its “amount” - 5) - (1 - “risk”) × 5."),
        ({"fp": FEE, "tp": FEE, "fn": AMOUNT}, "(its “amount” - its “fee”) - "),
        ({"fp": FEE, "fn": 30, "tn": -0.5}, "“risk” × 30 - (1 - “risk”) × (its “fee” + 0.5)"),
        ({"fp": 2, "fn": 0, "tp": -AMOUNT}, "“risk” × (0 - the cost of a catch) - "),
        ({"fp": 1, "fn": pd.Series(AMOUNT, name="amount") / 2}, "× the cost of a miss - "),
    ],
)
def test_a_rule_on_savings_comes_with_its_formula(prices, formula):
    cost, columns = tl.Cost(**prices), pd.DataFrame({"risk": P, "amount": AMOUNT, "fee": FEE})
    rule = tl.Sweep(Y, cost.saving(P)).best(cost)
    text = said(rule, score_name="risk", columns=columns)
    assert formula in text
    assert "Flag cases whose expected saving is" in text and "Flag from" not in text

    written = re.search(r"That saving is (.*?)\. Of all", text)[1]
    code = re.sub("[“”]|its |the cost of a ", "", written).replace("×", "*")
    computed = eval(code, {**columns, "miss": cost.fn, "catch": cost.tp})
    np.testing.assert_allclose(computed, cost.saving(P))
    assert "Do not act" not in text


def test_a_saving_made_from_the_losses_is_the_first_thing_said():
    cost = tl.Cost(fp=5, tp=5, fn=np.where(Y, AMOUNT, 0))
    text = said(tl.Sweep(Y, cost.saving(P)).at(0), cost=cost, columns={"score": P})
    assert text.startswith("Do not act on this yet: a price in the saving varies for one outcome")
    assert "Do not act" not in said(SWEEP.best(cost))  # one threshold needs no price beforehand


@pytest.mark.parametrize("name", ["memo.pdf", "memo.DOCX", "memo.png"])
def test_a_page_is_not_passed_off_as_another_format(name, tmp_path):
    with pytest.raises(ValueError, match=r"'memo\.html'.*Save as PDF"):
        memo(SWEEP.at(0.3)).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("attribute", ["html", "title"])
def test_a_memo_cannot_be_changed(attribute):
    with pytest.raises(AttributeError):
        setattr(memo(SWEEP.at(0.3)), attribute, "Another")


def test_equal_prices_are_stated_once():
    rule = tl.Sweep(*tl.datasets.Population(0.2).draw(300)).best(tl.Cost(fp=1, fn=5))

    def text(cost):
        return " ".join(repr(tl.Memo(rule, cost=cost, draws=20)).split())

    assert text(tl.Cost(fp=1, fn=5)).count("a miss costs") == 1
    assert text(tl.Cost(fp=1, fn=9)).count("a miss costs") == 2
