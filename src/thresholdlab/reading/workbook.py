"""Find the sheet of an .xlsx file that holds the cases, and get its columns."""

import re
import zipfile
from itertools import islice, zip_longest

import pandas as pd
import pyarrow as pa

from .._core.inputs import list_some
from .files import refuse_if_large
from .table import HEADER_WITHIN, WORKBOOK_ROW, Table, as_text, find_headers, tidy


def from_workbook(data: pa.Buffer, names: tuple[str, str], mark: str, sheet: str | None) -> Table:
    from openpyxl import load_workbook

    archive = zipfile.ZipFile(pa.BufferReader(data))
    refuse_if_large(sum(part.file_size for part in archive.infolist()))
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError("The file is a zip archive, but not .xlsx. Unzip it, or save it as CSV.")
    book = load_workbook(pa.BufferReader(data), read_only=True, data_only=True)
    heads = {}
    for page in book.worksheets:
        page.reset_dimensions()  # some programs misstate them, and rows would be lost
        rows = islice(page.values, HEADER_WITHIN)
        heads[page.title] = [["" if cell is None else tidy(cell) for cell in row] for row in rows]
    title, start = _find_sheet(heads, names, sheet)

    values, in_percent = {}, set()
    for line, row in enumerate(book[title].iter_rows(min_row=start + 2), start + 2):
        if any(str(cell.value).strip() for cell in row if cell.value is not None):
            values[line] = [cell.value for cell in row]
            if len(values) == 1:
                in_percent = {i for i, cell in enumerate(row) if _scales(cell.number_format)}
    index = pd.Index(list(values), name=WORKBOOK_ROW)
    columns = [
        pd.Series(cells, index, name=name or "")
        for name, *cells in zip_longest(heads[title][start], *values.values())
    ]
    columns = [as_text(cells, mark) if cells.dtype.kind == "O" else cells for cells in columns]
    return Table(columns, heads[title][:start], in_percent=in_percent)


def _find_sheet(
    heads: dict[str, list[list[str]]], names: tuple[str, str], sheet: str | None
) -> tuple[str, int]:
    """Return the sheet, and the row in it, that holds the header. `heads` has each one's top."""
    if sheet not in (None, *heads):
        raise ValueError(f"There is no sheet {sheet!r}. The file has {list_some([*heads], 20)}.")
    titles = list(heads) if sheet is None else [sheet]
    rows = (((title, i), row) for title in titles for i, row in enumerate(heads[title]))
    found = list(find_headers(rows, names))
    if len(with_header := list(dict(found))) > 1:
        raise ValueError(f"Sheets {list_some(with_header)} hold cases. Name one with sheet=.")
    return found[0]


def _scales(number_format: str | None) -> bool:
    """Say whether a cell shows 0.5 as 50%. A quoted or escaped % is only printed."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format or "")
