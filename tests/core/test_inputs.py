"""What goes in: every usual container works, bad input is refused, and nothing is modified."""

from decimal import Decimal
from math import inf, nan

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal
from pytest import approx

import thresholdlab as tl
from thresholdlab._core.groups import as_codes

Y, SCORE = [0, 0, 1, 0, 1, 1], [-3, -1, 0, 2, 2, 7]
TEXT = ["yes" if label else "no" for label in Y]
SWEEP = tl.Sweep(Y, SCORE)
SHUFFLED = pd.Series(SCORE)[::-1]


class Tensor:
    """Like PyTorch's: it hashes by identity, and NumPy cannot always take it."""

    def __init__(self, value, refusal=None):
        self.value, self.refusal = value, refusal

    def __array__(self, dtype=None, copy=None):
        if self.refusal:
            raise self.refusal
        return np.asarray(self.value, dtype)

    def __int__(self):
        return self.value

    item = __int__


@pytest.mark.parametrize(
    ("y", "pos_label"),
    [
        *((np.array(Y, dtype=t), None) for t in (bool, "uint8", "float32", object)),
        *((pd.Series(Y).astype(t), None) for t in ("Int64", "boolean", "Float64", "category")),
        *((pd.Series(TEXT, dtype=t), "yes") for t in (object, str, "string", "category")),
        *((pl.Series(TEXT, dtype=t), "yes") for t in (pl.String, pl.Categorical)),
        (pl.Series(Y).cast(pl.Boolean), None),
        (np.array(TEXT), "yes"),
        (tuple(TEXT), "yes"),
        (2 * np.array(Y) - 1, None),
        (1 - np.array(Y), 0),
        (np.array(Y) == 0, False),
        (pd.DataFrame({"y": Y}), None),
    ],
)
def test_labels_in_any_container(y, pos_label):
    assert_frame_equal(tl.Sweep(y, SCORE, pos_label).table(), SWEEP.table())


@pytest.mark.parametrize(
    "score",
    [
        *(np.array(SCORE, dtype=t) for t in ("int8", "float16", "float32", ">f8", "g", object)),
        *(pd.Series(SCORE, dtype=t) for t in ("Int64", "Float32", "Float64", "category")),
        *(pl.Series(SCORE).cast(t) for t in (pl.Int64, pl.Float32, pl.Float64)),
        [Decimal(s) for s in SCORE],
        [-3, -1, -0.0, 2, 2, 7],
        np.array(SCORE)[:, None],
        np.repeat(np.array(SCORE, dtype=float), 2)[::2],
    ],
)
def test_scores_in_any_container(score):
    sweep = tl.Sweep(Y, score)
    assert_frame_equal(sweep.table(), SWEEP.table())
    assert sweep.best("f1").predict(score).tolist() == [False, False, True, True, True, True]


@pytest.mark.parametrize("weight", [None, [1, 1]])
def test_the_two_zeros_are_one_score(weight):
    sweep = tl.Sweep([0, 1], [-0.0, 0.0], weight=weight)
    assert (sweep.roc_auc, len(sweep.table()), sweep.at(0).counts) == (0.5, 2, (1, 1, 0, 0))


@pytest.mark.parametrize("scale", [1e-55, 1e-15, 0.1, 1e18, 1e55])
def test_the_scale_of_the_weights_changes_no_rate_and_no_choice(scale):
    sweep = tl.Sweep(Y, SCORE, weight=[scale] * 6)
    assert sweep.roc_auc == approx(SWEEP.roc_auc)
    assert sweep.average_precision == approx(SWEEP.average_precision)
    for measure in ("mcc", "f1", "flagged", tl.Cost(fp=1, fn=2), lambda tp, fp, fn, tn: tp - fp):
        ours, plain = (s.best(measure, at_least={"recall": 0.5}) for s in (sweep, SWEEP))
        assert ours.optima == plain.optima


def test_billions_of_cases_do_not_overflow():
    rule = tl.Sweep(Y, SCORE, weight=[10**12] * 6).at(0)
    assert rule.counts == (3 * 10**12, 10**12, 0, 2 * 10**12)
    assert rule["mcc"] == approx(SWEEP.at(0)["mcc"])


def test_rounding_never_takes_an_area_past_one():
    for weight in np.random.default_rng(0).random((100, 6)):
        sweep = tl.Sweep(Y, [1, 2, 7, 3, 8, 9], weight=weight)
        assert max(sweep.roc_auc, sweep.average_precision) <= 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"score": [1, 2, None, 4, nan, 6]}, r"missing in row 2 .* and 1 more\. Fill in or drop"),
        ({"score": pd.Series([1, 2, None, 4, 5, 6], dtype="Int64")}, "missing in row 2"),
        ({"score": pd.Series([1, nan, 3, 4, 5, 6], index=list("abcdef"))}, r"row 1 \(index 'b'\)"),
        ({"score": pl.Series([1, 2, None, 4, 5, 6])}, "missing in row 2"),
        ({"score": np.ma.masked_equal(SCORE, 0)}, "missing in row 2"),
        ({"score": [1, 2, 3, -inf, 5, 6]}, "infinite in row 3.*Clip or drop"),
        ({"score": [1, 2, "3", 4, 5, 6]}, "row 2 .* holds '3'.*to_numeric"),
        ({"score": ["1", "2", "<0.3", "4", "5", "6"]}, "row 2 .* holds '<0.3'.*Replace"),
        ({"y": pd.Series(["ok", "bad", "pending"] * 2, name="verdict")}, "'verdict'.*not known"),
        ({"score": np.array(SCORE) * 1j}, "must hold numbers"),
        ({"score": 2**60 + np.arange(6)}, r"beyond 2\*\*53.*ranks"),
        ({"score": [10**30 + n for n in range(6)]}, r"beyond 2\*\*53.*ranks"),
        ({"score": np.ones((6, 2))}, r"predict_proba.*\[:, 1\]"),
        ({"score": np.ones((6, 3))}, r"one value per case.*\(6, 3\)"),
        ({"score": pd.Series(list(np.ones((6, 2))))}, r"several values.*np\.stack"),
        ({"score": Tensor(SCORE, TypeError("BFloat16"))}, r"BFloat16.*\.float\(\)"),
        ({"score": Tensor(SCORE, RuntimeError("requires grad"))}, r"grad.*\.detach\(\)"),
        ({"score": np.zeros(6, "V2")}, r"has the type.*astype\(float\)"),
        ({"y": pd.Series(list(np.eye(2)) * 3)}, "y holds several values"),
        ({"score": 0.5}, "one value per case.*single float"),
        ({"score": SCORE[:5]}, "unequal lengths, 6 and 5.*one value for each case"),
        ({"y": pd.Series(Y), "score": SHUFFLED}, "indexes of y and score differ.*reindex"),
        ({"score": pd.Series(SCORE), "weight": SHUFFLED**2}, "indexes of score and weight"),
        ({"y": [], "score": []}, "y is empty"),
        ({"y": ["a", "b", nan, "a", "b", "b"]}, "y is missing in row 2"),
        ({"y": pd.Series([True, None] * 3, dtype="boolean")}, "y is missing in row 1"),
        ({"y": pd.Series(["a", None] * 3, dtype="category")}, "y is missing in row 1"),
        ({"y": pl.Series(["a", None] * 3)}, "y is missing in row 1"),
        ({"y": [0, 1, 2] * 2}, r"3 classes \(0, 1, 2\).*y == that_class"),
        ({"y": [1, 2] * 3}, "labels are 1 and 2.*pos_label="),
        ({"y": ["0", "1"] * 3}, "labels are '0' and '1'.*pos_label="),
        ({"pos_label": "1"}, "not among the labels, 0 and 1"),
        ({"weight": [1, -1] * 3}, "negative in row 1.*0 or more"),
        ({"weight": [1, nan] * 3}, "weight is missing in row 1"),
        ({"weight": [1, inf] * 3}, "weight is infinite in row 1"),
        ({"weight": [1, 1]}, "y and weight have unequal lengths"),
        ({"count": [1, 2.5] * 3}, "count is fractional in row 1.*use weight="),
        ({"count": [1, -1] * 3}, "count is negative in row 1"),
        ({"count": [1e18] * 6}, r"more than 2\*\*53"),
        ({"cluster": [1, 1, 2, None, 3, 3]}, "cluster is missing in row 3"),
        ({"cluster": ["a", "a", " ", "b", "b", "b"]}, "cluster is missing in row 2"),
        ({"cluster": pd.Series([1, None] * 3, dtype="Int64")}, "cluster is missing in row 1"),
        ({"cluster": ["a"] * 6}, "Every case is in one cluster"),
        ({"cluster": [0, 0, 0, 0, 0, 1], "count": [1] * 5 + [0]}, "in one cluster"),
        ({"cluster": "patient"}, r'cluster=data\["patient"\]'),
        ({"cluster": [1, 2]}, "y and cluster have unequal lengths"),
        ({"low_is_positive": "yes"}, "True or False"),
        ({"score": pd.Categorical(list("abcabc"))}, "ordered=True"),
        (
            {"y": range(1000), "score": range(1000)},
            r"1,000 classes \(0, 1, 2, 3, 4, 5 and 994 more",
        ),
        ({"weight": Y}, "One class only.*weight above 0"),
        *(({"weight": [w] * 6}, "add up to.*Rescale") for w in (1e-200, 1e200, 1e308)),
    ],
)
def test_bad_columns_are_refused_with_cause_and_cure(change, message):
    with pytest.raises(ValueError, match=message):
        tl.Sweep(**{"y": Y, "score": SCORE, **change})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SWEEP.at(nan), "threshold must be a single number"),
        (lambda: SWEEP.at([0.1, 0.2]), "threshold must be a single number"),
        (lambda: SWEEP.at_prevalence(5), "write 5% as 0.05"),
        (lambda: SWEEP.at_prevalence(0), "between 0 and 1"),
        (lambda: SWEEP.auc_interval(95), "level must lie between 0 and 1"),
        (lambda: SWEEP.bootstrap("roc_auc", draws=0), "draws must be a whole number"),
        (lambda: SWEEP.bootstrap("f1"), r"roc_auc.*rule\.report"),
        (lambda: SWEEP.at(0).predict([1, nan]), "missing in row 1"),
        (lambda: SWEEP.at(0).predict(np.ones((3, 2))), "predict_proba"),
        (lambda: SWEEP.at(0).validate(), r"given, not chosen.*sweep\.best"),
        (lambda: tl.compare_auc(Y, pd.Series(SCORE), -SHUFFLED), "score a and score b differ"),
        (lambda: tl.compare_auc(Y, SCORE, [nan] * 6), "score b is missing in row 0"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


LONG_IDS = [2**60, 2**60 + 1, 2**60 + 2, 2**60, None, None]


@pytest.mark.parametrize("make", [list, pl.Series, pa.array, lambda ids: pa.chunked_array([ids])])
def test_long_ids_beside_a_null_stay_apart(make):
    codes, names = as_codes(make(LONG_IDS))
    assert (codes.tolist(), names[:3].tolist()) == ([0, 1, 2, 0, 3, 3], LONG_IDS[:3])


@pytest.mark.parametrize(
    "ids",
    [[Tensor(i) for i in (7, 7, 8, 8, 9, 9)], list(map(np.array, [7, 7, 8, 8, 9, 9])), "AAaabb"],
)
def test_cluster_ids_are_compared_by_their_exact_values(ids):
    expected = tl.Sweep(Y, SCORE, cluster=[1, 1, 2, 2, 3, 3]).at(0).report()
    for column in list(ids), pd.Series(list(ids), dtype=object):
        assert_frame_equal(tl.Sweep(Y, SCORE, cluster=column).at(0).report(), expected)


@pytest.mark.parametrize("weighted", [False, True])
def test_inputs_are_never_written_to(weighted):
    y, p = tl.datasets.Population(0.4).draw(40)
    weight, price = np.arange(40.0), np.linspace(1, 9, 40)
    columns = (y, p, weight, price)
    before = [column.copy() for column in columns]
    sweep = tl.Sweep(y, p, weight=weight if weighted else None).at_prevalence(0.2)
    rule = sweep.best(tl.Cost(fp=1, fn=price))
    rule.report(by=y), rule.validate(3), rule.predict(p), sweep.bootstrap("roc_auc", 3)
    sweep.calibration(), sweep.net_benefit(p), tl.compare_auc(y, p, p.round(1))
    tl.shift_prior(p, 0.4, 0.1), tl.estimate_prevalence(p, 0.4)
    np.testing.assert_array_equal(columns, before)


def test_later_edits_to_inputs_and_tables_change_nothing():
    y, score, weight = np.array(Y, dtype=bool), np.array(SCORE, dtype=float), np.ones(6)
    sweep = tl.Sweep(y, score, weight=weight)
    y[:], score[:], weight[:] = False, 0, 5
    table = sweep.table("flagged")
    table.iloc[:] = 0
    assert_frame_equal(sweep.table("flagged"), SWEEP.table("flagged"))
    assert_frame_equal(sweep.at(1).report(), SWEEP.at(1).report())


def test_weights_in_the_place_of_pos_label_are_pointed_out():
    with pytest.raises(ValueError, match="weight="):
        tl.Sweep([0, 1], [0.1, 0.2], np.array([1, 2]))


def test_a_single_new_score_gets_a_single_decision():
    rule = tl.Sweep([0, 1], [0.1, 0.9]).at(0.5)
    assert [rule.predict(0.5), rule.predict(0.4)] == [True, False]
