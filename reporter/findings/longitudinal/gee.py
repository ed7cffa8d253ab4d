"""What is said of a marginal model of a binary or count outcome, where it differs from a linear model."""

from collections.abc import Iterator
from statistics import fmean

from reporter.findings import methods as shared
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.longitudinal.model import Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.statements import Items, as_details
from reporter.record.longitudinal import Gee
from reporter.record.ranges import ends

# Below this many people of a group with the event, or without it, the intervals are rough.
FEW_EVENTS = 10


def _facts(model: Model) -> Gee:
    assert model.facts.gee
    return model.facts.gee


def described(model: Model) -> Items:
    yield said(f"gee.model.{_facts(model).kind}")
    yield said("gee.why")
    if _facts(model).kind == "count":
        yield said("gee.periods")


def correlation(model: Model) -> Items:
    yield said(f"gee.working.{model.structure.correlation}")
    yield said("gee.no_other")


def variance(model: Model) -> Items:
    yield from adjustment(model)
    if not model.designed:
        yield said("gee.sandwich")
        yield from as_details([said("gee.df", df=_facts(model).df)])
        return
    design = model.designed.design
    if design.weighted:
        yield said("gee.weights")
    if design.matching and design.matching.replace:
        yield from as_details([said("design.reused")])
    yield said(f"design.variance.{design.family}", variance=shared.variance(design))
    yield said("gee.together")


def caveats(model: Model) -> Iterator[Caveat]:
    facts = _facts(model)
    yield Caveat(f"longitudinal.gee.{'averaged' if facts.kind == 'binary' else 'periods'}", Weight.MINOR, {})
    if ends(facts.fewest)[0] < FEW_EVENTS:
        slots = {"n": FEW_EVENTS, "compared": bool(model.compared), "common": _mostly_present(model)}
        yield Caveat(f"longitudinal.gee.few.{facts.kind}", Weight.MODERATE, slots)


def _mostly_present(model: Model) -> bool:
    """Of a binary outcome, whose means are percentages."""
    return fmean(value for curve in model.facts.curves for value in curve.values) > 50


def adjustment(model: Model) -> Items:
    if model.adjusters:
        yield said("gee.standardized")
        if model.compared:
            yield said("gee.conditional")
