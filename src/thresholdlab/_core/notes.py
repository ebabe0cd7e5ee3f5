"""What a file showed that an array cannot hold: its headers, and whether scores had a % sign.

`read_scores` writes these in its table's `attrs`, which pandas gives to every column. They change
how results are worded, and never a number.
"""

from collections.abc import Hashable

import pandas as pd


def table_with_notes(
    columns: dict[str, pd.Series], headers: dict[str, str], in_percent: bool
) -> pd.DataFrame:
    """Return the columns as a table that carries the notes.

    A column can be renamed, so scores in percent are recognised by their range. Any other column
    that lies within that range is ruled out by its own.
    """
    notes: dict[str, dict] = {name: {"header": header} for name, header in headers.items()}
    if in_percent:
        low, high = ends = _range(columns["score"])
        ranges = [_range(c) for c in columns.values() if c.dtype.kind == "f" and c.count()]
        others = [r for r in ranges if low <= r[0] and r[1] <= high and r != ends]
        notes["score"] = notes.get("score", {}) | {"percent": ends, "others": others}
    cases = pd.DataFrame(columns, copy=False)
    cases.attrs["read_scores"] = notes
    return cases


def header_of(column: object) -> Hashable:
    """Return a column's header in the file, or else its name, or None."""
    name = getattr(column, "name", None)
    return _note(column, name).get("header", name)


def is_in_percent(column: object) -> bool:
    note = _note(column, "score")
    if not (isinstance(column, pd.Series) and "percent" in note and column.dtype.kind == "f"):
        return False
    is_another = any(column.between(*ends).all() for ends in note.get("others", []))
    return bool(column.between(*note["percent"]).all()) and not is_another


def _note(column: object, name: Hashable) -> dict:
    notes = column.attrs.get("read_scores", {}) if isinstance(column, pd.Series) else {}
    return notes.get(name, {})


def _range(column: pd.Series) -> list[float]:
    return [float(column.min()), float(column.max())]
