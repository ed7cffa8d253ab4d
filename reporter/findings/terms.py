"""Noun phrases that several parts of the paper share."""

from reporter.findings.statements import Statement, say
from reporter.record.cohort import Criterion
from reporter.record.design import DesignFacts
from reporter.record.results import Results


def criterion(required: Criterion) -> Statement:
    """What eligibility required."""
    return say("criterion", c=required)


def target(design: DesignFacts, subset: list[Criterion] | None = None) -> Statement:
    """Whom the estimates describe."""
    if subset:
        return say(
            "target.subset",
            treated_only=design.estimand.target == "att",
            criteria=list(map(criterion, subset)),
        )
    return say("target", estimand=design.estimand)


def design_name(results: Results) -> Statement:
    """Matching on the Mahalanobis distance is no propensity score matching."""
    design, matching = results.design, results.design.matching
    if matching and matching.distance == "mahalanobis":
        return say("design_names.mahalanobis")
    return say(f"design_names.{design.shape if results.g_methods else design.family}")


def arms(results: Results) -> list[int]:
    """Treated groups first, as the paper names them."""
    return [*range(1, len(results.groups)), 0]
