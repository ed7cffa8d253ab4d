"""Who is studied, and who counts as treated."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import model_validator

from reporter.study.base import Section, Text, Texts
from reporter.study.variables import Levels


class Condition(Section):
    """People are eligible if every test given here holds. A missing value fails."""

    column: Text
    """The column to test."""
    label: Text | None = None
    """The criterion in words, as a noun phrase: "at least 1 positive lymph node"."""
    min: float | None = None
    """At least this."""
    max: float | None = None
    """At most this."""
    above: float | None = None
    """More than this."""
    below: float | None = None
    """Less than this."""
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
        return self


class Treatment(Section):
    column: Text
    """The column that holds the treatment."""
    treated: Text | None = None
    """The value that means treated. Needed unless the column is 0/1 or true/false."""
    control: Text | None = None
    """The value of the comparison group. If given, people with any other value are excluded."""
    label: Text | None = None
    """The treatment as a noun phrase: "smoking cessation"."""
    treated_name: Text | None = None
    """The treated group as a plural noun: "quitters"."""
    control_name: Text | None = None
    """The comparison group as a plural noun: "continuing smokers"."""
    groups: Levels = {}
    """For three or more groups: each value with its plural name. `control` names the reference."""

    def names(self, arm_values: Sequence[str]) -> list[str | None]:
        """Each arm's name, the comparison group first."""
        if self.groups:
            return [self.groups[value] for value in arm_values]
        return [self.control_name, self.treated_name]
