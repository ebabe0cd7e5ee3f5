"""A small chart in SVG. Any coordinate given to it may vary with a lab's controls.

Words stay in the margins and in the key, where no moving line can cross them.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Floats
from .._display.palette import INK
from ..plot.axis import Ends, log_steps, round_steps
from .varying import Control, Text, Varying, every, vary

Numbers = ArrayLike | Varying[ArrayLike]
Ticks = Mapping[float, Text]  # where each tick is, and what it says
Attributes = dict[str, Text | float | None]
Handle = Control[object] | None  # the slider that a mark moves when it is dragged
LETTER = 7  # about the width of a digit, in pixels


class Mark(NamedTuple):
    """An SVG element. With a `window`, only what lies within that is seen."""

    tag: str
    attributes: Attributes
    words: Text = ""
    window: Attributes | None = None


class Swatch(NamedTuple):
    """An entry in the key. Its `shape` is "line", "dashed", "dot" or "box"."""

    name: str
    shape: str
    color: str
    opacity: float = 1


class Panel:
    """A pair of axes with marks on it. A mark that is given a `name` goes into the key.

    Lines are cut off at the axes' ends. A dot or rule beyond the left or right end is drawn at
    that end, as a threshold that flags nobody should be. A dot too high or too low is left out.

    Args:
        title: Written above the axes, where it names the vertical one. It is the alt text too.
        x: The ends of the horizontal axis.
        y: The ends of the vertical axis.
        xlabel: Written below.
        xticks: Round numbers by default.
        yticks: Round numbers by default.
        size: The width and height, in pixels at normal size.
        log: Which axes are logarithmic: "", "x", "y" or "xy".
        stagger: Whether a horizontal tick's label with no room may take the place of `xlabel`.
        top: The room above the axes.
    """

    def __init__(
        self,
        title: str,
        x: Ends,
        y: Ends,
        xlabel: str,
        xticks: Ticks | None = None,
        yticks: Ticks | None = None,
        size: tuple[int, int] = (340, 255),
        log: str = "",
        stagger: bool = False,
        top: int = 30,
    ) -> None:
        self.title, self.x, self.y, self.size, self.log = title, x, y, size, log
        yticks = round_ticks(*y, "y" in log) if yticks is None else yticks
        widths = [_width(name) for name in yticks.values()]
        self.left, self.right = 12 + max(widths, default=8), size[0] - 10
        self.bottom, self.top = size[1] - 40, top
        self.marks: list[Mark] = []
        self.key: list[Swatch] = []
        self.text(0, 13, title, "start", bold=True)
        for at, name in yticks.items():
            self.line(x, [at, at], width=1, opacity=0.12)
            self.text(self.left - 8, self.pixel_y(at) + 4, name, "end")
        taken = [0.0, 0.0 if stagger else math.inf]
        for at, name in (round_ticks(*x, "x" in log) if xticks is None else xticks).items():
            self.line([at, at], y, width=1, opacity=0.12)
            reach = _width(name) / 2
            middle = min(float(self.pixel_x(at)), size[0] - 2 - reach)
            for row in [row for row in (0, 1) if taken[row] < middle - reach][:1]:
                self.text(middle, self.bottom + 19 + 16 * row, name)
                taken[row] = middle + reach + LETTER
        if not (stagger and taken[1]):
            self.text((self.left + self.right) / 2, self.bottom + 36, xlabel)

    def line(
        self,
        x: Numbers,
        y: Numbers,
        color: str = INK,
        name: str = "",
        width: float = 2.2,
        dashed: bool = False,
        opacity: float = 1,
        drags: Handle = None,
    ) -> None:
        """Join the points. NaN leaves a gap. A level line that `drags` moves up and down."""
        look = _stroke(color, width, dashed, opacity) | _handle(drags, "y")
        swatch = Swatch(name, "dashed" if dashed else "line", color, opacity)
        self._add(vary(self._path, x, y), look, swatch, self._frame(x, y))

    def rule(
        self,
        x: Numbers,
        color: str = INK,
        name: str = "",
        dashed: bool = False,
        drags: Handle = None,
    ) -> None:
        """Draw a vertical line. If it `drags` a control, it has a knob, and moves sideways."""
        path = vary(lambda at: self._path([np.clip(at, *self.x)] * 2, self.y), x)
        look = _stroke(color, 1.4 if dashed else 2.2, dashed) | _handle(drags, "x")
        self._add(path, look, Swatch(name, "dashed" if dashed else "line", color))
        if drags:
            self.dots(x, self.y[0], color)

    def dots(
        self,
        x: Numbers,
        y: Numbers,
        color: str = INK,
        name: str = "",
        size: float = 12,
        opacity: float = 1,
        drags: Handle = None,
    ) -> None:
        """Draw a dot at each point. If one `drags` a control, a pointer can move it."""

        def path(x: ArrayLike, y: ArrayLike) -> str:
            shown = (self.pixel_y(y) >= self.top) & (self.pixel_y(y) <= self.bottom)
            points = self._points(np.clip(x, *self.x), np.where(shown, y, np.nan))
            return "".join(f"M{point}h0" for point in dict.fromkeys(points) if point)

        look = _stroke(color, size, False, opacity) | _handle(drags, "xy")
        self._add(vary(path, x, y), look, Swatch(name, "dot", color, opacity))

    def area(self, x: Numbers, y: Numbers, color: str, opacity: float) -> None:
        """Fill the shape that has these corners."""
        look: Attributes = {"style": paint(color), "opacity": opacity}
        self._add(vary(self._path, x, y), look, Swatch("", "box", color), self._frame(x, y, 0))

    def boxes(
        self,
        boxes: Numbers,
        color: str,
        name: str = "",
        opacity: float = 1,
        window: Attributes | None = None,
    ) -> None:
        """Fill each (left, right, bottom, top)."""

        def path(boxes: ArrayLike) -> str:
            sides = np.reshape(boxes, (-1, 2, 2)).astype(float)
            x, y = self.pixel_x(sides[:, 0].clip(*self.x)), self.pixel_y(sides[:, 1].clip(*self.y))
            return "".join(
                f"M{a:g} {c:g}h{max(b - a, 1.2):.4g}V{d:g}H{a:g}z"
                for (a, b), (c, d) in zip(x.tolist(), y.tolist(), strict=True)
                if abs(c - d) > 0 and b >= a
            )

        look: Attributes = {"style": paint(color), "opacity": opacity}
        self._add(vary(path, boxes), look, Swatch(name, "box", color, opacity), window)

    def side(self, x: Numbers, leftward: bool) -> Attributes:
        """Return a window on all that lies to one side of a place."""
        width, height = self.size
        edge = vary(lambda at: f"{self.pixel_x(np.clip(at, *self.x)) - width * leftward:g}", x)
        view = vary("{} 0 {} {}".format, edge, width, height)
        return {"x": edge, "width": width, "height": height, "viewBox": view}

    def text(
        self,
        x: Numbers,
        y: Numbers,
        words: Text,
        anchor: str = "middle",
        bold: bool = False,
        color: str = INK,
        upright: bool = False,
    ) -> None:
        """Write at a place in pixels. `anchor` is "start", "middle" or "end"."""
        place = vary("translate({:g} {:g}){}".format, x, y, " rotate(-90)" * upright)
        look: Attributes = {"font-weight": "bold" if bold else None, "style": paint(color)}
        self.marks.append(Mark("text", {"transform": place, "text-anchor": anchor, **look}, words))

    def pixel_x(self, x: ArrayLike) -> Floats:
        return _to_pixels(x, self.x, (self.left, self.right), "x" in self.log)

    def pixel_y(self, y: ArrayLike) -> Floats:
        return _to_pixels(y, self.y, (self.bottom, self.top), "y" in self.log)

    def _add(
        self, path: Text, look: Attributes, swatch: Swatch, window: Attributes | None = None
    ) -> None:
        self.marks.append(Mark("path", {"d": path, **look}, "", window))
        if swatch.name:
            self.key.append(swatch)

    def _points(self, x: ArrayLike, y: ArrayLike) -> list[str]:
        xs, ys = np.ravel(self.pixel_x(x)).tolist(), np.ravel(self.pixel_y(y)).tolist()
        return ["" if math.isnan(a + b) else f"{a:g} {b:g}" for a, b in zip(xs, ys, strict=True)]

    def _path(self, x: ArrayLike, y: ArrayLike) -> str:
        points = self._points(x, y)
        steps = zip(["", *points], points, strict=False)
        return "".join((" " if last else "M") + p for last, p in steps if p and p != last)

    def _frame(self, x: Numbers, y: Numbers, margin: int = 2) -> Attributes | None:
        """Return a window on the axes, if any of these points would lie outside them."""
        if not any(
            np.any(np.less(values, low) | np.greater(values, high))
            for varying, (low, high) in ((x, self.x), (y, self.y))
            for values in every(vary(np.asarray, varying))
        ):
            return None
        width, height = self.right - self.left + 2 * margin, self.bottom - self.top + 2 * margin
        box = self.left - margin, self.top - margin, width, height
        sides: Attributes = dict(zip(("x", "y", "width", "height"), box, strict=True))
        return sides | {"viewBox": " ".join(map(str, box))}


def paint(color: str) -> str | None:
    """Return the style for a colour. Mixing it with the page's ink lightens it on a dark page."""
    return None if color == INK else f"color:color-mix(in srgb,{color} 78%,currentColor)"


def _width(words: Text) -> int:
    return LETTER * max(every(vary(len, words)))


def _to_pixels(given: ArrayLike, ends: Ends, pixels: tuple[int, int], log: bool) -> Floats:
    values, (low, high) = np.asarray(given, dtype=float), ends
    with np.errstate(all="ignore"):
        if log:
            values, low, high = np.log(np.maximum(values, 0)), math.log(low), math.log(high)
        share = np.minimum(np.maximum((values - low) / (high - low), -20), 20)
    # The nudge keeps round numbers off the edge between two results, where noise would decide.
    return (pixels[0] + share * (pixels[1] - pixels[0]) + 1e-4 * math.pi).round(1)


def _stroke(color: str, width: float, dashed: bool, opacity: float = 1) -> Attributes:
    look: Attributes = {"fill": "none", "stroke": "currentColor", "style": paint(color)}
    dashes = "4 5" if dashed else None
    return look | {"opacity": opacity, "stroke-width": width, "stroke-dasharray": dashes}


def _handle(control: Handle, along: str) -> Attributes:
    return (
        {"data-drags": control.label, "data-along": along} if control and control.controls else {}
    )


def round_ticks(low: float, high: float, log: bool = False) -> dict[float, str]:
    """Return a few round places on an axis, and what to write at each."""
    ticks = log_steps(low, high, 6) if log else round_steps(low, high, 5)
    ticks = [at for at in ticks if low <= at <= high]
    digits = 10 if len({f"{at:.10g}" for at in ticks}) == len(ticks) else 15
    return {at: f"{at:,.{digits}g}" for at in ticks}
