"""Split CSV and similar files into columns of text."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice, product, zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from .._core.inputs import list_some
from . import quotes
from .table import (
    HEADER_WITHIN,
    NOT_A_CASE,
    TEXT,
    Table,
    find_headers,
    from_arrow,
    is_empty,
    position_of,
    tidy,
)

_SPARE_CELLS = 8  # how many empty cells a row may have beyond the header's
_BLOCK = 2**14  # bytes of each column that are parsed at a time; fewer make wide files slow
_QUOTING = "Put a cell that holds a separator or a quotation mark in quotation marks."


def from_text(data: pa.Buffer, names: tuple[str, str]) -> Table:
    """Return the table in some UTF-8 text."""
    head = list(islice(io.TextIOWrapper(pa.BufferReader(data), "utf-8", newline=""), HEADER_WITHIN))
    tries = (((i, d), _first_row(head[i:], d)) for i, d in product(range(len(head)), ",;\t|"))
    start, delimiter = next(find_headers(tries, names))
    header = list(map(tidy, _first_row(head[start:], delimiter)))
    data = data[len("".join(head[:start]).encode()) :]
    octets, newline = np.frombuffer(data, np.uint8), head[start][-1]
    has_quotes = ord('"') in octets
    try:
        cells = _split(data, delimiter, len(header), has_quotes)
    except pd.errors.ParserError as error:
        quotes.refuse_unclosed(data, delimiter, start)
        problem = re.sub(r".*in line (\d+), saw (\d+)", r"row \1 has \2 cells", str(error).strip())
        raise ValueError(f"Counting from the header, {problem}. {_QUOTING}") from None

    lines: pd.Index = pd.RangeIndex(start + 1, start + 1 + len(cells), name="Line {}")
    # With more lines than rows, some cells hold line breaks.
    cells_hold_breaks = has_quotes and np.count_nonzero(octets[:-1] == ord(newline)) >= len(cells)
    if cells_hold_breaks:
        breaks = sum(pc.count_substring(column, newline).to_numpy() for column in cells.columns)
        lines += np.cumsum(breaks) - breaks
    while not header[-1]:
        header.pop()
    cells, lines = cells[1:], lines[1:]
    columns = [from_arrow(text, lines, name) for text, name in zip_longest(cells.columns, header)]
    named = columns[: len(header)]
    if cells_hold_breaks:
        quotes.refuse_unclosed(data, delimiter, start)
        label, score = (position_of(name, header) for name in names)
        quotes.refuse_swallowed_cases(named, label, score, delimiter)
    _refuse_extra_cells(columns, len(header))
    return Table(named, [_first_row([line], delimiter) for line in head[:start]], delimiter)


def _first_row(lines: list[str], delimiter: str) -> list[str]:
    try:
        return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _split(data: pa.Buffer, delimiter: str, width: int, has_quotes: bool) -> pa.Table:
    """Return every row's cells as text, the header's included.

    Only the text shows that 007 is an identifier, or that 1.1 and 1.10 are two groups.
    """
    # pyarrow is the faster, but only pandas allows short rows, or a space before a quoted cell.
    quote_after_space = rb'"(?<= ")[^"\r\n%b]' % delimiter.encode()  # one that ends no cell
    if not (has_quotes and re.search(quote_after_space, data)):
        names = list(map(str, range(width)))
        with suppress(pa.ArrowInvalid):
            return arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=names, block_size=max(2**20, _BLOCK * width)),
                arrow_csv.ParseOptions(
                    delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()), check_utf8=False
                ),
            )
    frame = pd.read_csv(
        pa.BufferReader(data),
        sep=delimiter,
        names=range(width + _SPARE_CELLS),
        dtype=object,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    return pa.Table.from_pandas(frame.astype(TEXT))


def _refuse_extra_cells(columns: list[pd.Series], width: int) -> None:
    extra = [~is_empty(column) for column in columns[width:]]
    if len(rows := np.flatnonzero(np.any(extra, axis=0))):
        line, row = columns[0].index[rows[0]], [column.iloc[rows[0]] for column in columns]
        while not row[-1]:
            row.pop()
        raise ValueError(
            f"Line {line} has {len(row)} cells, {list_some(row)}, and the header has {width}. "
            f"{NOT_A_CASE} {_QUOTING} From R, write the file with row.names=FALSE."
        )
