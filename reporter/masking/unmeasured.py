"""E-values and Rosenbaum's bounds."""

from reporter.masking.main_analysis import MainAnalysis, Shown
from reporter.masking.outcomes import Outcome
from reporter.masking.passing import as_is, passed
from reporter.masking.precision import cut, to_places
from reporter.masking.repeats import with_effects
from reporter.record.ranges import WITHHELD
from reporter.record.robustness import Bound, EValue, Robustness, RosenbaumBounds

as_is(EValue, "conversion")
as_is(RosenbaumBounds, "test direction")
as_is(Bound, "gamma")


def shown(facts: Robustness, main: MainAnalysis) -> Shown:
    primary = main.primary
    e_values = [_e_value(e, primary) for e in facts.e_values if not primary.withholds(e.effect)]
    bounds = facts.rosenbaum and _bounds(facts.rosenbaum, primary)
    return with_effects(passed(facts, e_values=e_values, rosenbaum=bounds), [], main)


def _e_value(e: EValue, outcome: Outcome) -> EValue:
    effect = outcome.rounded(e.effect)
    if not outcome.needs_rounding:
        return passed(e, "basis risk_ratio estimate interval", effect=effect)
    ratios = {key: to_places(getattr(e, key), 2, 1) for key in ("risk_ratio", "estimate", "interval")}
    basis = to_places(e.basis, outcome.digits) if e.basis and e.conversion == "standardized" else None
    return passed(e, effect=effect, basis=basis, **ratios)


def _bounds(facts: RosenbaumBounds, outcome: Outcome) -> RosenbaumBounds | None:
    if outcome.cells.small(facts.pairs):
        return None  # the P values would give that number
    matched = outcome.true.after[1].n
    return passed(
        facts,
        pairs=WITHHELD if outcome.needs_rounding else outcome.cells.part(matched, matched, facts.pairs)[0],
        bounds=[passed(b, p_lower=cut(b.p_lower), p_upper=cut(b.p_upper)) for b in facts.bounds],
        gamma_one_sided=facts.gamma_one_sided and cut(facts.gamma_one_sided, 4),
        gamma_two_sided=facts.gamma_two_sided and cut(facts.gamma_two_sided, 4),
    )
