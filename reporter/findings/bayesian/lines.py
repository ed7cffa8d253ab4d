"""The Bayesian estimates beside the conventional ones, grouped so that only like stands with like."""

import math
from dataclasses import dataclass

from reporter.record.bayesian import BayesianAnalysis, BayesianFacts, NormalPrior, Posterior
from reporter.record.effects import Effect, OutcomeFacts
from reporter.record.results import Results


def width(effect: Effect) -> float | None:
    """On the log scale for a ratio, where an interval that reaches 0 has none."""
    low, high = effect.ci
    if not effect.is_ratio:
        return high - low
    return math.log(high) - math.log(low) if low > 0 else None


@dataclass(frozen=True)
class Line:
    """One estimate, or the lack of one, and the conventional estimate on the same scale if there is any."""

    analysis: BayesianAnalysis
    posterior: Posterior
    effect: Effect | None
    conventional: Effect | None

    @property
    def rough(self) -> bool:
        """The effect converged, but not every coefficient of the score."""
        return bool(self.effect and self.posterior.score and not self.posterior.score.converged)

    @property
    def relative_width(self) -> float | None:
        own, other = (width(effect) if effect else None for effect in (self.effect, self.conventional))
        return own / other if own and other else None


@dataclass(frozen=True)
class Block:
    """The estimates of one outcome on one scale."""

    lead: Effect
    conventional: Effect | None
    lines: list[Line]


@dataclass(frozen=True)
class Compared:
    outcome: OutcomeFacts
    lines: list[Line]  # one for each analysis
    blocks: list[Block]


def lines_of(results: Results, analysis: BayesianAnalysis, posterior: Posterior) -> list[Line]:
    """First the measure that the conventional analysis also gives or, failing that, the marginal one."""
    conventional = {results.scale(e): e for e in reversed(results.estimates(posterior.outcome))}
    found = [
        Line(analysis, posterior, effect, conventional.get(results.scale(effect)))
        for effect in reversed(results.estimates(posterior.outcome, posterior.analysis))
    ]
    # An odds ratio given the confounder differs from one without it even if nothing is confounded.
    if found and analysis.method == "confounded":
        return found[:1]
    return sorted(found, key=lambda line: not line.conventional) or [Line(analysis, posterior, None, None)]


def compare(results: Results, outcome: OutcomeFacts) -> Compared:
    assert results.bayesian is not None
    analyses = results.bayesian.analyses
    each = [lines_of(results, a, p) for a in analyses for p in a.posteriors if p.outcome == outcome.name]
    blocks = {results.scale(effect): Block(effect, effect, []) for effect in results.headlines(outcome)}
    for line in (line for lines in each for line in lines):
        if line.effect:
            blocks.setdefault(
                results.scale(line.effect), Block(line.effect, line.conventional, [])
            ).lines.append(line)
    return Compared(outcome, [lines[0] for lines in each], list(blocks.values()))


def facts_of(results: Results) -> BayesianFacts:
    assert results.bayesian is not None
    return results.bayesian


def comparisons(results: Results) -> list[Compared]:
    return [c for outcome in results.by_role if (c := compare(results, outcome)).lines]


@dataclass(frozen=True)
class Checked:
    priors: str  # "own", or which others
    prior: NormalPrior
    line: Line


def prior_checks(results: Results) -> list[Checked]:
    """The analysis as it was run, and then under each other set of priors."""
    facts = facts_of(results)
    if not facts.prior_checks:
        return []
    analysis = next(a for a in facts.analyses if a.name == facts.checked)
    own = next(p for p in analysis.posteriors if p.outcome == facts.prior_checks[0].posterior.outcome)
    runs = [("own", facts.effect_priors[own.outcome], own)]
    runs += [(check.priors, check.effect_prior, check.posterior) for check in facts.prior_checks]
    return [Checked(kind, prior, lines_of(results, analysis, p)[0]) for kind, prior, p in runs]
