"""What is said of regressions on the covariates: further adjustment, the table of coefficients, and their limits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reporter.findings.balance import named as some_variables
from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.claims import Claim, stated
from reporter.findings.contrasts import standing
from reporter.findings.estimates import Finding, failures, findings, headlines, measure
from reporter.findings.methods.shared import variance, weighted
from reporter.findings.outcome_names import by_name
from reporter.findings.outcomes import secondary, some_outcomes
from reporter.findings.statements import Heading, Items, Paragraph, Statement, detail, pointer, say
from reporter.findings.terms import compared_arms, score_terms
from reporter.record.design import DesignFacts
from reporter.record.effects import ALPHA, Effect, Inestimable, OutcomeFacts, Quantity
from reporter.record.multilevel import MULTILEVEL
from reporter.record.ranges import ends, masked
from reporter.record.regression import (
    ADJUSTED,
    FEW_PER_TERM,
    MARGINAL,
    MULTIVARIABLE,
    VERY_FEW_PER_TERM,
    OutcomeModel,
    Regressions,
    events_for,
    term_name,
)
from reporter.record.results import Results
from reporter.record.robustness import Repeat

MOST_LISTED, MOST_IN_FULL = 8, 2
UNTESTED = ("ordinal", "fine_gray")
# Those that differ from their marginal counterparts even without confounding.
RATIOS = {"odds_ratio": "odds", "hazard_ratio": "hazard", "subdistribution_hazard_ratio": "hazard"}


def models(results: Results, *roles: str) -> list[OutcomeModel]:
    """Those that were fitted, the primary outcome's first."""
    return [model for model in _asked(results) if model.covariates and (not roles or model.role in roles)]


def _asked(results: Results) -> list[OutcomeModel]:
    facts = results.analyses.get("regression")
    return facts.models if isinstance(facts, Regressions) else []


def outcome_of(results: Results, model: OutcomeModel) -> OutcomeFacts:
    return next(outcome for outcome in results.outcomes if outcome.name == model.outcome)


def table_id(results: Results, model: OutcomeModel) -> str:
    first = next(m for m in models(results) if m.outcome == model.outcome and m.predictors)
    return numbered(results, "regression", model, first)


def numbered(results: Results, prefix: str, model: OutcomeModel, first: OutcomeModel) -> str:
    """By the outcome's place and, after its first model, by the kind of regression."""
    number = results.outcomes.index(outcome_of(results, model)) + 1
    return f"{prefix}-{number}" + ("" if first is model else f"-{model.kind.replace('_', '-')}")


def quantity(
    results: Results, model: OutcomeModel, analysis: str, group: int = 1, term: str | None = None
) -> Effect | Inestimable | None:
    found: list[Effect | Inestimable] = [*results.estimates(model.outcome, analysis), *model.inestimable]
    wanted = (analysis, model.measure, group, term)
    return next((q for q in found if (q.analysis, q.measure, q.group, q.term) == wanted), None)


def without_covariates(results: Results, model: OutcomeModel, group: int) -> Quantity | None:
    """The same measure in the same sample."""
    own = (e for e in results.estimates(model.outcome) if not results.estimators[e.method].conditions_on)
    same = (e for e in own if (e.measure, e.group) == (model.measure, group))
    return quantity(results, model, MARGINAL, group) or next(same, None)


def _claims(brief: Brief[Results], model: OutcomeModel) -> list[Claim]:
    results, found = brief.record, []
    for group in compared_arms(results):
        if q := quantity(results, model, ADJUSTED if model.role == "adjusted" else MULTIVARIABLE, group):
            effects, failed = ([q], []) if isinstance(q, Effect) else ([], [q])
            found.append(
                Claim(brief, outcome_of(results, model), Finding(q.method, group, None, effects, failed))
            )
    return found


def adjusted_for(results: Results, model: OutcomeModel, most: int = MOST_LISTED) -> Statement:
    few = len(model.covariates) <= (2 if model.chosen == "all" else most)
    return say(
        f"regress.for.{'named' if few else model.chosen}", names=model.covariates, n=len(model.covariates)
    )


def _used(results: Results, found: Sequence[OutcomeModel]) -> list[Statement]:
    """ "Cox regression for death and relapse". An outcome with two models is named once, and the only one not at all."""
    alike: dict[tuple[str, ...], list[OutcomeFacts]] = {}
    for o in _outcomes(results, found):
        kinds = (model.kind for model in found if model.outcome == o.name)
        key = tuple("cause_specific" if kind == "cox" and o.has_competing else kind for kind in kinds)
        alike.setdefault(key, []).append(o)
    return [
        say("regress.used", models=[say(f"regress.kind.{k}") for k in key], x=_named(results, outcomes))
        for key, outcomes in alike.items()
    ]


def _outcomes(results: Results, found: Sequence[OutcomeModel]) -> list[OutcomeFacts]:
    """Each once, however many models it has."""
    return list({model.outcome: outcome_of(results, model) for model in found}.values())


def _named(results: Results, outcomes: Sequence[OutcomeFacts]) -> Statement | None:
    return by_name(outcomes) if results.outcomes[1:] else None


def _cohort(design: DesignFacts) -> Statement:
    return say(f"cohort.{design.family}")


def methods(brief: Brief[Results]) -> Items:
    results = brief.record
    yield from _further_methods(results)
    if apart := models(results, "cohort"):
        yield say(
            "regress.methods.cohort",
            used=_used(results, apart),
            what=adjusted_for(results, apart[0]),
            variance=variance(results.design, everyone=True),
        )
    if beside := models(results, "adjusted", "cohort"):
        if ratios := sorted({RATIOS[model.measure] for model in beside if model.measure in RATIOS}):
            yield detail(
                "regress.methods.conditional", measures=[say(f"regress.ratios.{one}") for one in ratios]
            )
            yield detail("regress.methods.not_collapsible")
        if any(v.kind == "continuous" and v.name in m.covariates for v in results.variables for m in beside):
            yield detail("regress.methods.linear")
        if any(test.p is not None for model in beside for test in model.tests):
            yield detail("regress.methods.proportional")
    if tabled := [model for model in models(results) if model.predictors]:
        yield say("regress.methods.table", x=_named(results, _outcomes(results, tabled)))
        if averaged := [model for model in tabled if any(p.deviations for p in model.predictors)]:
            yield say(
                "regress.methods.deviations",
                x=None if averaged == tabled else by_name(_outcomes(results, averaged)),
                names=list(dict.fromkeys(p.variable for m in averaged for p in m.predictors if p.deviations)),
            )
        if own := [model for model in tabled if model.model_based]:
            yield say(
                "regress.methods.model_based",
                used=None if own == tabled else _used(results, own),
                whole=results.design.has_score,
            )
    kinds = {model.kind for model in models(results)}
    for kind in ("cox", "fine_gray"):
        if kind in kinds and not any(kind in o.methods for o in results.outcomes):
            yield detail("estimator_details", method=kind, named="fine_gray" in kinds)
    for kind in dict.fromkeys(model.kind for model in models(results) if model.kind in UNTESTED):
        yield detail(f"regress.methods.untested.{kind}")
    if kinds - {MULTILEVEL} and results.design.small_sample:
        yield detail("regress.methods.leverage")
        if not all(model.model_based or model.kind == MULTILEVEL for model in tabled):
            yield detail("regress.methods.bounded")
    for model in models(results):
        if model.chosen == "listed" and len(model.covariates) > MOST_LISTED:
            yield detail("regress.methods.listed", model=_which(results, model), names=model.covariates)
        yield from (detail(one.key, **one.slots) for one in left_out(model, _which(results, model)))


def _further_methods(results: Results) -> Items:
    alike: dict[tuple[str, ...], list[OutcomeModel]] = {}
    for model in (model for model in _asked(results) if model.role == "adjusted"):
        alike.setdefault((model.chosen, *model.covariates), []).append(model)
    for index, (first, *rest) in enumerate(alike.values()):
        yield say(
            f"regress.methods.{'imbalanced' if first.chosen == 'imbalanced' else 'further'}",
            cohort=None if index else _cohort(results.design),
            used=_used(results, [first, *rest]),
            what=adjusted_for(results, first, MOST_LISTED) if first.covariates else None,
            averaged=bool(results.imputation),
        )
    if fitted := models(results, "adjusted"):
        told = all(results.estimators[o.methods[0]].variance == "design" for o in results.outcomes)
        yield say(
            f"regress.methods.{'same_variance' if told else 'variance'}",
            n=len(fitted),
            weighted=weighted(results),
            variance=variance(results.design),
        )


def left_out(model: OutcomeModel, name: Statement | str) -> Iterator[Statement]:
    slots = {"model": name}
    for reason in ("constant", "collinear"):
        if dropped := [one.term for one in model.dropped if one.reason == reason]:
            yield say(
                f"regress.dropped.{reason}",
                terms=(terms := score_terms(dropped)),
                n=terms.slots["n"],
                **slots,
            )
    if model.separated:
        levels = [say("repeat.category", level=t.levels[0], variable=t.variables[0]) for t in model.separated]
        yield say("regress.separated", levels=levels, n=len(levels), **slots)


def _which(results: Results, model: OutcomeModel) -> Statement:
    own = [other for other in models(results) if other.outcome == model.outcome]
    twice = len({other.role for other in own}) > 1
    kind = say(f"regress.kind.{model.kind}") if len({other.kind for other in own}) > 1 else None
    cohort = _cohort(results.design) if model.role == "adjusted" else say("regress.whole")
    return say("regress.model", o=outcome_of(results, model), kind=kind, cohort=cohort if twice else None)


def _sentences(brief: Brief[Results], model: OutcomeModel, see: list[str], same: bool) -> Iterator[Statement]:
    results, key = brief.record, "same" if same else model.role
    opening: Statement | None = say(f"regress.opening.{key}", what=adjusted_for(results, model, 4))
    for claim in _claims(brief, model):
        if claim.finding.effects:
            yield stated(claim, claim.numbers()[len(claim.values()) :], opening, see)
            opening, see = None, []
        else:
            yield from failures(results, claim.outcome, claim.finding)


def _standings(brief: Brief[Results], model: OutcomeModel) -> set[str]:
    """How its estimates stand beside the outcome's own, where both were made."""
    outcome = outcome_of(brief.record, model)
    same = [f for f in findings(brief.record, outcome) if f.measure == model.measure]
    leads = {f.group: f for f in (*headlines(brief.record, outcome), *reversed(same)) if f.effects}
    return {
        standing(claim.finding.lead, lead.lead, lead.verdict)
        for claim in _claims(brief, model)
        if claim.finding.effects and (lead := leads.get(claim.finding.group))
    }


def results(brief: Brief[Results]) -> Items:
    record = brief.record
    said = list(_results(brief))
    tables = [table_id(record, model) for model in models(record) if model.predictors]
    if said or (tables and secondary(record)):
        yield from (Heading("regress.heading"), Paragraph("regression"), *said)
    if tables:
        yield pointer("regress.results.table", *tables)


def _results(brief: Brief[Results]) -> Items:
    record, primary = brief.record, brief.record.by_role[0].name
    if idle := next((m for m in _asked(record) if m.chosen == "imbalanced" and m.incomplete), None):
        yield say("regress.results.incomplete", names=idle.incomplete)
    for role in ("adjusted", "cohort"):
        found = models(record, role)
        # Under Holm's method, a P value that it did not adjust must not make a claim for another outcome.
        told = [
            model
            for model in found
            if model.outcome == primary
            or (
                record.multiplicity == "none"
                and (len(found) <= MOST_IN_FULL or _standings(brief, model) & _CHANGES.keys())
            )
        ]
        for before, model in pairwise([None, *told]):
            assert model
            same = bool(before and before.covariates == model.covariates and _estimated(record, before))
            yield from _sentences(brief, model, ["adjusted"] * (role == "adjusted" and not before), same)
        if told != found and role == "adjusted":
            yield pointer("regress.results.rest", "adjusted", others=bool(told))
    varying = [m for m in models(record) if any(t.p is not None and t.p < ALPHA for t in m.tests)]
    if varying:
        yield say("regress.results.not_proportional", models=[_which(record, model) for model in varying])


# How an adjusted estimate can part from the outcome's own, the gravest first.
_CHANGES = {
    "reversed": Weight.SERIOUS,
    "other_side": Weight.SERIOUS,
    "same_side": Weight.MODERATE,
    "significant": Weight.MODERATE,
}


def abstract(brief: Brief[Results]) -> Iterator[Statement]:
    record = brief.record
    for model in [m for m in models(record, "adjusted") if m.outcome == record.by_role[0].name][:1]:
        if len(found := _claims(brief, model)) == 1 and found[0].finding.effects:
            e = found[0].finding.effects[0]
            slots = {"what": adjusted_for(record, model, 3), "measure": measure(record, found[0].outcome, e)}
            yield say("regress.abstract", e=e, o=found[0].outcome, **slots).or_else(5)


def _per_term(results: Results, model: OutcomeModel) -> float:
    outcome = outcome_of(results, model)
    return (
        events_for(outcome, outcome.before if model.role == "cohort" else outcome.after) / model.coefficients
    )


def _estimated(results: Results, model: OutcomeModel) -> bool:
    analysis = {"primary": "primary", "adjusted": ADJUSTED, "cohort": MULTIVARIABLE}[model.role]
    return bool(results.estimates(model.outcome, analysis))


def _few(results: Results, model: OutcomeModel) -> Statement:
    outcome = outcome_of(results, model)
    arms = outcome.before if model.role == "cohort" else outcome.after
    n, events = events_for(outcome, arms), sum(arm.events or 0 for arm in arms)
    what = (
        "people"
        if not outcome.traits.has_events
        else "events"
        if masked(events) or n == events
        else "without"
    )
    hidden = masked(events, *(arm.n for arm in arms))
    return say(f"regress.few.{what}", n=None if hidden else int(n), terms=model.coefficients)


def _bases(results: Results, found: list[OutcomeModel]) -> list[Statement]:
    keys = dict.fromkeys(_few(results, model).key.rpartition(".")[2] for model in found)
    return [say(f"regress.notes.{key}") for key in keys]


def _repeats_overfitted(results: Results) -> bool:
    """Whether a regression in a sensitivity analysis or a subgroup had few events, or people, for its terms."""
    levels = {variable.name: len(variable.levels) for variable in results.variables if variable.modeled}
    sized: list[tuple[Repeat, int | None]] = [
        (one, one.design.coefficients) for one in results.sensitivity if one.design
    ]
    if whole := results.design.coefficients:
        sized += [(one, whole - levels.get(s.variable, 1) + 1) for s in results.subgroups for one in s.levels]
    estimated = {effect.analysis for effect in results.effects}
    return any(
        ends(sum(one.events or one.analyzed))[1] < FEW_PER_TERM * terms
        for one, terms in sized
        if terms and one.analysis in estimated
    )


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record, primary = brief.record, brief.record.by_role[0].name
    fitted = [model for model in models(record) if _estimated(record, model)]
    few = [model for model in fitted if _per_term(record, model) < FEW_PER_TERM]
    for model in (model for model in fitted if model.outcome == primary):
        leads, slots = model.role == "primary" and model is fitted[0], {"model": _which(record, model)}
        if model in few:
            few.remove(model)
            grave = Weight.SERIOUS if _per_term(record, model) < VERY_FEW_PER_TERM else Weight.MINOR
            yield Caveat("overfitted", grave if leads else Weight.MINOR, slots | {"few": _few(record, model)})
        if model.treatment_inflated:
            yield Caveat("determined", Weight.SERIOUS if leads else Weight.MINOR, slots)
        if (
            model.role != "primary"
            and model.kind == fitted[0].kind
            and (changed := [key for key in _CHANGES if key in _standings(brief, model)])
        ):
            how = say(f"regress.opening.{model.role}", what=adjusted_for(record, model, 2))
            change = say(
                "regress.change", change=changed[0], o=record.by_role[0], several=len(record.groups) > 2
            )
            yield Caveat("adjustment_differs", _CHANGES[changed[0]], {"how": how, "change": change})
    if few:
        some = {"what": some_outcomes(_outcomes(record, few)), "n": len(few), "basis": _bases(record, few)}
        yield Caveat("others_overfitted", Weight.MINOR, some)
    if _repeats_overfitted(record):
        yield Caveat("repeats_overfitted", Weight.MINOR)
    if not record.design.has_score:
        yield Caveat("model_form", Weight.MINOR)


def _reasons(failed: Sequence[Inestimable]) -> Iterator[Statement]:
    if reasons := [reason for reason in dict.fromkeys(q.reason for q in failed) if reason != "masked"]:
        yield say(
            "regress.notes.failed", reasons=[say("regress.reason", reason=reason) for reason in reasons]
        )


def adjusted_notes(results: Results) -> Items:
    found = models(results, "adjusted")
    yield say("tables.notes.compared" if len(results.groups) == 2 else "tables.notes.each_compared")
    if any(model.measure in RATIOS for model in found):
        yield say("regress.notes.conditional")
    if results.multiplicity == "holm":
        yield say("tables.notes.not_holm")
    yield from _reasons([q for m in found for q in m.inestimable if q.analysis in (ADJUSTED, MARGINAL)])
    if few := [m for m in found if _estimated(results, m) and _per_term(results, m) < FEW_PER_TERM]:
        x = by_name(_outcomes(results, few))
        yield say("regress.notes.few", x=x, n=len(few), basis=_bases(results, few))
    yield from _pooled(results)


def table_slots(results: Results, model: OutcomeModel) -> dict[str, object]:
    return {
        "o": outcome_of(results, model),
        "model": say(f"regress.kind.{model.kind}"),
        "cohort": _cohort(results.design) if model.role == "adjusted" else say("regress.whole"),
    }


def size_note(results: Results, model: OutcomeModel) -> Items:
    outcome, design = outcome_of(results, model), results.design
    arms = outcome.before if model.role == "cohort" else outcome.after
    n, events = sum(arm.n for arm in arms), sum(arm.events or 0 for arm in arms)
    if not masked(n, events):
        averaged = bool(results.imputation) and model.role == "adjusted" and bool(design.matching)
        yield say(
            "regress.notes.size", n=n, events=events if outcome.traits.has_events else None, averaged=averaged
        )


def table_notes(results: Results, model: OutcomeModel) -> Items:
    design = results.design
    yield from size_note(results, model)
    dropped = [one.term for one in model.dropped] and score_terms([one.term for one in model.dropped])
    yield say("regress.notes.columns", conditional=model.measure in RATIOS, out=dropped)
    if not design.has_score and results.score.terms:
        yield say("regress.notes.curved", terms=score_terms(results.score.terms))
    yield from deviation_notes(model)
    yield say("regress.notes.fallacy")
    yield from _intervals(results, model)
    if _estimated(results, model):
        yield from overfitted_note(results, model, say("regress.this_model"))
    yield from covariate_notes(results, model)


def overfitted_note(results: Results, model: OutcomeModel, name: Statement | str) -> Items:
    if _per_term(results, model) < FEW_PER_TERM:
        yield say("caveats.overfitted.brief", model=name, few=_few(results, model))


def covariate_notes(results: Results, model: OutcomeModel) -> Items:
    if dominated := [v.name for v in results.variables if v.name in model.dominated]:
        yield say("regress.notes.dominated", names=dominated, n=len(dominated))
    if inflated := [v for v in results.variables if v.name in model.inflated]:
        yield say("regress.notes.inflated", what=some_variables(inflated))
    yield from _reasons([q for q in model.inestimable if q.analysis not in (ADJUSTED, MARGINAL)])
    yield from _pooled(results)


def deviation_notes(model: OutcomeModel) -> Items:
    if averaged := [p for p in model.predictors if p.deviations]:
        names = list(dict.fromkeys(p.variable for p in averaged))
        yield say("regress.notes.deviations", names=names, ratio=model.measure.endswith("_ratio"))
        terms = {term_name(p.variable, level) for p in averaged for level in p.levels}
        if any(q.term in terms for q in model.inestimable):
            yield say("regress.notes.not_averaged")


def _intervals(results: Results, model: OutcomeModel) -> Items:
    own = [e for e in results.estimates(model.outcome, model.repeats) if e.measure == model.measure]
    repeated = any(not results.estimators[e.method].conditions_on for e in own)
    yield variance_note(results, model, repeated)
    if repeated and model.kind == MULTILEVEL:
        yield say("multilevel.notes.crude")
    elif repeated:
        yield say(f"regress.notes.repeats.{model.repeats}", several=len(results.groups) > 2)


def variance_note(results: Results, model: OutcomeModel, repeated: bool) -> Statement:
    design = results.design
    if model.kind == MULTILEVEL:
        return say("multilevel.notes.intervals")
    return say(
        f"regress.notes.{'model_based' if model.model_based else 'variance'}",
        variance=variance(design, everyone=model.role == "cohort"),
        weighted=bool(design.survey) or (model.role == "adjusted" and weighted(results)),
        repeated=repeated,
        several=len(results.groups) > 2,
    )


def _pooled(results: Results) -> Items:
    if results.imputation:
        yield say("imputation.notes.estimates", n=results.imputation.imputations, groups=False, rounded=False)
