"""The names and number formats of a longitudinal study, for its sentences, tables and figures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reporter.findings.longitudinal import terms
from reporter.findings.longitudinal.model import Model
from reporter.manuscript.page import Page
from reporter.record.effects import Effect
from reporter.record.longitudinal import AnyLongitudinal, Factor, LongitudinalFacts, Mean
from reporter.style.numbers import Printed, coefficient_digits, digits_for


@dataclass(frozen=True)
class Course:
    page: Page

    @property
    def results(self) -> AnyLongitudinal:
        assert isinstance(self.page.record, AnyLongitudinal)
        return self.page.record

    @property
    def model(self) -> Model:
        return Model(self.results)

    @property
    def facts(self) -> LongitudinalFacts:
        return self.results.longitudinal

    @property
    def names(self) -> list[str]:
        return self.page.names or [self.results.people]

    @property
    def arms(self) -> list[int]:
        return self.model.arms

    def helpers(self) -> tuple[dict[str, Any], dict[str, Callable[..., Any]]]:
        page, facts = self.page, self.facts
        response, is_average = page.in_text(facts.outcome), page.brief.lexicon.is_average(facts.outcome.label)
        scale = facts.gee.kind if facts.gee else terms.log_kind(self.model) if facts.log else "own"
        words = {
            word: self.say(
                f"scale.{scale}.{word}",
                response=response,
                is_average=is_average,
                conditional=bool(self.model.adjusters),
            )
            for word in ("mean", "average", "difference", "contrast", "logged")
        }
        names: dict[str, Any] = words | {
            "L": facts,
            "names": self.names,
            "response": response,
            "measured": self.say("scale.number_of", response=response) if scale == "count" else response,
            "binary": self.model.binary,
            "unit": self.unit,
            "percent_sign": "%" * (self.unit == "%"),
            "time_unit": page.grammar.singular(facts.time.unit or "") or self.say("unit_of_time"),
            "places": self.digits,
            "shown": self.printed,
            "at": self.at,
            "by_age": self.by_age,
            "since": self.since,
        }
        return names, {
            "in_units": self.in_units,
            "its_ci": self.interval,
            "with_ci": lambda e: self.say("with_ci", value=self.in_units(e), interval=self.interval(e)),
            "one_unit": self.one_unit,
            "by_how_much": lambda e: self.say("log.factor", e=e) if e.is_ratio else self.in_units(e),
        }

    def say(self, key: str, /, **slots: Any) -> str:
        return self.page.say(f"longitudinal.{key}", **slots)

    def heading(self, arm: int) -> str:
        return self.page.capitalized(self.names[arm])

    @property
    def by_age(self) -> bool:
        time = self.facts.time
        return bool(time.unit) and self.page.brief.lexicon.role(time.label) == "age"

    @property
    def since(self) -> str:
        """To follow a list of times, if the label of time says when it began."""
        start = self.facts.time.unit and self.page.grammar.counted_from(self.page.in_text(self.facts.time))
        return f" {self.say('since', start=start)}" if start and self.model.times[0] >= 0 else ""

    def at(self, time: float) -> str:
        unit = self.facts.time.unit
        if self.by_age:
            return self.say("age", time=time)
        if unit and time == 0 == self.model.times[0] and self.facts.schedule != "none":
            return self.say("baseline_time")
        return self.page.duration(time, unit) if unit else self.say("unitless_time", time=time)

    def one_unit(self, unit: str) -> str:
        """A word stands alone ("year"); a symbol needs its number ("1 mg")."""
        is_word = unit.isalpha() and len(unit) > 3
        return (
            self.page.grammar.singular(unit) if is_word else self.page.say("measured", number="1", unit=unit)
        )

    @property
    def unit(self) -> str:
        return self.page.unit(self.facts.outcome).strip()

    @property
    def digits(self) -> int:
        """One more where the main difference would have a single digit, unless masking has left no more."""
        digits, found = digits_for(self.facts.spread), self.model.headlines()
        coarse = any(
            not e.is_ratio and e.excludes_null and abs(e.estimate) < 10 ** (1 - digits) for e in found
        )
        return digits + (coarse and digits < 2 and not self.page.record.min_cell)

    def printed(self, value: Effect | Mean) -> Printed:
        digits = self.digits
        if isinstance(value, Effect) and value.is_ratio:
            digits = max(2, self.coefficient_digits(value) if value.time is None else 0)
            return self.page.numbers.estimate(value.estimate, value.ci, digits, 1)
        if isinstance(value, Effect) and value.measure == "coefficient":
            digits = self.coefficient_digits(value)
        return self.page.numbers.estimate(value.estimate, value.ci, digits, 0)

    def interval(self, value: Effect | Mean) -> str:
        return self.page.numbers.interval(self.printed(value))

    def in_units(self, value: Effect | Mean) -> str:
        """A difference between percentages is in points."""
        number, unit = self.printed(value).value, self.unit
        if isinstance(value, Effect) and value.is_ratio:
            return number
        if unit == "%":
            if isinstance(value, Mean):
                return f"{number}%"
            unit = self.page.say("names.points")
        return self.page.say("measured", number=number, unit=unit) if unit else number

    def coefficient_digits(self, effect: Effect) -> int:
        """Its scale is the covariate's, so its own standard error sets the precision."""
        if effect in self.facts.slopes:  # They are read side by side.
            return min(coefficient_digits(slope.se) for slope in self.facts.slopes)
        return coefficient_digits(effect.se)

    def cell(self, value: Effect | Mean | None) -> str:
        return self.page.cell(self.printed(value)) if value else self.page.say("cell.not_estimable")

    def term_row(self, factors: list[Factor]) -> str:
        return self.page.capitalized(self.page.said(terms.coefficient(self.model, factors)))

    def model_row(self, number: int) -> str:
        fitted = self.facts.models[number - 1]
        name = terms.model_name(self.model, fitted)
        return self.say("row.model", number=number, name=name, boundary=bool(fitted.boundary))
