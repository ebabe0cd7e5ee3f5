"""Reading a million rows: time against pandas.read_csv, and peak memory against the file's size."""

import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from csv import QUOTE_ALL
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import thresholdlab as tl

from .timing import cases, show, table, timed, within


def _resident(field: str) -> int:
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _growth(file: Path) -> int:
    """Return how far reading raises a new process's resident memory, at its peak. Needs Linux."""
    before = _resident("VmRSS")
    tl.read_scores(file)
    return _resident("VmHWM") - before


def files(n: int) -> dict[str, tuple[pd.DataFrame, dict]]:
    y, score = cases(n)
    rng = np.random.default_rng()
    short = pd.DataFrame({"outcome": y.astype(int), "risk": score.round(4)})
    long = pd.DataFrame({"outcome": np.where(y, "fraud", "ok"), "risk": score})
    wide = long.assign(
        id=[f"P{i:07}" for i in range(n)],
        region=rng.choice(["North", "South", "Zürich"], n),
        age=rng.integers(18, 90, n),
        **{f"amount{i}": rng.lognormal(3, 1, n).round(2) for i in range(5)},
    )
    gaps = {f"x{i}": np.where(rng.random(n) < 0.2, np.nan, score.round(2 + i)) for i in range(6)}
    counts = {f"n{i}": rng.integers(10 ** (1 + i), size=n) for i in range(8)}
    german = {"sep": ";", "decimal": ","}

    def features(rows: int, columns: int) -> pd.DataFrame:
        values = {f"x{i}": rng.normal(size=rows).round(i % 7) for i in range(columns)}
        return short[:rows].join(pd.DataFrame(values))

    return {
        "0/1 labels, four decimals": (short, {}),
        "the same, with decimal commas": (short, german),
        "text labels, full precision": (long, {}),
        "the same, every cell quoted": (long, {"quoting": QUOTE_ALL}),
        "four columns": (wide[["outcome", "risk", "id", "amount0"]], {}),
        "ten columns": (wide, {}),
        "the same, with decimal commas ": (wide, german),
        "ten columns of integers": (short.assign(**counts), {}),
        "eight columns, with many empty cells": (short.assign(**gaps), {}),
        "prompts of several lines, a tenth of the rows": (
            long[: n // 10].assign(prompt=[f'Case {i}, "urgent".\n' * 12 for i in range(n // 10)]),
            {},
        ),
        "a hundred columns, a tenth of the rows": (features(n // 10, 98), {}),
        "a thousand columns, a hundredth of the rows": (features(n // 100, 998), {}),
    }


def reading(n: int = 1_000_000) -> str:
    rows = []
    with TemporaryDirectory() as folder:
        file = Path(folder) / "scores.csv"
        for name, (frame, style) in files(n).items():
            frame.to_csv(file, index=False, **style)
            ours = timed(partial(tl.read_scores, file))[0]
            theirs = timed(partial(pd.read_csv, file, **{**style, "quoting": 0}))[0]
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                growth = fresh.submit(_growth, file).result()
            size = file.stat().st_size
            figures = (
                f"{size / 1e6:.0f}",
                show(ours),
                within(ours / theirs, 3),
                within(growth / size, 8),
            )
            rows.append([name.strip(), *figures])
    against = ["In `read_csv` calls (target 3×)", "Peak memory, in file sizes (target 8×)"]
    return table(["File", "MB", "Time", *against], rows)
