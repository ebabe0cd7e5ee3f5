"""The memo as a page, as a file and as plain text."""

import textwrap
from base64 import b64encode
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from .._core import inputs
from .._display import palette
from .._display.summary import Summary
from .._display.templates import render
from ..cost import Cost
from ..rule import Rule
from . import figure
from .facts import Facts
from .words import Words, name

_SIGNATURE = b'<meta name="generator" content="thresholdlab memo">'  # starts every saved memo


class Memo:
    """A one-page account of a rule, for a decision maker who does not code.

    It gives the rule and its reason; what it flags, misses and costs, with 95% intervals,
    beside flagging nobody, everyone and at 0.5; what is guaranteed; whether the scores can be
    read as probabilities; precision at another prevalence; and the methods. Its figure to plan
    on is the worse of the apparent and the out-of-bag value. It follows the sweep's counts,
    weights and clusters, shows itself in a notebook, and prints on one A4 or Letter page.
    For decisions that are already made, as 0 and 1, pass ``Sweep(y, decisions).at(1)``.

    The scores are called unreliable as probabilities only if a test at the 5% level says so,
    and reliable only if odds that are wrong by a factor of 2 are ruled out at low, middle and
    high scores. Otherwise the memo says that there is too little evidence. This test is our own.

    Args:
        rule: From :meth:`Sweep.best` or :meth:`Sweep.at`.
        title: The heading.
        cases: What the cases are, in the plural, such as ``"admissions"``.
        positives: What the positive cases are, such as ``"admissions with sepsis"``. By default
            they are called by their label.
        clusters: What the sweep's clusters are, if it has any, such as ``"patients"``.
        score_name: What the reader calls the score, such as ``"risk"``.
        by: One group for each case. Capitals and spacing are ignored. Beyond five, the
            smallest are pooled; :meth:`Rule.report` lists them all.
        expected_prevalence: The share of positives where the rule will be used. Without it,
            the memo shows what half the present share would do.
        cost: The prices to report. By default, those that chose the rule, if any.
        columns: The cases' columns under the reader's names, as a DataFrame or a dict. A price
            per case is called by the column that holds it. If the rule is on ``cost.saving`` of
            the column `score_name`, the memo gives that formula.
        draws: The number of resamples for :meth:`Rule.validate`.
        seed: The same seed gives the same memo.
    """

    __slots__ = ("_body", "_html", "_text")

    def __init__(
        self,
        rule: Rule,
        *,
        title: str = "Where to draw the line",
        cases: str = "cases",
        positives: str | None = None,
        clusters: str = "clusters of related cases",
        score_name: str = "score",
        by: ArrayLike | None = None,
        expected_prevalence: float | None = None,
        cost: Cost | None = None,
        columns: pd.DataFrame | Mapping[str, ArrayLike] | None = None,
        draws: int = 1000,
        seed: int | None = 0,
    ) -> None:
        if not isinstance(rule, Rule):
            raise ValueError("A memo is about one rule. Pass sweep.best(...) or sweep.at(...).")
        if not isinstance(cost, Cost | None):
            raise ValueError(f"cost must be a Cost, such as Cost(fp=1, fn=5), not {cost!r}.")
        if not isinstance(columns, pd.DataFrame | Mapping | None):
            raise ValueError('columns must be a DataFrame, or a dict such as {"risk": p}.')
        if positives is None:
            label = rule.sweep.pos_label
            positives = f"positive {cases}" if label == 1 else f"“{name(label)}” {cases}"
        names = {"cases": cases, "positives": positives, "clusters": clusters}
        for key, text in {"title": title, **names, "score_name": score_name}.items():
            if not isinstance(text, str) or len(text) > 400 or not (text.strip() or key == "title"):
                raise ValueError(f"{key} must be a few words.")
        if expected_prevalence is not None:
            expected_prevalence = inputs.as_share(expected_prevalence, "expected_prevalence")
        goal = rule.goal
        if cost is None and goal is not None:
            cost = next((m.cost for m in goal.measures if m.cost is not None), None)

        say = Words(rule.sweep, score=score_name, **names)
        facts = Facts(rule, say, cost, dict({} if columns is None else columns))
        comparison = "What it does, beside the alternatives", facts.comparison()
        groups = None if by is None else ("The same rule in each group", facts.groups(by))
        methods = f"Methods, for a statistician. {rule.sweep.methods()}"
        new_cases = f"Will it work as well on new {cases}?"
        if goal is None:
            answers = {new_cases: facts.given()}
        else:
            validation = rule.validate(draws, seed)
            methods += f" For the best threshold: {validation.method}."
            answers = {new_cases: facts.tuned(goal, validation)}
            if goal.limits:
                answers["What is guaranteed?"] = facts.guarantee(goal, validation)
        if not facts.on_decisions:
            scores = f"“{score_name}” scores" if facts.on_savings else "scores"
            answers[f"Can the {scores} be read as probabilities?"] = facts.calibration()
        answers[f"What if the share of {positives} changes?"] = facts.outlook(expected_prevalence)
        lead = {"alert": facts.alert(), "title": title, "evidence": facts.evidence()}
        lead |= {"decision": facts.decision(), "formula": facts.formula(), "reason": facts.reason()}
        notes = {"assumptions": facts.assumptions(), "methods": methods}

        blocks = [textwrap.fill(text, 88) for text in lead.values() if text]
        for heading, table in filter(None, [comparison, groups]):
            cells = [[f"{v} ({note})" if note else v for v, note in row] for row in table]
            blocks.append(Summary(heading, [], cells).text())
        paragraphs = [" ".join([question, *answer]) for question, answer in answers.items()]
        blocks += [textwrap.fill(text, 88) for text in [*paragraphs, *notes.values()]]
        self._text = "\n".join(blocks).replace("−", "-")  # Windows-1252 has no minus sign

        png, caption = (b"", "") if facts.on_decisions else figure.draw(rule, cost)
        page: dict[str, object] = {**lead, **notes, "comparison": comparison, "groups": groups}
        page |= {"answers": answers, "image": b64encode(png).decode(), "caption": caption}
        # The more there is to say, the smaller the print, so that it stays on one page.
        page |= {"points": min(10.5, 540 / len(self._text) ** 0.5), "palette": palette}
        self._body = render("memo/body.html", **page)
        self._html = render("memo/document.html", **page)

    @property
    def html(self) -> str:
        """The whole page, which needs no other file and no network."""
        return self._html

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the page to a file, such as ``"memo.html"``, and return its path.

        Raises:
            FileExistsError: If the file holds anything but an earlier memo.
            ValueError: If its name is that of another format, such as PDF.
        """
        file = Path(path).expanduser()
        if file.is_file() and file.stat().st_size:
            with file.open("rb") as existing:
                if _SIGNATURE not in existing.read(200):
                    raise FileExistsError(
                        f"{file} exists and is not a memo, so it was kept. Choose another name."
                    )
        if file.suffix.lower() not in (".html", ".htm", ""):
            raise ValueError(
                f"A memo is a web page, so name it {file.with_suffix('.html').name!r}. For a PDF, "
                'open that in a browser, print it, and choose "Save as PDF".'
            )
        file.write_bytes(self._html.encode())
        return file

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._body
