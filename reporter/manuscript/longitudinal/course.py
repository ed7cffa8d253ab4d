"""The names and number formats of a longitudinal study, for its sentences, tables and figures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from reporter.manuscript.page import Page
from reporter.record.effects import Effect
from reporter.record.longitudinal import (
    AnyLongitudinal,
    Factor,
    FittedModel,
    LongitudinalFacts,
    Mean,
    Predictor,
)
from reporter.style.numbers import Printed, coefficient_digits, digits_for


@dataclass(frozen=True)
class Course:
    page: Page

    @property
    def results(self) -> AnyLongitudinal:
        assert isinstance(self.page.record, AnyLongitudinal)
        return self.page.record

    @property
    def facts(self) -> LongitudinalFacts:
        return self.results.longitudinal

    @property
    def names(self) -> list[str]:
        groups = self.results.groups
        return [g.name or self.page.say(f"groups.{arm}") for arm, g in enumerate(groups)] or [
            self.results.people
        ]

    @property
    def arms(self) -> list[int]:
        """Treated groups first, as tables show them."""
        return [*range(1, len(self.results.groups)), 0]

    def helpers(self) -> tuple[dict[str, Any], dict[str, Callable[..., Any]]]:
        facts = self.facts
        in_model = {factor.variable for effect in facts.fixed for factor in effect.factors}
        predictors = [predictor for name, predictor in facts.predictors.items() if name in in_model]
        with_roles = [{facts.predictors[f.variable].role for f in effect.factors} for effect in facts.fixed]
        names = {
            "L": facts,
            "structure": facts.models[0].structure,
            "designed": hasattr(self.results, "design"),
            "names": self.names,
            "arms": self.arms,
            "response": self.page.in_text(facts.outcome),
            "adjusters": [p for p in predictors if p.role in ("baseline", "time_varying")],
            "over_time": any("time" in roles for roles in with_roles),
            "diverging": {"time", "treatment"} in with_roles,
            "modified": any("treatment" in roles and roles - {"time", "treatment"} for roles in with_roles),
            "trend": self.trend(),
            "with_interaction": self.with_interaction(),
            "places": self.digits,
            "differences": self.differences,
            "coefficients": self.coefficients(),
            "terms": self.terms,
            "shown": self.printed,
            "at": self.at,
        }
        return names, {"model_name": self.model_name, "term_row": self.term_row}

    def say(self, key: str, /, **slots: Any) -> str:
        return self.page.say(f"longitudinal.{key}", **slots)

    def heading(self, arm: int) -> str:
        return self.page.capitalized(self.names[arm])

    def at(self, time: float) -> str:
        unit = self.facts.time.unit
        return self.page.duration(time, unit) if unit else self.say("unitless_time", time=time)

    @property
    def digits(self) -> int:
        return digits_for(self.facts.sd)

    def differences(self, arm: int, analysis: str = "primary") -> list[Effect]:
        wanted = (analysis, "mean_difference", arm)
        return [e for e in self.results.effects if (e.analysis, e.measure, e.group) == wanted]

    def coefficients(self) -> list[tuple[list[Factor], Effect]]:
        effects = [effect for effect in self.results.effects if effect.measure == "coefficient"]
        return [(fixed.factors, effect) for fixed, effect in zip(self.facts.fixed, effects, strict=True)]

    def trend(self) -> Effect | None:
        """The slope, if time enters the model as one straight line for everyone."""
        timed = [
            (factors, effect)
            for factors, effect in self.coefficients()
            if any(factor.variable == self.facts.time.name for factor in factors)
        ]
        straight = [factors for factors, _ in timed] == [[Factor(variable=self.facts.time.name)]]
        return timed[0][1] if straight else None

    def with_interaction(self) -> FittedModel | None:
        """The model that differs from the study's own only in letting the groups diverge over time."""
        own, *others = self.facts.models
        for model in others:
            added = {frozenset(self.facts.predictors[f.variable].role for f in term) for term in model.added}
            alike = model.structure == own.structure and not model.removed
            if alike and model.last_difference and added == {frozenset({"time", "treatment"})}:
                return model
        return None

    def printed(self, value: Effect | Mean) -> Printed:
        digits = self.digits
        if isinstance(value, Effect) and value.measure == "coefficient":
            digits = self.coefficient_digits(value)
        return self.page.numbers.estimate(value.estimate, value.ci, digits, 0)

    @staticmethod
    def coefficient_digits(effect: Effect) -> int:
        """Its scale is the covariate's, so its own standard error sets the precision."""
        return coefficient_digits(effect.se)

    def cell(self, value: Effect | Mean | None) -> str:
        return self.page.cell(self.printed(value)) if value else self.page.say("cell.not_estimable")

    def terms(self, columns: Iterable[list[Factor]]) -> list[str]:
        """In a sentence: one phrase for all the levels or curves of a term."""
        phrases = []
        for factors in filter(None, columns):
            parts = [
                self.say("term", f=f, name=self._in_text(self.facts.predictors[f.variable])) for f in factors
            ]
            phrases.append(self.say("interaction", parts=parts) if parts[1:] else parts[0])
        return list(dict.fromkeys(phrases))

    def _in_text(self, predictor: Predictor) -> str:
        plain = predictor.role == "treatment" or (predictor.role, predictor.label) == ("time", "Time")
        return self.say(f"role.{predictor.role}") if plain else self.page.in_text(predictor)

    def term_row(self, factors: list[Factor], in_text: bool = False) -> str:
        """One column of the model, with its unit or its contrast."""
        parts = []
        for factor in factors:
            predictor = self.facts.predictors[factor.variable]
            slots: dict[str, Any] = {"f": factor, "v": predictor, "name": self._in_text(predictor)}
            if predictor.role == "treatment":
                arm = [group.value for group in self.results.groups].index(str(factor.level))
                parts.append(self.say("row.groups", arm=arm))
            elif predictor.role == "time" and factor.level is not None:
                parts.append(
                    self.say("row.visits", times=[float(factor.level), float(str(predictor.reference))])
                )
            else:
                parts.append(self.say("row.factor", **slots))
        name = " × ".join(parts) or self.page.say("term_row.intercept")
        return name if in_text else self.page.capitalized(name)

    def model_name(self, model: FittedModel) -> str:
        return model.label or self.say("model", model=model, s=model.structure)
