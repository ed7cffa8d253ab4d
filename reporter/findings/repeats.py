"""What the texts on the analyses beside the primary one share."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reporter.findings.contrasts import Repeated
from reporter.findings.estimates import measure_key, qualifiers
from reporter.findings.statements import Statement, detail, say
from reporter.record.effects import Effect, Inestimable, OutcomeFacts, Quantity
from reporter.record.ranges import masked
from reporter.record.results import Results
from reporter.record.robustness import Repeat

# More than this many are counted, and left to the table.
MOST_NAMED = 4
# Two estimates are similar within this share of the reference's distance from the null, or of its interval's width.
SHARE_OF_ESTIMATE, SHARE_OF_INTERVAL = 0.25, 0.125


def linear(effect: Effect) -> tuple[float, float, float]:
    """The estimate and its limits, on the log scale for a ratio."""

    def scaled(value: float) -> float:
        return value if not effect.is_ratio else math.log(value) if value > 0 else -math.inf

    return scaled(effect.estimate), scaled(effect.ci[0]), scaled(effect.ci[1])


def similar(effect: Effect, reference: Effect) -> bool:
    """In size, for two estimates on one scale."""
    centre, low, high = linear(reference)
    room = max(SHARE_OF_ESTIMATE * abs(centre), SHARE_OF_INTERVAL * (high - low))
    return math.isfinite(room) and abs(linear(effect)[0] - centre) <= room


def which_group(results: Results, group: int) -> int | None:
    """None where there is only one comparison, which needs no name."""
    return group if len(results.groups) > 2 else None


def pointing(statements: Iterable[Statement], *see: str) -> Iterator[Statement]:
    """The first of them refers to the tables and figures."""
    return (one if index else replace(one, see=see) for index, one in enumerate(statements))


def kinds(results: Results, outcome: OutcomeFacts, q: Quantity, beside: Quantity | None) -> list[Statement]:
    """Beside a conditional ratio, any other is called marginal."""
    found, marginal = qualifiers(results, outcome, q), say("qualifier.marginal")
    unlike = beside and results.is_conditional(beside) and not results.is_conditional(q)
    return [marginal] * bool(unlike and q.is_ratio and marginal not in found) + found


def measure_at(
    results: Results, outcome: OutcomeFacts, q: Quantity, beside: Quantity | None = None
) -> Statement:
    """ "Risk difference at 5 years"."""
    return say("repeat.measure", q=q, o=outcome, name=_name(results, outcome, q, beside))


def measure_of(
    results: Results,
    outcome: OutcomeFacts,
    q: Quantity,
    beside: Quantity | None = None,
    qualified: bool = True,
) -> Statement:
    """ "Hazard ratio for death". A hazard or a risk is that of the event, whatever the end point is called."""
    of_event = outcome.traits.summary == "curve" and q.measure != "rmst_difference"
    form = "event" if of_event else q.measure
    name = _name(results, outcome, q, beside) if qualified else say(f"measure.{measure_key(outcome, q)}")
    return say("repeat.measure_of", form=form, q=q, o=outcome, name=name)


def _name(results: Results, outcome: OutcomeFacts, q: Quantity, beside: Quantity | None) -> Statement:
    return say(
        "measure.qualified",
        kinds=kinds(results, outcome, q, beside),
        measure=say(f"measure.{measure_key(outcome, q)}"),
    )


def figures(
    results: Results, outcome: OutcomeFacts, *effects: Effect, beside: Quantity | None = None
) -> list[Statement]:
    """For parentheses: each estimate with any time and its interval, and the first's test."""
    found = [
        say(f"estimate.{measure_key(outcome, e)}", e=e, kinds=kinds(results, outcome, e, beside))
        if e.time is None
        else say("repeat.estimate", e=e, measure=measure_at(results, outcome, e, beside))
        for e in effects
    ]
    found[1:1] = [say("test.p", p=e.p) for e in effects[:1] if e.p is not None]
    return found


def reason(repeated: Repeated) -> str | None:
    """Why there is no estimate."""
    if isinstance(repeated.quantity, Inestimable):
        return repeated.quantity.reason
    return None if repeated.effect else repeated.facts.failure or "other"


def because(which: Statement, why: str) -> Statement:
    return say("repeat.since", reason=why, which=which, why=say("repeat.reason", reason=why))


def separation(results: Results, repeat: Repeat, analysis: Statement) -> Iterator[Statement]:
    """What it took to fit the score again."""
    if repeat.left_out:
        levels = [say("repeat.category", level=t.levels[0], variable=t.variables[0]) for t in repeat.unshared]
        yield detail(
            "repeat.left_out",
            analysis=analysis,
            n=None if masked(repeat.left_out) else repeat.left_out,
            categories=len(levels),
            levels=levels if len(levels) <= MOST_NAMED else [],
            others=len(results.groups) - 1,
        )
    if repeat.firth:
        yield detail("repeat.firth", analysis=analysis)


def exact_intervals(lead: Quantity, repeats: Iterable[Repeated], key: str) -> Iterator[Statement]:
    """Where few discordant pairs called for another method than that of the primary analysis."""
    own = (one.effect for one in repeats if one.effect and one.effect.method == lead.method)
    told = isinstance(lead, Effect | Inestimable) and lead.interval == "exact"
    if not told and any(effect.interval == "exact" for effect in own):
        yield detail(key)


def compared(outcome: OutcomeFacts) -> Statement:
    """What is higher or lower in a group."""
    return say(f"repeat.compared.{outcome.traits.summary}", o=outcome)
