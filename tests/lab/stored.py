"""Read a lab from its HTML, with neither a browser nor the lesson's code."""

import json
import re

import numpy as np
from bs4 import BeautifulSoup


class StoredLab:
    """The tables that Python wrote into a page. In a lesson, nbval holds them to its code."""

    def __init__(self, html):
        self.plan = json.loads(re.search(r'awaitLab\("[\w-]+", (.*)\);', html)[1])
        self.form = BeautifulSoup(self.plan["markup"], "html.parser")
        self.sizes = self.plan["sizes"]
        self.labels = [label.text for label in self.form.select(".tl-control > span")]
        inputs = self.form.select("[type=range], [checked]")
        self.start = [int(control["value"]) for control in inputs]

    def table(self, element):
        """Return the controls that an element's words depend on, and its words at each setting."""
        if "data-bound" not in element.attrs:
            return [], [element.text]
        return self.plan["tables"][self.plan["bindings"][int(element["data-bound"])][""]]

    def readouts(self, positions):
        found = {}
        for element in self.form.select("[data-readout]"):
            controls, texts = self.table(element)
            by_setting = np.array(texts, object).reshape([self.sizes[c] for c in controls])
            found[element["data-readout"]] = by_setting[tuple(positions[c] for c in controls)]
        return found

    def expectations(self):
        """Return the starting readouts, then some positions of the controls and their readouts."""
        found = [({}, self.readouts(self.start))]
        for shares in (0, 1), (0.37, 0), (1, 0.37):
            moved = [round(s * (n - 1)) for s, n in zip(shares, self.sizes, strict=False)]
            positions = dict(zip(self.labels, moved, strict=False))
            found.append((positions, self.readouts(moved + self.start[len(moved) :])))
        return found
