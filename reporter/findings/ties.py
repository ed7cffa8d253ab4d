"""Whether the order in which tied scores were matched bears on a result."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from reporter.findings.estimates import measure
from reporter.findings.repeats import similar
from reporter.findings.statements import Statement, say
from reporter.record.effects import ALPHA, Effect, OutcomeFacts, SeedSpread
from reporter.record.results import Results

VISIBLE = 0.02  # of an interval's width
MOSTLY = 0.75  # of the repeats
UNSTABLE = 2  # the factor by which a ratio varies between matchings


def repeated_matchings(results: Results, outcome: OutcomeFacts) -> Iterator[Statement]:
    if not (spread := outcome.seed_spread) or not (leads := results.headlines(outcome)):
        return
    e = leads[0]
    yield say(
        "found.ties",
        o=outcome if results.outcomes[1:] else None,
        measure=measure(results, outcome, e),
        e=e,
        again=False,
        spread=spread,
        every=spread.significant == spread.seeds,
        low=e.model_copy(update={"estimate": spread.low}),
        high=e.model_copy(update={"estimate": spread.high}),
        decisive=ties_decide(results, outcome),
        beyond=_outside(e, spread),
    )


def in_turn(results: Results, outcomes: Iterable[OutcomeFacts]) -> Iterator[Statement]:
    """Only the first says what was repeated."""
    said = (one for outcome in outcomes for one in repeated_matchings(results, outcome))
    return (replace(one, slots={**one.slots, "again": index > 0}) for index, one in enumerate(said))


def ties_matter(results: Results, outcome: OutcomeFacts) -> bool:
    if not (spread := outcome.seed_spread) or not (leads := results.headlines(outcome)):
        return False
    if outcome.role == "primary":
        ends = (leads[0].model_copy(update={"estimate": end}) for end in (spread.low, spread.high))
        moved = not all(similar(end, leads[0]) for end in ends)
    else:
        moved = unstable(leads[0], spread)
        if (leads[0].p_adjusted or 0) >= ALPHA:  # The repeats were not adjusted for multiplicity.
            return False
    return moved or ties_decide(results, outcome) or beyond_repeats(results, outcome) == "further"


def seldom_repeated(outcome: OutcomeFacts) -> Statement | None:
    """Of a secondary association that is significant, where a good part of the repeats were not."""
    spread = outcome.seed_spread
    if not spread or spread.significant is None or spread.significant >= MOSTLY * spread.seeds:
        return None
    return say("found.seldom_repeated", o=outcome, spread=spread)


def unstable(e: Effect, spread: SeedSpread) -> bool:
    return e.is_ratio and spread.high >= UNSTABLE * spread.low


def _outside(e: Effect, spread: SeedSpread) -> bool:
    return max(spread.low - e.estimate, e.estimate - spread.high) >= VISIBLE * (e.ci[1] - e.ci[0])


def beyond_repeats(results: Results, outcome: OutcomeFacts) -> str | None:
    """Whether chance put the estimate `further` from the null than every repeat, or `nearer`, by enough to show."""
    if not (spread := outcome.seed_spread) or not (leads := results.headlines(outcome)):
        return None
    e = leads[0]
    nearest = min(max(e.estimate, spread.low), spread.high)
    if not _outside(e, spread) or spread.low <= e.null <= spread.high:
        return None
    if (e.estimate > e.null) != (nearest > e.null):
        return None
    return "further" if abs(e.estimate - e.null) > abs(nearest - e.null) else "nearer"


def ties_decide(results: Results, outcome: OutcomeFacts) -> bool:
    """Whether another order led to the other conclusion or, in an older record, would with the interval moved."""
    if not (spread := outcome.seed_spread) or not (leads := results.headlines(outcome)):
        return False
    e = leads[0]
    if spread.significant is not None:
        return spread.significant != spread.seeds * (e.excludes_null and (e.p is None or e.p < ALPHA))

    def excludes_null(estimate: float) -> bool:
        low, high = (
            end * estimate / e.estimate if e.is_ratio else end + estimate - e.estimate for end in e.ci
        )
        return not low <= e.null <= high

    return bool(e.estimate) and any(
        excludes_null(end) != e.excludes_null for end in (spread.low, spread.high)
    )
