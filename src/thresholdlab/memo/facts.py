"""What the memo says, as plain sentences and tables."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._core.goal import Goal
from .._core.measures import MeasureLike, as_measure
from .._core.notes import header_of
from .._display.numbers import show_exact_percent, show_percent, show_round
from ..cost import Cost
from ..rule import Rule
from . import prices, probabilities, words

if TYPE_CHECKING:
    from .. import Validation

Table = list[list[words.Cell]]  # the first row and the first column are headings
Answer = tuple[str, str]  # a short answer, and the grounds for it

FEW = 30  # cases of a class, or clusters, under which every figure is rough


class Facts:
    """A rule, and the words to describe it in."""

    def __init__(self, rule: Rule, say: words.Words, cost: Cost | None, columns: prices.Columns):
        self.rule, self.say, self.cost, self.columns = rule, say, cost, columns
        self.sweep, self.basis, self.rows = rule.sweep, rule.sweep.basis, rule.sweep.to_frame()
        self.trivial = self.sweep.scale.flags_nobody, -self.sweep.scale.flags_nobody
        self.is_trivial = rule.threshold in self.trivial
        self.on_savings = prices.is_saving(self.rows["score"], cost, columns, say.score)
        self.on_decisions = self.basis.distinct_scores == 2 and self.sweep.score_range == (0, 1)

    def alert(self) -> str:
        positive = self.rows["positive"].to_numpy()
        if self.on_savings and self.cost and prices.reveal_the_label(self.cost, positive):
            return (
                "Do not act on this yet: a price in the saving varies for one outcome and is fixed "
                "for the other. If it is filled in after the outcome, this rule cannot be used."
            )
        if self.sweep.roc_auc > 0.5 - 1e-12:
            return ""
        return (
            f"Do not act on this yet: the {self.say.score} runs backwards. It puts one of the "
            f"{self.say.positives} ahead of one of the others only "
            f"{show_percent(self.sweep.roc_auc, 1)} of the time, and guessing would give 50%. "
            "Either it is useless, or it or the outcomes were read in the wrong direction."
        )

    def evidence(self) -> str:
        basis, say = self.basis, self.say
        text = f"Based on {basis.cases_seen:,} {say.cases}"
        if basis.clusters:
            text += f" from {basis.clusters:,} {say.clusters}"
        text += f", including {basis.positives_seen:,} {say.positives}"
        if basis.weighted:
            text += f". They are weighted to represent {show_round(basis.cases)}, "
            text += f"including {show_round(basis.positives)} {say.positives}"
        text += f" ({show_percent(basis.positives / basis.cases)})."
        if assumed := basis.assumed_prevalence:
            text += f" Figures are rescaled to a share of {show_exact_percent(assumed)}."
        return text

    def decision(self) -> str:
        say, scale, threshold = self.say, self.sweep.scale, self.rule.threshold
        if self.is_trivial:
            who = "no" if threshold == scale.flags_nobody else "all"
            return f"Flag {who} {say.cases}, whatever their {say.score}."
        if self.on_decisions and self.rule.predict([0, 1]).tolist() == [False, True]:
            return f"Flag the {say.cases} that the {say.score} selects."
        score = "expected saving" if self.on_savings else say.score
        up, down = ("higher", "lower") if scale.grades else ("more", "less")
        side = down if scale.low_is_positive else up
        return f"Flag {say.cases} whose {score} is {say.threshold(threshold)} or {side}."

    def formula(self) -> str:
        if self.is_trivial or not self.on_savings or self.cost is None:
            return ""
        return f"That saving is {prices.formula(self.cost, self.columns, self.say.score)}."

    def reason(self) -> str:
        goal, say, (tp, fp, fn, _) = self.rule.goal, self.say, self.rule.counts
        text = f"This rule was given, not tuned on these {say.cases}."
        if goal is not None:
            limits = " and ".join(map(say.limit, goal.limits))
            among = f"the thresholds at which {limits}" if limits else "all possible thresholds"
            among = "the thresholds that give the guarantee below" if goal.confidence else among
            best = "highest" if goal.measure.greater_is_better else "lowest"
            text = f"Of {among}, this one gives the {best} {say.measure(goal.measure)}."
        text += f" It catches {show_round(tp)} of the {show_round(tp + fn)} {say.positives}, "
        text += f"with {show_round(fp)} false alarm{'' if fp == 1 else 's'}."
        if self.cost:
            text += f" We assume that {prices.describe(self.cost, self.columns)}."
        return text

    def comparison(self) -> Table:
        thresholds = {"This rule": self.rule.threshold}
        thresholds["Flag nobody"], thresholds["Flag everyone"] = self.trivial
        has_a_half = self.sweep.are_probabilities and not (self.on_savings or self.on_decisions)
        if has_a_half and self.rule.threshold != 0.5:
            thresholds[f"Flag from {self.say.threshold(0.5)}"] = 0.5
        rows: dict[str, MeasureLike] = {"Flagged": "flagged", "Share caught": "recall"}
        rows |= {"Missed": "misses", "False alarms": "false alarms", "Flags that are right": "ppv"}
        rows |= {"Total cost": self.cost} if self.cost else {}
        limits = self.rule.goal.limits if self.rule.goal else ()
        table = [[(heading, "")] for heading in ("Result", *rows)]
        for heading, threshold in thresholds.items():
            rule = self.sweep.at(threshold)
            is_allowed = all(limit.met_by(np.array(rule[limit.measure])) for limit in limits)
            table[0].append((heading, "" if is_allowed else "breaks a limit"))
            report = rule.report(measures=list(rows.values()))
            for row, measure in zip(table[1:], rows.values(), strict=True):
                row.append(words.cell(report, as_measure(measure)))
        return table

    def groups(self, by: ArrayLike) -> Table:
        group, names = words.groups(by, self.rows["stands_for"])
        report = self.sweep.at(self.rule.threshold).report(group, measures=["fpr"])
        corner = words.name(header_of(by) or "Group")
        shown = {"Share caught": "recall", "Others flagged": "fpr", "Flags that are right": "ppv"}
        table = [[(heading, "") for heading in (corner, "Size", *shown)]]
        for i, size in enumerate(np.bincount(group, self.rows["stands_for"])):
            cells = (
                words.cell(report.loc[[i]].droplevel(0), as_measure(m)) for m in shown.values()
            )
            table.append([(names[i], ""), (show_round(size), ""), *cells])
        return table

    def given(self) -> Answer:
        """Will a rule that was not tuned do as well on new cases?"""
        text = f"provided that the rule was set without looking at these {self.say.cases}."
        return "Within the intervals above,", text + self._caution()

    def tuned(self, goal: Goal, validation: Validation) -> Answer:
        """Will a rule that was tuned on these cases do as well on new ones?"""
        say, measure = self.say, goal.measure
        if math.isnan(validation.out_of_bag):
            return "Too few to tell.", f"No trial left out enough {say.cases}.{self._caution()}"
        worse = min if measure.greater_is_better else max
        plan = worse(validation.apparent, validation.out_of_bag)
        if self.is_trivial:  # the trials' other thresholds say nothing about this rule
            plan = validation.apparent
        elif plan in measure.bounds or self.rule["accuracy"] == 1:  # never plan on perfection
            plan = worse(plan, *validation.interval)
        low, high = map(say.threshold, validation.spread)
        least, most = (words.value(measure, end) for end in validation.interval)
        text = (
            f"It is {words.value(measure, validation.apparent)} here. In {len(validation.draws):,} "
            f"trials that chose a threshold on some {say.cases} and tested it on the rest, it "
            f"averaged {words.value(measure, validation.out_of_bag)}. In 95% of them, the choice "
            f"was {f'between {low} and {high}' if low != high else low}."
        )
        if least != most:
            text += f" With 95% confidence, the best threshold gives {least} to {most}."
        if validation.failed:
            text += f" In {validation.failed:,}, no threshold met the limits."
        if measure.cost and not (self.cost and measure.is_same_as(as_measure(self.cost))):
            text += f" For this figure, {prices.describe(measure.cost, self.columns)}."
        if not (self.is_trivial or goal.limits):
            for end in self.trivial:
                other = self.sweep.at(end)[measure]
                if not math.isnan(other) and worse(other, plan) == plan:
                    text += f" On this evidence the rule is no better than {say.threshold(end)}."
        what = f"{words.value(measure, plan)} as the {say.measure(measure).split(' (')[0]}"
        if measure.cost:
            what = f"a {'gain' if plan < 0 else 'cost'} of {show_round(abs(plan))}"
        return f"Plan on {what}{say.per(measure)}.", text + self._caution()

    def guarantee(self, goal: Goal, validation: Validation) -> Answer:
        if goal.confidence is None:
            held = float(np.fmin.reduce(list(validation.limits_held.values())))
            which = "limit" if len(goal.limits) == 1 else "least secure limit"
            text = f"The {which} is met here, but may not be on new {self.say.cases}."
            trials = "" if math.isnan(held) else f" It held in {show_percent(held)} of the trials."
            return "Nothing.", text + trials
        text = (
            f"over many new {self.say.cases}, with {show_exact_percent(goal.confidence)} "
            f"confidence: about {show_exact_percent(round(1 - goal.confidence, 12))} of samples "
            "like this one, or fewer, lead to a rule that fails. One batch can still miss the "
            "limit, and so can an interval above, because it is two-sided."
        )
        if goal.promise:
            text += " Some samples lead to no rule at all, so if a limit can only just be met, "
            text += "a rule that is found fails more often."
        return f"That {' and '.join(map(self.say.limit, goal.limits))},", text

    def calibration(self) -> Answer:
        rest = "The other figures do not depend on this: they come from counting outcomes."
        if self.on_savings:
            rest += " But use the expected saving only to rank, not as a true amount."
        elif not self.sweep.are_probabilities:
            return "No.", f"They serve only as a ranking. {rest}"
        p = np.asarray(self.columns[self.say.score] if self.on_savings else self.rows["score"])
        verdict = probabilities.judge(
            self.sweep, p.astype(float), self.rows["stands_for"].to_numpy()
        )
        text = f"they predicted {show_round(verdict.predicted)} {self.say.positives}, "
        text += f"and there were {show_round(verdict.observed)}."
        if verdict.answer == "no":
            where = f"Among {show_round(verdict.cases)} {self.say.cases} in one band of scores"
            return "No.", f"{where}, {text} Chance cannot explain so large a gap. {rest}"
        if verdict.answer == "unknown":
            doubt = "No fault is proven, but a large one is possible."
            return "Too little evidence to tell.", f"Overall, {text} {doubt} {rest}"
        odds = "the real odds are between half and double those that the scores give"
        return "Yes, as a guide.", f"Overall, {text} Across the range of scores, {odds}."

    def outlook(self, expected: float | None) -> Answer:
        if not self.rule["flagged"]:
            return "Nothing changes.", f"The rule flags none of these {self.say.cases}."
        share = expected or self.sweep.prevalence / 2
        there = self.sweep.at_prevalence(share).at(self.rule.threshold)
        precision, interval = words.cell(there.report(), as_measure("precision"))
        mix = f"{show_percent(share)} of all, half as common as above"
        mix = f"{show_exact_percent(share)} of all, as expected" if expected else mix
        text = f"({interval}) " if interval else ""
        text += f"if {self.say.positives} were {mix}, and nothing else changed. There would be "
        text += f"{show_round(1000 * there['flagged'] / self.basis.cases)} flags per 1,000."
        if expected and self.rule.goal and expected != self.basis.assumed_prevalence:
            text += " The threshold was chosen for the share above, not for this one."
        return f"{precision} of flags would be right", text

    def assumptions(self) -> str:
        independent = "they are independent (for example, not several from one person or one day)"
        if self.basis.clusters:
            independent = f"the {self.say.clusters} are independent of one another"
        weights = "that the weights are right, " if self.basis.weighted else ""
        return (
            f"All of this assumes that the model was not trained on these {self.say.cases}, that "
            f"{independent}, {weights}and that new {self.say.cases} will be like them."
        )

    def _caution(self) -> str:
        basis, text = self.basis, ""
        fewest = min(basis.positives_seen, basis.cases_seen - basis.positives_seen)
        if basis.clusters and basis.clusters < FEW:
            text = f" With only {basis.clusters} {self.say.clusters}, every figure is rough."
        elif fewest < FEW:
            text = f" With only {fewest} of the rarer outcome, every figure is rough."
        if self.rule["accuracy"] == 1:
            text += " The rule made no mistakes here, but expect some."
        return text
