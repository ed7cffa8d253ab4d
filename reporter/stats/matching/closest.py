"""Greedy matching on a score that takes the closest remaining pair first."""

from heapq import heapify, heappop, heappush

import numpy as np

from reporter.stats.arrays import Ints
from reporter.stats.matching.line import Line, cells, changes
from reporter.stats.matching.sets import Links, chain

# Below this share of the people matched in a sweep, the heap is quicker.
WORTH_A_SWEEP = 0.01


def closest_pairs(line: Line) -> Links:
    """One pass; equal distances go to the lowest treated index, then the lowest control index."""
    found = []
    while len(line) > 1 and len(lower := _mutually_nearest(line)) > WORTH_A_SWEEP * len(line):
        upper_is_treated = line.treated[lower + 1]
        found.append((line.people[lower + upper_is_treated], line.people[lower + ~upper_is_treated]))
        left = np.ones(len(line), dtype=bool)
        left[lower] = left[lower + 1] = False
        line = line[left]
    return chain([*found, _by_heap(line)])


def _mutually_nearest(line: Line) -> Ints:
    """The lower of each two neighbours who are strictly each other's nearest, and so will be a pair in any case."""
    run_starts = np.flatnonzero(changes(line.treated))
    lower, upper = run_starts[1:] - 1, run_starts[1:]
    score = np.concatenate([[-np.inf], line.score, [np.inf]])
    distance = score[upper + 1] - score[lower + 1]
    # The next person of the other group lies just beyond one's own run. Another stratum there only costs a sweep.
    below = score[lower + 1] - score[run_starts[:-1]]
    above = score[np.append(run_starts[2:], len(line)) + 1] - score[upper + 1]
    alone = (score[upper + 1] - score[lower] > distance) & (score[upper + 2] - score[lower + 1] > distance)
    allowed = (line.strata[lower] == line.strata[upper]) & (
        np.abs(line.values[upper] - line.values[lower]) <= line.width
    )
    return np.asarray(lower[(distance < below) & (distance < above) & alone & allowed])


def _by_heap(line: Line) -> Links:
    """Nobody stands between the closest pair, so only neighbouring ties need a place in the heap."""
    starts, sizes = line.ties
    ties, n = line[starts], len(starts)
    people, head, end = cells(line.people), cells(starts.copy()), cells(starts + sizes)
    treated, strata, score, values = map(cells, (ties.treated, ties.strata, ties.score, ties.values))
    before, after = cells(np.arange(-1, n)), cells(np.arange(1, n + 2))

    def offer(a: int, b: int) -> tuple[float, int, int, int, int] | None:
        if a < 0 or b == n or treated[a] == treated[b] or strata[a] != strata[b]:
            return None
        if abs(values[b] - values[a]) > line.width:
            return None
        t, c = (a, b) if treated[a] else (b, a)
        return score[b] - score[a], people[head[t]], people[head[c]], a, b

    heap = [pair for a in np.flatnonzero(np.diff(ties.treated)).tolist() if (pair := offer(a, a + 1))]
    heapify(heap)
    matched, partners = [], []
    while heap:
        _, t, c, a, b = heappop(heap)
        if head[a] == end[a] or head[b] == end[b]:
            continue
        # Otherwise one of the two was matched on the other side, and the next in that tie is offered.
        if people[head[a]] + people[head[b]] == t + c:
            matched.append(t)
            partners.append(c)
            head[a] += 1
            head[b] += 1
            a = before[a] if head[a] == end[a] else a
            b = after[b] if head[b] == end[b] else b
            after[a], before[b] = b, a
        if pair := offer(a, b):
            heappush(heap, pair)
    return np.array(matched, np.intp), np.array(partners, np.intp)
