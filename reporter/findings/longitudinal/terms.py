"""Noun phrases for the parts of a mixed model, which text and tables share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from reporter.findings.longitudinal.model import Model
from reporter.findings.statements import Statement, say
from reporter.record.effects import Effect
from reporter.record.longitudinal import Factor, FittedModel, Predictor, Structure
from reporter.record.ranges import Count


def said(key: str, /, *, see: Iterable[str] = (), **slots: Any) -> Statement:
    return say(f"longitudinal.{key}", see=see, **slots)


def on_scale(model: Model, key: str, /, *, see: Iterable[str] = (), **slots: Any) -> Statement:
    """For the sentences that have a form of their own where the model is on a log scale."""
    return said(f"log.{key}" if model.facts.log else by_method(model, key), see=see, **slots)


def by_method(model: Model, key: str) -> str:
    """For those that have one under estimating equations."""
    return f"gee.{key}" if model.facts.gee else key


def by_values(model: Model, key: str) -> str:
    """For those that have one where the outcome is binary."""
    return f"gee.{key}" if model.binary else key


def log_kind(model: Model) -> str:
    return "plus_one" if model.facts.log and model.facts.log.added else "plain"


def study_type(model: Model) -> Statement | str:
    kind = "randomized" if model.facts.randomized else "observational" if model.compared else "descriptive"
    return model.record.study_type or said(f"study_type.{kind}")


def model_kind(model: Model) -> Statement:
    if model.facts.gee:
        return said(f"kind.{model.facts.gee.kind}")
    mixed = model.structure.random != "none" or model.structure.nested
    return said(f"kind.{'mixed' if mixed else 'marginal'}")


def by_group(model: Model, counts: Sequence[Count]) -> list[Statement]:
    """Empty if no groups are compared."""
    return [said("count", n=counts[arm], arm=arm) for arm in model.arms] if model.compared else []


def predictor(model: Model, name: str) -> Statement:
    named = model.facts.predictors[name]
    if model.facts.log and model.facts.baseline_at is not None and name == "baseline":
        return said("log.baseline")
    plain = named.role == "treatment" or (
        named.role == "time" and named.label.casefold() in ("time", named.unit)
    )
    return said(f"role.{named.role if plain else 'other'}", v=named)


def labels(predictors: Iterable[Predictor]) -> list[Statement]:
    return [said("role.other", v=each) for each in predictors]


def _period(model: Model, factor: Factor) -> Statement | None:
    unit = model.facts.predictors[factor.variable].unit
    return said("period", period=factor.period, unit=unit) if factor.period else None


def fixed_terms(model: Model, columns: Iterable[list[Factor]]) -> list[Statement]:
    """One phrase for all the levels or curves of a term."""
    found: list[Statement] = []
    # What followed "the interaction of group with time" would read as a part of it.
    for factors in sorted(filter(None, columns), key=len):
        parts = [
            said(
                f"term.{'cycle' if f.period else f.shape}",
                name=predictor(model, f.variable),
                knots=len(f.knots),
                period=_period(model, f),
            )
            for f in factors
        ]
        term = said("term.interaction", parts=parts) if parts[1:] else parts[0]
        found += [term] * (term not in found)
    return found


def coefficient(model: Model, factors: list[Factor]) -> Statement:
    """One column of the model, with its unit or its contrast."""

    def part(f: Factor) -> Statement:
        v = model.facts.predictors[f.variable]
        if v.role == "treatment" and factors[1:] and not model.compared[1:]:
            return said("role.treatment")  # Its own row names the two groups.
        if v.role == "treatment":
            return said("row.groups", arm=[group.value for group in model.record.groups].index(str(f.level)))
        if v.role == "time" and f.level is not None:
            return said("row.visits", time=float(f.level), reference=float(str(v.reference)))
        if v.role == "time" and f.shape == "linear" and v.unit and v.unit.startswith(v.label.lower()):
            return said("row.linear", v=v, name=said("role.time"))
        shape = "level" if f.level is not None else f.shape
        return said(f"row.{shape}", f=f, v=v, name=predictor(model, f.variable), period=_period(model, f))

    parts = list(map(part, factors))
    crossed = [e.factors for e in model.facts.fixed if e.factors[1:] and factors and factors[0] in e.factors]
    # A term that also enters a product holds only where its partner is 0.
    if len(factors) == 1 and crossed:
        if model.roles(factors) == {"treatment"} and (time := model.origin) is not None:
            first, last = model.facts.span
            beyond = not min(first, model.times[0]) <= time <= max(last, model.times[-1])
            return said("row.at", term=parts[0], time=time, extrapolated=beyond)
        partners = [f for product in crossed for f in product if f != factors[0]]
        return said(
            f"row.{'in_reference' if model.roles(partners) == {'treatment'} else 'at_zero'}", term=parts[0]
        )
    return said("row.product", parts=parts) if parts[1:] else parts[0] if parts else said("row.intercept")


def cluster(model: Model) -> Statement:
    return said(f"cluster.{'pair' if model.designed else 'column'}")


def correlation(structure: Structure) -> Statement:
    kind = said(f"correlation.{structure.correlation}", powers=structure.powers)
    return said("correlation.with_error", kind=kind) if structure.nugget else kind


def model_name(model: Model, fitted: FittedModel) -> Statement | str:
    """All of its covariance, and how its fixed effects differ from the study's own."""
    structure = fitted.structure
    parts = [said(f"part.{structure.random}")] * (structure.random != "none")
    if structure.nested and not model.designed:
        parts.append(said("part.nested", cluster=cluster(model)))
    parts.append(correlation(structure))
    for key, columns in (("added", fitted.added), ("removed", fitted.removed)):
        parts += [said(f"part.{key}", terms=fixed_terms(model, columns))] * bool(columns)
    return fitted.label or said("part.all", parts=parts)


def other_model(model: Model, number: int, numbered: bool = False) -> Statement:
    """By what sets it apart from the study's own."""
    fitted, own = model.others[number], model.structure
    structure = fitted.structure

    def changes() -> Iterator[Statement]:
        if structure.random != own.random:
            simpler = (structure.random, own.degree) == ("slope", 2)
            yield said(f"change.{'no_square' if simpler else structure.random}")
        if structure.nested != own.nested:
            yield said(f"change.{'nested' if structure.nested else 'not_nested'}", cluster=cluster(model))
        if correlation(structure) != correlation(own):
            dropped = own.nugget and not structure.nugget and structure.correlation == own.correlation
            yield (
                said("correlation.without_error", kind=correlation(structure))
                if dropped
                else correlation(structure)
            )
        yield from fixed_terms(model, fitted.added)
        if fitted.removed:
            yield said("change.removed", terms=fixed_terms(model, fitted.removed))

    kind = "labeled" if fitted.label else "numbered"
    if not fitted.label and any(changes()):
        kind = "changed" if numbered else "described"
    return said(f"model.{kind}", number=number, label=fitted.label, changes=list(changes()))


def estimate(effect: Effect) -> Statement:
    """With its interval and test, to stand in parentheses."""
    return said("numbers", e=effect)


def rough(model: Model, time: float) -> float:
    """To about a hundredth of the study's length."""
    length = model.facts.span[1] - model.facts.span[0]
    return round(time, 0 if length >= 50 else 1 if length >= 5 else 2)


def observed(model: Model) -> dict[str, Any]:
    """The slots of a sentence on the observed means at the main time."""
    means = [
        said("observed_mean", x=model.main.arms[arm].mean, arm=arm, named=bool(model.compared))
        for arm in model.arms
    ]
    return {"means": means, "time": model.main.time, "near": model.facts.schedule != "exact"}


def fit(reml: bool) -> Statement:
    return said(f"likelihood.{'reml' if reml else 'ml'}")
