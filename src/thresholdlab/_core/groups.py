"""Number the groups, or the clusters, that a column of names puts the cases in."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .arrays import Ints
from .inputs import LARGEST_EXACT_INTEGER, SPREADSHEET_ERRORS, Alignment, as_column, refuse_rows


def as_groups(by: ArrayLike, alignment: Alignment) -> tuple[Ints, pd.Index]:
    """Return each case's group as a number, and the names. Missing names form one group."""
    if np.ndim(by) != 1:
        raise ValueError('by must hold one group for each case, as in by=data["region"].')
    alignment.match(Alignment("by", by))
    return as_codes(by)


def as_codes(values: Any) -> tuple[Ints, pd.Index]:
    """Return a number for each distinct name in a column, and the names in order."""
    column = pd.Series(values)
    if column.dtype == float and column.abs().max() >= LARGEST_EXACT_INTEGER:
        column = pd.Series(list(values), dtype=object)  # a null makes floats, and long ids merge
    if column.dtype == object and pd.api.types.infer_dtype(column) != "string":
        column = pd.Series([_plain(name) for name in column], dtype=object)
    codes, names = pd.factorize(column, sort=True, use_na_sentinel=False)
    if names.dtype.kind == "O" and (broken := names.isin(SPREADSHEET_ERRORS)).any():
        problem = f"There is a spreadsheet error, {names[broken][0]}, in place of a name"
        refuse_rows(broken[codes], values, problem, "Repair the formula or clear the cell.")
    return codes, names


def _plain(name: Hashable) -> Hashable:
    """Unwrap Arrow's scalars, and tensors, which are equal only to themselves."""
    if hasattr(name, "as_py"):
        return name.as_py()
    return name.item() if hasattr(name, "item") and not isinstance(name, np.generic) else name


def as_clusters(ids: ArrayLike | None, alignment: Alignment) -> Ints | None:
    """Number the clusters in the order of their ids, so that the rows' order does not matter."""
    if ids is None:
        return None
    if np.ndim(ids) != 1:
        raise ValueError('cluster must hold one id for each case, as in cluster=data["patient"].')
    alignment.add("cluster", ids)
    if getattr(getattr(ids, "dtype", None), "kind", "") in ("i", "u"):
        whole = as_column(ids, "cluster")
        if whole.min() >= 0 and whole.max() <= len(whole):  # small numbers need no sorting
            return without_gaps(whole.astype(np.intp))
    codes, names = as_codes(ids)
    blank = np.array(names.isna())
    if names.dtype.kind == "O":
        blank |= np.array(names.astype(str).str.strip() == "")
    cure = "Give each of those cases its id, or a new id if it belongs with no other case."
    refuse_rows(blank[codes], ids, "cluster is missing", cure)
    return codes


def without_gaps(codes: Ints) -> Ints:
    """Number the codes again, from 0, so that none is unused."""
    used = np.bincount(codes) > 0
    return codes if used.all() else (np.cumsum(used) - 1)[codes]
