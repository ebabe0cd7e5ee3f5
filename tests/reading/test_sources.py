"""Whatever holds the cases, they come out the same."""

import codecs
import datetime
import gzip
import io
import zipfile
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import thresholdlab as tl

pytestmark = pytest.mark.filterwarnings("error")

TEXT = "outcome,risk,town,amount\nfraud,0.9,Zürich,1.125\nok,0.25,Besançon,3\nok,0.5,Århus,\n"
FRAME = pd.read_csv(io.StringIO(TEXT))
CLEAN = FRAME.rename(columns={"outcome": "label", "risk": "score"})
ROWS = [list(FRAME), *FRAME.astype(object).where(FRAME.notna(), None).to_numpy().tolist()]


def workbook(score_format=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"] if score_format else ():
            cell.number_format = score_format
    book.save(file)
    return file.getvalue()


SAVED = {
    "UTF-16": TEXT.replace(",", "\t").replace("1.125", "1.1250").encode("utf-16"),
    "UTF-16, big-endian": f"\ufeff{TEXT}".encode("utf-16-be"),
    "Windows-1252": TEXT.encode("cp1252"),
    "gzip": gzip.compress(TEXT.encode()),
    "gzipped UTF-16": gzip.compress(TEXT.encode("utf-16")),
    "Parquet": FRAME.to_parquet(),
    "Parquet with an index": FRAME.set_index("outcome").to_parquet(),
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "workbook": workbook(cases=ROWS),
    "titled workbook": workbook(
        about=[["Notes"]], cases=[["Risk"], [], *ROWS[:2], [" "], *ROWS[2:]]
    ),
    "workbook with an empty column": workbook(cases=[[None, *row] for row in ROWS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_format_gives_the_clean_result(read, form):
    pd.testing.assert_frame_equal(read(SAVED[form]), CLEAN)


@pytest.mark.parametrize(
    "source",
    [
        TEXT.encode(),
        {"scores.xlsx": SAVED["workbook"]},
        FRAME,
        FRAME.set_axis([7, 7, 3]),
        FRAME.astype({"risk": str, "outcome": "category"}),
        FRAME.assign(risk=[Decimal("0.9"), "0.25", 0.5]),
    ],
    ids=["bytes", "upload", "frame", "indexed", "typed", "mixed"],
)
def test_what_is_in_memory_gives_the_clean_result(source):
    pd.testing.assert_frame_equal(tl.read_scores(source), CLEAN)


def test_a_polars_frame():
    pd.testing.assert_frame_equal(tl.read_scores(polars.read_csv(TEXT.encode())), CLEAN)


def parquet(table):
    file = io.BytesIO()
    pq.write_table(table, file)
    return file.getvalue()


@pytest.mark.parametrize("make", [pa.table, polars.DataFrame, lambda c: parquet(pa.table(c))])
def test_long_identifiers_beside_a_null_stay_apart(make):
    ids = [2**60, 2**60 + 1, 2**60 + 2, None]
    cases = tl.read_scores(make({"outcome": [0, 1, 0, 1], "risk": [1, 9, 3, 7], "id": ids}))
    assert cases["id"].tolist() == ids


@pytest.mark.parametrize("save", [pd.DataFrame.copy, pd.DataFrame.to_parquet])
def test_typed_columns_keep_their_types(save):
    others = {
        "zip": ["10001", "94103", "60601"],
        "town": pd.Categorical(["b", "a", "b"]),
        "day": pd.date_range("2024-01-01", periods=3, unit="us"),
        "n": pd.array([1, None, 3], "Int8"),
        "vector": list(np.eye(3, dtype="float32")),
    }
    frame = FRAME.assign(**others)
    pd.testing.assert_frame_equal(tl.read_scores(save(frame))[[*others]], frame[[*others]])


def test_a_databases_decimals_are_numbers():
    def decimals(*texts):
        return pa.array([text and Decimal(text) for text in texts], pa.decimal128(38, 10))

    table = {
        "outcome": decimals("1", "0"),
        "risk": decimals("1.125", "0"),
        "fee": decimals("2", None),
    }
    expected = pd.DataFrame({"label": [1, 0], "score": [1.125, 0], "fee": [2, np.nan]})
    for source in parquet(pa.table(table)), pa.table(table).to_pandas(types_mapper=pd.ArrowDtype):
        pd.testing.assert_frame_equal(tl.read_scores(source), expected)


def test_a_folder_of_parquet_parts(tmp_path):
    FRAME[:2].to_parquet(tmp_path / "part-0.parquet", index=False)
    FRAME[2:].to_parquet(tmp_path / "part-1.parquet", index=False)
    (tmp_path / "_SUCCESS").touch()
    pd.testing.assert_frame_equal(tl.read_scores(tmp_path), CLEAN)


def test_parts_that_differ_lose_no_column_digit_or_group(tmp_path):
    first, second = FRAME[:1].astype({"risk": "float32"}), FRAME[1:].assign(risk=1 - 1e-9, w=2)
    for site, part in ("007", first), ("7", second):
        (tmp_path / f"site={site}").mkdir()
        part.to_parquet(tmp_path / f"site={site}" / "0.parquet", index=False)
    cases = tl.read_scores(tmp_path)
    assert cases["site"].tolist() == ["007", "7", "7"]
    assert cases.loc[2, ["score", "w"]].tolist() == [1 - 1e-9, 2]
    second.assign(w="two").to_parquet(tmp_path / "site=7" / "1.parquet", index=False)
    with pytest.raises(ValueError, match=r"mixes types.*\bw\b"):
        tl.read_scores(tmp_path)


@pytest.mark.parametrize("form", [*SAVED, "categorical"])
def test_the_result_can_be_edited(read, form):
    cases = read(SAVED.get(form) or FRAME.astype({"town": "category"}).to_parquet())
    for name in cases:
        cases.loc[0, name] = cases.loc[1, name]
    assert cases.iloc[0].tolist() == ["ok", 0.25, "Besançon", 3]


def test_polars_keeps_its_dates_and_categories():
    others = {"day": [datetime.date(2024, 1, 2)] * 3, "kind": list("aba")}
    frame = polars.read_csv(TEXT.encode()).hstack(polars.DataFrame(others))
    cases = tl.read_scores(frame.cast({"kind": polars.Categorical}))
    assert cases["day"].dt.day.tolist() == [2] * 3
    assert cases["kind"].cat.codes.nunique() == 2


def test_text_is_not_decoded_twice():
    file = codecs.getreader("cp1252")(io.BytesIO(SAVED["Windows-1252"]))
    pd.testing.assert_frame_equal(tl.read_scores(file, encoding="cp1252"), CLEAN)


def test_short_floats_raise_no_warning():
    risk = np.random.default_rng(0).uniform(100, 1000, 500).astype(np.float16)
    cases = tl.read_scores(pd.DataFrame({"outcome": risk > 500, "risk": risk}))
    assert cases["score"].dtype == np.float16


def test_a_frame_is_not_shared_with_the_result():
    frame = FRAME.copy()
    cases = tl.read_scores(frame)
    cases.loc[0, ["score", "amount"]] = 0
    pd.testing.assert_frame_equal(frame, FRAME)


@pytest.mark.parametrize("how", [{"mode": "rb"}, {"encoding": "cp1252"}])
def test_an_open_file_can_be_read_again(tmp_path, how):
    (tmp_path / "a.csv").write_bytes(SAVED["Windows-1252"])
    with open(tmp_path / "a.csv", **how) as file:
        next(file)
        for _ in range(2):
            pd.testing.assert_frame_equal(tl.read_scores(file), CLEAN)
        assert len(file.readlines()) == 4


def test_parquet_keeps_grades_short_floats_and_long_identifiers(read):
    grades = pd.Categorical(["high", "low", "mid"], ["low", "mid", "high"], ordered=True)
    assert read(FRAME.assign(risk=grades).to_parquet())["score"].array.equals(grades)
    ids = pd.array([2**60 + 1, 2**60, None], "Int64")
    cases = read(FRAME.assign(id=ids).astype({"risk": "float32"}).to_parquet())
    assert cases["score"].dtype == np.float32
    assert cases["id"][:2].tolist() == [2**60 + 1, 2**60]


@pytest.mark.parametrize(
    ("score_format", "shown"), [("0.0%", "50%"), ('0.0"%"', "0.5"), (r"0.0\%", "0.5")]
)
def test_only_a_percent_sign_that_scales_makes_percentages(read, score_format, shown):
    cases = read(workbook(score_format, cases=ROWS))
    assert cases["score"].tolist() == [0.9, 0.25, 0.5]
    assert tl.Sweep(cases["label"], cases["score"], "fraud").scale.show(0.5) == shown


@pytest.mark.parametrize("decimal", [".", ","])
def test_a_workbooks_numbers_are_not_read_as_text(read, decimal):
    rows = [["outcome", "risk"], [True, 1.125], [False, f"2{decimal}5"]]
    assert read(workbook(cases=rows), decimal=decimal)["score"].tolist() == [1.125, 2.5]


def test_a_sheet_is_never_guessed(read):
    two = workbook(train=ROWS[:3], test=ROWS)
    with pytest.raises(ValueError, match=r"'train', 'test'.*sheet="):
        read(two)
    with pytest.raises(ValueError, match=r"no sheet 'x'.*'train'"):
        read(two, sheet="x")
    pd.testing.assert_frame_equal(read(two, sheet="test"), CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_accent_is_not_garbled(read, encoding):
    text = "outcome,risk,town\n" + "0,0.5,Leeds\n" * 100_000 + "1,0.7,Liège\n0,0.1,York\n"
    assert read(text.encode(encoding))["town"].iloc[-2] == "Liège"


@pytest.mark.parametrize(
    ("town", "encoding"),
    [("Москва", "cp1251"), ("Wrocław", "cp1250"), ("東京", "shift_jis"), ("x", "utf-16-le")],
)
def test_other_encodings_can_be_named(read, town, encoding):
    data = f"outcome,risk,town\n1,0.5,{town}\n".encode(encoding)
    assert read(data, encoding=encoding)["town"][0] == town


def test_an_unknown_encoding_is_named(read):
    with pytest.raises(ValueError, match=r"unknown encoding: western.*cp1252.*ANSI"):
        read(TEXT, encoding="western")


def test_a_cell_does_not_choose_the_encoding(read):
    text = "outcome,risk,note\n1,0.5,charset=windows-1252 é\n"
    for encoding in "utf-8", "cp1252":
        assert read(text.encode(encoding))["note"][0] == "charset=windows-1252 é"


def zipped(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


FAULTS = {
    "Row 5.*#DIV/0!.*spreadsheet error": workbook(cases=[*ROWS, ["ok", "#DIV/0!"]]),
    "Row 5.*is empty.*formula": workbook(cases=[*ROWS, ["ok", "=B2/2"]]),
    "Row 1 holds a case": workbook(cases=[ROWS[1], *ROWS]),
    "no cases": workbook(cases=ROWS[:1]),
    "'risk'.*found are 'outcome', 'p'": workbook(cases=[["outcome", "p"], [1, 2]]),
    r"Row 1 \(counting from 0\).*'risk' is empty": FRAME.assign(risk=[1, None, 2]),
    r"Row 2 \(counting from 0\).*'outcome' is empty": FRAME.assign(outcome=[1, 0, None]),
    "no column called 'outcome'": CLEAN.rename(columns={"score": "risk"}),
    "not a dict of 2": {"a.csv": b"", "b.csv": b""},
    "not list": [1, 2],
    "damaged.*marker": SAVED["gzip"][:-20],
    "damaged.*zip": SAVED["workbook"][:-40],
    "damaged.*Parquet": SAVED["Parquet"][:-20],
    "is JSON.*read_json": FRAME.to_json(orient="records").encode(),
    "file is JSON": FRAME.to_json(indent=2).encode(),
    "Unzip it": zipped("a.csv", TEXT),
    "encoding=": TEXT.encode("utf-16-le"),
    "or .xlsx": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
}


@pytest.mark.parametrize("message", FAULTS)
def test_faults_are_named(message):
    with pytest.raises(ValueError, match=message):
        tl.read_scores(FAULTS[message])


LONG = "outcome,risk\n" + "1,0.5\n" * 20_000


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        gzip.compress(LONG.encode()),
        zipped("xl/workbook.xml", LONG),
        pd.read_csv(io.StringIO(LONG)).to_parquet(),
    ],
    ids=["text", "gzip", "workbook", "Parquet"],
)
def test_the_limit_applies_after_unpacking(read, monkeypatch, content):
    monkeypatch.setattr(tl.reading.files, "MOST_BYTES", 100_000)
    with pytest.raises(ValueError, match=r"0\.1 MB.*GROUP BY.*count="):
        read(content)


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"1" * size

    monkeypatch.setattr(tl.reading.files, "MOST_BYTES", 100_000)
    with pytest.raises(ValueError, match="limit"):
        tl.read_scores(Endless())


def test_only_a_local_file_is_read(tmp_path):
    file = tmp_path / "scores.csv"
    file.write_bytes(TEXT.encode())
    for path in (file.as_uri(), tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(FileNotFoundError, match="on this computer"):
            tl.read_scores(path)
