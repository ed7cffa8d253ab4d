"""Estimates and tests for 1:1 pairs. `d` is the treated outcome minus the control's."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import special

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.inference import Z95, Estimate, root, wald, wald_ratio


def _require_spread(d: Floats) -> None:
    if len(d) < 2:
        raise NotEstimable("too_few")
    # Subtraction leaves rounding error in differences that are really equal.
    if np.ptp(d) <= 1e-12 * np.abs(d).max():
        raise NotEstimable("no_variation")


def paired_t(d: Floats) -> Estimate:
    _require_spread(d)
    return wald(d.mean(), d.std(ddof=1) / math.sqrt(len(d)), len(d) - 1)


def wilcoxon(d: Floats) -> Estimate:
    """The Hodges-Lehmann estimate with the signed-rank test, and the interval that inverts the test.

    Pairs with no difference have no sign, so the test leaves them out, as in R. Unlike R's, the estimate and
    its interval keep them: without them, the shift is that of the pairs that differ, and too large.
    The normal approximation is corrected for ties and continuity. SciPy gives the test alone.
    """
    from scipy import stats

    _require_spread(d)
    averages = len(d) * (len(d) + 1) // 2
    values, counts = np.unique(d, return_counts=True)
    sd = math.sqrt(averages * (2 * len(d) + 1) / 12 - (counts.astype(float) ** 3 - counts).sum() / 48)
    outer = math.floor((averages - 1) / 2 - Z95 * sd) + 1
    if outer < 1:
        raise NotEstimable("too_few")
    middle = [_walsh_average(values, counts, rank) for rank in {(averages + 1) // 2, averages // 2 + 1}]
    ci = _walsh_average(values, counts, outer), _walsh_average(values, counts, averages + 1 - outer)
    p = float(stats.wilcoxon(d, correction=True, method="asymptotic").pvalue)
    return Estimate(sum(middle) / len(middle), None, ci, p)


def _walsh_average(values: Floats, counts: Ints, rank: int) -> float:
    """The rank-th smallest (d_i + d_j) / 2 with i <= j, by bisection until the candidates are few."""
    index = np.arange(len(values))
    before = np.append(0, np.cumsum(counts))
    repeats = counts * (counts - 1) // 2

    def up_to(total: float) -> tuple[Ints, int]:
        """For each value, where its partners with a sum up to `total` stop; and how many sums that makes."""
        stop = np.maximum(np.searchsorted(values, total - values, side="right"), index)
        return stop, int(counts @ (before[stop] - before[:-1]) - repeats @ (stop > index))

    low, high = 2 * values[0], 2 * values[-1]
    first, last, below = index, np.full(len(values), len(values)), 0
    while (last - first).sum() > 2 * len(values) and low < (middle := (low + high) / 2) < high:
        stop, count = up_to(middle)
        if count < rank:
            low, first, below = middle, stop, count
        else:
            high, last = middle, stop
    width = last - first
    i = index.repeat(width)
    j = np.arange(len(i)) + (last - np.cumsum(width))[i]
    sums = values[i] + values[j]
    order = np.argsort(sums)
    reached = below + np.cumsum((counts[i] * counts[j] - (i == j) * repeats[i])[order])
    return float(sums[order[np.searchsorted(reached, rank)]] / 2)


def _discordant(a: Bools, b: Bools) -> int:
    if not len(a):
        raise NotEstimable("too_few")
    count = int(np.count_nonzero(a != b))
    if not count:
        raise NotEstimable("all_events" if a.all() else "no_discordant" if a.any() else "no_events")
    return count


def agresti_min_difference(a: Bools, b: Bools) -> Estimate:
    """The risk among `a` less that among their partners `b` (Agresti and Min 2004)."""
    n, gap = len(a), int(a.sum()) - int(b.sum())
    spread = _discordant(a, b) - gap**2 / n
    if spread <= 0:
        raise NotEstimable("no_variation")
    return wald(gap / n, math.sqrt(spread) / n)


def agresti_min_ratio(a: Bools, b: Bools) -> Estimate:
    """The risk ratio, whose log has variance discordant / (events in a * events in b)."""
    discordant, events_a, events_b = _discordant(a, b), int(a.sum()), int(b.sum())
    if not events_a or not events_b:
        raise NotEstimable("no_events_in_arm")
    return wald_ratio(math.log(events_a / events_b), math.sqrt(discordant / (events_a * events_b)))


def exact_difference(a: Bools, b: Bools) -> Estimate:
    """The risk difference, with the melded interval that agrees with the exact McNemar test (fay2021paired)."""
    discordant, gap = _discordant(a, b), int(a.sum()) - int(b.sum())

    def lower(wins: int) -> float:
        return _melded(wins, discordant, len(a), lambda x, share: (1 + x / share) / 2, -1, 1)

    wins = (discordant + gap) // 2
    low, high = lower(wins), -lower(discordant - wins)
    se = math.sqrt(discordant - gap**2 / len(a)) / len(a) or (high - low) / (2 * Z95)
    return Estimate(gap / len(a), se, (low, high), mcnemar_p(wins, discordant - wins, True), interval="exact")


def exact_ratio(a: Bools, b: Bools) -> Estimate:
    """The risk ratio, melded in the same way among the pairs with any event."""
    large, discordant = agresti_min_ratio(a, b), _discordant(a, b)

    def wins_at(log_ratio: float, share: Floats) -> Floats:
        ratio = math.exp(log_ratio)
        return (ratio - 1 + share) / (share * (1 + ratio))

    wins, either = int((a & ~b).sum()), int((a | b).sum())
    low, high = (_melded(n, discordant, either, wins_at, -12, 12) for n in (wins, discordant - wins))
    p = mcnemar_p(wins, discordant - wins, True)
    return Estimate(large.value, large.se, (math.exp(low), math.exp(-high)), p, interval="exact")


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """On 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(100)
    return (nodes + 1) / 2, weights / 2


def _melded(
    wins: int,
    discordant: int,
    pairs: int,
    wins_at: Callable[[float, Floats], Floats],
    low: float,
    high: float,
) -> float:
    """The lower limit of a measure that rests on the share of pairs that are discordant and the share of those won.

    `wins_at` gives the share won at which the measure has a value. Each share follows the beta distribution
    behind its Clopper-Pearson limit, on the side that lowers the measure.
    """
    nodes, weights = _quadrature()
    fewer = bool(wins) and special.betainc(wins, discordant - wins + 1, 0.5) <= 0.025
    shapes = (discordant, pairs - discordant + 1) if fewer else (discordant + 1, pairs - discordant)
    share = special.betaincinv(*shapes, nodes) if shapes[1] else np.ones(len(nodes))
    if not wins:
        most = float(special.betaincinv(*shapes, 0.975)) if shapes[1] else 1.0
        return root(lambda x: float(wins_at(x, np.array(most))), low, high)

    def chance(x: float) -> float:
        return float(weights @ special.betainc(wins, discordant - wins + 1, wins_at(x, share).clip(0, 1)))

    return root(lambda x: chance(x) - 0.025, low, high)


def mcnemar_p(b: int, c: int, exact: bool) -> float:
    """From the two discordant counts: binomial, or chi-squared without continuity correction."""
    if b + c == 0:
        raise NotEstimable("no_discordant")
    if exact:
        return min(1.0, 2 * float(special.betainc(max(b, c), min(b, c) + 1, 0.5)))
    return math.erfc(abs(b - c) / math.sqrt(2 * (b + c)))
