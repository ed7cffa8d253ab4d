"""A threat to the result, and how much it matters."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from reporter.findings.statements import Statement, say

# Caveats of one topic stand together in the Limitations. Any other kind is grouped by its first word.
_TOPICS = {
    "confounding": "unmeasured unlike imbalance made_worse spread"
    " score_gap small_score_gap strata imputed_imbalance slight_bias negative_control negative_control_borderline"
    " uncovered overlap imputed_uncovered g_extrapolation longitudinal.unadjusted"
    " longitudinal.not_in_model longitudinal.head_start longitudinal.unconfirmed",
    "missing": "excluded excluded_unjudged some_excluded missing some_missing unsettled others_missing"
    " others_much_missing others_with_primary others_unsettled lost_within imputation_assumed"
    " mostly_imputed few_imputations"
    " longitudinal.no_measurement longitudinal.imbalanced longitudinal.dropout longitudinal.missed_visits"
    " longitudinal.mixture longitudinal.mixture_differs longitudinal.gee.dropout longitudinal.gee.missed_visits",
    "precision": "imprecise imprecise_either_way some_imprecise all_imprecise others_imprecise others_doubtful"
    " longitudinal.imprecise"
    " not_excluded few_events few_in_group others_few_events few_at_risk weights overall_unclear incidence_alike g_sparse",
    "design": "cross_sectional unrandomized earlier_controls",
    "reach": "unmatched some_unmatched unmatched_risk restricted target target_overlap",
}
_TOPIC_OF = {kind: topic for topic, kinds in _TOPICS.items() for kind in kinds.split()}
# For the supplement: what every such analysis assumes, and chance imbalance in single imputed data sets.
_ASSUMED = (
    *("censoring", "model_form", "regression", "within_strata", "g_conditions", "g_standardization"),
    *("g_doubly_robust", "g_shared_errors", "g_hazards", "g_separated", "imputed_imbalance"),
    "few_imputations",
)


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
    def topic(self) -> str:
        return _TOPIC_OF.get(self.kind) or re.split("[_.]", self.kind)[0]

    @property
    def assumed(self) -> bool:
        return self.kind in _ASSUMED and self.weight == Weight.MINOR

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
