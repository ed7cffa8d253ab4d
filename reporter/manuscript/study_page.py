"""A page about a propensity-score study: its groups, covariates and outcomes by name."""

from collections.abc import Callable
from pathlib import Path

from reporter.errors import Incomplete
from reporter.findings.estimates import Finding, findings
from reporter.findings.outcome_lines import per_year, rate_of
from reporter.findings.terms import arms, compared_arms
from reporter.manuscript.language import Guessed, like
from reporter.manuscript.page import Page, quartile_digits
from reporter.record.balance import Difference, VariableBalance
from reporter.record.base import Named
from reporter.record.design import TermFact
from reporter.record.effects import ArmOutcome, Effect, Inestimable, OutcomeFacts, Quantity
from reporter.record.ranges import Count, Value, masked
from reporter.record.results import Results
from reporter.style.journal import Style
from reporter.style.numbers import Printed, digits_for, effect_digits, rounded

ESTIMATOR_WORDS, TYPE_WORDS = ("name", "short", "sentence"), ("variable", "contrast")
ONE_SCALE = 2.5  # the factor between the SDs of outcomes that share their decimals


class StudyPage(Page):
    def __init__(self, results: Results, style: Style, overrides: Path | None = None) -> None:
        super().__init__(results, style, overrides)
        self.results, design = results, results.design
        self.study = self.brief.about(results)
        self.arms, self.compared = arms(results), compared_arms(results)
        self.variables = {variable.name: variable for variable in results.variables}
        self.family = design.family
        modeled = [variable for variable in results.variables if variable.modeled]
        self._require_words()
        # Where everyone is kept and weighted, the numbers of people are those before.
        self.counts_people = bool(design.matching) or any(g.after != g.before for g in results.groups)
        self.templates.offer(
            {
                "d": design,
                "m": design.matching,
                "family": self.family,
                "sole_covariate": modeled[0] if len(modeled) == 1 else None,
                "prevalence": self.study.of_prevalence,
                "names": self.names,
                "arms": self.arms,
                "predicates": self._predicates(),
                "comparator": self.grammar.received(self.names[0]) if len(self.names) == 2 else None,
                "recipients": self._received_treatment(),
                "being_treated": self.grammar.gerund(self.names[1]),
                "treated": self.names[1],
                "controls": self.names[0],
                "variables": self.variables,
                "digits": self.digits,
                "median_digits": self.median_digits,
                "rate_base": self.rate_base,
                "printed": self.effect,
                "apart": lambda low, high: self.effect(low).value != self.effect(high).value,
                "like": lambda effect, value: (
                    self.effect(effect.model_copy(update={"estimate": value})).value
                ),
            },
            {
                "smd": self.smd_in_text,
                "amount": self.amount,
                "ci": lambda effect: self.numbers.interval(self.effect(effect)),
                "end_point": lambda outcome: self.in_text(self.study.end_point(outcome)),
                "event": self.event,
                "graded_thing": self.changing(self.grammar.graded_thing),
                "is_given": self.grammar.is_given,
                "is_no_risk": self.study.is_no_risk,
                "passes_for_all_deaths": self.study.passes_for_all_deaths,
                "outcome_name": lambda o: (
                    self.say(f"outcome_types.{o.type}.variable", o=o)
                    if self.study.is_matter_of_time(o) or o.traits.counted
                    else self.in_text(self.study.end_point(o))
                ),
                "origin": lambda o: f" {self.say('over_time.origin')}" * self.study.from_landmark(o),
                "survival": lambda o: (
                    self.in_text(self.study.end_point(o))
                    if self.study.form(o) == "survival"
                    else self.say("survival_word")
                ),
                "rate": lambda rate, outcome: self.numbers.fixed(rate * self.rate_factor(outcome)),
                "rate_unit": lambda o: self.say("derive.units.years") if per_year(results, o) else o.unit,
                "time": self.time,
                "term": self.term,
                "name": lambda name: self.in_text(self.variables[name]),
                "counted_level": lambda variable: self._as_noun(variable)[1],
            },
        )

    def _received_treatment(self) -> bool:
        """Of "stent recipients", but not of "patients treated with a trainee", who received no "trainee involvement"."""
        label = self.in_text(self.record.treatment)
        return len(self.names) == 2 and self.grammar.received(self.names[1], label) == label

    def _predicates(self) -> dict[int, str]:
        said = self.grammar.predicates([self.names[arm] for arm in self.arms], self.results.people)
        return {arm: like(self.names[arm], text) for arm, text in zip(self.arms, said, strict=False)}

    def in_text(self, named: Named | str) -> str:
        return self._as_noun(named)[0]

    def _as_noun(self, named: Named | str) -> tuple[str, str | None]:
        """With the name of those counted, if the label gave that and not the variable's."""
        label = super().in_text(named)
        ours = isinstance(named, VariableBalance) and named.yes_no and not named.in_text
        return self.grammar.as_noun(label) if ours and not isinstance(label, Guessed) else (label, None)

    def _require_words(self) -> None:
        """Checked for every method that ran, since a sentence may need some words only now and then."""
        results = self.results
        needed = [
            *(
                (f"The outcome type {o.type}", f"outcome_types.{o.type}", TYPE_WORDS)
                for o in results.outcomes
            ),
            *(
                (f"The estimator {m}", f"estimators.{m}", ESTIMATOR_WORDS)
                for o in results.outcomes
                for m in o.methods
            ),
        ]
        for method, prefix, keys in needed:
            if lacking := [key for key in keys if not self.templates.has(f"{prefix}.{key}")]:
                raise Incomplete(method, f"{prefix}.{lacking[0]} in templates/en/words/")

    def amount(self, effect: Effect) -> str:
        """The estimate with its unit."""
        unit = self.unit(self.outcome(effect.outcome)).strip()
        if effect.measure == "risk_difference" or unit == "%":
            unit = self.say("names.points")
        value = self.effect(effect).value
        return value if effect.is_ratio or not unit else self.say("measured", number=value, unit=unit)

    def time(self, time: float | None, outcome: OutcomeFacts) -> str:
        """An estimated time, with the same decimals as the others of its outcome."""
        if time is None:
            return self.say("over_time.unreached")
        medians = [arm.median for arm in outcome.after if arm.median]
        times = [time, outcome.median_follow_up, *(outcome.follow_up_quartiles or ())]
        times += [t for median in medians for t in (median.time, *median.ci)]
        whole = all(t is None or float(t).is_integer() for t in times)
        return self.numbers.fixed(time, 0 if whole else digits_for(outcome.median_follow_up or time))

    def event(self, outcome: OutcomeFacts, timed: bool = False, unnamed: str = "unnamed_event") -> str:
        """What befell people, where the label may name an end point. With `timed`, less any time of its own."""
        named = self.in_text(outcome)
        if outcome.traits.summary == "curve" or self.study.is_death(outcome):
            event = self.grammar.event_of(named) or self.say(unnamed, o=outcome)
            named = named if event == named else event
        return self.changing(self.grammar.timeless)(named) if timed else named

    def group_heading(self, arm: int) -> str:
        return self.capitalized(self.names[arm])

    def sized_heading(self, arm: int, n: Count) -> str:
        name = self.group_heading(arm)
        return like(name, self.say("header.n", name=name, n=n))

    def smd(self, difference: Difference | Value | None, signed: bool = True) -> str:
        """For a cell, which takes one more digit than its column at most."""
        value = difference.smd if isinstance(difference, Difference) else difference
        if value is not None and not masked(value):
            limit = self.results.balance_rule.threshold
            if abs(value) < limit <= float(rounded(abs(value), 3)):
                return self.within_threshold[signed and value < 0]
        return self.smd_in_text(difference, signed)

    @property
    def within_threshold(self) -> tuple[str, str]:
        """The cells of a positive and of a negative SMD that only just are."""
        limit = self.results.balance_rule.threshold
        return f"<{self.numbers.smd(limit, limit)}", f">{self.numbers.smd(-limit, limit)}"

    def smd_in_text(self, difference: Difference | Value | None, signed: bool = True) -> str:
        if isinstance(difference, Difference):
            if difference.disjoint:
                return self.say("cell.disjoint")
            difference = difference.smd
        if difference is None:
            return self.say("cell.not_applicable")
        return self.numbers.smd(
            difference if signed else abs(difference), self.results.balance_rule.threshold
        )

    def term(self, term: TermFact) -> str:
        return self.say(f"term.{term.kind}", parts=self.term_parts(term, self.in_text), knots=term.knots)

    def term_parts(self, term: TermFact, name: Callable[[Named], str]) -> list[str]:
        levels = term.levels or [None] * len(term.variables)
        names = [name(self.variables[variable]) for variable in term.variables]
        return [
            self.say("term.level", name=n, level=v) if v else n for n, v in zip(names, levels, strict=True)
        ]

    def alike(self, quantity: Quantity, outcome: OutcomeFacts) -> bool:
        """Whether another estimator gives the same measure, so that a row must name its own."""
        others: list[Quantity] = [*self.results.estimates(outcome.name), *outcome.inestimable]
        same = (quantity.analysis, quantity.measure, quantity.time)
        return any((q.analysis, q.measure, q.time) == same and q.method != quantity.method for q in others)

    def absent(self, failure: Quantity | None) -> str:
        """The cell of an estimate that is not given."""
        hidden = isinstance(failure, Inestimable) and failure.reason == "masked"
        return self.say("masking.word" if hidden else "cell.not_estimable")

    def outcome(self, name: str) -> OutcomeFacts:
        return next(outcome for outcome in self.results.outcomes if outcome.name == name)

    def findings(self, outcome: OutcomeFacts, analysis: str = "primary") -> list[Finding]:
        return findings(self.results, outcome, analysis)

    def digits(self, named: OutcomeFacts | VariableBalance) -> int:
        """Decimals on the variable's own scale; for an outcome, enough to show a significant difference."""
        if isinstance(named, VariableBalance):
            return digits_for(named.scale)
        if self.results.min_cell or named.traits.summary != "mean" or not named.scale:
            return self._own_digits(named)
        # Outcomes on one scale, such as a score at several times, are printed alike.
        means = (o for o in self.results.outcomes if (o.traits.summary, o.unit) == ("mean", named.unit))
        return max(self._own_digits(o) for o in means if 1 / ONE_SCALE < o.scale / named.scale < ONE_SCALE)

    def _own_digits(self, named: OutcomeFacts) -> int:
        digits = digits_for(named.scale, self.results.smallest_difference(named))
        means = [arm.mean for arm in named.after if arm.mean and not masked(arm.mean)]
        if named.traits.counted and means and max(means) < 1 and not self.results.min_cell:
            digits = max(digits, 2)  # or their ratio would look wrong
        # Under min_cell the record may hold no further digit.
        leads = self.results.headlines(named)
        small = [e for e in leads if abs(e.estimate) < 10 ** (1 - digits)]
        uneven = any(e.measure == "mean_difference" and self._uneven(named, e, digits) for e in small)
        # A limit that needs a further digit to stay clear of zero gives it to the numbers beside it.
        limits = (end for e in leads if e.measure == "mean_difference" for end in e.ci)
        near_zero = any(end and not rounded(end, digits) for end in limits) and len(small) == len(leads)
        return digits + ((uneven or near_zero) and digits < 2 and not self.results.min_cell)

    def median_digits(self, named: OutcomeFacts | VariableBalance) -> int:
        if isinstance(named, OutcomeFacts):
            quartiles = [q for arm in (*named.before, *named.after) for q in arm.quartiles or ()]
        else:
            each = [arm for c in (named.before, named.after) if c for arm in c.arms if arm.quantiles]
            quartiles = [arm.percentile(percent) for arm in each for percent in (25, 50, 75)]
        return quartile_digits(quartiles, self.digits(named))

    def looks_wrong(self, outcome: OutcomeFacts, difference: Effect) -> bool:
        """Whether, as printed, it is not the difference between the two values that it compares."""
        return self._uneven(outcome, difference, effect_digits(difference.measure, self.digits(outcome)))

    def _uneven(self, outcome: OutcomeFacts, difference: Effect, digits: int) -> bool:
        def compared(arm: ArmOutcome) -> Value | None:
            if difference.measure == "rmst_difference":
                return arm.restricted_mean
            if difference.measure == "median_difference":
                return arm.quartiles[1] if arm.quartiles else None
            if difference.term and arm.shares:
                return arm.shares[outcome.levels.index(difference.term)]
            return next((risk.risk for risk in arm.risks if risk.time == difference.time), arm.mean)

        a, b = compared(outcome.after[difference.group]), compared(outcome.after[0])
        if a is None or b is None or masked(a) or masked(b):
            return False
        size = abs(difference.estimate)
        same = abs(abs(a - b) - size) < 10**-digits / 2
        return same and abs(rounded(a, digits) - rounded(b, digits)) != rounded(size, digits)

    def effect(self, effect: Effect) -> Printed:
        return self.printed(effect, self.digits(self.outcome(effect.outcome)))

    def rate_base(self, outcome: OutcomeFacts) -> int:
        """The power of ten of person-time that puts the rates at 2 or more, so that one decimal tells them apart.

        Outcomes with the same unit share it, or the rarer could look the commoner.
        """
        alike = [outcome, *(o for o in self.results.outcomes if o.unit == outcome.unit)]
        rates = ((rate_of(o, arm), per_year(self.results, o)) for o in alike for arm in (*o.before, *o.after))
        lowest = min((rate * (by or 1) for rate, by in rates if rate and not masked(rate)), default=1)
        return next((base for base in (1, 100, 1_000, 10_000) if lowest * base >= 2), 100_000)

    def rate_factor(self, outcome: OutcomeFacts) -> float:
        """From a rate in the record to the printed one."""
        return self.rate_base(outcome) * (per_year(self.results, outcome) or 1)
