"""Refuse a stray quotation mark, which would hide whole cases inside one cell."""

import re

import pandas as pd
import pyarrow as pa

from .table import matches

_DECIMAL = r"\d*\.\d+|[\d.]+[eE]-\d+"
_STRAY = (
    "Line {} opens a quotation mark that swallows the cases below. Remove it. If those lines do "
    "belong in one cell, read the file with pd.read_csv, and pass the DataFrame."
)


def refuse_unclosed(data: pa.Buffer, delimiter: str, lines_above: int) -> None:
    """Refuse a quoted cell that runs past its line, and does not end where a cell may end."""
    edge = rf"{delimiter}\r\n"
    allowed = [
        r'[^"]++',
        rf'(?<=[^{edge}])(?<![{edge}] )"',  # a mark inside a cell, as in 12" pipe
        r'"(?:[^"\r\n]++|"")*+"',  # a quotation on one line
        rf'"(?:[^"]++|"")*+" *(?![^{edge}])',  # a whole cell, on any number of lines
    ]
    valid = re.match(f"(?:{'|'.join(allowed)})*+".encode(), data)
    if valid and valid.end() < len(data):
        lines = bytes(data[: valid.end() + 1]).splitlines()
        raise ValueError(_STRAY.format(lines_above + len(lines)))


def refuse_swallowed_cases(
    columns: list[pd.Series], label: int, score: int, delimiter: str
) -> None:
    """Refuse a cell between two stray quotation marks, such as ditto marks.

    Such a file is valid CSV. But the cell starts with the end of one case, and ends with the start
    of another, whose label and score are written like those in the other rows. In a column after
    those two, a last line with a label and a decimal score is enough, whatever else it holds.
    """
    labels = set(map(re.escape, columns[label].drop_duplicates().head(1000).str.strip()))
    scores = set(map(re.escape, columns[score].head(1000).str.strip()))
    shapes = {re.sub(r"\d+", r"\\d+", cell) for cell in scores}  # 25% stands for any n%
    case = [rf"[^{delimiter}\r\n]*"] * len(columns)  # a pattern for each cell of a case
    case[score] = f"(?:0|1| *-?(?:{'|'.join(shapes)}|{_DECIMAL}) *)"
    if len(labels) > 1:
        case[label] = f" *(?:{'|'.join(labels)}) *"
    start = case[: max(label, score) + 1]
    start[score] = f" *-?(?:{_DECIMAL}) *"

    join = re.escape(delimiter).join
    for i, column in enumerate(columns):
        pattern = rf"^{join(case[i:])}[\r\n](?s:.*[\r\n])?{join(case[: i + 1])}$"
        if i >= len(start):
            pattern += rf"|[\r\n]{join([*start, '.*'])}$"
        if len(found := column.index[matches(column, pattern)]):
            raise ValueError(_STRAY.format(found[0]))
