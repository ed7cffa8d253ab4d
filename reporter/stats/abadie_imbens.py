"""The effect on the treated after matching with replacement, with the variance of Abadie and Imbens (2006).

The variance is that of the population effect, and takes the score as known. Our libraries lack it.
"""

import math
from typing import NamedTuple

import numpy as np

from reporter.errors import NotEstimable
from reporter.stats.arrays import Bools, Floats, Ints
from reporter.stats.inference import Estimate, wald


class _Links(NamedTuple):
    """Each `source` gives this `share` of its weight to a `group` of controls."""

    source: Ints
    group: Ints
    share: Floats


class _Groups(NamedTuple):
    """Controls that are used alike. Linking to groups keeps tied scores from multiplying the links."""

    size: Ints
    mean: Floats
    variance: Floats


def abadie_imbens(
    y: Floats, treated: Bools, score: Floats, matches: int, *, local_variance: bool
) -> Estimate:
    """Matches each treated person to the nearest `matches` controls, and to all that tie with the last."""
    if treated.sum() < 2 or (~treated).sum() < max(matches, 2):
        raise NotEstimable("too_few")
    scores, _, groups = _tied_groups(y[~treated], score[~treated])
    links = _nearest(score[treated], scores, groups.size, matches)
    return _estimate(y[treated], links, groups, _local_variances(scores, groups) if local_variance else None)


def abadie_imbens_on_sets(y: Floats, treated: Bools, score: Floats, people: Ints, sets: Ints) -> Estimate:
    """For given sets of one treated person and one or more controls, with local variances.

    `people` indexes the other three arrays, which cover the cohort: any control whose `y` is not NaN
    may serve as a neighbour for the variances.
    """
    pool = np.flatnonzero(~treated & ~np.isnan(y))
    leads = treated[people]
    _, number = np.unique(sets, return_inverse=True)
    if leads.sum() < 2 or len(pool) < 2:
        raise NotEstimable("too_few")
    controls = np.bincount(number, ~leads)
    if (np.bincount(number, leads) != 1).any() or not controls.all() or np.isnan(y[people]).any():
        raise ValueError("each set needs one treated person and a control, all with an outcome")
    scores, group, groups = _tied_groups(y[pool], score[pool])
    source = number[~leads]
    links = _Links(source, np.searchsorted(pool, people[~leads]), 1 / controls[source])
    alone = _Groups(np.ones(len(pool), dtype=np.intp), y[pool], np.zeros(len(pool)))
    outcomes = y[people[leads]][np.argsort(number[leads])]
    return _estimate(outcomes, links, alone, _local_variances(scores, groups)[group])


def _tied_groups(y: Floats, score: Floats) -> tuple[Floats, Ints, _Groups]:
    scores, group, size = np.unique(score, return_inverse=True, return_counts=True)
    mean = np.bincount(group, y) / size
    return scores, group, _Groups(size, mean, np.bincount(group, (y - mean[group]) ** 2) / size)


def _nearest(targets: Floats, scores: Floats, size: Ints, count: int) -> _Links:
    """Links each target to the closest groups that hold `count` people, and to any as close as the last."""
    window = np.searchsorted(scores, targets)[:, None] + np.arange(-count, count)
    group = window.clip(0, len(scores) - 1)
    distance = np.where(group == window, np.abs(scores[group] - targets[:, None]), np.inf)
    order = np.argsort(distance, axis=1)
    enough = np.take_along_axis(size[group], order, axis=1).cumsum(axis=1) >= count
    radius = np.where(enough, np.take_along_axis(distance, order, axis=1), np.inf).min(axis=1)
    # People a year older and a year younger are equally far, but for rounding.
    source, place = np.nonzero(distance <= radius[:, None] + 1e-11 * np.abs(scores).max())
    chosen = group[source, place]
    return _Links(source, chosen, size[chosen] / np.bincount(source, size[chosen])[source])


def _average(links: _Links, per_link: Floats) -> Floats:
    return np.bincount(links.source, links.share * per_link).astype(float)


def _mean_square(links: _Links, groups: _Groups, centre: Floats) -> Floats:
    """For each source, the mean squared distance of its controls' outcomes from its `centre`."""
    squares = (groups.mean[links.group] - centre[links.source]) ** 2 + groups.variance[links.group]
    return _average(links, squares)


def _local_variances(scores: Floats, groups: _Groups) -> Floats:
    """For each group, the sample variance of a member together with his or her nearest neighbours."""
    links = _nearest(scores, scores, groups.size, 2)
    n = np.bincount(links.source, groups.size[links.group])
    mean = _average(links, groups.mean[links.group])
    return _mean_square(links, groups, mean) * n / (n - 1)


def _estimate(outcomes: Floats, links: _Links, groups: _Groups, variances: Floats | None) -> Estimate:
    differences = outcomes - _average(links, groups.mean[links.group])
    effect = differences.mean()
    constant = _mean_square(links, groups, outcomes - effect).mean() / 2
    uses, own = (np.bincount(links.group, share, len(groups.size)) for share in (links.share, links.share**2))
    # A control who serves in several sets makes their differences covary.
    reuse = ((constant if variances is None else variances) * (uses**2 - own) / groups.size).sum()
    se = math.sqrt(((differences - effect) ** 2).sum() + reuse) / len(outcomes)
    if se <= 1e-14 * np.abs(outcomes).max():
        raise NotEstimable("no_variation")
    return wald(effect, se)
