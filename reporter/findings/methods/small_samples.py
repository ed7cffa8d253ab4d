"""What was done where the usual intervals fail."""

from reporter.findings.outcome_names import by_name
from reporter.findings.statements import Items, detail, say
from reporter.record.effects import Effect, Inestimable
from reporter.record.ranges import masked, middle
from reporter.record.results import Results

# Below this, a t interval is at least a tenth wider than a normal one.
FEW_DEGREES = 13
MANY_PEOPLE = 100


def small_samples(results: Results) -> Items:
    design, g = results.design, results.g_methods
    made: list[Effect | Inestimable] = [
        *results.effects,
        *(q for o in results.outcomes for q in o.inestimable if q.reason == "masked"),
    ]
    own = [q for q in made if q.analysis == "primary"]
    # Clusters and surveys have sentences of their own.
    corrected = design.small_sample and not (g or design.sampling)
    if corrected and any(results.estimators[q.method].variance == "design" for q in own):
        key = "strata" if design.strata else "sets" if design.matching else "people"
        yield detail(f"methods.small_samples.{key}")
    few = {
        q.outcome
        for q in own
        if isinstance(q, Effect) and q.df and not masked(q.df) and middle(q.df) < FEW_DEGREES
    }
    # Nobody would expect that of a study of this size.
    if few and (corrected or (g and design.small_sample)) and middle(results.n.analysed) > MANY_PEOPLE:
        tell = say if results.by_role[0].name in few else detail
        yield tell("methods.small_samples.widened", x=by_name([o for o in results.by_role if o.name in few]))
    scored = [q for q in own if q.interval == "score"]
    if not scored:
        return
    used = {q.measure for q in scored}
    measures = [m for m in ("risk_difference", "risk_ratio", "odds_ratio") if m in used]
    ratios = any(q.is_ratio for q in scored)
    if g and (g.interval == "percentile" or not design.small_sample):
        when = "certain"
    elif not design.small_sample:
        when = "no_events"
    elif g or all(q.interval == "score" for q in own if q.measure == "risk_difference"):
        when = "always"
    else:
        when = "robust" if any(q.time is None for q in scored) else "fixed_times"
    yield detail(
        f"methods.small_samples.wilson.{when}",
        measures=say(
            "methods.small_samples.measures", kinds=[say(f"methods.small_samples.of.{m}") for m in measures]
        ),
        sources=["korn1998proportions", "newcombe1998difference", *["donner2012ratio"] * ratios],
    )
