"""What was imputed, and what the averages over the imputed data sets would hide."""

from typing import Literal

from reporter.record.balance import Difference, VariableBalance
from reporter.record.base import Fact
from reporter.record.design import TermFact
from reporter.record.ranges import Count, Value, masked


class MissingValues(Fact):
    variable: str
    missing: list[Count]  # by arm
    model: Literal["matching", "logistic", "multinomial"]
    # Means or, for categories, the share of each level.
    observed: list[Value]
    imputed: list[Value]


class BalanceSpread(Fact):
    """One covariate after the design or, where there is no "after" sample, in the cohort."""

    variable: str
    largest: Difference
    imbalanced: Count  # data sets
    # Data sets with values that one group lacks, if not the same in all; else `variables` tells of them.
    uncovered: int


class ImputationFacts(Fact):
    """The rest of the record is pooled: estimates by Rubin's rules, and other numbers as averages."""

    imputations: int
    cycles: int
    donors: int
    incomplete: Count  # people with a covariate imputed
    variables: list[MissingValues]
    outcomes: list[str]  # those among the predictors
    balance: list[BalanceSpread]
    kept: list[tuple[Count, Count]]  # by arm: the fewest and the most people in the adjusted sample
    sometimes_dropped: list[TermFact]  # from the score model
    # By outcome: the data sets that lacked an adjusted estimate which others gave.
    failures: dict[str, int]
    # By outcome: the share of the headline estimate's variance that lies between the data sets.
    between_share: dict[str, float]

    @property
    def sizes_vary(self) -> bool:
        """Whether the design kept different numbers in different data sets, as far as masking lets it be known."""
        return any(masked(fewest, most) or fewest != most for fewest, most in self.kept)

    def averaged_away(self, on_average: list[VariableBalance]) -> list[BalanceSpread]:
        """Covariates known to be imbalanced in some data set, other than those imbalanced `on_average`."""
        known = {variable.name for variable in on_average}
        return [
            b for b in self.balance if b.variable not in known and b.imbalanced and not masked(b.imbalanced)
        ]
