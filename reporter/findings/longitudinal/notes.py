"""The notes under the tables and figures of a mixed model."""

from reporter.findings.longitudinal import gee, terms
from reporter.findings.longitudinal.model import SUPPORTED, Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.statements import Items
from reporter.findings.table_notes import MOST_COVARIATES
from reporter.record.longitudinal import FEWEST_IN_COURSE


def baseline(model: Model) -> Items:
    variables = model.record.variables
    if any(variable.kind != "continuous" for variable in variables):
        yield said("notes.counts")
    if any(arm.missing for variable in variables if variable.before for arm in variable.before.arms):
        yield said("notes.missing")
    if unused := [variable for variable in variables if not variable.modeled]:
        yield said("notes.not_in_model", covariates=unused)


def counts_people(model: Model) -> bool:
    """Whether the table needs them beside the measurements, since someone gave two at one time."""
    visits = model.facts.visits
    return all(map(model.measured, visits)) and any(a.people != a.n for visit in visits for a in visit.arms)


def _logged(model: Model) -> Items:
    if model.facts.log:
        yield said(f"log.notes.{terms.log_kind(model)}")


def observed(model: Model) -> Items:
    if counts_people(model):
        yield said(terms.by_values(model, "notes.people"))
    yield from _logged(model)
    if model.facts.log:
        yield said("log.notes.sd")
    if model.facts.schedule != "exact":
        once = all(map(model.measured, model.facts.visits)) and not counts_people(model)
        yield said("notes.nearest" if once else "notes.pooled")
    if model.weighted:
        yield said(terms.by_values(model, "notes.weighted"))


def means(model: Model, analysis: str) -> Items:
    yield from _logged(model)
    if analysis != "primary":
        yield said(f"notes.mixture.{'by_group' if model.compared else 'overall'}")
    if model.facts.gee:
        yield said(
            "gee.notes.model", kind=terms.model_kind(model), adjusted=bool(model.adjusters or model.designed)
        )
        if 0 < len(model.adjusters) <= MOST_COVARIATES:
            yield said("abstract.adjusted", covariates=terms.labels(model.adjusters))
        yield from gee.adjustment(model)
    elif model.adjusters:
        yield said(
            "notes.adjusted",
            covariates=terms.labels(model.adjusters) * (len(model.adjusters) <= MOST_COVARIATES),
        )
    yield from _thin(model)
    if model.compared:
        yield terms.on_scale(model, f"notes.{'each_minus' if model.compared[1:] else 'minus'}")
        if analysis == "primary" and not model.diverging:
            yield said("notes.constant")


def estimates(model: Model) -> Items:
    facts, variances = model.facts, model.facts.variances
    yield (
        said(f"gee.notes.coefficients.{facts.gee.kind}")
        if facts.gee
        else said("notes.fitted", fit=terms.fit(facts.reml))
    )
    if facts.log:
        yield said("log.notes.coefficients")
    if not facts.trusts_covariance:
        yield said(terms.by_method(model, "notes.robust"))
    if facts.center:
        yield said("notes.centered", time=facts.center)
    splines = {f.variable: f.knots for effect in facts.fixed for f in effect.factors if f.number == 1}
    for name, knots in () if model.record.min_cell else splines.items():
        kind = "centered" if facts.center and name == facts.time.name else "plain"
        yield said(f"notes.knots.{kind}", name=terms.predictor(model, name), knots=knots)
    if variances.range is not None:
        yield said("notes.range")
    if variances.icc is not None and model.structure.correlation not in ("none", "compound_symmetry"):
        yield said("notes.icc")
    if facts.boundary:
        yield said("notes.boundary")


def models(model: Model) -> Items:
    tests = {number: other.test for number, other in model.others.items() if other.test}
    yield said("notes.models", fit=terms.fit(model.facts.compared_by_reml))
    if not model.facts.robust:
        yield said("notes.criteria")
    if tests:
        yield said("notes.tests")
    if rough := [number for number, test in tests.items() if test.approximate]:
        yield said("notes.approximate", numbers=rough)
    if model.compared:
        yield terms.on_scale(model, "notes.minus")


def individuals(model: Model) -> Items:
    drawn = sum(map(len, model.facts.trajectories))
    yield said(f"notes.{'everyone' if drawn == model.analyzed else 'sample'}", drawn=drawn, n=model.analyzed)
    yield from _logged(model)


def courses(model: Model) -> Items:
    yield said(f"notes.ranked.{'by_group' if model.compared else 'overall'}")
    yield said("notes.sets", fewest=FEWEST_IN_COURSE)
    yield from _as_observed(model)


def trajectories(model: Model) -> Items:
    yield said(terms.by_values(model, "notes.lines"))
    yield from _thin(model)
    yield from _as_observed(model)
    if model.compared:
        yield said("notes.offset")


def _thin(model: Model) -> Items:
    if model.main.time != model.times[-1]:
        yield said("course.thin", time=model.main.time, share=SUPPORTED, compared=bool(model.compared))


def _as_observed(model: Model) -> Items:
    yield from _logged(model)
    if model.facts.schedule != "exact":
        yield said("notes.nearest")
    if model.weighted:
        yield said(terms.by_values(model, "notes.weighted_means"))


def variogram(model: Model) -> Items:
    variograms = model.facts.variograms
    yield said("notes.variogram", n=len(variograms[0].models))
    if variograms[-1].kind == "projected":
        yield said(f"notes.{'projected' if variograms[-1].degree == 1 else 'projected_curve'}")
    if model.facts.log:
        yield said("log.notes.scale")


def correlations(model: Model) -> Items:
    yield said("notes.correlations")
    curves = model.facts.correlations
    if any(model.facts.models[curve.model].structure.nugget for curve in curves):
        yield said("notes.nugget")
    if model.others:
        named = [
            said(
                "model.labeled",
                number=c.model + 1,
                label=terms.model_name(model, model.facts.models[c.model]),
            )
            for c in curves
        ]
        yield said("notes.drawn", models=named)


def residuals(model: Model) -> Items:
    yield said("notes.residuals")
    if model.facts.log:
        yield said("log.notes.scale")
