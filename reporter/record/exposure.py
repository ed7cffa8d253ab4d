"""What the summaries of a numeric column would tell of its small counts. Only the data can say."""

from dataclasses import dataclass, field
from enum import IntEnum


class Exposure(IntEnum):
    NONE = 0
    # Few people have one of its few values. The mean, SD and quartiles leave their number open; finer detail may not.
    RARE = 1
    # The mean, SD and quartiles could be solved for their number.
    SOLVED = 2


@dataclass(frozen=True)
class Samples:
    """`before` is never less than `after`, which it contains."""

    before: Exposure = Exposure.NONE
    after: Exposure = Exposure.NONE
    incomplete: Exposure = Exposure.NONE  # those excluded for a missing covariate
    few: bool = False  # the column has few values, and so is much like a category
    lopsided: bool = False  # all but a few people have one value


@dataclass(frozen=True)
class Exposures:
    covariates: dict[str, Samples] = field(default_factory=dict)
    outcomes: dict[str, Samples] = field(default_factory=dict)
    visits: dict[int, Exposure] = field(default_factory=dict)  # of a repeated outcome, by position

    def covariate(self, name: str) -> Samples:
        return self.covariates.get(name, Samples())
