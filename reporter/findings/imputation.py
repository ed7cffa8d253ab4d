"""Multiple imputation of covariates: how it was done, how much was imputed, and what the averages hide."""

from collections.abc import Iterator

from reporter.findings.brief import Brief
from reporter.findings.caveats import Caveat, Weight
from reporter.findings.differences import NEGLIGIBLE
from reporter.findings.estimates import measure
from reporter.findings.outcome_names import by_name
from reporter.findings.statements import Items, Paragraph, Statement, as_details, detail, pointer, say
from reporter.findings.terms import score_terms
from reporter.record.imputation import BalanceSpread, ImputationFacts
from reporter.record.ranges import ends, masked, withheld
from reporter.record.results import Results

MOST_NAMED = 5
# Beyond this share of a covariate's values, the results lean on the imputation model.
MOSTLY = 0.5


def _covariates(names: list[str], most: int = MOST_NAMED) -> Statement:
    return say(
        "imputation.named" if len(names) <= most else "imputation.counted", variables=names, n=len(names)
    )


def methods(brief: Brief[Results]) -> Items:
    record, facts = brief.record, brief.record.imputation
    if not facts:
        return
    yield Paragraph("methods.imputation")
    yield say(
        "methods.imputation.method",
        covariates=_covariates([v.variable for v in facts.variables], most=3),
        chained=facts.cycles > 1,
        n=facts.imputations,
    )
    design = record.design
    steps = [
        *[say("methods.imputation.steps.score")] * (record.score.model not in ("supplied", "none")),
        *[say(f"methods.family.{design.family}")] * design.balances,
        say("methods.imputation.steps.outcomes", n=len(record.outcomes)),
    ]
    yield say("methods.imputation.within", steps=steps, n=len(steps))
    yield from _models(record, facts)
    yield from _pooling(record, facts)


def _models(record: Results, facts: ImputationFacts) -> Items:
    kinds = sorted({v.model for v in facts.variables}, key=("matching", "logistic", "multinomial").index)
    models = [
        say(f"imputation.model.{k}", donors=facts.donors, several=len(facts.variables) > 1) for k in kinds
    ]
    yield detail(
        "methods.imputation.models", models=models, cycles=facts.cycles if facts.cycles > 1 else None
    )
    outcomes = [o for o in record.outcomes if o.name in facts.outcomes]
    others = sum(v.modeled for v in record.variables) - 1
    predictors = [say("imputation.exposure"), *[say("imputation.other_covariates", n=others)] * bool(others)]
    if len(outcomes) == len(record.outcomes):
        predictors.append(say("outcome_names.the", n=len(outcomes)))
    else:
        predictors += [by_name([o]) for o in outcomes]
    yield detail("methods.imputation.predictors", predictors=predictors)
    if any(o.traits.summary == "curve" for o in outcomes):
        yield detail("methods.imputation.time_to_event")
    if any(o.lost for o in record.outcomes):
        yield detail("methods.imputation.outcomes_not_imputed")
    if facts.sometimes_dropped:
        terms = score_terms(facts.sometimes_dropped)
        yield detail("methods.imputation.dropped", terms=terms, n=terms.slots["n"])


def _pooling(record: Results, facts: ImputationFacts) -> Items:
    design, effects = record.design, record.effects
    yield Paragraph("methods.pooling")
    yield detail("methods.imputation.pooling", ratios=any(e.is_ratio for e in effects))
    if any(e.analysis == "primary" and e.interval != "wald" for e in effects):
        yield detail("methods.imputation.asymmetric")
    if any(record.estimators[e.method].own_test for e in effects):
        yield detail("methods.imputation.own_test")
    tests = {test.name for o in record.outcomes for test in o.tests if test.p is not None}
    if "logrank" in tests:
        yield detail("methods.imputation.logrank")
    if "gray" in tests:
        yield detail("fine_gray.methods.pooled")
    if unsigned := sorted(tests - {"logrank", "gray"}):
        yield detail("methods.imputation.tests", tests=[say(f"imputation.test.{name}") for name in unsigned])
    yield detail("methods.imputation.averages")
    if design.weighting:
        yield detail("methods.imputation.extremes.weights")
    elif design.matching and (design.matching.ratio is None or design.matching.replace):
        yield detail(f"methods.imputation.extremes.{'uses' if design.matching.replace else 'set'}")
    for o in record.by_role[:1]:
        if (share := facts.between_share.get(o.name)) and len(record.groups) == 2:
            yield detail("methods.imputation.between", o=o, share=share, matched=bool(design.matching))


def in_cohort(brief: Brief[Results]) -> Items:
    record, facts = brief.record, brief.record.imputation
    if not facts:
        return
    people, counts = record.n.analysed, {v.variable: sum(v.missing) for v in facts.variables}
    name = max(counts, key=lambda one: ends(counts[one])[0])
    share = facts.incomplete / people
    if withheld(facts.incomplete) or withheld(share):
        yield pointer("imputation.missing.table", "missing-values")
    else:
        stands_out = not masked(*counts.values()) and list(counts.values()).count(counts[name]) == 1
        yield say(
            f"imputation.missing.{'one' if len(counts) == 1 else 'mostly' if stands_out else 'several'}",
            see=["missing-values"],
            n=facts.incomplete,
            share=share,
            name=name,
            most=counts[name] / people,
        )
    design = record.design
    varied = design.matching or design.trimming or any(not stratum.used for stratum in design.strata)
    yield say("imputation.averaged", n=facts.imputations, counts=bool(varied) and facts.sizes_vary)


def in_balance(brief: Brief[Results]) -> Items:
    record, facts = brief.record, brief.record.imputation
    if not facts:
        return
    fewest, most = facts.kept[1]
    if record.design.matching and not masked(fewest, most) and fewest != most:
        yield detail("imputation.matched", fewest=fewest, most=most)
    # Slight imbalance in single data sets is chance, but its size is given: opposite signs cancel in the average.
    yield from (iter if _large(record) else as_details)(_sometimes(record))
    yield from (iter if _averaged_away(record) else as_details)(_spread(record, facts))


def _spread(record: Results, facts: ImputationFacts) -> Items:
    worst = max(facts.balance, key=lambda spread: spread.largest.size)
    hidden = masked(*(spread.largest.smd for spread in facts.balance))
    if hidden or not record.design.balances or worst.largest.size < NEGLIGIBLE:
        yield pointer("imputation.spread.table", "imputed-balance")
    else:
        yield say(
            "imputation.spread.disjoint" if worst.largest.disjoint else "imputation.spread.largest",
            see=["imputed-balance"],
            name=worst.variable,
            size=worst.largest.size,
            told=_large(record) and _averaged_away(record) == [worst],
            n=facts.imputations,
        )


def _averaged_away(record: Results) -> list[BalanceSpread]:
    facts = record.imputation
    return facts.averaged_away(record.imbalanced("after")) if facts and record.design.balances else []


def sometimes_imbalanced(record: Results) -> Statement | None:
    """The covariates that were imbalanced in some data set, though not on average."""
    if not (record.imputation and (hidden := _averaged_away(record))):
        return None
    spreads, others = record.imputation.balance, len(record.imbalanced("after"))
    if len(hidden) <= 2:
        return _covariates([spread.variable for spread in hidden])
    every = len(hidden) + others == len(spreads)
    kind = "each" if every else "at_least" if masked(*(s.imbalanced for s in spreads)) else "some"
    return say(f"imputation.which.{kind}", n=len(hidden), other=bool(others))


def _sometimes(record: Results) -> Iterator[Statement]:
    if not (record.imputation and (which := sometimes_imbalanced(record))):
        return
    hidden = _averaged_away(record)
    most = max(ends(spread.imbalanced)[0] for spread in hidden)
    often = [spread.variable for spread in hidden if spread.imbalanced == most]
    known = not masked(*(spread.imbalanced for spread in record.imputation.balance))
    stands_out = known and len(often) < min(3, len(hidden))
    kind = "one" if len(hidden) == 1 else "mostly" if stands_out else "some"
    yield say(
        f"imputation.sometimes.{kind}",
        covariates=which,
        often=_covariates(often),
        most=int(most),
        n=record.imputation.imputations,
    )


def _large(record: Results) -> bool:
    return any(s.largest.size >= 2 * record.balance_rule.threshold for s in _averaged_away(record))


def in_abstract(brief: Brief[Results]) -> Iterator[Statement]:
    """To follow the sentence on balance, which gives the average."""
    if _large(brief.record):
        yield from (statement.or_else(4) for statement in _sometimes(brief.record))


def results(brief: Brief[Results]) -> Items:
    facts = brief.record.imputation
    assert facts
    yield Paragraph("imputation.failures")
    for o in brief.record.by_role:
        if failed := facts.failures.get(o.name):
            lacking = {q.measure: q for q in o.inestimable if q.analysis == "primary" and q.time is None}
            measures = [measure(brief.record, o, q) for q in lacking.values() if q.reason != "masked"]
            yield say("imputation.failed", o=o, measures=measures, failed=failed, n=facts.imputations)


def caveats(brief: Brief[Results]) -> Iterator[Caveat]:
    record, facts = brief.record, brief.record.imputation
    assert facts
    people = record.n.analysed
    yield Caveat("imputation_assumed", Weight.MINOR)
    if sparse := [v.variable for v in facts.variables if ends(sum(v.missing) / people)[0] > MOSTLY]:
        yield Caveat("mostly_imputed", Weight.MODERATE, {"covariates": _covariates(sparse, most=3)})
    if facts.imputations < int(100 * ends(facts.incomplete)[0] // ends(people)[1]):
        yield Caveat("few_imputations", Weight.MINOR, {"n": facts.imputations})
    if uncovered := [spread.variable for spread in facts.balance if spread.uncovered]:
        yield Caveat("imputed_uncovered", Weight.MINOR, {"covariates": _covariates(uncovered)})
    # Any imbalance on average has a caveat of its own, which tells of these too.
    if not record.imbalanced("after") and (which := sometimes_imbalanced(record)):
        weight = Weight.MODERATE if _large(record) else Weight.MINOR
        first, *others = _averaged_away(record)
        most = None if others or masked(first.imbalanced) else first.imbalanced
        yield Caveat(
            "imputed_imbalance",
            weight,
            {"covariates": which, "most": most, "n": facts.imputations},
            told=True,
        )


def note(results: Results, medians: bool = True, counts: bool = True) -> Items:
    """For a table of covariates, which may have no `medians` or no `counts`. Empty if nothing was imputed."""
    if facts := results.imputation:
        imputed = {v.variable for v in facts.variables}
        # A count varies between the data sets if its variable does, or if who is kept does.
        selected = results.design.matching or any(g.after != g.before for g in results.groups)
        yield say(
            "imputation.notes.covariates",
            n=facts.imputations,
            medians=medians and any(v.summary == "median" for v in results.variables),
            counts=counts
            and any(v.kind != "continuous" and (selected or v.name in imputed) for v in results.variables),
        )


def estimates_note(results: Results, medians: bool) -> Items:
    """For a table of outcomes. Empty if nothing was imputed."""
    if facts := results.imputation:
        yield say(
            "imputation.notes.estimates",
            n=facts.imputations,
            groups=not results.design.conditional,
            medians=medians,
            rounded=bool(results.design.matching)
            and any(o.traits.summary == "risk" and not o.weighted for o in results.outcomes),
        )
        if facts.failures:
            yield say("imputation.notes.failures")


def missing_values_notes(results: Results, facts: ImputationFacts) -> Items:
    yield say("imputation.notes.imputed", n=facts.imputations)
    if len(facts.variables) < sum(v.modeled for v in results.variables):
        yield say("imputation.notes.no_other")


def balance_notes(results: Results) -> Items:
    yield from (say("imputation.notes.abbreviation"), Paragraph("imputation.notes"))
    yield say("imputation.notes.balance", threshold=results.balance_rule.threshold)
