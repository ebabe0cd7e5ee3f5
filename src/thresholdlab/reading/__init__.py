"""Read labels and scores from a file, as people save it.

sources   get a table's columns: from `files`, through `text` or `workbook` if need be
table     those columns, their header, and how a faulty cell is reported
values    interpret the columns that are text, with `numerals` for the numbers
quotes    refuse a stray quotation mark
totals    refuse a last row of totals
"""

import re
from collections.abc import Sequence
from typing import Literal

import pandas as pd

from .._core import notes
from .._core.inputs import NUMERAL, unused_name
from .files import MOST_BYTES
from .sources import read_table
from .table import as_text, is_empty, key, position_of, refuse_cells, without_empty_rows
from .totals import is_summary
from .values import as_grades, as_labels, as_other, as_scores, find_numbers, in_threads

__all__ = ["MOST_BYTES", "read_scores"]


def read_scores(
    path: object,
    label: str = "outcome",
    score: str = "risk",
    *,
    grades: Sequence[str] | None = None,
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read one case from each row of a CSV, TSV, ``.xlsx``, Parquet or JSON Lines file.

    The file may be gzipped, and its cells separated by commas, semicolons, tabs or bars. Empty
    rows and a title above the header are skipped, and a row may leave out its last cells if they
    are empty. Any other row becomes a case or raises an error with its line.

    The limit is 500 MB once unpacked, and reading a large CSV file takes 5 to 8 times its size in
    memory. For more, count the cases where they are stored, with
    ``SELECT outcome, risk, COUNT(*) AS n FROM cases GROUP BY outcome, risk``,
    and pass ``count=cases["n"]`` to :class:`Sweep`.

    Args:
        path: A file, or a folder of Parquet files, on this computer; an open file, which is read
            from its start and left open; bytes, or one file from Colab's ``files.upload()``; or
            a pandas or polars DataFrame. Nothing is downloaded.
        label: The column of true outcomes. Capitals and spacing need not match.
        score: The column of scores. ``12.5%`` is read as 0.125.
        grades: For scores in words, the grades from lowest to highest, such as
            ``["low", "mid", "high"]``. The scores then come back as an ordered categorical.
        decimal: The decimal mark, needed only if the file does not show what ``1,234`` means.
        encoding: The text's encoding, if it is not UTF-8, UTF-16 or Windows-1252. Another
            one-byte encoding looks like Windows-1252, and would give wrong letters.
        sheet: The name of a workbook's sheet, if several have both columns.

    Returns:
        The columns `label` and `score`, then the others under their own names; a repeated
        name is numbered. Labels such as 0/1 or TRUE/FALSE need no `pos_label`. A label
        that is written with and without capitals gets its most common spelling.

        The other columns of a DataFrame, Parquet or JSON keep their types, but decimals become
        floats. In a CSV file or a workbook, text that holds numbers becomes numbers, with NaN
        for an empty cell or ``NA``, unless that could alter an identifier: ``007``, or 16 digits
        or more. A column with both ``1.1`` and ``1.10`` becomes a categorical, which serves as a
        cost or as groups. All else stays text, without the spaces around it. An error cell or
        an ambiguous number in those columns is refused when it is used.

    Raises:
        FileNotFoundError: If there is no such file.
        ValueError: For a missing column, a missing or faulty label or score, or a last row of
            totals or means. It names the line or the columns found, and the cure.

    Example:
        >>> from thresholdlab.datasets import example_file
        >>> list(read_scores(example_file()))
        ['label', 'score', 'payment', 'amount', 'channel']
    """
    if decimal not in (".", ",", None):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if key(label) == key(score):
        raise ValueError(f"label= and score= both name {label!r}. They are two columns.")
    marks = decimal or ".,"
    table = read_table(path, (label, score), marks[0], encoding, sheet)
    columns = without_empty_rows(table.columns)
    header = [str(column.name) for column in columns]
    label_at, score_at = position_of(label, header), position_of(score, header)
    labels, scores = as_text(columns[label_at]), columns[score_at]
    if labels.empty:
        raise ValueError("The file has a header but no cases under it.")
    if grades is not None:
        scores = as_grades(as_text(scores), grades)
    elif scores.dtype.kind in "OU" and not getattr(scores.dtype, "ordered", False):
        scores = as_text(scores, marks[0])
    _refuse_cases_above(table.above, labels, label_at, score_at, grades)

    others = [i for i in range(len(columns)) if i not in (label_at, score_at)]
    others = [i for i in others if header[i] or not is_empty(columns[i]).all()]
    rest = [columns[i] for i in others]
    numbers, *theirs = find_numbers([scores, *rest], marks, table.delimiter)
    values = {"label": as_labels(labels), "score": as_scores(scores, numbers, marks)}
    for i, column in zip(others, in_threads(as_other, rest, theirs), strict=True):
        values[unused_name(header[i] or f"column_{i + 1}", values)] = column
    if is_summary(list(values.values())):
        problem = "in what looks like a total row, or one of means"
        is_last = scores.index == scores.index[-1]
        refuse_cells(scores, is_last, problem, "Delete it; or, if it is a case, move it up.")

    renamed = {
        name: header[i].removeprefix("# ")
        for name, i in zip(values, [label_at, score_at, *others], strict=True)
        if header[i] not in (name, "")
    }
    in_percent = score_at in table.in_percent or bool(numbers and numbers.unit == "%")
    return notes.table_with_notes(values, renamed, in_percent)


def _refuse_cases_above(
    above: Sequence[list[str]],
    labels: pd.Series,
    label_at: int,
    score_at: int,
    grades: Sequence[str] | None,
) -> None:
    """Refuse a row above the header that has a label and a score where the cases have theirs."""
    for line, row in enumerate(above, 1):
        cells = dict(enumerate(map(str.strip, row)))
        label, score = cells.get(label_at, ""), cells.get(score_at, "")
        is_score = re.fullmatch(NUMERAL, score) or key(score) in map(key, grades or ())
        if is_score and (labels.str.strip() == label).any():
            where = str(labels.index.name).format(line)
            raise ValueError(f"{where} holds a case, above the header. Move the header up.")
