"""Each lab shows every value and every metric that its lesson's questions and answers name."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

import thresholdlab as tl
from tests.lab.questions import html_of, passages
from tests.lab.stored import StoredLab
from tools.lessons import lessons

NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.(\d+))?)(?:/(\d+))?(%?)")
NOT_VALUES = re.compile(r"^\d+\. |\]\([^)]*\)|[Ll]essons? \d+", re.MULTILINE)
UNREADABLE = re.compile(r"\b(?:inf|nan)\b|\w_\w|\.\d{6}|\de[-+]\d")
TERMS = re.compile(
    r"""\b(recall|precision|specificity|sensitivity|accuracy|false-positive\ rate|AUC|PPV|NPV|F1|MCC
    |Youden|net\ benefit|power|share\ flagged|mean\ score|mg/dL|decile
    |January|February|March|April|June|July|August|September|October|November|December)\b""",
    re.VERBOSE,
)


def numbers(text):
    """Yield each number as written, its value, its percent sign, and how far it may be rounded."""
    for match in NUMBER.finditer(text):
        digits, decimals, below, percent = match.groups("")
        value = float(digits.replace(",", "")) / float(below or 1)
        yield match[0], value, percent, 0.5 / 10 ** (3 if below else len(decimals))


def shown(cell):
    """Return a stored lab's labels and settings, and its readouts at every setting, as text."""
    lab = StoredLab(html_of(cell))

    def always(selector):
        return [text for element in lab.form.select(selector) for text in lab.table(element)[1]]

    labels = always(".tl-title b, .tl-key span, .tl-control span, .tl-control > b")
    labels += [readout["data-readout"] for readout in lab.form.select("[data-readout]")]
    return " | ".join(labels), " | ".join(always("[data-readout]"))


def not_shown(cells):
    """Return what the questions and answers name and their lab lacks. A setting must be exact."""
    lacking = []
    for cell, texts in passages(cells):
        (labels, readouts), text = shown(cell), NOT_VALUES.sub(" ", "\n".join(texts))
        exact = {(value, percent) for _, value, percent, _ in numbers(f"0 1 {labels}")}
        read = {(value, percent) for _, value, percent, _ in numbers(readouts)}
        for written, value, percent, slack in numbers(text):
            near = read | exact if "/" in written else read
            is_read = any(abs(value - v) <= slack + 1e-9 and percent == p for v, p in near)
            if not is_read and (value, percent) not in exact:
                lacking.append(written)
        lacking += [term for term in TERMS.findall(text) if term.lower() not in labels.lower()]
    return lacking


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_lab_shows_what_its_questions_name(lesson):
    cells = lesson.read_twin().cells
    _, (_, *questions) = next(passages(cells))
    assert questions, "The first lab needs a numbered list of questions, and a fold of answers."
    assert not not_shown(cells)
    for cell, _ in passages(cells):
        assert not UNREADABLE.findall(" ".join(shown(cell)))


def test_a_missing_setting_readout_or_metric_is_found():
    lab = tl.lab.cutoff(tl.Sweep([0, 0, 1, 0, 1, 1], [1, 2, 2.2, 2.4, 3, 4]), unit="mg/dL")
    cells = [
        new_markdown_cell("1. Go to 2.2 mg/dL, and then 2.3. What are the PPV and the AUC?"),
        new_code_cell(outputs=[new_output("display_data", {"text/html": lab._repr_html_()})]),
        new_markdown_cell(
            "<details><summary>What you should have seen</summary>\n\n"
            "1. 75%, and then 67% or 12%.\n</details>"
        ),
    ]
    assert not_shown(cells) == ["12%", "2.3", "AUC"]
