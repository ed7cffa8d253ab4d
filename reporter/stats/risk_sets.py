"""Sums over the risk sets of a stratified sample, in one pass whatever the number of strata."""

import numpy as np

from reporter.stats.arrays import Bools, Floats, Ints


class RiskSets:
    """Rows sorted by stratum and then by falling time; rows of no weight are left out.

    Methods take and give arrays in that order, with rows or events on the last axis. Under Efron's
    rule the k-th of d tied events sees the tied rows with k / d of their weight already gone.
    """

    def __init__(
        self, time: Floats, event: Bools, weights: Floats, strata: Ints | None, *, efron: bool
    ) -> None:
        kept = np.flatnonzero(weights > 0)
        if strata is None:
            stratum, sizes = np.zeros(len(kept), dtype=np.intp), np.array([len(kept)])
        else:
            _, stratum, sizes = np.unique(strata[kept], return_inverse=True, return_counts=True)
        # Strata of one size lie together, so that each such run is a matrix with a stratum in each row.
        stratum = np.argsort(np.argsort(sizes, kind="stable"))[stratum]
        order = np.argsort(-time[kept])
        order = order[np.argsort(stratum[order], kind="stable")]
        size, count = np.unique(sizes, return_counts=True)
        stops = np.cumsum(size * count)
        self._runs = list(zip(stops - size * count, stops, size, strict=True))

        self.rows = kept[order]
        self.time, self.weights = time[self.rows], weights[self.rows]
        self.events = np.flatnonzero(event[self.rows])
        # Rows of one stratum and time share a key.
        key = np.cumsum(np.r_[False, (np.diff(self.time) != 0) | (np.diff(stratum[order]) != 0)])
        tied_keys, self.tie, self.tie_size = np.unique(
            key[self.events], return_inverse=True, return_counts=True
        )
        self._tie_start = np.cumsum(self.tie_size) - self.tie_size
        self._last_at_risk = np.searchsorted(key, tied_keys, side="right") - 1
        position = np.arange(len(self.events)) - self._tie_start[self.tie]
        self._gone = position / self.tie_size[self.tie] * efron
        self.event_weights = self.tied_mean(self.weights[self.events])

    def _tie_sums(self, per_event: Floats) -> Floats:
        return np.add.reduceat(per_event, self._tie_start, axis=-1)

    def _running_sums(self, per_row: Floats, direction: int) -> Floats:
        # One cumulative sum, differenced at the strata, would drown small risks in rounding error.
        sums = np.empty_like(per_row)
        lead = per_row.shape[:-1]
        for start, stop, size in self._runs:
            run, out = (
                a[..., start:stop].reshape(*lead, -1, size)[..., ::direction] for a in (per_row, sums)
            )
            run.cumsum(axis=-1, out=out)
        return sums

    def tied_mean(self, per_event: Floats) -> Floats:
        """For each event, the mean over the events tied with it."""
        return (self._tie_sums(per_event) / self.tie_size).take(self.tie, axis=-1)

    def at_risk(self, per_row: Floats) -> Floats:
        """For each event, the sum over the rows then at risk."""
        sums = self._running_sums(per_row, 1).take(self._last_at_risk[self.tie], axis=-1)
        if self._gone.any():
            sums -= self._gone * self._tie_sums(per_row.take(self.events, axis=-1)).take(self.tie, axis=-1)
        return sums

    def exposure(self, per_event: Floats) -> Floats:
        """For each row, the sum over the events at which it was at risk: the transpose of `at_risk`."""
        jumps = np.zeros((*per_event.shape[:-1], len(self.rows)))
        jumps[..., self._last_at_risk] = self._tie_sums(per_event)
        sums = self._running_sums(jumps, -1)
        if self._gone.any():
            sums[..., self.events] -= self._tie_sums(self._gone * per_event).take(self.tie, axis=-1)
        return sums
