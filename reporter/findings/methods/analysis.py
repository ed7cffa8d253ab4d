"""How the outcomes were compared, in a way that respects the design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reporter.findings import levels
from reporter.findings.brief import Brief
from reporter.findings.estimates import weighed
from reporter.findings.methods import survival
from reporter.findings.methods.shared import family, sets, variance, weighted
from reporter.findings.methods.small_samples import small_samples
from reporter.findings.outcome_names import MOST_NAMED, by_name, named, times
from reporter.findings.statements import Items, Statement, detail, say
from reporter.record.effects import UNCORRECTED, Effect, Inestimable, OutcomeFacts
from reporter.record.results import Results

# With more further estimators than this, the main text only names them.
MOST_FURTHER = 3


@dataclass(frozen=True)
class Use:
    """The outcomes that share an estimator's sentence."""

    method: str
    further: bool  # it does not give their headline
    outcomes: list[OutcomeFacts]


def _kind(outcome: OutcomeFacts) -> tuple[str, bool]:
    return outcome.type + outcome.traits.summary, outcome.has_competing


def uses(results: Results) -> list[Use]:
    """The headline estimators come first."""
    shared: dict[tuple[bool, str, tuple[str, bool] | None], Use] = {}
    for o in results.by_role:
        for index, method in enumerate(o.methods):
            traits = results.estimators[method]
            # These do the same for every type of outcome, so one sentence lists the types.
            general = traits.conditions_on in ("score", "covariates") or (
                traits.compares_means and traits.variance == "design"
            )
            key = (index > 0, method, None if general else _kind(o))
            shared.setdefault(key, Use(method, index > 0, [])).outcomes.append(o)
    return sorted(shared.values(), key=lambda use: use.further)


def analysis(brief: Brief[Results]) -> Items:
    results, design = brief.record, brief.record.design
    found = uses(results)
    leading, further = ([use for use in found if use.further == kind] for kind in (False, True))
    aside = len(further) > MOST_FURTHER

    def again(earlier: list[Use]) -> bool:
        traits = (results.estimators[use.method] for use in earlier)
        return any(one.variance == "design" and not one.other_population for one in traits)

    said: list[Statement] = []
    for index, use in enumerate(leading):
        we = say(
            "methods.we.first" if design.balances and not index else "methods.we.next", design=family(design)
        )
        said += _estimator(brief, use, we, again(leading[:index]))
    if aside:
        said.append(say("methods.analysis.further", estimators=_names([use.method for use in further])))
    for index, use in enumerate(further):
        repeated = again(further[:index] if aside else leading + further[:index])
        own = _estimator(brief, use, say("methods.we.further"), repeated)
        said += (replace(one, detail=one.detail or aside) for one in own)
    yield from said
    two_kinds = any(use.method == "fine_gray" for use in found)
    for method in dict.fromkeys(use.method for use in found):
        ties = any(o.shift_keeps_ties for o in results.outcomes)
        yield detail("estimator_details", method=method, keeps_ties=ties, named=two_kinds)
    yield from _skewed(results)
    yield from levels.methods(brief)
    yield from _without_correction(results)
    yield from survival.curves(brief)
    yield from survival.tests(results)
    yield from survival.follow_up(results)
    yield from small_samples(results)
    yield from _missing_outcomes(results)


def _hazards(brief: Brief[Results], outcomes: list[OutcomeFacts]) -> list[Statement]:
    """A hazard is that of an event, whatever the end point is called."""
    events = {brief.lexicon.event_of(o.label) for o in outcomes} - {None}
    if len(events) == len(outcomes) <= MOST_NAMED:
        return [say("methods.analysis.for_event", o=o) for o in outcomes]
    return [say("methods.analysis.for_outcomes", x=named(brief.record, outcomes))]


def _estimator(brief: Brief[Results], use: Use, we: Statement, again: bool) -> Iterator[Statement]:
    results, design, first = brief.record, brief.record.design, use.outcomes[0]
    made: list[Effect | Inestimable] = [
        *(e for o in use.outcomes for e in results.estimates(o.name)),
        *(q for o in use.outcomes for q in o.inestimable if q.reason == "masked" and q.analysis == "primary"),
    ]
    exact = {q.outcome for q in made if q.method == use.method and q.interval == "exact"}
    alike = [
        [o for o in use.outcomes if _kind(o) == kind] for kind in dict.fromkeys(map(_kind, use.outcomes))
    ]
    kinds = [(same[0], named(results, same, most=1 if alike[1:] else MOST_NAMED)) for same in alike]
    throughout = exact == {q.outcome for q in made if q.method == use.method}
    yield say(
        f"estimators.{use.method}.sentence",
        we=we,
        purpose=not design.weighting and we.key == "methods.we.first" and family(design),
        x=named(results, use.outcomes),
        o=first,
        n=len(use.outcomes),
        hazards=_hazards(brief, use.outcomes),
        summary=first.traits.summary,
        competing=first.has_competing,
        weighted=weighted(results),
        exact=bool(exact) and throughout,
        sets=sets(design),
        variance=say("variance.same") if again else variance(design),
        contrasts=[
            say(
                "methods.analysis.contrast",
                x=x,
                by=say(f"outcome_types.{o.type}.contrast", o=o, weighted=weighted(results)),
            )
            for o, x in kinds
        ],
        regressions=[
            say(
                "methods.analysis.regression",
                x=x,
                model=say(f"regression.{o.model}"),
                competing=o.has_competing,
                n=sum(_kind(one) == _kind(o) for one in use.outcomes),
            )
            for o, x in kinds
        ],
        horizons=times(results, use.outcomes, lambda o: [o.horizon] if o.horizon else []),
    )
    if exact and not throughout:
        yield say("methods.analysis.partly_exact")
    if exact:
        yield detail("methods.analysis.melded")


def _names(methods: Sequence[str]) -> list[Statement]:
    return [say(f"estimators.{method}.name") for method in dict.fromkeys(methods)]


def _without_correction(results: Results) -> Items:
    exempt = [method for o in results.outcomes for method in o.uncorrected]
    if exempt:
        yield say("methods.analysis.not_corrected", estimators=_names(exempt))
    if plain := [e for e in results.effects if e.analysis == UNCORRECTED]:
        yield detail("methods.analysis.uncorrected", sets=sets(results.design))
        own = [
            e for e in plain if results.estimators[e.method].variance != "design" and e.method not in exempt
        ]
        tests = [say("methods.analysis.exact_test")] * any(e.interval == "exact" for e in own)
        if used := [*_names([e.method for e in own if e.interval != "exact"]), *tests]:
            yield detail("methods.analysis.uncorrected_estimators", estimators=used)


def _skewed(results: Results) -> Iterator[Statement]:
    if outcomes := [o for o in results.by_role if o.skewed and any(arm.quartiles for arm in o.after)]:
        x = by_name(outcomes) if len(outcomes) <= MOST_NAMED else say("methods.analysis.skewed")
        yield detail("methods.analysis.medians", x=x, weighted=any(weighed(results, o) for o in outcomes))


def _missing_outcomes(results: Results) -> Items:
    design, lost = results.design, any(o.lost for o in results.outcomes)
    censoring = design.weighting and design.weighting.censoring
    if lost:
        key = "pairs" if design.shape == "pairs" else design.family
        which = "triplets" if design.shape == "triplets" else "outcomes"
        yield say(f"methods.missing.{which}", design=key, several=len(results.outcomes) > 1)
    elif not results.min_cell and any(
        arm.n != g.before for o in results.outcomes for arm, g in zip(o.before, results.groups, strict=True)
    ):
        yield detail("methods.missing.only_unused")
    if censoring:
        yield say("methods.missing.weighted") if lost else detail("methods.missing.no_weights")
