"""Find the two classes in a column of true labels."""

from collections.abc import Hashable

import pandas as pd
from numpy.typing import ArrayLike

from .arrays import Bools
from .inputs import as_column, holds_vectors, list_some
from .notes import header_of


def as_labels(
    values: ArrayLike, pos_label: Hashable, needs_both: bool = True
) -> tuple[Bools, tuple[Hashable, Hashable]]:
    """Return which cases are positive, and the positive and the negative label."""
    if not isinstance(pos_label, Hashable):
        raise ValueError(
            "pos_label must be a single label. Pass a column by name, as count= or weight=."
        )
    names, header = None, header_of(values)
    named = f"y, the column {header!r:.60}," if header else "y"
    if isinstance(values, pd.Series) and values.dtype.kind == "O" and not holds_vectors(values):
        codes, names = values.factorize()  # numbers compare far faster than text
        values = pd.Series(codes, values.index).where(codes >= 0)
    array = as_column(values, "y")

    def labels_in(rows: list[int] | Bools) -> list[Hashable]:
        return (array[rows] if names is None else names[array[rows]]).tolist()

    if not array.size:
        raise ValueError("y is empty. Pass one label and one score for each case.")
    like_first = array == array[0]
    row_of_other = int(like_first.argmin())
    first, other = labels_in([0, row_of_other])
    like_other = array == array[row_of_other]
    if like_first[row_of_other]:
        if needs_both:
            raise ValueError(
                f"{named} holds one class only, {first!r}. A threshold separates two: "
                "include both positive and negative cases."
            )
        other, like_other = _absent_label(first, pos_label), ~like_first
    if not (like_first | like_other).all():
        labels = labels_in(~pd.Series(array, dtype=object).duplicated().to_numpy())
        raise ValueError(
            f"{named} holds {len(labels):,} classes ({list_some(labels)}), and a threshold "
            "separates two. Correct any spellings, and drop cases whose outcome is not known. "
            "Labels come first and scores second; to set one class against the rest, pass "
            "y == that_class."
        )
    found = " and ".join(map(repr, dict.fromkeys(labels_in([0, row_of_other]))))
    if pos_label is None:
        if {first, other} not in ({0, 1}, {-1, 1}):
            raise ValueError(f"The labels are {found}. Say which one is positive, with pos_label=.")
        pos_label = 1
    if pos_label not in (first, other):
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels, {found}. Pass one of those exactly."
        )
    return (like_first, (first, other)) if pos_label == first else (like_other, (other, first))


def _absent_label(present: Hashable, pos_label: Hashable) -> Hashable:
    """Name the class that some cases lack, unless `pos_label` may be a misspelling of the other."""
    if pos_label is None:
        return 0 if present == 1 else 1
    same_kind = isinstance(present, str) == isinstance(pos_label, str)
    differs = str(present).strip().casefold() != str(pos_label).strip().casefold()
    return pos_label if same_kind and differs and present != pos_label else None
