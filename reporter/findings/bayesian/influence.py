"""Whether an informative prior for the effect conflicted with the data, or moved the result."""

from dataclasses import dataclass

from reporter.findings.bayesian.lines import Compared, facts_of
from reporter.findings.repeats import linear, similar
from reporter.record.bayesian import BayesianAnalysis
from reporter.record.effects import Effect
from reporter.record.results import Results

# A limit that crosses the null by less than this share of the interval's width may be noise of the sampling.
NOISE = 0.1


@dataclass(frozen=True)
class Influence:
    kind: str  # "conflict" or "moved"
    analysis: BayesianAnalysis
    alone: Effect  # under weakly informative priors
    p: float


def moved(effect: Effect, alone: Effect) -> bool:
    (_, *limits), (_, low, high) = linear(effect), linear(alone)
    shifted = max(abs(limits[0] - low), abs(limits[1] - high)) > NOISE * (high - low)
    return not similar(effect, alone) or (shifted and effect.excludes_null != alone.excludes_null)


def influence(results: Results, compared: Compared) -> Influence | None:
    """A conflict comes before a mere move."""
    facts, outcome = facts_of(results), compared.outcome.name
    own = [one for one in facts.effect_agreements if one.alone.outcome == outcome]
    for one in sorted(own, key=lambda one: not one.conflicts):
        analysis = next(a for a in facts.analyses if a.name == one.alone.analysis)
        informed = [e for e in results.estimates(outcome, analysis.name) if e.measure == one.alone.measure]
        if one.conflicts or any(moved(effect, one.alone) for effect in informed):
            return Influence("conflict" if one.conflicts else "moved", analysis, one.alone, one.p)
    return None
