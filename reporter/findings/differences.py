"""Standardized differences, which masking may have left as ranges."""

import math
from collections.abc import Iterable

from reporter.record.balance import Difference, VariableBalance
from reporter.record.effects import OutcomeFacts
from reporter.record.ranges import Count, between, ends, masked, middle
from reporter.record.results import Results

NEGLIGIBLE = 0.005  # would print as zero
# By how much a difference must grow to be told again: one that was below the threshold, and one that was not.
CROSSED, GREW = 0.02, 0.05


def largest(differences: Iterable[Difference | None]) -> Difference | None:
    """The largest in absolute value, which is a range if a masked one may be it."""
    found = [difference for difference in differences if difference]
    worst = max(found, key=lambda d: (d.size, d.smd is not None), default=None)
    if worst is None or worst.disjoint or not masked(*(difference.smd for difference in found)):
        return worst
    return Difference(smd=between(worst.size, max(ends(abs(d.smd or 0))[1] for d in found)))


def by_chance(n: Count) -> float:
    """The difference that chance alone can give between so few people and many others."""
    return 2 / math.sqrt(max(1, middle(n)))


def undecided(difference: Difference | None, threshold: float) -> bool:
    """Whether a masked difference may lie on either side of the threshold."""
    return difference is not None and difference.size < threshold <= ends(abs(difference.smd or 0))[1]


def undecided_in(results: Results, when: str) -> list[VariableBalance]:
    """Covariates whose masked difference does not show whether they were balanced."""
    return [v for v in results.variables if undecided(getattr(v, when), results.balance_rule.threshold)]


def imbalanced_after_loss(results: Results, outcome: OutcomeFacts) -> list[VariableBalance]:
    """All that differed once this outcome's missing values were left out, if that made balance worse; the worst first."""
    after, threshold = outcome.balance_after_loss, results.balance_rule.threshold
    found = [v for v in results.variables if v.name in after and after[v.name].size >= threshold]
    earlier = {v.name: v.after.size if v.after else 0 for v in found}
    worse = any(
        after[name].size - size >= (CROSSED if size < threshold else GREW) for name, size in earlier.items()
    )
    return sorted(found, key=lambda v: -after[v.name].size) if worse else []
