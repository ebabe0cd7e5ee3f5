"""Name lines and points where they are, so that no figure needs a legend."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .._core.arrays import Floats
from .._display import palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

_LABEL_ID = "thresholdlab-label"
_GAP = 4  # pixels between a line and its label
_SIDES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])


def label_lines(ax: Axes) -> Axes:
    """Write each line's `label` beside it, in its colour, where there is most room.

    Call it last, once the limits are set. Calling it again places the labels again.
    """
    for text in [text for text in ax.texts if text.get_gid() == _LABEL_ID]:
        text.remove()
    ax.autoscale_view()
    frame = ax.bbox.get_points()
    points = {line: _visible_points(line, frame) for line in ax.lines}
    taken = [text.get_window_extent().get_points() for text in ax.texts]
    for line, own in points.items():
        name = str(line.get_label())
        if name.startswith("_") or not len(own):
            continue
        text = ax.text(0, 0, name, color=line.get_color(), size=10, ha="center", va="center")
        text.set(gid=_LABEL_ID, parse_math=False, in_layout=False)
        half = np.array(text.get_window_extent().size) / 2
        others = [theirs for other, theirs in points.items() if other is not line]
        centre = _clearest_place(own, np.vstack([*others, [[-1e6, -1e6]]]), half, frame, taken)
        text.set(transform=ax.transAxes, position=ax.transAxes.inverted().transform(centre))
        taken.append(np.array([centre - half, centre + half]))
    return ax


def mark(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    offset: tuple[float, float] = (8, 8),
    color: str = palette.INK,
) -> Axes:
    """Put a dot at (x, y), with `text` at an `offset` from it, in points."""
    ax.plot(x, y, "o", color=color, markeredgecolor="white", markersize=8, zorder=5, clip_on=False)
    ha = ("center", "left", "right")[int(np.sign(offset[0]))]
    va = ("center", "bottom", "top")[int(np.sign(offset[1]))]
    note = ax.annotate(text, (x, y), offset, textcoords="offset points", color=color, size=10)
    note.set(ha=ha, va=va, parse_math=False)
    return ax


def _visible_points(line: Line2D, frame: Floats) -> Floats:
    """Return points a few pixels apart along the visible part of a line."""
    corners = line.get_transform().transform(line.get_path().vertices)
    points = corners[np.isfinite(corners).all(axis=1)].clip(frame[0] - 2000, frame[1] + 2000)
    if len(points) > 1 and line.get_linestyle() != "None":
        travel = np.append(0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))
        stops = np.linspace(0, travel[-1], int(np.clip(travel[-1] / 4, 2, 800)))
        points = np.column_stack([np.interp(stops, travel, column) for column in points.T])
    points = points[((points >= frame[0] - 1) & (points <= frame[1] + 1)).all(axis=1)]
    return points[:: 1 + len(points) // 1000]


def _clearest_place(
    own: Floats, others: Floats, half: Floats, frame: Floats, taken: list[Floats]
) -> Floats:
    """Return the centre for a label that touches no line and is far from all but its own."""
    anchors = own[np.linspace(0.08 * len(own), 0.92 * len(own), 24).astype(int)]
    centres = (anchors[:, None] + _SIDES * (half + _GAP)).reshape(-1, 2)

    def clearance(points: Floats) -> Floats:
        across, up = (np.abs(centres[:, [i]] - points[:, i]) - half[i] for i in (0, 1))
        return np.maximum(across, up).min(axis=1)

    room = np.minimum(clearance(others), 40) + 20 * np.minimum(clearance(own) - _GAP / 2, 0)
    room += 20 * np.minimum(clearance(others) - _GAP / 2, 0)
    room -= np.abs(np.repeat(np.linspace(-4, 4, len(anchors)), len(_SIDES)))  # mid-line is best
    room -= 1000 * ((centres - half < frame[0] + 2) | (centres + half > frame[1])).any(axis=1)
    for low, high in taken:
        room -= 500 * ((centres + half + _GAP > low) & (centres - half - _GAP < high)).all(axis=1)
    return centres[np.argmax(room)]
