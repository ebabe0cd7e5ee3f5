"""Files as people save them: each gives the right cases, or a message that says what to fix."""

import numpy as np
import pandas as pd
import pytest

import thresholdlab as tl
from tools.data.example_scores import payments

pytestmark = pytest.mark.filterwarnings("error")

PLAIN = "outcome,risk,amount\n1,0.9,1250.5\n0,0.25,3\n"


FORMS = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "semicolons with points": PLAIN.replace(",", ";"),
    "byte-order mark": "\ufeff" + PLAIN,
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    "header case and spaces": PLAIN.replace("outcome,risk,amount", " Outcome , RISK , amount "),
    "padding": PLAIN.replace(",", " , "),
    "empty rows": "\n" + PLAIN.replace("\n", "\n\n,,\n  \n"),
    "title": 'Risk, by outcome\n"Draft\nYear,2026,\n\n' + PLAIN,
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "trailing separators": PLAIN.replace("\n", ",,\n"),
    "empty first column": ",outcome,risk,amount\n,1,0.9,1250.5\n,0,0.25,3\n",
    "other order": "amount,risk,outcome\n1250.5,0.9,1\n3,0.25,0\n",
    "quotes": '"outcome","risk","amount"\n"1","0,9","1250,5"\n"0","0,25","3"\n',
    "thousands": 'outcome,risk,amount\n1.0,9e-1,"$1,250.50"\n0.0,.25,$3.00\n',
    "German": "outcome;risk;amount\n1;90 %;1.250,50 €\n0;25,0 %;3 €\n",
    "spaces before quotes": 'outcome, risk, amount\n1, 0.9, "1,250.5"\n0, 0.25, "3"\n',
    "ragged separators": "outcome,risk,amount\n1,0.9,1250.5,,\n0,0.25,3,\n",
    "exponents": "outcome;risk;amount\n1;9,000E-01;1,2505E+03\n0;2,500E-01;3,000E+00\n",
    "full-width digits": "outcome,risk,amount\n1,\uff10\uff0e\uff19,1250.5\n0,0.25,3\n",
    "np.savetxt": "# outcome,risk,amount\n1.00e+00,9.00e-01,1.2505e+03\n0.00e+00,2.50e-01,3.0e+00",
    "a database's decimals": "outcome,risk,amount\n1.0000000000,0.9,1250.5\n0E-10,0.25,3\n",
    "French": "outcome;risk;amount\n1;0,9;1\u202f250,5\n0;0,25;3\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_cases(read, form):
    expected = pd.DataFrame({"label": [1, 0], "score": [0.9, 0.25], "amount": [1250.5, 3]})
    pd.testing.assert_frame_equal(read(FORMS[form]), expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN + "Total,1.15,1253.5\n", "Line 4.*total row"),
        (PLAIN + ",,1253.5\n", "Line 4.*'outcome' is empty"),
        (PLAIN + "1,0.8,2\n0,0.1,1\n2,2.05,1256.5\n", "Line 6.*'2', a third label"),
        ("id,outcome,risk\na,1,0.5\nb,0,0.1\nGrand total,1,0.6\n", "Line 4.*total row"),
        ("Title\n\n" + PLAIN + "\n1,#DIV/0!,2\n", "Line 7.*#DIV/0!.*spreadsheet error"),
        (PLAIN + "#N/A,0.5,2\n", "Line 4.*'outcome'.*spreadsheet error"),
        (PLAIN + "1,,2\n", "Line 4.*'risk' is empty"),
        (PLAIN + "1,high,2\n", "Line 4.*'high'.*not a number"),
        ("outcome,risk\n1,\uff19x\n0,1\n", "Line 2.*not a number"),
        (PLAIN + "1,1e999,2\n", "Line 4.*finite"),
        (PLAIN + "1,50%,2\n", "Line 4.*'50%'"),
        (PLAIN + '1,"0,5",2\n', "Line 4.*'0,5'"),
        (PLAIN + "1\n", "Line 4.*'risk' is empty"),
        (PLAIN + "1,0.5" + ",2" * 50, "row 4 has 52 cells"),
        (PLAIN + PLAIN, "Line 4.*repeated header"),
        (PLAIN + '1,0.5,"2\n0,0.1,3\n', "Line 4.*quotation mark"),
        ('outcome,risk,note\n1,0.5,"\n0,0.1,"\n', "Line 2.*swallows"),
        ('outcome,risk,note\n1,0.5,"two\nlines"\n0,x,\n', "Line 4"),
        ("outcome,risk,\n1,0,5\n0,0,25\n", "Line 2 has 3 cell"),
        ("0,0.1,7\n" + PLAIN, "Line 1 holds a case"),
        ("outcome,risk\nok,0.1\nfraud,0.9\nokay,0.2\n", "Line 4.*'okay'.*third label"),
        ("outcome;risk\n1;1,234\n0;2\n", "Line 2.*'1,234'.*decimal="),
        ("Export\ntruth;p\n1;0,5\n", "'outcome' or 'risk'.*found are 'truth', 'p'"),
        ("outcome,risk,risk\n1,0.5,0.6\n", "Columns 2 and 3"),
        ("outcome,risk\n", "no cases"),
        ("", "empty"),
        ('note,outcome,risk\n"a,1,0.5\n\nb,0,0.2\n"c",0,0.1\n', "Line 2.*swallows"),
        ('outcome,risk,a\nok,0.1,\nbad,0.5,"5 in\nok,0.2,\nok,0.3,"x"\n', "Line 3.*swallows"),
        ('outcome,risk,a\nbad,0.5,"5 in\nok,0.2\nok,0.3,"x"\nok,0.1\n', "Line 2.*swallows"),
        ('outcome,risk,a\nok,0.1\nbad,0.5,"5 in\nok,0.2\n', "Line 3.*swallows"),
        ('who,outcome,risk,a\n"Li, A",1,0.5,"5\nB,0,0.2,\nC,0,0.1,6"\n', "Line 2.*swallows"),
        ('outcome|risk|a\n1|0.5|"\n0|1e-5\n0|0.1|"\n', "Line 2.*swallows"),
        ('outcome|risk|a|b\n1|0.9|"Best|ok\n0|0.2|TV|40"\n0|0.4|x|y\n', "Line 2.*swallows"),
        ('outcome,risk,a\n1,0.9,"a, b\n0,0.2,c"\n0,0.4,x\n', "Line 2.*swallows"),
        pytest.param(
            "outcome,risk,a\n" + "0,0,x\n" * 1000 + '1,0.9,"\n1,0.8,"\n',
            "Line 1002.*swallows",
            id="unlike the first scores",
        ),
        ('outcome,risk,a\n1,0.9,"a\n0,1,12"\n0,0.4,x\n', "Line 2.*swallows"),
        ('outcome,risk,a\n1,0.9,"a\n0,1e-05,12"\n0,0.4,x\n', "Line 2.*swallows"),
        ('outcome,risk,note\r\n1,0.5,"a\r\nb"\r\n\r\n0,x,,,\r\n', "Line 5"),
        ('outcome,risk,"my\nnote"\n1,0.5,\n0,x,\n', "Line 4"),
        ("outcome;risk;version\n1;1.250;2.1\n0;980;3.4\n", "Line 2.*'1.250'.*decimal="),
    ],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_options_settle_what_the_file_cannot(read):
    doubtful = "outcome;risk\n1;1,234\n0;2\n"
    assert read(doubtful, decimal=",")["score"][0] == 1.234
    assert read(doubtful, decimal=".")["score"][0] == 1234
    assert len(read(PLAIN.encode("utf-16"), encoding="utf-16")) == 2


def test_the_score_can_show_the_decimal_mark(read):
    assert read("outcome;risk;n\n1;0,5;1.234\n0;0,1;2\n")["n"].tolist() == [1234, 2]


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "12"],
        ["NA", "EU"],
        ["NA", "NA"],
        ["12345678901234567890", "1"],
        ["12E3", "5"],
        ["+4930123456", "+4930123457"],
        ["1.1", "1.10"],
        ["18-", "65+"],
        ["1\x002", "3"],
        ["Total", "Total"],
    ],
)
def test_identifiers_and_groups_stay_as_written(read, cells):
    assert read("outcome,risk,id\n1,0.9,{}\n0,0.1,{}\n".format(*cells))["id"].tolist() == cells


@pytest.mark.parametrize(
    "content",
    [
        'outcome,risk,x\n1,0.9,"(1,200)"\n0,0.2,"45,000"\n0,0.3,300\n',
        "outcome;risk;x\n1;0,9;1.200-\n0;0,2;45.000\n0;0,3;300\n",
    ],
)
def test_a_ledgers_negative_thousands_are_not_decimals(read, content):
    assert read(content)["x"].tolist() == [-1200, 45_000, 300]


def test_a_unit_may_first_appear_far_down(read):
    cases = read("outcome,risk,fee\n" + "1,0.9,\n0,0.2,\n" * 100 + "0,0.3,$5.00\n")
    assert cases["fee"].sum() == 5


def test_numbers_may_be_missing_or_negative(read):
    cases = read("outcome,risk,x\n1,−2,(7.50)\n0,-3,NA\n0,-4,\n1,+1,2.25-\n")
    assert cases["score"].tolist() == [-2, -3, -4, 1]
    np.testing.assert_array_equal(cases["x"], [-7.5, np.nan, np.nan, -2.25])


@pytest.mark.parametrize("order", [["outcome", "risk", "note"], ["note", "outcome", "risk"]])
@pytest.mark.parametrize(
    "note",
    [
        "Called twice, no answer, left message\nTry again, Monday, early",
        "a, 1, b\nc, 0, d",
        "Sort this list:\n[3, 1, 2, 5]",
        "Amounts due:\n1,250\nThanks",
        "Amounts due:\n1,250,000",
        "Sort these:\n1, 2, 3",
        "y = [0, 1, 0,\n     1, 0, 1, 1]",
        'print("a", "b")\nx = [0, 1, 2]\n\n"""',
        "A table:\n1,0.5,x\n0,0.1,y\nWhat is its mean?",
        pytest.param('He said, "hi". ' * 10_000 + "!", id="long"),
        pytest.param("word,\n" * 400_000 + "!", id="longer than the parser's block"),
    ],
)
def test_a_quoted_note_is_one_cell(read, note, order):
    frame = pd.DataFrame({"outcome": [1, 0], "risk": [0.9, 0.1], "note": [note, "none"]})
    assert read(frame[order].to_csv(index=False))["note"].tolist() == [note, "none"]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_note_of_several_lines_is_read_whatever_separates_the_cells(read, delimiter):
    text = 'outcome,risk,note\n1,0.9,"two\nlines"\n0,0.1,none\n'.replace(",", delimiter)
    assert read(text)["note"].tolist() == ["two\nlines", "none"]


def test_a_row_may_leave_out_its_empty_last_cells(read):
    cases = read("outcome,risk,n,note\n1,0.9\n0,0.25,3\n0,0.1,4,late\n")
    assert cases["note"].tolist() == ["", "", "late"]
    np.testing.assert_array_equal(cases["n"], [np.nan, 3, 4])


def test_a_long_file_is_read_to_its_end(read):
    rows = 'ok;0,25;"a\nb";\n' * 100_000
    cases = read(f"outcome;risk;note;n\n{rows}bad;0,5; c ;7,50-\n")
    assert cases.iloc[-1].tolist() == ["bad", 0.5, "c", -7.5]
    assert cases["n"].count() == 1
    with pytest.raises(ValueError, match="Line 200002"):
        read(f"outcome;risk;note;n\n{rows}bad;?;;\n")


@pytest.mark.parametrize(
    "content",
    [
        ",".join(f"{'long' * 50}{i}" for i in range(1000)),
        PLAIN + ",".join(["long" * 500] * 10),
        "outcome,risk\n" + "".join(f"{'long' * 50}{i},0.5\n" for i in range(1000)),
        "outcome,risk\n" + f"1,{'long' * 500}\n" * 1000,
    ],
    ids=["names", "cells", "labels", "scores"],
)
def test_messages_stay_short(read, content):
    with pytest.raises(ValueError, match="long") as error:
        read(content)
    assert len(str(error.value)) < 1500


def test_no_column_is_lost_to_its_name(read):
    cases = read(",outcome,risk,score,x,x\n0,1,0.9,5,6,7\n")
    assert list(cases) == ["label", "score", "column_1", "score_2", "x", "x_2"]


@pytest.mark.parametrize("labels", [("1", "0"), ("TRUE", "false"), ("1", "-1"), ("1.0", "0")])
def test_usual_labels_need_no_pos_label(read, labels):
    cases = read("outcome,risk\n{},0.9\n{},0.1\n".format(*labels))
    assert tl.Sweep(cases["label"], cases["score"]).roc_auc == 1


@pytest.mark.parametrize("style", [{}, {"sep": ";", "decimal": ","}])
def test_scores_come_back_exactly(read, style):
    rng = np.random.default_rng(0)
    score = rng.standard_normal(2000) * 10.0 ** rng.integers(-30, 30, 2000)
    cases = read(pd.DataFrame({"outcome": score > 0, "risk": score}).to_csv(index=False, **style))
    np.testing.assert_array_equal(cases["score"], score)


def test_the_example_is_what_its_script_makes():
    cases, made = tl.read_scores(tl.datasets.example_file()), payments()
    assert cases["label"].tolist() == made["outcome"].tolist()
    assert cases["score"].tolist() == [float(risk) for risk in made["risk"]]


@pytest.mark.parametrize("missing", ["NA", "NULL", "NaN"])
@pytest.mark.parametrize("rest", ["", "ok,0.3\n"])
def test_a_missing_label_is_blamed_on_its_own_line(tmp_path, missing, rest):
    file = tmp_path / "scores.csv"
    file.write_text(f"outcome,risk\nfraud,0.9\n{missing},0.1\n{rest}")
    with pytest.raises(ValueError, match=f"Line 3: .*'{missing}', and every case needs"):
        tl.read_scores(file)


def test_capitals_do_not_make_a_third_label(tmp_path):
    file = tmp_path / "scores.csv"
    file.write_text("outcome,risk\nFraud,.9\nfraud,.8\nfraud,.7\nOK,.3\nok,.2\nok,.1\n")
    assert tl.read_scores(file)["label"].tolist() == ["fraud"] * 3 + ["ok"] * 3
    file.write_text("outcome,risk\nA,.9\na,.1\n")  # unless they are all that parts the two
    assert tl.read_scores(file)["label"].tolist() == ["A", "a"]


@pytest.mark.parametrize("cell", ["1e-3", "+.5", "−2", "1,250.5", "0,5", "5%", "0x10", "inf", "NA"])
def test_a_score_is_read_alike_at_the_top_of_a_file_and_far_down(cell, read):
    def outcome(above):
        rows = ["1;0.25"] * 300
        rows.insert(above, f"0;{cell}")
        try:
            return read("\n".join(["outcome;risk", *rows]))["score"][above]
        except ValueError as error:
            return str(error).removeprefix(f"Line {above + 2}:")

    assert outcome(200) == outcome(2)
