"""Each sensitivity analysis in full, for the supplement's Methods."""

from collections.abc import Iterator
from itertools import chain, repeat

from reporter.findings import changes, matched_on, terms
from reporter.findings.contrasts import Varied
from reporter.findings.methods import variance
from reporter.findings.repeats import separation
from reporter.findings.statements import Statement, detail, say
from reporter.record.design import DesignFacts, Matching, ScoreFacts
from reporter.record.effects import Quantity
from reporter.record.results import Results
from reporter.record.robustness import Sensitivity

MOST_DISTANCE_COVARIATES = 6


def names(results: Results) -> dict[str, Statement]:
    """By label, what each analysis used. One that a few words would not tell from another keeps its label."""
    found = {variant.label: _in_short(results, variant) for variant in results.sensitivity}
    return {
        label: name
        if name and list(found.values()).count(name) == 1
        else say("sensitivity.label", label=label)
        for label, name in found.items()
    }


def _in_short(results: Results, variant: Sensitivity) -> Statement | None:
    design, score, own = variant.design, variant.score, results.design
    if set(variant.changes) <= set(changes.OF_DATA):
        return changes.in_short(results, variant)
    if variant.changes == ["cohort"] and variant.criteria:
        return say("sensitivity.used.cohort", criteria=list(map(terms.criterion, variant.criteria)))
    if variant.changes == ["score"] and score:
        if score.model == "supplied":
            return say("sensitivity.used.supplied") if results.score.model != "supplied" else None
        if score.model != results.score.model:
            return say("sensitivity.used.score", model=say(f"sensitivity.variant.model.{score.model}"))
        added = [term for term in score.terms if term not in results.score.terms]
        return say("sensitivity.used.terms", terms=terms.score_terms(added, most=2)) if added else None
    if variant.changes != ["design"] or not design:
        return None
    every = [one for one in (own, *(v.design for v in results.sensitivity)) if one]
    how = _other_design(design, own, any(d.weighting and d.estimand.target == "ate" for d in every))
    if design.trimming and not own.trimming:
        return say("sensitivity.used.trimmed", how=how)
    return how


def _other_design(design: DesignFacts, own: DesignFacts, inverse_taken: bool) -> Statement | None:
    """Weights for the treated go by the better-known name, unless that is `inverse_taken` by those for everyone."""
    same = (design.method, design.estimand.target) == (own.method, own.estimand.target)
    if matching := design.matching:
        before = own.matching if design.method == own.method else None
        settings = list(_settings_in_short(matching, before))
        ratio = matching.ratio if matching.ratio != (own.matching.ratio if own.matching else 1) else None
        if before and not (settings or ratio):
            return None
        method = say(f"sensitivity.used.algorithm.{'same' if before else design.method}")
        return say("sensitivity.used.matching", ratio=ratio, method=method, settings=settings)
    if design.method == "stratification":
        changed = design.method != own.method or len(design.strata) != len(own.strata)
        return say("sensitivity.used.stratification", n=len(design.strata)) if changed else None
    if design.method == "weighting" and design.weighting:
        truncated = bool(design.weighting.truncate)
        if same and not (truncated and own.weighting and not own.weighting.truncate):
            return None
        aim = "ate" if design.estimand.target == "att" and not inverse_taken else design.estimand.target
        return say("sensitivity.used.weighting", aim=aim, truncated=truncated)
    return None if design.method == own.method else say(f"design_names.{design.method}")


def _settings_in_short(matching: Matching, before: Matching | None) -> Iterator[Statement]:
    """What differs from the primary matching or, where that was of another kind, is out of the ordinary."""
    if matching.distance == "mahalanobis" and not (before and before.distance == "mahalanobis"):
        yield say("sensitivity.used.mahalanobis")
    if matching.replace != bool(before and before.replace):
        yield say("sensitivity.variant.setting.replacement", replaced=matching.replace)
    if before and (matching.caliper, matching.caliper_scale) != (before.caliper, before.caliper_scale):
        scale = "none" if matching.caliper is None else matching.caliper_scale
        caliper = say(f"sensitivity.variant.setting.caliper.{scale}", width=matching.caliper)
        yield say("sensitivity.used.caliper", caliper=caliper, some=matching.caliper is not None)
    if matching.exact_others and not (before and before.exact_others == matching.exact_others):
        yield say("sensitivity.used.exact_others", others=matching.exact_others)
    if matching.calipers and not (before and before.calipers == matching.calipers):
        yield say("sensitivity.variant.setting.calipers", limits=matched_on.limits(matching))


def described(results: Results, variant: Varied, lead: Quantity) -> Iterator[Statement]:
    name = say(f"sensitivity.variant.{'name' if results.sensitivity[1:] else 'only'}", label=variant.name)
    if not (design := variant.facts.design):
        yield detail("sensitivity.variant.failed", analysis=name)
        return
    subjects = chain([name], repeat(say("sensitivity.variant.it")))
    for step, subject in zip(_steps(results, variant, design, lead), subjects, strict=False):
        yield detail(step.key, analysis=subject, **step.slots)
    yield from separation(results, variant.facts, name)


def _steps(results: Results, variant: Varied, design: DesignFacts, lead: Quantity) -> Iterator[Statement]:
    facts, matching, own = variant.facts, design.matching, results.design
    if facts.criteria:
        yield say("sensitivity.variant.cohort", criteria=list(map(terms.criterion, facts.criteria)))
    yield from changes.of_people(results, facts)
    if ("score" in facts.changes or not own.has_score) and design.has_score and facts.score:
        yield _score(facts.score, results.score)
    if "design" in facts.changes:
        if design.trimming:
            yield say("sensitivity.variant.trimmed", trimming=design.trimming)
        yield from _design(results, variant, design)
        yield from _estimation(results, variant, design, lead)
    elif matching and own.matching and matching.bias_corrected != own.matching.bias_corrected:
        yield say("sensitivity.variant.correction", corrected=matching.bias_corrected)
    elif design.strata_asked != own.strata_asked:
        yield say("sensitivity.variant.strata", n=len(design.strata))
    yield from changes.of_outcome(results, variant)


def _score(score: ScoreFacts, own: ScoreFacts) -> Statement:
    if score.model == "supplied":
        return say("sensitivity.variant.supplied", source=score.estimated_by)
    return say(
        "sensitivity.variant.score",
        model=say(f"sensitivity.variant.model.{score.model}"),
        folds=score.folds,
        terms=score.terms,
        plain=bool(own.terms)
        and own.model != "none"
        and not (score.terms or score.folds or score.model == "gam"),
        refined=bool(score.refinement),
    )


def _design(results: Results, variant: Varied, design: DesignFacts) -> Iterator[Statement]:
    g, weighting, outcome = variant.facts.g_methods, design.weighting, results.by_role[0]
    if matching := design.matching:
        yield say(
            "sensitivity.variant.matching",
            ratio=None if design.shape == "triplets" else matching.ratio,
            method=say(f"sensitivity.variant.algorithm.{design.method}"),
            distance=say(f"sensitivity.variant.distance.{matching.distance}"),
            settings=list(_settings(matching, design.shape == "triplets")),
        )
    elif design.method == "stratification":
        yield say("sensitivity.variant.stratification", n=len(design.strata))
    elif not design.has_score:
        yield say(
            "sensitivity.variant.regression", terms=variant.facts.score.terms if variant.facts.score else []
        )
    elif design.method == "adjustment":
        yield say(
            "sensitivity.variant.adjustment", score=say(f"sensitivity.variant.distance.{design.adjusts_for}")
        )
    elif design.method == "weighting" and weighting:
        cut = weighting.truncate
        yield say(
            "sensitivity.variant.weighting",
            weights=say(f"sensitivity.variant.weights.{design.estimand.target}"),
            stabilized=weighting.stabilized,
            percentiles=(100 * cut, 100 - 100 * cut) if cut else None,
        )
    elif g and variant.quantity:
        method = variant.quantity.method
        added = [say("sensitivity.variant.term", term=term) for term in g.terms]
        added += [say("sensitivity.variant.product", variable=name) for name in g.treatment_products]
        yield say(
            "sensitivity.variant.outcome_model",
            estimator=say(f"estimators.{method}.name"),
            models=say("sensitivity.variant.learner", kind=g.learner.kind, folds=g.learner.folds)
            if g.learner
            else say("sensitivity.variant.models", by_arm=g.by_arm),
            terms=added,
        )
        if any(s.method == method and s.failed is not None for s in g.outcome(outcome.name).standardized):
            yield say("sensitivity.variant.bootstrap", percentile=g.interval == "percentile", n=g.replicates)
    if weighting and weighting.censoring and design.method != "standardization" and (outcome.lost or not g):
        yield say("sensitivity.variant.censoring")


def _settings(matching: Matching, triplets: bool) -> Iterator[Statement]:
    key = "sensitivity.variant.setting"
    yield say(f"{key}.replacement", replaced=matching.replace)
    if len(matching.mahalanobis_on) > MOST_DISTANCE_COVARIATES:
        yield say(f"{key}.distance_on_many", n=len(matching.mahalanobis_on))
    elif matching.mahalanobis_on:
        yield say(f"{key}.distance_on", covariates=matching.mahalanobis_on)
    if matching.order:
        yield say(f"{key}.order.{'triplets' if triplets else matching.order}")
    scale = "none" if matching.caliper is None else matching.caliper_scale
    yield say(f"{key}.caliper.{scale}", width=matching.caliper)
    if matching.bias_corrected:
        yield say(f"{key}.corrected")
    if matching.exact_others:
        yield say(f"{key}.exact_others", covariates=matching.exact, others=matching.exact_others)
    elif matching.exact:
        yield say(f"{key}.exact", covariates=matching.exact)
    if matching.calipers:
        yield say(f"{key}.calipers", limits=matched_on.limits(matching))


def _estimation(
    results: Results, variant: Varied, design: DesignFacts, lead: Quantity
) -> Iterator[Statement]:
    g, how = variant.facts.g_methods, None
    if variant.quantity:
        method = variant.quantity.method
        traits = results.estimators[method]
        if traits.variance == "design" and not traits.other_population:
            how = variance(design)
        elif not g and design.has_score and method != lead.method and not variant.facts.regressed_on:
            how = say(f"estimators.{method}.name")
    if design.estimand.target != "conditional":
        yield say("sensitivity.variant.target", target=terms.target(design, g.subset if g else None), how=how)
    elif how:
        yield say("sensitivity.variant.inference", how=how)
