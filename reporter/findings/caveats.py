"""A threat to the result, and how much it matters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from reporter.findings.statements import Statement, say


class Weight(IntEnum):
    MINOR = 1  # in the Limitations
    MODERATE = 2  # and in the abstract, if there is room
    SERIOUS = 3  # and in the Conclusions


@dataclass(frozen=True)
class Caveat:
    """Its words are `caveats.<kind>.full` and, unless it is minor, the shorter `caveats.<kind>.brief`."""

    kind: str
    weight: Weight
    slots: Mapping[str, Any] = field(default_factory=dict)
    told: bool = False  # the abstract's Results say it anyway

    @property
    def full(self) -> Statement:
        return say(f"caveats.{self.kind}.full", **self.slots)

    @property
    def brief(self) -> Statement:
        return say(f"caveats.{self.kind}.brief", **self.slots)


def graded(size: float, moderate: float, serious: float) -> Weight:
    return Weight.SERIOUS if size >= serious else Weight.MODERATE if size >= moderate else Weight.MINOR


def ranked(caveats: Iterable[Caveat]) -> list[Caveat]:
    """The weightiest first, and otherwise in the order given."""
    return sorted(caveats, key=lambda caveat: -caveat.weight)
