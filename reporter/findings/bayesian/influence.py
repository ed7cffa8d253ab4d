"""Whether an informative prior for the effect conflicted with the data, or moved the result."""

from dataclasses import dataclass
from statistics import NormalDist

from reporter.findings.bayesian.lines import Compared, facts_of, width
from reporter.findings.repeats import linear, similar
from reporter.record.bayesian import BayesianAnalysis, NormalPrior
from reporter.record.effects import Effect
from reporter.record.results import Results

# A limit that crosses the null by less than this share of the interval's width may be noise of the sampling.
NOISE = 0.1
# A prior dominates if it is at most this wide beside the interval without it: it then has 80% of the weight.
DOMINANT = 0.5


@dataclass(frozen=True)
class Influence:
    kind: str  # "conflict" or "moved"
    analysis: BayesianAnalysis
    alone: Effect  # under weakly informative priors
    p: float
    prior: NormalPrior
    dominated: bool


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
        prior = facts.effect_priors[outcome]
        dominated = 2 * NormalDist().inv_cdf(0.975) * prior.sd <= DOMINANT * (width(one.alone) or 0)
        if one.conflicts or dominated or any(moved(effect, one.alone) for effect in informed):
            kind = "conflict" if one.conflicts else "moved"
            return Influence(kind, analysis, one.alone, one.p, prior, dominated)
    return None
