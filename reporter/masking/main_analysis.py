"""What is shown of the main analysis, and how an optional one says what may be shown with it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from reporter.masking.counts import Cells, Neighbors
from reporter.masking.covariates import Covariates, has_masked_counts
from reporter.masking.outcomes import Outcome
from reporter.masking.precision import unrounded
from reporter.masking.sizes import arm_sizes, shared_flow
from reporter.record.balance import VariableBalance
from reporter.record.base import Notice
from reporter.record.effects import Effect
from reporter.record.exposure import Exposures
from reporter.record.ranges import masked
from reporter.record.results import Results

# An effect as it is shown, or None if it is withheld.
Rule = Callable[[Effect], Effect | None]


@dataclass(frozen=True)
class Shown:
    """What `shown(facts, main)` returns in an optional analysis's module. Without `facts`, it is left out."""

    facts: Any
    effects: dict[str, Rule] = field(default_factory=dict)  # by `Effect.analysis`
    notice: Notice | None = None  # in place of the usual one for an analysis that is left out

    @classmethod
    def nothing(cls, notice: Notice, analyses: Iterable[str] = ()) -> "Shown":
        return cls(None, dict.fromkeys(analyses, lambda _: None), notice)


def left_out(name: str, subject: str | None = None) -> Notice:
    subject = subject or f"The results of {name}"
    return Notice(
        code=f"masked_{name}", message=f"{subject} are left out, since they could give a masked count away."
    )


class MainAnalysis:
    """`results` holds the true values; `arms`, `flow` and `variables` are as they are shown."""

    def __init__(self, cells: Cells, exposed: Exposures, results: Results) -> None:
        self.cells, self.exposed, self.results = cells, exposed, results
        self.arms = arms = arm_sizes(cells, results)
        self.outcomes = {o.name: Outcome(cells, exposed, results, arms, o) for o in results.outcomes}
        seen = {name: sum(arm.n for arm in o.before) for name, o in self.outcomes.items()}
        self.flow = shared_flow(cells, results.flow, sum(arm.before for arm in arms), seen)
        lacking = [step for step in self.flow.exclusions if step.reason == "missing_covariates"]
        excluded = next((s.n for s in lacking if not masked(s.n, *s.by_variable.values())), None)
        covariates = Covariates(cells, exposed, results, arms, excluded)
        self.variables = {v.name: covariates.shared(v) for v in results.variables}
        self.masked_covariates = {
            name
            for name, v in self.variables.items()
            if self.masked_before(v) or (v.levels and has_masked_counts(v.after))
        }

    @property
    def primary(self) -> Outcome:
        return self.outcomes[self.results.by_role[0].name]

    @property
    def withholds_headline(self) -> bool:
        primary = self.primary
        return not primary.covered or any(map(primary.withholds, self.results.headlines(primary.true)))

    def described(self, v: VariableBalance) -> VariableBalance:
        """One that is no covariate, under the rules of Table 1."""
        return Covariates(self.cells, self.exposed, self.results, self.arms).shared(v)

    def masked_before(self, v: VariableBalance) -> bool:
        return bool((v.levels and has_masked_counts(v.before)) or self.exposed.covariate(v.name).before)

    def neighbors(self) -> list[Neighbors]:
        """By arm, the sizes that are shown already."""
        found = []
        for index, (group, arm) in enumerate(zip(self.results.groups, self.arms, strict=True)):
            known = [(group.before, arm.before), (group.after, arm.after)]
            if self.outcomes:
                o = self.primary
                known += [
                    (o.true.before[index].n, o.before[index].n),
                    (o.true.after[index].n, o.after[index].n),
                ]
            found.append(Neighbors(self.cells, known))
        return found

    def estimate(self, effect: Effect) -> Effect | None:
        """The rule for an estimate from the same people as the main analysis."""
        outcome = self.outcomes[effect.outcome]
        return None if outcome.withholds(effect) else outcome.rounded(effect)

    def uncorrected(self, effect: Effect) -> Effect | None:
        """Beside the weighted estimate, it is one more equation in whatever is masked."""
        outcome = self.outcomes[effect.outcome]
        hide = outcome.needs_rounding or outcome.exposed.after or outcome.withholds(effect)
        return None if hide else unrounded(effect)
