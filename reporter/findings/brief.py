"""What a paper is written from: the record, how its labels read, and the journal's limits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol, TypeVar

from reporter.findings.statements import Item
from reporter.record.base import Named
from reporter.record.effects import OutcomeFacts
from reporter.record.longitudinal import AnyResults, LongitudinalResults
from reporter.record.ranges import middle
from reporter.record.results import Record, Results

NEARLY_ALL = 0.75
R = TypeVar("R", bound=Record, covariant=True)
S = TypeVar("S", bound=Record)
# What a label names: a time free of events ("overall survival"), a risk or rate itself ("30-day mortality"),
# a change, a length of time, or anything else.
Form = Literal["survival", "measure", "change", "duration", "other"]
Role = Literal["age", "sex", "category"]


class Lexicon(Protocol):
    """All that the findings need to know of a language."""

    def form(self, label: str, unit: str | None) -> Form: ...

    def event_of(self, label: str) -> str | None:
        """The event behind an end point's name, if the name gives it."""

    def is_death(self, label: str) -> bool: ...

    def involves_death(self, label: str) -> bool:
        """Whether death is, or is part of, what it names."""

    def is_harm(self, label: str) -> bool: ...

    def is_gain(self, label: str) -> bool: ...

    def role(self, label: str, people: str = "") -> Role | None:
        """`category` is for a label that yes or no cannot answer."""

    def scale(self, label: str, levels: Sequence[str]) -> tuple[str, str] | None:
        """For a usual scale, such as mild to severe: the keys under `more` of its earlier and later levels."""

    def threshold(self, label: str) -> tuple[str, bool] | None:
        """What a label such as "age 70 or older" cuts in two, and whether it names the upper part."""

    def sex(self, word: str) -> Literal["female", "male"] | None: ...

    def with_and_without(self, people: str, exposure: str, first: str, second: str) -> bool:
        """Whether the names of two groups say no more than that they had and lacked the exposure."""

    def names_treated(self, group: str) -> bool: ...

    def is_absence(self, group: str) -> bool:
        """Whether a group's name says only that it lacked the exposure."""

    def many_clusters(self, label: str) -> str | None:
        """The plural of what a column of clusters is named for, if that is plain."""

    def selects(self, people: str, criterion: str) -> bool:
        """Whether those who failed the criterion were not such people at all."""

    def as_noun(self, label: str) -> tuple[str, str | None]:
        """Of a yes-or-no variable: its name in a sentence and, if that is not its label, what is counted."""

    def as_adjective(self, label: str) -> str | None:
        """What people with a yes-or-no characteristic are, if the label tells."""

    def implied_unit(self, label: str) -> str | None: ...

    def is_graded(self, label: str) -> bool: ...

    def of_another(self, label: str, people: str) -> bool: ...

    def names_adults(self, text: str) -> bool: ...

    def is_rate(self, label: str) -> bool: ...

    def lacks_period(self, label: str) -> bool: ...

    def reads_as_words(self, value: str) -> bool: ...

    def names_grade(self, label: str) -> bool: ...

    def is_innate(self, exposure: str) -> bool: ...

    def kind_of_people(self, label: str, level: str) -> str | None: ...

    def is_being(self, criterion: str, people: str) -> bool: ...

    def names_alternatives(self, text: str) -> bool: ...

    def is_average(self, label: str) -> bool: ...

    def counted_thing(self, label: str) -> str | None:
        """What it is the number of."""

    def names_design(self, text: str) -> bool:
        """Whether it says what kind of study this is."""

    def is_cross_sectional(self, text: str) -> bool: ...

    def names_trial(self, text: str) -> bool: ...

    def has_earlier_controls(self, text: str) -> bool:
        """Whether this kind of study compares one period with another."""

    def explains_itself(self, column: str) -> bool: ...

    def names_itself(self, level: str) -> bool:
        """Whether a subgroup can go by this category's name without quotation marks."""

    def is_plain_level(self, level: str) -> bool:
        """Whether a category's name reads as words, not as a code."""


@dataclass(frozen=True)
class Journal:
    abstract: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each heading with its parts
    abstract_words: int | None = None
    key_points_words: int | None = None  # None if the journal has no Key Points
    displays: int | None = None


@dataclass(frozen=True)
class Brief(Generic[R]):
    record: R
    lexicon: Lexicon
    journal: Journal = field(default_factory=Journal)
    length: Callable[[Item], int] = lambda _: 0  # in words, as printed

    def about(self, record: S) -> "Brief[S]":
        """The same, once the kind of record is known."""
        return Brief(record, self.lexicon, self.journal, self.length)

    @property
    def names_groups(self) -> bool:
        """ "Associated with" implies a comparison with no exposure, so any other comparison is spelt out."""
        record = self.record
        groups = record.groups if isinstance(record, Results) else []
        return len(groups) > 2 or any(g.name and not self.lexicon.is_absence(g.name) for g in groups[:1])

    @property
    def group_names_exposure(self: "Brief[AnyResults]") -> bool:
        """As "patients given aspirin" does."""
        return self.record.treatment.casefold() in (self.record.groups[1].name or "").casefold()

    @property
    def cross_sectional(self) -> bool:
        return self.lexicon.is_cross_sectional(self.record.study_type or self.record.title or "")

    @property
    def of_prevalence(self) -> bool:
        """Whether its yes-or-no outcomes are states found at one time, and none an event that befell people."""
        outcomes = self.record.outcomes if isinstance(self.record, Results) else []
        events = (o.traits.needs_time or self.lexicon.involves_death(o.label) for o in outcomes)
        return self.cross_sectional and not any(events)

    @property
    def vocabularies(self) -> list[str]:
        return ["sample"] * self.cross_sectional + ["prevalence"] * self.of_prevalence

    @property
    def read_others(self) -> bool:
        """Whether the data held others than the people whom the study names, as men beside its women."""
        required = [step.criterion for step in self.record.flow.exclusions if step.criterion and step.n]
        return any(
            self.lexicon.selects(self.record.people, f"{c.label or ''} {c.variable}") for c in required
        )

    @property
    def all_randomized(self) -> bool:
        """Whether everyone in the data was in a trial, so that any exclusion came after randomization."""
        trial = isinstance(self.record, LongitudinalResults) and self.record.longitudinal.randomized
        return trial and all(
            step.reason == "missing_covariates" for step in self.record.flow.exclusions if step.n
        )

    def wrote(self, part: str) -> bool:
        return part in self.record.submission.text

    def end_point(self, outcome: OutcomeFacts) -> Named:
        """The outcome under the name that the study gave it, which may not be that of its event."""
        named = (f.end_point for f in self.record.flow.definitions.follow_up if f.outcome == outcome.name)
        label = next(filter(None, named), None)
        return Named(name=outcome.name, label=label) if label else outcome

    def from_landmark(self, outcome: OutcomeFacts) -> bool:
        followed = self.record.flow.definitions.follow_up
        return any(f.outcome == outcome.name and f.landmark and not f.within for f in followed)

    def is_matter_of_time(self, outcome: OutcomeFacts) -> bool:
        """An event that is no harm and that nearly all reach, so that the question is when."""
        if (
            outcome.traits.summary != "curve"
            or self.form(outcome) != "other"
            or self.end_point(outcome) is not outcome
        ):
            return False
        label, had = outcome.label, sum(middle(arm.events or 0) for arm in outcome.before)
        plain = self.lexicon.event_of(label) == label and not (
            self.lexicon.is_harm(label) or self.lexicon.involves_death(label)
        )
        return plain and had > NEARLY_ALL * sum(middle(arm.n) for arm in outcome.before)

    def form(self, outcome: OutcomeFacts) -> Form:
        form = self.lexicon.form(self.end_point(outcome).label, outcome.unit)
        if not outcome.traits.has_events:
            return form if form in ("change", "duration") else "other"
        if form == "survival":
            return form if outcome.traits.summary == "curve" else "measure"
        return form if form == "measure" else "other"

    def is_no_risk(self, outcome: OutcomeFacts) -> bool:
        """Whether a yes-or-no outcome has a probability, since nobody is at "risk" of it."""
        return outcome.favorable or (outcome.traits.summary == "risk" and self.lexicon.is_gain(outcome.label))

    def passes_for_all_deaths(self, outcome: OutcomeFacts) -> bool:
        """Whether the competing event is named as any death, although deaths after the outcome are not counted."""
        fatal = self.lexicon.involves_death(outcome.label)
        return self.lexicon.is_death(outcome.competing_label or "") and not fatal

    def is_death(self, outcome: OutcomeFacts) -> bool:
        """Whether its event is death from any cause. The event of a yes-or-no "survival" is the opposite."""
        event = self.lexicon.event_of(outcome.label) or ""
        survived = outcome.traits.summary != "curve" and self.lexicon.form(outcome.label, None) == "survival"
        return self.lexicon.is_death(event) and not (survived or outcome.favorable)
