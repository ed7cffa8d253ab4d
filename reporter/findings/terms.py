"""Noun phrases that several parts of the paper share."""

from reporter.findings.brief import Brief
from reporter.findings.statements import Statement, say
from reporter.record.base import Named
from reporter.record.cohort import Criterion, Exclusion
from reporter.record.design import DesignFacts, TermFact
from reporter.record.results import Record, Results

_BOUNDS = ("min", "above", "max", "below")


def criterion(required: Criterion) -> Statement:
    """What eligibility required."""
    if required.label:
        return say("criteria.labeled", label=required.label)
    tests, days = [], required.dates
    variable = Named(name="", label=required.variable, unit=required.unit)
    if bounds := {key: value for key in _BOUNDS if (value := getattr(required, key)) is not None}:
        each = [say(f"criteria.bound.{key}", value=value) for key, value in bounds.items()]
        tests.append(
            say(
                f"criteria.{'inclusive' if next(iter(bounds)) in ('min', 'max') else 'strict'}",
                bounds=each,
                c=variable,
            )
        )
    if set(days) == {"min", "max"}:
        tests.append(say("criteria.period", first=days["min"], last=days["max"]))
    else:
        tests += [say(f"criteria.day.{key}", day=days[key]) for key in _BOUNDS if key in days]
    if required.one_of:
        tests.append(say("criteria.one_of", values=values(required.one_of)))
    if required.none_of:
        tests.append(say("criteria.none_of", values=values(required.none_of)))
    return say("criteria.tested" if tests else "criteria.recorded", variable=required.variable, tests=tests)


def only_bound(required: Criterion) -> tuple[str, float] | None:
    """One plain bound can be turned round to say who was excluded."""
    bounds = [(key, value) for key in _BOUNDS if (value := getattr(required, key)) is not None]
    plain = not (required.label or required.dates or required.one_of or required.none_of)
    return bounds[0] if plain and len(bounds) == 1 else None


def only_values(required: Criterion) -> list[str]:
    """Those allowed, if nothing else was required."""
    limited = any(getattr(required, key) is not None for key in _BOUNDS)
    return [] if limited or required.label or required.dates or required.none_of else required.one_of


def is_age(brief: Brief[Record], required: Criterion) -> bool:
    """Whether it limits people's own age, in a known unit."""
    return bool(required.unit) and brief.lexicon.role(required.variable, brief.record.people) == "age"


def exposure_source(record: Record) -> Named | str:
    """What was missing where the exposure was: the one column that it came from, or else itself."""
    facts = record.flow.definitions
    steps = [step for one in facts.derived if one.name == facts.exposure for step in one.steps]
    columns = {step.column.name: step.column for step in steps if step.column}
    found = (c for c in columns.values() if len(columns) == 1 and c.label != c.name)
    return next(found, facts.column or record.treatment)


def values(texts: list[str]) -> Statement:
    """Any one of these values of a column. The record holds empty texts in place of people's names."""
    if texts[0]:
        return say("data_values.named", texts=[say("data_values.quoted", text=text) for text in texts])
    return say("data_values.any_unnamed" if texts[1:] else "data_values.unnamed", n=len(texts))


def other_treatments(step: Exclusion) -> Statement | None:
    """Numbers would be mere codes."""
    worded = step.values and all(value[:1].isalpha() for value in step.values)
    return values(step.values) if worded else None


def score_terms(terms: list[TermFact], most: int = 6) -> Statement:
    """By name if they are few. Its slot `n` is their number."""
    distinct = [term for index, term in enumerate(terms) if term not in terms[:index]]
    return say(
        f"methods.terms.{'each' if len(distinct) <= most else 'counted'}", terms=distinct, n=len(distinct)
    )


def target(design: DesignFacts, subset: list[Criterion] | None = None) -> Statement:
    """Whom the estimates describe."""
    if subset:
        return say(
            "target.subset",
            treated_only=design.estimand.target == "att",
            criteria=list(map(criterion, subset)),
        )
    return say("target", estimand=design.estimand)


def design_name(results: Results) -> Statement:
    """Matching on the Mahalanobis distance is no propensity score matching."""
    design, matching = results.design, results.design.matching
    if matching and matching.distance == "mahalanobis":
        return say("design_names.mahalanobis")
    return say(f"design_names.{design.shape if results.g_methods else design.family}")


def in_order(groups: int) -> list[int]:
    """As the paper names them: of two, the treated first; of more, which often have an order, the reference."""
    return [1, 0] if groups == 2 else list(range(max(groups, 1)))


def arms(results: Results) -> list[int]:
    return in_order(len(results.groups))


def compared_arms(results: Results) -> range:
    return range(1, len(results.groups))
