"""Get a file's bytes, from a path, an open file or an upload.

They are kept in pyarrow's memory. Its threads can hang after an error if Python owns the bytes.
"""

import gzip
import io
import os
from collections.abc import Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

import pyarrow as pa

MOST_BYTES = 500_000_000
_ENCODINGS = ["utf_16", "cp1252"]  # that need not be named, besides UTF-8


def refuse_if_large(size: float) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"Unpacked, the file is over the limit of {MOST_BYTES / 1e6:,g} MB. Count the cases "
            "where they are stored (SELECT outcome, risk, COUNT(*) AS n FROM cases GROUP BY "
            'outcome, risk; round the scores if few repeat), and pass count=cases["n"] to Sweep.'
        )


def contents(source: object) -> pa.Buffer:
    """Return the bytes, unpacked if they are gzipped. A file opened as text gives UTF-8."""
    if isinstance(source, Mapping) and len(source) == 1:  # as from Colab's files.upload()
        (source,) = source.values()
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    data = _read_open(source) if hasattr(source, "read") else _read_path(source)
    is_gzipped = bytes(data[:2]) == b"\x1f\x8b"
    return _read_open(gzip.GzipFile(fileobj=pa.BufferReader(data))) if is_gzipped else data


def as_utf8(data: pa.Buffer, encoding: str | None) -> pa.Buffer:
    """Return text as UTF-8, with no byte-order mark."""
    from charset_normalizer import from_bytes

    try:
        if encoding:
            data = _read_open(io.BytesIO(str(data, encoding).encode()))
        elif not _is_utf8(data):
            text = from_bytes(
                bytes(data), threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
            ).best()
            if text is None:
                raise UnicodeError("it is not UTF-8, UTF-16 or Windows-1252")
            data = _read_open(io.BytesIO(str(text).encode()))
        if b"\0" in bytes(data[:16]):
            raise UnicodeError("it holds bytes that are not characters")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f'The file cannot be read as text ({error}). Save it as "CSV UTF-8" or .xlsx, or name '
            'its encoding, such as encoding="cp1252" (ANSI, in western Europe) or "utf-16-le".'
        ) from None
    return data[3:] if bytes(data[:3]) == b"\xef\xbb\xbf" else data


def _is_utf8(data: pa.Buffer) -> bool:
    with suppress(pa.ArrowInvalid):
        pa.Array.from_buffers(pa.binary(len(data)), 1, [None, data]).cast(pa.string())
        return True
    return False


def _read_path(path: object) -> pa.Buffer:
    if not isinstance(path, str | os.PathLike):
        found = f"a dict of {len(path)}" if isinstance(path, Mapping) else type(path).__name__
        raise ValueError(f"Give one path, open file, upload or DataFrame, not {found}.")
    if not os.path.isfile(path):
        raise FileNotFoundError(
            f"There is no file at {str(path)[:200]!r}, looking from {Path.cwd()}. Give the path "
            "of a file on this computer; in Colab, upload it first."
        )
    refuse_if_large(os.path.getsize(path))
    with pa.OSFile(os.fsencode(path)) as file:
        return file.read_buffer()


def _read_open(file: Any) -> pa.Buffer:
    """Read an open file from its start, and go back there, unless it is a stream that cannot."""
    whole = pa.BufferOutputStream()
    with suppress(AttributeError, OSError):
        file.seek(0)
    while part := file.read(2**20):
        whole.write(part.encode() if isinstance(part, str) else part)
        refuse_if_large(whole.tell())
    with suppress(AttributeError, OSError):
        file.seek(0)
    return whole.getvalue()
