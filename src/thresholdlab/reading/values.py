"""Turn columns of text into labels, scores and the rest."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from .._core.inputs import LARGEST_EXACT_INTEGER, SPREADSHEET_ERRORS, WHICH_MARK, list_some
from .numerals import Numbers, misfits, read_numbers
from .table import NO_VALUE, TEXT, arrow, key, matches, refuse_cells

Result = TypeVar("Result")

# 1, 1.0, np.savetxt's 1.000e+00, and a database's 0E-10.
_WHOLE = re.compile(r"([+-]?(?:0|[1-9]\d{0,14}))(?:[.,]0+)?(?:e\+0+|(?<=^0)e-\d+)?", re.IGNORECASE)


def as_labels(column: pd.Series) -> pd.Series:
    encoded = arrow(column).dictionary_encode().combine_chunks()
    cells = [cell.strip() for cell in encoded.dictionary.to_pylist()]
    codes = encoded.indices.to_numpy()
    missing = NO_VALUE if len(set(cells)) <= 2 else [*NO_VALUE, "None"]
    if set(cells) & {*missing, *SPREADSHEET_ERRORS}:
        _refuse_errors(column := column.str.strip())
        refuse_cells(column, column.isin(missing), "and every case needs its outcome")
    labels: list[Hashable] = [normalize("NFC", cell) for cell in cells]
    if all(cell.lower() in ("true", "false") for cell in cells):
        labels = [cell.lower() == "true" for cell in cells]
    elif len(whole := [int(m[1]) for m in map(_WHOLE.fullmatch, cells) if m]) == len(cells):
        labels = list(whole)
    if len(set(labels)) > 2:  # Fraud and fraud are one label, which takes its commonest spelling
        commonest = np.argsort(-np.bincount(codes), stable=True)
        spelling: dict[str, Hashable] = {}
        for i in commonest:
            spelling.setdefault(str(labels[i]).casefold(), labels[i])
        labels = [spelling[str(label).casefold()] for label in labels]
        if len(kinds := list(dict.fromkeys(labels[i] for i in commonest))) > 2:
            problem = f"a third label beside {kinds[0]!r:.60} and {kinds[1]!r:.60}"
            refuse_cells(column, codes == labels.index(kinds[2]), problem)
    return pd.Series(pd.Series(labels).array.take(codes), copy=False)


def as_grades(column: pd.Series, grades: Sequence[str]) -> pd.Series:
    ranks = {key(grade): rank for rank, grade in enumerate(grades)}
    if not isinstance(grades, list | tuple) or not 0 < len(ranks) == len(grades):
        raise ValueError('grades= must list each grade once, lowest first, as in ["low", "high"].')
    codes, cells = column.factorize()
    codes = np.array([ranks.get(key(cell), -1) for cell in cells])[codes]
    cure = f"Correct it, or add it to grades=, which lists {list_some(list(grades), 12)}."
    refuse_cells(column, codes < 0, "which is not a grade", cure)
    graded = pd.Categorical.from_codes(codes, dtype=pd.CategoricalDtype(list(grades), ordered=True))
    return pd.Series(graded, column.index, name=column.name)


def find_numbers(columns: list[pd.Series], marks: str, delimiter: str) -> list[Numbers | None]:
    """Read each column that is text and holds numbers. The first column is the scores.

    A column that could be read with either decimal mark, such as 1.250, follows the scores.
    No other column decides for it, because 2.1 may be a version and 1,2 a list.
    """
    readings = in_threads(
        lambda column: read_numbers(arrow(column), marks) if column.dtype == TEXT else {}, columns
    )
    shown = {mark for options in readings if len(options) == 1 for mark in options}

    def choose(column: pd.Series, options: dict[str, Numbers]) -> Numbers | None:
        if len(options) < 2:
            return next(iter(options.values()), None)
        if np.array_equal(options["."].values, options[","].values, equal_nan=True):
            return options["."]
        for mark in marks:
            if shown == {mark} == set(readings[0]):  # the scores show it, and no column disagrees
                return options[mark]
        in_plain_csv = delimiter == "," and shown != {","} and not matches(column, ",").any()
        return options["."] if in_plain_csv else None

    return list(map(choose, columns, readings))


def as_scores(column: pd.Series, numbers: Numbers | None, marks: str) -> pd.Series:
    if column.dtype == TEXT and not numbers:
        _refuse_errors(column := column.str.strip())
        if (words := matches(column, r"^\pL")).all():
            cure = "If the scores are words, list them from the lowest, with grades=."
            refuse_cells(column, words, "which is not a number", cure)
        fewest = min((misfits(arrow(column), mark) for mark in marks), key=np.count_nonzero)
        refuse_cells(column, fewest, "which is not a number written like the others")
        refuse_cells(column, matches(column, "[.,]"), "which has two meanings", WHICH_MARK)
    scores = numbers.by_case(float) if numbers else column.reset_index(drop=True)
    bad = scores.isna() | (np.isinf(scores) if scores.dtype.kind == "f" else False)
    refuse_cells(column, bad, "and every case needs a finite score")
    return scores


def as_other(column: pd.Series, numbers: Numbers | None) -> pd.Series:
    """Return a column as numbers, unless that could alter an identifier or merge two groups."""
    if column.dtype != TEXT:
        return column.reset_index(drop=True)
    if numbers and numbers.values.dtype.kind == "i":
        return numbers.by_case(np.int64)
    if not numbers or numbers.has_identifier() or np.isnan(numbers.values).all():
        return pc.utf8_trim_whitespace(arrow(column)).to_pandas()
    if numbers.is_plain and numbers.has_two_spellings():
        text = pc.replace_substring(numbers.cells, ",", ".").to_pandas()
        groups = text.mask(np.isnan(numbers.values)).astype("category")
        return groups.iloc[numbers.rows].reset_index(drop=True)
    values = numbers.values
    is_whole = (values == values.round()).all() and abs(values).max() < LARGEST_EXACT_INTEGER
    return numbers.by_case(np.int64 if is_whole else float)


def in_threads(work: Callable[..., Result], *columns: Iterable[object]) -> list[Result]:
    """Map over columns on two cores, which pyarrow and NumPy can use at once."""
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(work, *columns))


def _refuse_errors(column: pd.Series) -> None:
    cure = "Repair the formula or clear the cell."
    refuse_cells(column, column.isin(SPREADSHEET_ERRORS), "a spreadsheet error", cure)
