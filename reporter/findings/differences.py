"""Standardized differences, which masking may have left as ranges."""

from collections.abc import Iterable

from reporter.record.balance import Difference
from reporter.record.ranges import between, ends, masked


def largest(differences: Iterable[Difference | None]) -> Difference | None:
    """The largest in absolute value, which is a range if a masked one may be it."""
    found = [difference for difference in differences if difference]
    worst = max(found, key=lambda difference: difference.size, default=None)
    if worst is None or worst.disjoint or not masked(*(difference.smd for difference in found)):
        return worst
    return Difference(smd=between(worst.size, max(ends(abs(d.smd or 0))[1] for d in found)))


def undecided(difference: Difference | None, threshold: float) -> bool:
    """Whether a masked difference may lie on either side of the threshold."""
    return difference is not None and difference.size < threshold <= ends(abs(difference.smd or 0))[1]
