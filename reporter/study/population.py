"""Who is studied, and who counts as treated."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from reporter.study.base import Section, Text, Texts
from reporter.study.variables import Levels

Values = Annotated[list[Text], Field(min_length=1)]


class Condition(Section):
    """People are eligible if every test given here holds. A missing value fails."""

    column: Text
    """The column to test."""
    label: Text | None = None
    """The criterion in words, as a noun phrase: "at least 1 positive lymph node"."""
    min: float | date | None = None
    """At least this, or on or after this date."""
    max: float | date | None = None
    """At most this, or on or before this date."""
    above: float | date | None = None
    """More than this, or after this date."""
    below: float | date | None = None
    """Less than this, or before this date."""
    one_of: Texts = []
    """One of these values."""
    none_of: Texts = []
    """None of these values."""
    recorded: Literal[True] | None = None
    """Any value that is not missing."""

    @model_validator(mode="before")
    @classmethod
    def _typed_true(cls, value: Any) -> Any:
        if isinstance(value, dict) and str(value.get("recorded")).lower() in ("true", "yes"):
            return {**value, "recorded": True}
        return value

    @model_validator(mode="after")
    def _tests_something(self) -> "Condition":
        if not self.model_dump(exclude_defaults=True, exclude={"column", "label"}):
            raise ValueError("give a test: min, max, above, below, one_of, none_of or recorded")
        if len({isinstance(bound, date) for bound in self.bounds.values()}) > 1:
            raise ValueError("give all its limits as numbers, or all as dates like 2020-03-04")
        return self

    @property
    def on_dates(self) -> bool:
        return any(isinstance(bound, date) for bound in self.bounds.values())

    @property
    def bounds(self) -> dict[str, float | date]:
        keys = ("min", "max", "above", "below")
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}


class Treatment(Section):
    column: Text
    """The column that holds the treatment."""
    treated: Text | Values | None = None
    """The value or values that mean treated. Needed unless the column is 0/1 or true/false."""
    control: Text | Values | None = None
    """The value or values of the comparison group. If given, people with any other value are excluded."""
    label: Text | None = None
    """The treatment as a noun phrase: "smoking cessation"."""
    treated_name: Text | None = None
    """The treated group as a plural noun: "quitters"."""
    control_name: Text | None = None
    """The comparison group as a plural noun: "continuing smokers"."""
    other_name: Text | None = None
    """Those who are excluded for having any other value, as a plural noun: "former smokers"."""
    groups: Levels = {}
    """For three or more groups: each value with its plural name. `control` names the reference."""
    known_at_start: bool = False
    """Each person's group was settled when follow-up began, although the date that defines it is later."""

    @property
    def treated_values(self) -> list[str]:
        return [self.treated] if isinstance(self.treated, str) else self.treated or []

    @property
    def control_values(self) -> list[str]:
        return [self.control] if isinstance(self.control, str) else self.control or []

    def names(self, arm_values: Sequence[str]) -> list[str | None]:
        """Each arm's name, the comparison group first."""
        if self.groups:
            return [self.groups[value] for value in arm_values]
        return [self.control_name, self.treated_name]
