"""The lab on one threshold, month after month."""

import math

import numpy as np
import pandas as pd

from .._core.arrays import Floats, Ints
from .._display.palette import GOLD, GREY, POSITIVE
from ..rule import Rule
from . import given, pictures, readouts
from .chart import Panel
from .page import Lab
from .studies import Study, part_of
from .varying import Control, vary


def replay(rule: Rule, date: pd.Series, *, name: str = "positive", cases: str = "cases") -> Lab:
    """Run one rule through the months, and compare what it flags with what the AUC says.

    Args:
        rule: The threshold in use, on a sweep of the whole period.
        date: Each case's date, in the sweep's order.
        name: What to call the positive class.
        cases: What to call the cases.
    """
    frame, dates = given.rule(rule).sweep.to_frame(), pd.Index(date)
    if not isinstance(dates, pd.DatetimeIndex) or dates.hasnans or len(dates) != len(frame):
        raise ValueError("date needs one date for each case. Make them with pd.to_datetime.")
    dates, weight = dates.tz_localize(None).normalize(), frame["stands_for"].to_numpy()
    day, period = (dates - dates.min()).days.to_numpy(), dates.to_period("M")
    positive, flagged = weight * frame["positive"].to_numpy(), rule.predict(frame["score"])
    positives, flags = np.bincount(day, positive), np.bincount(day, weight * flagged)

    def share(part: Floats, whole: Floats, rows: Ints) -> float:
        return part[rows].sum() / (whole[rows].sum() or math.nan)

    def auc(rows: Ints) -> float:
        has_both = 0 < share(positive, weight, rows) < 1
        return (
            part_of(rule.sweep, frame, Study(rows, weight[rows])).roc_auc if has_both else math.nan
        )

    style = "%B" if dates.min().year == dates.max().year else "%B %Y"
    months = {m.strftime(style): np.flatnonzero(period == m) for m in period.unique().sort_values()}
    month = Control("Month", months, slider=True)
    days = vary(lambda rows: np.unique(day[rows]), month)

    title = f"{pictures.capital(cases)} each day (square-root scale)"
    ticks = {(day[rows].min() + day[rows].max()) / 2: label[:3] for label, rows in months.items()}
    panel = Panel(title, (0, len(flags)), (-1.05, 1.05), "month", ticks, {})
    pictures.name_halves(panel, {name: POSITIVE, "flagged": GREY})
    end = vary(lambda days: days[-1] + 1, days)
    panel.boxes(vary(lambda days: [days[0], days[-1] + 1, *panel.y], days), GOLD, opacity=0.16)
    edges, tallest = np.arange(len(flags) + 1), max(positives.max(), flags.max())
    for counts, sign, color in (positives, 1, POSITIVE), (flags, -1, GREY):
        bars = pictures.bars(edges, sign * np.sqrt(counts / tallest))
        panel.boxes(bars, color, window=panel.side(end, leftward=True))
    panel.rule(end, drags=month)
    return Lab(
        "One threshold, month after month",
        [month],
        [panel],
        [
            readouts.share("share flagged", vary(share, weight * flagged, weight, month)),
            readouts.rate("ROC AUC", vary(auc, month)),
        ],
        [
            readouts.share(f"share {name}", vary(share, positive, weight, month)),
            readouts.share("recall", vary(share, positive * flagged, positive, month)),
            readouts.amount("most flags in a day", vary(lambda days: flags[days].max(), days)),
            readouts.amount(
                "days with no flags", vary(lambda days: np.sum(flags[days] == 0), days)
            ),
        ],
    )
