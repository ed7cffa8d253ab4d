"""The Methods of standardization and doubly robust estimation."""

from reporter.findings import sampling
from reporter.findings.g_methods import population, subset, weighs_losses
from reporter.findings.methods import survival
from reporter.findings.methods.shared import estimand, model_terms
from reporter.findings.methods.small_samples import small_samples
from reporter.findings.outcome_names import named, times
from reporter.findings.statements import Heading, Items, Paragraph, detail, say
from reporter.record.g_methods import GMethodFacts
from reporter.record.results import Results


def design(results: Results) -> Items:
    facts, method = results.design, results.design.method
    assert results.g_methods
    yield Heading(f"methods.headings.{method}")
    yield say(f"methods.g.{method}.{'done' if results.outcomes else 'planned'}", target=population(results))
    if method == "standardization":
        yield say("methods.g.score_unused")
    yield say("methods.g.weights", target=facts.estimand.target)
    if results.g_methods.subset:
        yield say("methods.estimand.subset", target=subset(results))
        yield detail("methods.estimand.term", aim="other", target=subset(results))
    else:
        yield from estimand(facts)


def analysis(results: Results) -> Items:
    g = results.g_methods
    assert g
    yield from _outcome_models(results, g)
    yield from _over_time(results, g)
    yield from _estimators(results, g)
    yield from _missing_outcomes(results)
    yield Paragraph("methods.bootstrap")
    yield from _bootstrap(results, g)
    yield from small_samples(results)
    yield from survival.tests(results)
    yield say(f"methods.g.compared.{results.design.method}")
    if results.design.method == "standardization":
        yield detail("methods.g.augmentation", censored=bool(survival.timed(results)))
    if weighs_losses(results):
        yield detail("methods.g.complete_cases")
    yield detail("methods.g.agreement")


def _outcome_models(results: Results, g: GMethodFacts) -> Items:
    kinds = dict.fromkeys(o.traits.summary for o in results.by_role)
    models = [
        say(
            "methods.g.model",
            model=say(f"regression.{kind}"),
            x=named(results, [o for o in results.by_role if o.traits.summary == kind]),
        )
        for kind in kinds
    ]
    n, terms = len(results.outcomes), model_terms(g.terms)
    if g.learner:
        learner = say(f"g.learner.{g.learner.kind}")
        yield say("methods.g.learner", learner=learner, folds=g.learner.folds, terms=bool(terms))
    yield say(
        "methods.g.models_beside_learner" if g.learner else "methods.g.models",
        models=models,
        **models[0].slots,
    )
    covariates = sum(variable.modeled for variable in results.variables)
    yield say("methods.g.by_group" if g.by_arm else "methods.g.together", n=n, covariates=covariates)
    if terms:
        yield say("methods.g.terms", terms=terms)
    curved = any(term.kind != "product" for term in g.terms)
    if not curved and (linear := [v for v in results.variables if v.modeled and v.kind == "continuous"]):
        yield say("methods.g.linear.several") if linear[1:] else say("methods.g.linear.one", v=linear[0])
    own = [(term.kind, set(term.variables)) for term in g.terms]
    if score_only := [term for term in results.score.terms if (term.kind, set(term.variables)) not in own]:
        yield say("methods.g.score_only", terms=model_terms(score_only))
    if not g.by_arm:
        if g.treatment_products:
            yield say("methods.g.products", variables=g.treatment_products)
        yield say("methods.g.homogeneous", products=bool(g.treatment_products), cox="curve" in kinds)


def _over_time(results: Results, g: GMethodFacts) -> Items:
    if not (outcomes := survival.timed(results)):
        return
    yield say("methods.g.risks", times=times(results, outcomes, lambda o: o.times))
    if chosen := [o for o in outcomes if g.outcome(o.name).time_chosen]:
        yield say("methods.g.time_chosen", x=named(results, chosen))
    yield detail("methods.g.breslow")
    if results.design.balances and (drawn := [o for o in outcomes if o.after[0].curve]):
        yield say("methods.survival.curves.kaplan_meier", x=named(results, drawn), weighted=True, times=[])
    yield from survival.follow_up(results)


def _estimators(results: Results, g: GMethodFacts) -> Items:
    for method in dict.fromkeys(method for o in results.by_role for method in o.methods):
        outcomes = [o for o in results.by_role if method in o.methods]
        further = all(o.methods[0] != method for o in outcomes)
        yield say(
            f"estimators.{method}.sentence",
            we=say("methods.we.further" if further else "methods.we.next"),
            x=named(results, outcomes) if len(outcomes) < len(results.outcomes) else None,
            further=further,
        )
        kinds = {o.traits.summary for o in outcomes}
        yield detail(
            "estimator_details",
            method=method,
            censored="curve" in kinds,
            bound=g.weight_bound,
            own_coefficients="risk" in kinds and not g.by_arm,
        )


def _missing_outcomes(results: Results) -> Items:
    if weighs_losses(results):
        yield say("methods.missing.standardized")
        yield detail("methods.missing.censoring_model", terms=bool(results.score.terms))
    elif any(o.lost for o in results.outcomes):
        yield say("methods.missing.complete_cases", refitted=results.score.model != "supplied")


def _bootstrap(results: Results, g: GMethodFacts) -> Items:
    if g.learner:
        yield say("methods.g.influence")
    of_people = say(
        "methods.g.bootstrap.refitted" if g.score_refitted else "methods.g.bootstrap.score_known",
        n=g.replicates,
        others=bool(g.learner),
        percentile=g.interval == "percentile",
        imputed=bool(results.imputation),
    )
    yield (
        sampling.bootstrap(results, g.replicates, g.score_refitted) if results.design.sampling else of_people
    )
    if g.score_refitted and results.score.refinement[1:]:
        yield detail("methods.g.refined_terms")
    ratios = any(o.traits.summary != "mean" for o in results.outcomes)
    if g.interval == "percentile":
        yield say("methods.g.intervals.percentile", ratios=ratios)
    elif results.design.small_sample:
        yield detail("methods.g.intervals.t")
    elif not results.imputation:
        yield detail("methods.g.intervals.normal", ratios=ratios)
    elif ratios:
        yield detail("methods.g.intervals.log_scale")
