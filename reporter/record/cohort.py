"""Where the data came from, and who was left out."""

from typing import Literal

from pydantic import Field

from reporter.record.base import Fact
from reporter.record.definitions import Definitions
from reporter.record.ranges import Count


class Source(Fact):
    file: str | None  # its name alone; None for a DataFrame
    sha256: str
    format: str
    encoding: str | None = None
    sheet: str | None = None


class Criterion(Fact):
    """An eligibility criterion. `label` is the author's wording; the rest lets us word it ourselves."""

    label: str | None
    variable: str  # the column's label
    unit: str | None = None
    min: float | None = None
    max: float | None = None
    above: float | None = None
    below: float | None = None
    dates: dict[str, str] = {}  # min, max, above or below, as 2020-03-04
    one_of: list[str] = []  # these and the next are empty texts for ids, names and notes
    none_of: list[str] = []


class Exclusion(Fact):
    reason: Literal[
        "ineligible",
        "missing_treatment",
        "other_treatment",
        "missing_covariates",
        "landmark_event",
        "landmark_censored",
        "landmark_unknown",
    ]
    n: Count
    criterion: Criterion | None = None
    # Ineligible: how many of `n` failed because the value was missing.
    unknown: Count = 0
    # Another treatment: its values, if they are few and none is rare.
    values: list[str] = []
    name: str | None = None  # of those people, if the study gives it
    # Missing covariates: label to count. One person can be counted under several.
    by_variable: dict[str, Count] = {}
    # If the study asks: `n` and `unknown` by arm. People in no group make up the rest.
    by_arm: list[Count] = []
    unknown_by_arm: list[Count] = []


class Flow(Fact):
    read: Count
    read_by_arm: list[Count] = []  # if the study asks
    exclusions: list[Exclusion]  # in the order applied; a criterion appears even if it excluded nobody
    analysed: Count
    definitions: Definitions = Field(default_factory=Definitions)
