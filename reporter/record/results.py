"""The record of one run: all that the manuscript is written from."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, SerializeAsAny, field_validator

from reporter.record.analyses import ANALYSES, OptionalAnalysis, facts_model
from reporter.record.balance import BalanceRow, BalanceRule, VariableBalance
from reporter.record.base import Fact, Notice
from reporter.record.bayesian import BayesianFacts
from reporter.record.cohort import Flow, Source
from reporter.record.design import Candidate, DesignFacts, Group, Overlap, ScoreFacts, Selection
from reporter.record.effects import Effect, OutcomeFacts, Quantity
from reporter.record.g_methods import GMethodFacts
from reporter.record.imputation import ImputationFacts
from reporter.record.ranges import Count
from reporter.record.robustness import Robustness, Sensitivity, Subgroups
from reporter.record.submission import Rendering, Submission
from reporter.record.traits import EstimatorTraits

if TYPE_CHECKING:
    import pandas as pd


class Provenance(Fact):
    data: Source
    study: str | None  # relative to the output folder; None if the study was not a file
    study_sha256: str
    seed: int
    versions: dict[str, str]
    machine: str = ""  # its system and kind of processor


class Counts(Fact):
    read: Count
    analysed: Count
    treated: Count  # in the adjusted sample
    control: Count


class Reasons(Fact):
    basis: Literal["clinical_knowledge", "prior_studies", "association", "all_measured"]
    strategy: Literal["outcome", "both", "treatment"] | None
    cite: list[str]
    text: str | None
    selection: Selection | None = None


class Guess(Fact):
    """Words that the paper needs, and that neither the study file nor the data file gave."""

    what: Literal["people", "treatment", "groups", "label", "levels"]
    name: str | None = None  # the covariate, outcome or column
    key: str  # the setting that would supply them


class Record(Fact):
    """What every kind of study records."""

    format: Literal[1] = 1
    provenance: Provenance
    title: str | None
    study_type: str | None = None
    population: str | None = None
    setting: str | None
    people: str
    person: str | None
    treatment: str
    n: Counts
    flow: Flow
    effects: list[Effect] = []
    warnings: list[Notice] = []
    guessed: list[Guess] = []
    min_cell: int | None = None  # counts below this are masked in the shareable copy
    submission: Submission = Field(default_factory=Submission)
    rendering: Rendering | None = None

    def to_frame(self) -> "pd.DataFrame":
        """Every estimate, unrounded."""
        import pandas as pd

        rows = [e.model_dump() | {"low": e.ci[0], "high": e.ci[1]} for e in self.effects]
        which = ["outcome", "analysis", "term", "measure", "method", "group", "time"]
        return pd.DataFrame(rows, columns=[*which, "estimate", "low", "high", "se", "p", "p_adjusted"])

    def _repr_html_(self) -> str:
        return str(self.to_frame().dropna(axis=1, how="all").to_html(index=False, na_rep=""))

    def save(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8", newline="\n")


class Results(Record):
    kind: Literal["propensity_score"] = "propensity_score"
    groups: list[Group]  # by arm
    rationale: Reasons
    score: ScoreFacts
    overlap: Overlap
    design: DesignFacts
    balance_rule: BalanceRule
    balance: list[BalanceRow]
    variables: list[VariableBalance]
    measure: VariableBalance | None = None  # the measurement by whose value people were put in groups
    outcomes: list[OutcomeFacts] = []
    multiplicity: Literal["none", "holm"] = "none"
    candidates: list[Candidate] = []
    imputation: ImputationFacts | None = None
    g_methods: GMethodFacts | None = None
    reviewer: Robustness | None = None
    bayesian: BayesianFacts | None = None
    analyses: dict[str, SerializeAsAny[Fact]] = {}  # the facts of any other optional analysis
    estimators: dict[str, EstimatorTraits] = {}

    @field_validator("analyses", mode="before")
    @classmethod
    def _as_listed(cls, analyses: dict[str, Any]) -> dict[str, Fact]:
        return {name: facts_model(name).model_validate(facts) for name, facts in dict(analyses).items()}

    @property
    def sensitivity(self) -> list[Sensitivity]:
        return self.reviewer.sensitivity if self.reviewer else []

    @property
    def subgroups(self) -> list[Subgroups]:
        return self.reviewer.subgroups if self.reviewer else []

    @property
    def unmeasured(self) -> Robustness | None:
        facts, controls = self.reviewer, any(o.role == "negative_control" for o in self.outcomes)
        return facts if facts and (facts.e_values or facts.rosenbaum or controls) else None

    @property
    def optional(self) -> list[tuple[OptionalAnalysis, Any]]:
        """The optional analyses that ran, each with its facts."""
        each = ((e, self.analyses.get(e.name) if e.facts else getattr(self, e.name)) for e in ANALYSES)
        return [(entry, facts) for entry, facts in each if facts]

    @property
    def by_role(self) -> list[OutcomeFacts]:
        """The primary outcome first, negative controls last."""
        return sorted(self.outcomes, key=lambda o: ("primary", "secondary", "negative_control").index(o.role))

    @property
    def drawn(self) -> set[str]:
        """The analyses whose estimates come from random draws."""
        latent = self.analyses.keys() & {"latent"}
        if not self.bayesian:
            return latent
        checks = (check.posterior.analysis for check in self.bayesian.prior_checks)
        return {*(analysis.name for analysis in self.bayesian.analyses), *checks, *latent}

    def estimates(self, outcome: str, analysis: str = "primary") -> list[Effect]:
        return [e for e in self.effects if e.outcome == outcome and e.analysis == analysis]

    def headlines(self, outcome: OutcomeFacts) -> list[Effect]:
        """For each group, the first estimate of the outcome's first estimator at its main time, if it gave any."""
        first: dict[int, Effect] = {}
        for effect in self.estimates(outcome.name):
            of_one_level = outcome.levels and effect.term
            if effect.method == outcome.methods[0] and outcome.at_main_time(effect) and not of_one_level:
                first.setdefault(effect.group, effect)
        return list(first.values())

    def smallest_difference(self, outcome: OutcomeFacts) -> float:
        """Of those on the outcome's own scale whose interval excludes zero."""
        differences = [] if outcome.traits.summary == "curve" else self.estimates(outcome.name)
        return min((abs(e.estimate) for e in differences if e.excludes_null and not e.is_ratio), default=inf)

    def is_conditional(self, quantity: Quantity) -> bool:
        """Odds and hazard ratios within sets or at a given score differ from marginal ones even without confounding."""
        given = self.estimators[quantity.method].conditions_on
        return bool(given) and quantity.measure in (
            "odds_ratio",
            "hazard_ratio",
            "subdistribution_hazard_ratio",
        )

    def scale(self, quantity: Quantity) -> tuple[str, float | None, bool]:
        """Estimates with the same scale can share an axis."""
        return quantity.measure, quantity.time, self.is_conditional(quantity)

    def imbalanced(
        self, when: Literal["before", "after", "uncorrected", "incomplete"]
    ) -> list[VariableBalance]:
        """Covariates at or over the threshold, the worst first."""
        sized = [(getattr(v, when).size, v) for v in self.variables if getattr(v, when)]
        sized.sort(key=lambda pair: -pair[0])
        return [v for size, v in sized if size >= self.balance_rule.threshold]
