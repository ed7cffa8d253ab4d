"""Whom an estimate describes."""

from collections.abc import Iterable
from enum import StrEnum


class Estimand(StrEnum):
    """The target that was asked for and, if the design lost part of it, how."""

    ATE = "ate"
    ATE_MATCHED = "ate_matched"
    ATE_RESTRICTED = "ate_restricted"
    ATT = "att"
    ATT_MATCHED = "att_matched"
    ATT_RESTRICTED = "att_restricted"
    ATO = "ato"
    ATO_RESTRICTED = "ato_restricted"
    CONDITIONAL = "conditional"
    CONDITIONAL_RESTRICTED = "conditional_restricted"

    @classmethod
    def of(cls, target: str, loss: str | None = None) -> "Estimand":
        return cls(f"{target}_{loss}" if loss else target)

    @classmethod
    def pooled(cls, estimands: Iterable["Estimand"]) -> "Estimand":
        """If any data set or draw lost part of the target, their mixture did too."""
        each = set(estimands)
        (target,) = {estimand.target for estimand in each}
        (loss,) = {estimand.loss for estimand in each} - {None} or {None}
        return cls.of(target, loss)

    @property
    def target(self) -> str:
        return self.partition("_")[0]

    @property
    def loss(self) -> str | None:
        return self.partition("_")[2] or None
