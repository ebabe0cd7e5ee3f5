"""Get a table out of whatever holds it: a path, an upload, a workbook, a table in memory."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from .._core.inputs import LARGEST_EXACT_INTEGER
from . import files
from .table import TEXT, Table, find_headers, tidy
from .text import from_text
from .workbook import from_workbook

_DAMAGE = (
    EOFError,
    zlib.error,
    gzip.BadGzipFile,
    zipfile.BadZipFile,
    pa.ArrowInvalid,
    pa.ArrowTypeError,
)
_NUMBERS = "decimal", "integer", "floating", "mixed-integer-float"  # as pandas infers them


def read_table(
    source: object, names: tuple[str, str], mark: str, encoding: str | None, sheet: str | None
) -> Table:
    """Tell the kind of source by its type or by its first bytes."""
    if isinstance(source, pd.DataFrame) or hasattr(source, "to_pandas"):
        return _from_frame(source, names)
    try:
        if isinstance(source, str | os.PathLike):
            source = os.path.expanduser(source)
            if os.path.isdir(source) and any(Path(source).rglob("*.parquet")):
                return _from_parquet(_parts_in(source), names)
        data = files.contents(source)
        if re.match(b"PK\3\4", data):
            return from_workbook(data, names, mark, sheet)
        if re.match(b"PAR1\x15", data):
            from pyarrow.parquet import ParquetFile

            return _from_parquet(ParquetFile(pa.BufferReader(data)).iter_batches(4096), names)
        is_decoded = hasattr(source, "read") and isinstance(source.read(0), str)
        data = files.as_utf8(data, None if is_decoded else encoding)
        if re.match(rb"\s*\{.*\}\s*\n\s*\{", data):
            from pyarrow.json import ReadOptions, read_json

            lines = read_json(pa.BufferReader(data), ReadOptions(block_size=2**24))
            return _from_frame(lines, names)
        if re.match(rb'[\s\[]*\{\s*"', data):
            raise ValueError("The file is JSON. Read it with pd.read_json, and pass the DataFrame.")
        return from_text(data, names)
    except _DAMAGE as error:
        raise ValueError(
            f"The file is damaged or incomplete, or mixes types in a column ({error}). "
            "Save it again."
        ) from None


def _parts_in(folder: str) -> Iterable[pa.RecordBatch]:
    """Read Parquet files in types that hold every file's values. A folder site=007 gives text."""
    from pyarrow.dataset import dataset, partitioning

    parts = dataset(folder, partitioning="hive")
    schemas = [part.physical_schema for part in parts.get_fragments()]
    keys = pa.schema([(n, pa.string()) for n in parts.schema.names if n not in schemas[0].names])
    schema = pa.unify_schemas([*schemas, keys], promote_options="permissive")
    return dataset(folder, schema, partitioning=partitioning(keys, flavor="hive")).to_batches()


def _from_parquet(batches: Iterable[pa.RecordBatch], names: tuple[str, str]) -> Table:
    kept, size = [], 0
    for batch in batches:
        kept.append(batch)
        files.refuse_if_large(size := size + batch.nbytes)
    return _from_frame(pa.Table.from_batches(kept) if kept else pd.DataFrame(), names)


def _from_frame(frame: Any, names: tuple[str, str]) -> Table:
    if type(frame).__module__.startswith(("pyarrow", "polars")):
        frame = frame.to_pandas(integer_object_nulls=True)  # or long ids would be rounded
    elif not isinstance(frame, pd.DataFrame):
        frame = frame.to_pandas()
    named = [name for name in frame.index.names if name is not None and name not in frame]
    frame = frame.reset_index(named).reset_index(drop=True).rename_axis("Row {} (counting from 0)")
    header = list(map(tidy, frame.columns))
    next(find_headers([(0, header)], names))
    return Table([_typed(cells) for _, cells in frame.set_axis(header, axis=1).items()])


def _typed(cells: pd.Series) -> pd.Series:
    """Keep a column's type. Only Python's numbers, such as Decimal, become floats, if they can."""
    if cells.dtype == TEXT:  # which would mark it as still to be interpreted
        return cells.astype("string")
    if isinstance(cells.dtype, pd.CategoricalDtype):  # pyarrow's codes cannot be changed
        return cells.copy()
    if cells.dtype.kind == "O" and pd.api.types.infer_dtype(cells) in _NUMBERS:
        floats = cells.astype(object).astype("Float64").astype(float)
        return floats if floats.abs().max() < LARGEST_EXACT_INTEGER else cells
    return cells
