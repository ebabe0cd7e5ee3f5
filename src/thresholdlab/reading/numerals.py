"""Numbers as spreadsheets write them: 1234.5, 1.234,5, 1 234,5, $1,234.50, (7.50) and 12.5%."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._core.arrays import Bools, Floats, Ints
from .table import NO_NUMBER

_UNITS = "%$€£¥₹"
_GAPS = " \u00a0\u202f'’"
_OTHER_MARK = {".": ",", ",": "."}
# Text that a number would not give back: 007, +4930123, 12E3, and more digits than a float holds.
_IDENTIFIER = r"^(?:-?0\d|(?:\+\d{7,}|\d+[eE]\d+|[-+]?(?:\d[ ']?){16,})$)"


class Numbers(NamedTuple):
    """A column of text, read as numbers.

    Attributes:
        cells: The text, from which repeats may be left out.
        values: What each of those cells means, or NaN if its number is missing.
        unit: The sign that they all have, such as % or $.
        is_plain: Whether they are written as Python would read them, but for the decimal mark.
        rows: Each case's place among the cells.
    """

    cells: pa.ChunkedArray
    values: np.ndarray
    unit: str = ""
    is_plain: bool = True
    rows: Ints | slice = slice(None)

    def by_case(self, dtype: type) -> pd.Series:
        values: np.ndarray = self.values.astype(dtype, copy=False)[self.rows]
        return pd.Series(values, copy=not values.flags.writeable)

    def has_identifier(self) -> bool:
        """Only a whole number, or one such as 01.5, can be an identifier."""
        is_padded = pc.starts_with(self.cells, "0").to_numpy() & (self.values >= 1)
        if not (is_suspect := is_padded | (self.values == self.values.round())).any():
            return False
        return pc.any(pc.match_substring_regex(self.cells.filter(is_suspect), _IDENTIFIER)).as_py()

    def has_two_spellings(self) -> bool:
        """Look for a pair such as 1.1 and 1.10. The longer one ends in 0."""
        bits = self.values.view(np.int64)  # which tell -0.0 from 0.0, as the text does
        if not len(suspects := pc.unique(bits[pc.ends_with(self.cells, "0").to_numpy()])):
            return False
        return len(self.cells.filter(pc.is_in(bits, suspects)).unique()) > len(suspects)


def read_numbers(cells: pa.ChunkedArray, marks: str) -> dict[str, Numbers]:
    """Return a column's numbers under each of these decimal marks that fits every cell."""
    first = _first_filled(cells)  # a few cells rule out most readings, at almost no cost
    if all(map(str.isdigit, first)) and (integers := _read_integers(cells)):
        return dict.fromkeys(marks, integers)
    likely = [mark for mark in marks if all(map(_pattern(mark, _unit(first)).fullmatch, first))]
    rows: Ints | slice = slice(None)
    if likely and _has_repeats(cells):  # then each distinct cell is read once
        encoded = cells.dictionary_encode().combine_chunks()
        cells, rows = pa.chunked_array([encoded.dictionary]), encoded.indices.to_numpy()
    tried = {mark: _read_decimals(cells, mark) for mark in likely}
    return {mark: numbers._replace(rows=rows) for mark, numbers in tried.items() if numbers}


def misfits(cells: pa.ChunkedArray, mark: str) -> Bools:
    """Return which cells are not numbers written like the others."""
    return _undecorated(cells, mark, _unit(_first_filled(cells))).is_null().to_numpy()


def _has_repeats(cells: pa.ChunkedArray) -> bool:
    """Judge by the first cells, apart from the commonest, which is often a blank or a 0."""
    counts = np.sort(cells[:500].value_counts().field("counts"))[:-1]
    return len(counts) <= 0.98 * counts.sum()


def _read_integers(cells: pa.ChunkedArray) -> Numbers | None:
    """Read integers of up to 15 digits that would be written back just as they are."""
    with suppress(pa.ArrowInvalid):
        values = cells.cast(pa.int64())
        if values.cast(pa.string()).equals(cells) and pc.max(pc.binary_length(cells)).as_py() < 16:
            return Numbers(cells, values.to_numpy())
    return None


def _read_decimals(cells: pa.ChunkedArray, mark: str) -> Numbers | None:
    """Try the cells as they are, then without spaces and blanks, and last without decoration."""
    if (values := _cast(cells, mark)) is not None:
        return Numbers(cells, values)
    cells = pc.utf8_trim_whitespace(cells)
    filled = pc.if_else(pc.is_in(cells, pa.array(NO_NUMBER)), None, cells)
    if (values := _cast(filled, mark)) is not None:
        return Numbers(cells, values)
    unit = _unit(_first_filled(filled.drop_null()))
    plain = _undecorated(filled, mark, unit)
    if plain.null_count > filled.null_count:
        return None
    values = plain.cast(pa.float64()).to_numpy() + 0.0  # which makes $- a plain 0
    return Numbers(cells, values, unit, is_plain=False)


def _cast(cells: pa.ChunkedArray, mark: str) -> Floats | None:
    """Let pyarrow read numbers that have no unit and no thousands, such as -1234.5."""
    if mark == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    with suppress(pa.ArrowInvalid):
        values = cells.cast(pa.float64())
        if pc.all(pc.is_finite(values), min_count=0).as_py():
            return values.to_numpy()
    return None


def _undecorated(cells: pa.ChunkedArray, mark: str, unit: str) -> pa.ChunkedArray:
    """Rewrite each number as `float` reads it. Any other cell becomes null."""
    filled = cells.drop_null().combine_chunks()
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(filled)], filled), "")[0].as_py()
    if not text.isascii() and re.search(r"[^\D0-9]", text):
        cells = pa.chunked_array([[cell and _in_ascii(cell) for cell in cells.to_pylist()]])
    fits = pc.match_substring_regex(cells, f"^(?:{_pattern(mark, unit).pattern})$")
    cells = pc.if_else(fits, cells, None)
    changes = dict.fromkeys(unit + _GAPS + _OTHER_MARK[mark] + ")", "")
    for old, new in [*changes.items(), (",", "."), ("−", "-"), ("(", "-")]:
        cells = pc.replace_substring(cells, old, new) if old in text else cells
    if "-" in text:  # in a ledger, 7.50- is negative and $- is zero
        cells = pc.replace_substring_regex(cells, r"^([\d.]*)-$", r"-0\1")
    # Dividing a percentage by 100 would round it twice.
    return pc.binary_join_element_wise(cells, "e-2", "") if unit == "%" else cells


def _in_ascii(cell: str) -> str:
    """Replace other scripts' digits, such as Arabic or full-width ones."""
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), cell).replace("\uff0e", ".")


@cache
def _pattern(mark: str, unit: str) -> re.Pattern[str]:
    """Return a regular expression for a number with this decimal mark, and this unit or none."""
    thousands = rf"[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]}{_GAPS}]\d{{3}})+"
    whole = rf"(?:\d+|{thousands})"
    decimals = rf"(?:{whole}[{mark}]\d*|[{mark}]\d+)"
    digits, sign = f"(?:{whole}|{decimals})", "[-+−]?"
    before, after = f"[{unit}][{_GAPS}]*", f"[{_GAPS}]*[{unit}]"
    if unit:
        usual = f"{sign}{digits}{after}|(?:{sign}{before}|{before}{sign}){digits}"
        ledger = rf"\({before}{digits}\)|{before}\({digits}\)|{before}-|-{after}"
    else:  # a ledger's (7.50) and 7.50- need decimals or thousands, or the group 18- is -18
        usual = rf"{sign}(?:{digits}|(?:\d+|{decimals})[eE][-+]?\d+)"
        ledger = rf"\((?:{decimals}|{thousands})\)|(?:{decimals}|{thousands})-"
    return re.compile(usual if unit == "%" else f"{usual}|{ledger}")


def _first_filled(cells: pa.ChunkedArray) -> list[str]:
    first = (cell.as_py().strip() for cell in cells[:100])
    return list(islice((_in_ascii(cell) for cell in first if cell not in NO_NUMBER), 10))


def _unit(first: list[str]) -> str:
    """Return the sign that most of these cells have, or "" if most have none."""
    units = Counter(next((unit for unit in _UNITS if unit in cell), "") for cell in first)
    return max(units, key=units.__getitem__, default="")
