"""A table as its source holds it, how its header is found, and how a faulty cell is reported."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from .._core.arrays import Bools
from .._core.inputs import list_some

Place = TypeVar("Place")

TEXT = pd.ArrowDtype(pa.string())  # cells that are still to be interpreted
NO_VALUE = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"]
NO_NUMBER = [*NO_VALUE, "None"]  # which as a label can be a real outcome, beside "Severe"
HEADER_WITHIN = 100  # lines
WORKBOOK_ROW = "Row {}"
NOT_A_CASE = "Correct it, or delete it if it is a total row, a note or a repeated header."


class Table(NamedTuple):
    # Each column's index says where its cells were, and is named by a phrase such as "Line {}".
    columns: list[pd.Series]
    above: Sequence[list[str]] = ()  # the rows above the header
    delimiter: str = ""
    in_percent: Container[int] = ()  # the positions of columns that a workbook shows with %


def tidy(name: object) -> str:
    """Put a heading on one line, with single spaces."""
    return " ".join(str(name).split())


def key(name: object) -> str:
    """Drop capitals and spacing, and the # with which np.savetxt starts a header."""
    return re.sub(r"^#|[\s_]+", "", normalize("NFC", str(name))).casefold()


def find_headers(rows: Iterable[tuple[Place, list[str]]], names: Sequence[str]) -> Iterator[Place]:
    """Yield the place of each row that has both names. If none has, describe the likeliest."""
    guesses = []
    for place, row in rows:
        if row := [cell.strip() for cell in row if cell.strip()]:
            missing = [name for name in names if key(name) not in map(key, row)]
            if not missing:
                yield place
            words = sum(any(map(str.isalpha, cell)) for cell in row)
            guesses.append((len(missing), -words, -len(row), missing, row))
    if not guesses:
        raise ValueError("The file is empty. It needs a header, and a row for each case.")
    *_, missing, row = min(guesses)
    if missing:
        raise ValueError(
            f"There is no column called {' or '.join(map(repr, missing))}. The columns found are "
            f"{list_some(row, 20)}. Name yours with label= and score=; "
            f"the header must be within the first {HEADER_WITHIN} lines."
        )


def position_of(name: str, header: list[str]) -> int:
    """Return where the column of this name is. An exact match comes before a loose one."""
    found = [i for i, cell in enumerate(header) if cell == name]
    found = found or [i for i, cell in enumerate(header) if key(cell) == key(name)]
    if len(found) > 1:
        places = f"{found[0] + 1} and {found[1] + 1}"
        raise ValueError(f"Columns {places} are each called {name!r}. Rename all but one.")
    return found[0]


def arrow(column: pd.Series) -> pa.ChunkedArray:
    return column.array.__arrow_array__()


def from_arrow(cells: pa.ChunkedArray, places: pd.Index, name: object) -> pd.Series:
    return pd.Series(pd.arrays.ArrowExtensionArray(cells), places, name=name, copy=False)


def matches(column: pd.Series, pattern: str) -> Bools:
    return pc.match_substring_regex(arrow(column), pattern).to_numpy()


def as_text(column: pd.Series, mark: str = ".") -> pd.Series:
    """Return any column as text, in which an empty cell is "" and `mark` starts the decimals."""

    def write(cell: object) -> str:
        if not pd.api.types.is_number(cell):
            return str(cell)
        return re.sub(r"\.\d{3}$", r"\g<0>0", str(cell)).replace(".", mark)  # 1.1250 is not 1125

    if column.dtype.kind == "O" and not pd.api.types.is_string_dtype(column):
        column = column.astype(object).map(write, na_action="ignore")
    cells = pa.table([column], ["cells"])[0].cast(pa.string()).fill_null("")
    return from_arrow(cells, column.index, column.name)


def is_empty(column: pd.Series) -> Bools:
    empty = (column == "") | column.str.isspace() if column.dtype == TEXT else column.isna()
    return empty.to_numpy(bool)


def without_empty_rows(columns: list[pd.Series]) -> list[pd.Series]:
    empty = is_empty(columns[0])
    for column in columns[1:]:
        if not empty.any():
            return columns
        empty = empty & is_empty(column)
    return [column[~empty] for column in columns]


def refuse_cells(column: pd.Series, bad: ArrayLike, problem: str, cure: str = NOT_A_CASE) -> None:
    """Raise if any cell is bad, naming the first."""
    if len(rows := np.flatnonzero(bad)):
        place, cell = str(column.index.name), column.iloc[rows[0]]
        text = "" if pd.isna(cell) else str(cell).strip()
        found = f"holds {text[:60]!r}" if text else "is empty"
        if not text and place == WORKBOOK_ROW:
            cure += " A formula has no value until a spreadsheet program has saved the file."
        where = place.format(column.index[rows[0]])
        raise ValueError(f"{where}: column {column.name!r:.60} {found}, {problem}. {cure}")
