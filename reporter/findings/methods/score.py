"""The covariates, why they were chosen, and the model of the score."""

from reporter.findings.brief import Brief
from reporter.findings.methods.shared import model_terms
from reporter.findings.statements import Items, Statement, detail, say
from reporter.findings.terms import score_terms
from reporter.record.ranges import ends
from reporter.record.results import Results

MOST_LISTED, MOST_ASIDE = 15, 8


def covariates(brief: Brief[Results]) -> Items:
    """Without a heading."""
    results, why = brief.record, brief.record.rationale
    modeled = [v for v in results.variables if v.modeled]
    baseline = not brief.cross_sectional
    sole = why.basis == "all_measured" and len(results.variables) == 1 and not why.selection
    inline = False
    if chosen := why.selection:
        yield say("methods.covariates.data_driven")
        yield say(
            "methods.covariates.association",
            see=["baseline", "selection"],
            n=len(modeled),
            candidates=len(chosen.candidates),
            threshold=chosen.threshold,
            percent_missing=100 * chosen.max_missing,
            baseline=baseline,
            sources=why.cite,
        )
    elif sole:
        yield say(
            "methods.covariates.sole", see=["baseline"], v=modeled[0], baseline=baseline, sources=why.cite
        )
    else:
        # The author's own sentence says what the studies found.
        key = f"methods.covariates.{why.basis}{'_cited' * (why.basis == 'prior_studies' and bool(why.text))}"
        yield say(
            key,
            see=["baseline"],
            baseline=baseline,
            n=len(modeled),
            related=_related(results),
            listed=modeled
            * (inline := key.endswith(("knowledge", "measured")) and len(modeled) <= MOST_LISTED),
            sources=why.cite,
        )
    if why.text:
        yield say("methods.covariates.own_reason", text=why.text)
    if why.strategy:
        yield detail("methods.covariates.strategy", strategy=why.strategy)
    if len(modeled) <= MOST_LISTED and not (sole or inline):
        yield say("methods.covariates.listed", variables=modeled, n=len(modeled))
    if aside := [v for v in results.variables if not v.modeled]:
        key = "unmodeled" if len(aside) <= MOST_ASIDE else "many_unmodeled"
        yield say(f"methods.covariates.{key}", variables=aside, n=len(aside))


def _related(results: Results) -> Statement:
    strategy = results.rationale.strategy
    outcomes = [o for o in results.by_role if o.role != "negative_control"]
    if len(outcomes) == 1:
        named = say("outcome_names.any", outcomes=outcomes)
    else:
        named = say("outcome_names.the", n=len(outcomes) or 1)
    return say("methods.related", strategy=strategy or "outcome", outcomes=named)


def score(results: Results) -> Items:
    facts, trimming = results.score, results.design.trimming
    yield say(
        f"methods.score.{'supplied' if facts.model == 'supplied' else 'several' if results.groups[2:] else 'model'}",
        see=["score-model"],
        model=facts.estimated_by or say(f"score_models.{facts.model}"),
        of=say("methods.score.of_treatment"),
        covariates=[v for v in results.variables if v.modeled],
    )
    refined = [step.added for step in facts.refinement if step.added]
    if own := model_terms([term for term in facts.terms if term not in refined]):
        yield say("methods.score.terms", terms=own)
    yield from _settings(results)
    for reason in ("collinear", "constant"):
        if dropped := [one.term for one in facts.dropped if one.reason == reason]:
            # A product is found to be collinear also where it is constant.
            either = reason == "collinear" and any(term.kind == "product" for term in dropped)
            terms = score_terms(dropped)
            yield detail(
                "methods.score.dropped",
                reason="either" if either else reason,
                terms=terms,
                n=terms.slots["n"],
            )
    if facts.refinement:
        if refined:
            yield say("methods.score.refined", see=["refinement"], terms=score_terms(refined, most=4))
        yield detail("methods.score.refinement")
        if not refined:
            yield detail(
                f"methods.score.{'not_improved' if facts.refinement[0].imbalanced else 'not_refined'}"
            )
    if trimming:
        yield say(f"methods.trimming.{trimming.rule}", low=trimming.low, high=trimming.high)


def _settings(results: Results) -> Items:
    facts, settings = results.score, results.score.settings
    yield detail("methods.score.settings", model=facts.model, h=settings, smooths=list(facts.smooths))
    if "max_rows" in settings and settings["max_rows"] < ends(results.n.analysed)[0]:
        yield detail("methods.score.subsample", n=settings["max_rows"])
    if facts.folds:
        yield say("methods.score.cross_fitted", folds=facts.folds)
        yield detail("methods.score.bounded", factor=settings["odds_bound"])
