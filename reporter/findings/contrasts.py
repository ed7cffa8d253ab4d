"""How each sensitivity and subgroup estimate stands beside the primary one."""

from dataclasses import dataclass

from reporter.findings.differences import largest
from reporter.findings.estimates import SIGNIFICANT, findings, headlines, verdict
from reporter.findings.terms import compared_arms
from reporter.record.cohort import Criterion
from reporter.record.effects import Effect, OutcomeFacts, Quantity
from reporter.record.results import Results
from reporter.record.robustness import Interaction, Repeat, Robustness, Sensitivity, Subgroups


def target(facts: Results | Sensitivity) -> tuple[str | None, list[Criterion]]:
    """The estimand, and the subset to which a g-method confined it."""
    return facts.design.estimand if facts.design else None, facts.g_methods.subset if facts.g_methods else []


def direction(effect: Effect) -> int:
    """1 for more of the outcome. A longer time free of an event means less of it."""
    sign = (effect.estimate > effect.null) - (effect.estimate < effect.null)
    return -sign if effect.measure == "rmst_difference" else sign


@dataclass(frozen=True)
class Repeated:
    facts: Repeat
    name: str  # the study's own label; empty for the primary analysis
    quantity: Quantity | None  # None if the analysis failed

    @property
    def effect(self) -> Effect | None:
        return self.quantity if isinstance(self.quantity, Effect) else None


@dataclass(frozen=True)
class Varied(Repeated):
    facts: Sensitivity
    standing: str
    same_scale: bool
    same_target: bool
    outcome: OutcomeFacts  # the primary one, with any competing event as this analysis had it

    @property
    def redefined(self) -> bool:
        return "outcome" in self.facts.changes

    @property
    def alike(self) -> bool:
        """Whether the name of the primary estimate fits its own too."""
        return self.same_scale and not self.redefined


@dataclass(frozen=True)
class Split:
    facts: Subgroups
    levels: list[Repeated]
    test: Interaction | None

    @property
    def test_masked(self) -> bool:
        """Whether there were estimates to compare, of which some are withheld."""
        hidden = sum(getattr(level.quantity, "reason", None) == "masked" for level in self.levels)
        return not self.test and hidden > 0 and hidden + sum(bool(v.effect) for v in self.levels) > 1


@dataclass(frozen=True)
class Contrast:
    """The primary outcome in one group against the comparison group."""

    group: int
    primary: Repeated
    lead: Quantity
    verdict: str
    variants: list[Varied]
    splits: list[Split]


def contrasts(results: Results) -> list[Contrast]:
    return [_contrast(results, group) for group in compared_arms(results)]


def by_outcome(results: Results) -> list[Results]:
    """For each outcome that has subgroups, the record with that outcome and its subgroups alone."""
    primary, found = results.by_role[0].name, []
    for name in dict.fromkeys(split.outcome or primary for split in results.subgroups):
        splits = [split for split in results.subgroups if (split.outcome or primary) == name]
        outcomes = [outcome for outcome in results.outcomes if outcome.name == name]
        found.append(
            results.model_copy(update={"outcomes": outcomes, "reviewer": Robustness(subgroups=splits)})
        )
    return found


def _contrast(results: Results, group: int) -> Contrast:
    outcome = results.by_role[0]
    finding = next(f for f in [*headlines(results, outcome), *findings(results, outcome)] if f.group == group)
    lead = finding.lead

    def quantity(repeat: Repeat) -> Quantity | None:
        found: list[Quantity] = [*results.estimates(outcome.name, repeat.analysis), *repeat.inestimable]
        return next((q for q in found if q.group == group), None)

    def varied(variant: Sensitivity) -> Varied:
        own = quantity(variant)
        same_people = variant.eligible == [g.before for g in results.groups]
        return Varied(
            variant,
            variant.label,
            own,
            standing="identical"
            if variant.identical and isinstance(own, Effect)
            else standing(own, lead, finding.verdict),
            same_scale=own is None or results.scale(own) == results.scale(lead),
            same_target=same_people and target(variant) == target(results),
            outcome=outcome.model_copy(update={"has_competing": (variant.outcome or outcome).has_competing}),
        )

    splits = [
        Split(
            subgroups,
            [Repeated(level, level.level, quantity(level)) for level in subgroups.levels],
            next((test for test in subgroups.interactions if test.group == group), None),
        )
        for subgroups in results.subgroups
        if subgroups.outcome in (None, outcome.name)
    ]
    primary = Repeat(
        analysis="primary",
        analyzed=[arm.n for arm in outcome.after],
        largest=largest(v.after for v in results.variables),
    )
    return Contrast(
        group,
        Repeated(primary, "", lead),
        lead,
        finding.verdict,
        [varied(variant) for variant in results.sensitivity],
        splits,
    )


def standing(own: Quantity | None, lead: Quantity, primary: str) -> str:
    """Whether an estimate supports what the primary analysis, whose verdict is `primary`, found."""
    if not isinstance(own, Effect):
        return "failed"
    found = verdict(own)
    if found == "mixed":
        return "mixed"
    if primary not in SIGNIFICANT:
        return (
            "significant"
            if found in SIGNIFICANT
            else "holds"
            if primary == "inconclusive"
            else "inconclusive"
        )
    assert isinstance(lead, Effect)
    agreement = direction(own) * direction(lead)
    if found in SIGNIFICANT:
        return "holds" if agreement > 0 else "reversed"
    return {1: "same_side", -1: "other_side", 0: "inconclusive"}[agreement]
