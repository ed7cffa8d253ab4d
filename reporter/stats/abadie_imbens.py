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
    """Controls with the same score. Linking to groups keeps tied scores from multiplying the links."""

    size: Ints
    mean: Floats
    variance: Floats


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
    outcomes = y[people[leads]][np.argsort(number[leads])]
    differences = outcomes - _average(links, y[pool][links.group])
    effect = differences.mean()
    uses, own = (np.bincount(links.group, share, len(pool)) for share in (links.share, links.share**2))
    # A control who serves in several sets makes their differences covary.
    reuse = (_local_variances(scores, groups)[group] * (uses**2 - own)).sum()
    se = math.sqrt(((differences - effect) ** 2).sum() + reuse) / len(outcomes)
    if se <= 1e-14 * np.abs(outcomes).max():
        raise NotEstimable("no_variation")
    return wald(effect, se)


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


def _local_variances(scores: Floats, groups: _Groups) -> Floats:
    """For each group, the sample variance of a member together with his or her nearest neighbours."""
    links = _nearest(scores, scores, groups.size, 2)
    n = np.bincount(links.source, groups.size[links.group])
    mean = _average(links, groups.mean[links.group])
    squares = (groups.mean[links.group] - mean[links.source]) ** 2 + groups.variance[links.group]
    return _average(links, squares) * n / (n - 1)
