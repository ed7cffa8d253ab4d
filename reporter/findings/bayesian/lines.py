"""The Bayesian estimates beside the conventional ones, grouped so that only like stands with like."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from reporter.findings.repeats import which_group
from reporter.findings.terms import compared_arms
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
        """In a record of version 0.1.0: the effect converged, but not every coefficient of the score."""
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
    group: int | None  # None where there are only two
    lines: list[Line]  # one for each analysis
    blocks: list[Block]


def lines_of(results: Results, analysis: BayesianAnalysis, posterior: Posterior) -> list[Line]:
    """First the measure that the conventional analysis also gives or, failing that, the marginal one."""
    group = posterior.group
    conventional = {
        results.scale(e): e for e in results.estimates(posterior.outcome)[::-1] if e.group == group
    }
    found = [
        Line(analysis, posterior, effect, conventional.get(results.scale(effect)))
        for effect in reversed(results.estimates(posterior.outcome, posterior.analysis))
        if effect.group == group
    ]
    # An odds ratio given the confounder differs from one without it even if nothing is confounded.
    if found and analysis.method == "confounded":
        return found[:1]
    return sorted(found, key=lambda line: not line.conventional) or [Line(analysis, posterior, None, None)]


def compare(results: Results, outcome: OutcomeFacts, group: int) -> Compared:
    assert results.bayesian is not None
    analyses = results.bayesian.analyses
    own = [(a, p) for a in analyses for p in a.posteriors if (p.outcome, p.group) == (outcome.name, group)]
    each = [lines_of(results, *pair) for pair in own]
    blocks = {results.scale(e): Block(e, e, []) for e in results.headlines(outcome) if e.group == group}
    for line in (line for lines in each for line in lines):
        if line.effect:
            blocks.setdefault(
                results.scale(line.effect), Block(line.effect, line.conventional, [])
            ).lines.append(line)
    return Compared(outcome, which_group(results, group), [lines[0] for lines in each], list(blocks.values()))


def facts_of(results: Results) -> BayesianFacts:
    assert results.bayesian is not None
    return results.bayesian


def comparisons(results: Results) -> list[Compared]:
    groups = compared_arms(results)
    return [c for outcome in results.by_role for g in groups if (c := compare(results, outcome, g)).lines]


def outcomes_of(found: Iterable[Compared]) -> list[OutcomeFacts]:
    return list({c.outcome.name: c.outcome for c in found}.values())


@dataclass(frozen=True)
class Checked:
    priors: str  # "own", or which others
    prior: NormalPrior
    line: Line


def prior_checks(results: Results, c: Compared) -> list[Checked]:
    """The analysis as it was run, and then under each other set of priors."""
    facts, key = facts_of(results), (c.outcome.name, c.group or 1)
    checks = [one for one in facts.prior_checks if (one.posterior.outcome, one.posterior.group) == key]
    if not checks:
        return []
    own = next(line for line in c.lines if line.analysis.name == facts.checked)
    return [
        Checked("own", facts.effect_priors[c.outcome.name], own),
        *(
            Checked(one.priors, one.effect_prior, lines_of(results, own.analysis, one.posterior)[0])
            for one in checks
        ),
    ]
