"""Numbers as people write them. No share that is not 0 or 1 is ever shown as 0 or 1."""

import math
from decimal import Decimal

_NOISE = 1e-15  # a share this close to 1 is 1, with rounding error


def show_threshold(threshold: object) -> str:
    """Write a threshold so that it can be typed back in: a number in full, or a grade."""
    return repr(threshold).removesuffix(".0")


def show_value(value: float) -> str:
    """Write a count, a cost or a rate for reading."""
    if math.isnan(value):
        return "undefined"
    if abs(value) >= 1000 or (float(value).is_integer() and abs(value) > 1):
        return f"{value:,.0f}"
    if abs(value) >= 10:
        return f"{value:.1f}"
    if 0 < abs(value) < 0.001:
        return f"{value:.2g}"
    return f"{value:.{_decimals_short_of_one(value, 3)}f}"


def show_amount(amount: float) -> str:
    """Write a number of cases, or a cost: whole numbers have no decimals."""
    return f"{amount:,.0f}" if float(amount).is_integer() else show_value(float(amount))


def show_exact(number: float) -> str:
    """Write a price or a threshold for someone who does not code: in full, with no exponent."""
    exact = Decimal(repr(float(number) + 0.0)).normalize()
    return (f"{exact:,f}" if abs(exact.adjusted()) < 16 else f"{exact:g}").replace("-", "−")


def show_round(amount: float) -> str:
    """Write an estimated cost or number of cases: to the unit, or to two digits if it is small."""
    return show_exact(round(amount) if abs(amount) >= 10 else float(f"{amount:.2g}"))


def show_percent(share: float, decimals: int = 0) -> str:
    """Write a share as a percentage, with at least these decimals and two significant digits."""
    if math.isnan(share):
        return "undefined"
    if share:
        decimals = max(decimals, 1 - Decimal(f"{100 * share:.1e}").adjusted())
    return f"{100 * share:.{_decimals_short_of_one(share, decimals + 2) - 2}f}%"


def show_exact_percent(share: float) -> str:
    """Write a share that somebody typed, such as a limit, as a percentage with all its digits."""
    return f"{(100 * Decimal(f'{share:.14g}')).normalize():f}%"


def show_p_value(p: float) -> str:
    """Write a p-value as journals do: "p = 0.021", "p = 0.43" or "p < 0.001"."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.{2 if p >= 0.1 else 3}f}"


def show_stretch(low: float, high: float, low_is_positive: bool, chosen: float) -> str:
    """Write a stretch of thresholds, with the digits to tell its ends apart and hold the chosen."""

    def holds(low: float, high: float) -> bool:
        return low <= chosen < high if low_is_positive else low < chosen <= high

    size = max((abs(end) for end in (low, high) if math.isfinite(end)), default=0)
    fewest = math.ceil(math.log10(size / (high - low))) + 1 if 0 < high - low < size else 0
    for digits in range(min(max(4, fewest), 17), 18):
        ends = [f"{end:#.{digits}g}".removesuffix(".") for end in (low, high)]
        if holds(*map(float, ends)) == holds(low, high):
            break
    return ", ".join(ends)


def _decimals_short_of_one(value: float, decimals: int) -> int:
    while value < 1 - _NOISE and round(value, decimals) == 1:
        decimals += 1
    return decimals
