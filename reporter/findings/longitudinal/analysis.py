"""The Methods. The main text keeps what a reader needs to judge the model; its machinery is detail."""

from itertools import pairwise

from reporter.findings import methods as shared
from reporter.findings.brief import Brief
from reporter.findings.definitions import derived
from reporter.findings.longitudinal import gee, terms
from reporter.findings.longitudinal.model import SUPPORTED, Model
from reporter.findings.longitudinal.terms import said
from reporter.findings.methods.variables import exposure
from reporter.findings.statements import Gap, Heading, Items, Own, Paragraph, as_details, pointer
from reporter.record.effects import ALPHA
from reporter.record.longitudinal import AnyLongitudinal
from reporter.record.ranges import masked

_RESIDUALS = {
    "none": "none",
    "exponential": "over_lag",
    "gaussian": "over_lag",
    "fractional_polynomial": "polynomial",
}
CANDIDATE_STRUCTURES = 4  # fewer if some could not be fitted

MOST_TIMES = 6  # that are listed, if they are evenly spaced


def methods(brief: Brief[AnyLongitudinal]) -> Items:
    model = Model(brief.record)
    yield Heading("methods.headings.population")
    yield from shared.population(brief)
    if model.facts.randomized:
        yield from (said("variables.randomized", n=len(model.arms)), Own("longitudinal_randomization"))
    yield from _variables(brief, model)
    if model.designed:
        yield Heading("methods.headings.score")
        yield from shared.covariates(brief.about(model.designed))
        yield from shared.design(brief.about(model.designed))
    yield Heading("methods.headings.analysis")
    yield from _fixed_effects(model)
    yield from _time(model)
    yield from gee.correlation(model) if model.facts.gee else _chosen_covariance(model)
    yield Paragraph("longitudinal.inference")
    yield from _inference(model)
    yield Paragraph("longitudinal.missing")
    yield from _missing(model)
    yield from _other_models(model)
    if not model.facts.gee:
        yield from as_details(_diagnostics(model))
    yield Paragraph("longitudinal.software")
    yield said("inference.tests", alpha=ALPHA)
    yield from shared.software(brief)


def _variables(brief: Brief[AnyLongitudinal], model: Model) -> Items:
    facts, definitions = model.facts, model.record.flow.definitions
    kind = "outcome" if not model.compared else "intervention" if facts.randomized else "exposure"
    yield Heading(f"longitudinal.headings.{kind}")
    if model.compared:
        yield from exposure(brief, kind)
    # A list that ends in 1 suits neither the singular nor the plural of its unit.
    plain = facts.time.unit and model.times[-1] != 1
    visits = said(f"visits.{'in_units' if plain else 'numbered'}", times=model.times)
    steps = {round(later - time, 9) for time, later in pairwise(model.times)}
    if plain and model.times[MOST_TIMES:] and len(steps) == 1:
        visits = said("visits.regular", step=steps.pop(), first=model.times[0], last=model.times[-1])
    yield said(f"variables.outcome.{facts.schedule}", visits=visits)
    if not facts.time.unit:
        yield Gap("longitudinal_time_unit")
    if facts.baseline_at is not None:
        yield said("variables.baseline", time=facts.baseline_at)
    yield from (derived(brief.lexicon, v) for v in definitions.derived if v.name == facts.outcome.name)
    yield from as_details([pointer("methods.derived.table", "definitions")])
    yield Own("definitions")


def _fixed_effects(model: Model) -> Items:
    facts, rationale = model.facts, model.record.rationale
    if facts.gee:
        yield from gee.described(model)
    else:
        yield said("analysis.model", kind=terms.model_kind(model), fit=terms.fit(facts.reml))
        yield said(
            f"analysis.why.{'correlated' if model.allows_for_correlation else 'independent'}",
            gaps=not model.complete,
        )
    if facts.log:
        yield said(f"log.methods.{terms.log_kind(model)}")
        if model.compared:
            yield said("log.methods.ratios")
    if facts.two_values:
        low, high = facts.two_values
        yield said(f"analysis.binary.{'zero_one' if (low, high) == (0, 1) else 'coded'}", low=low, high=high)
    fixed = terms.fixed_terms(model, (effect.factors for effect in facts.fixed))
    yield said(f"fixed.{'several' if fixed[1:] else 'one' if fixed else 'none'}", terms=fixed)
    if model.time_varying:
        yield said("fixed.time_varying", covariates=terms.labels(model.time_varying))
    if facts.dropped:
        dropped = terms.fixed_terms(model, (effect.factors for effect in facts.dropped))
        yield said("fixed.dropped", n=len(facts.dropped), terms=dropped)
    if rationale and not model.designed:
        if rationale.basis in ("clinical_knowledge", "prior_studies"):
            yield said(f"rationale.{rationale.basis}", keys=rationale.cite)
        elif all(variable.modeled for variable in model.record.variables):
            yield said("rationale.all_measured", keys=rationale.cite)
        if rationale.text:
            yield said("rationale.own", text=rationale.text)


def _time(model: Model) -> Items:
    facts = model.facts
    if not model.over_time:
        yield said("coding.absent")
    elif facts.categorical_time:
        yield said(f"coding.{'visits' if facts.schedule == 'exact' else 'nearest'}")
        yield from as_details([said("coding.reference")])
    else:
        yield said("coding.continuous")
        yield from [said("coding.actual")] * (facts.schedule == "nearest")
        shapes = {f.shape for e in facts.fixed for f in e.factors if f.variable == facts.time.name}
        if facts.center:
            yield said("coding.centered", time=facts.center)
        details = [] if facts.center else [said("coding.uncentered")]
        if model.diverging and not model.modified and shapes <= {"linear", "square"}:
            details.append(terms.on_scale(model, "coding.group", time=facts.center))
        yield from as_details(details)


def _chosen_covariance(model: Model) -> Items:
    tried = model.facts.chosen_among
    if tried > 1:
        each = [said(f"alternatives.candidate.{name}") for name in model.facts.candidates]
        yield said("alternatives.chosen", n=tried, all=tried == CANDIDATE_STRUCTURES, each=each)
    yield from _covariance(model)
    if tried <= 1 and all(other.structure == model.structure for other in model.others.values()):
        yield said("alternatives.no_pattern")


def _covariance(model: Model) -> Items:
    facts, structure = model.facts, model.structure
    yield said(f"random.{structure.random}")
    if structure.degree and structure.random != "slope_alone":
        yield from as_details(
            [said(f"random.{'correlated' if structure.random == 'slope' else 'all_correlated'}")]
        )
    if structure.random.endswith("_alone"):
        yield said("random.origin", time=facts.center)
    elif structure.degree and facts.center and (facts.categorical_time or not model.over_time):
        yield from as_details([said("random.centered", time=facts.center)])
    if structure.nested and not model.designed:
        yield said("random.nested", clusters=None if masked(facts.clusters) else facts.clusters)
    kind = _RESIDUALS.get(structure.correlation, "other")
    yield said(f"residuals_were.{kind}", correlation=terms.correlation(structure))
    if structure.correlation == "ar1":
        yield from as_details([said(f"lags.{'measurements' if facts.numbered_in_turn else 'visits'}")])


def _inference(model: Model) -> Items:
    facts = model.facts
    yield terms.on_scale(
        model,
        f"inference.{'groups' if model.compared else 'mean'}",
        times=said(f"inference.{'times' if facts.schedule == 'none' else 'visits'}"),
    )
    if model.compared and model.diverging:
        thin = model.main.time != model.times[-1]
        yield said("inference.main", time=model.main.time, share=SUPPORTED if thin else None)
        if not model.divergence and any(map(model.change, model.compared)):
            yield said("inference.change")
    if facts.gee:
        yield from gee.variance(model)
        return
    if model.adjusters:
        yield said("inference.adjusted")
    if model.designed and facts.robust:
        design = model.designed.design
        if design.weighted:
            yield said("design.weights")
        if design.matching and design.matching.replace:
            yield from as_details([said("design.reused")])
        yield said(f"design.variance.{design.family}", variance=shared.variance(design))
    elif model.designed:
        yield said("design.pairs")
    if facts.unlike_spread:
        yield said("inference.unlike_spread")
    elif not facts.robust:
        yield from as_details([said("inference.satterthwaite")])


def _missing(model: Model) -> Items:
    facts, mixture = model.facts, model.facts.pattern_mixture
    yield said("missing.none" if model.complete else terms.by_method(model, "missing.at_random"))
    if facts.completeness.without_data and model.designed:
        yield said("missing.people")
    if facts.completeness.unusable:
        yield said("missing.measurements")
    if model.designed and model.designed.outcomes[0].sets_dropped:
        design = model.designed.design
        yield said(
            f"missing.{'pair' if design.shape == 'pairs' else 'set' if design.matching else 'stratum'}"
        )
    if mixture:
        yield said(f"mixture_model.{'tried' if mixture.failure else 'fitted'}")
        details = [
            said(f"mixture_model.{'by_group' if model.compared else 'overall'}", slopes=mixture.slopes)
        ]
        yield from as_details([*details, said("mixture_model.averaged")])


def _other_models(model: Model) -> Items:
    facts, others = model.facts, model.others
    means = any(other.added or other.removed for other in others.values())
    patterns = any(other.structure != model.structure for other in others.values())
    if others:
        kind = "both" if means and patterns else "covariance" if patterns else "fixed"
        yield said(f"alternatives.{kind}", n=len(others))
        yield from as_details(_criteria(model))
    if others and facts.robust:
        yield from as_details([said("alternatives.by_estimates")])


def _criteria(model: Model) -> Items:
    facts = model.facts
    tests = [other.test for other in model.others.values() if other.test]
    yield said(
        "alternatives.listed",
        models=[terms.other_model(model, number, numbered=True) for number in model.others],
    )
    if not facts.robust:
        yield said(f"alternatives.{'tests' if tests else 'criteria'}")
        if any(test.mixture for test in tests):
            yield said("alternatives.boundary")
        if facts.reml and not facts.compared_by_reml:
            yield said("alternatives.refitted")


def _diagnostics(model: Model) -> Items:
    facts = model.facts
    yield said(f"diagnostics.{'masked' if model.record.min_cell else 'residuals'}")
    if facts.serial_check:
        yield said(f"diagnostics.serial.{('intercept', 'slope', 'quadratic')[model.structure.degree]}")
    for variogram in facts.variograms:
        yield said(f"diagnostics.variogram.{variogram.kind}")
