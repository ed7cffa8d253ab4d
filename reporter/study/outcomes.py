"""The outcomes, and their follow-up."""

from typing import Literal

from pydantic import Field

from reporter.methods import OutcomeType
from reporter.study.base import Numbers, Section, Text, Texts
from reporter.study.variables import Column

TimeUnit = Literal["hours", "days", "weeks", "months", "years"]


class Dates(Section):
    start: Text
    """The column with the date on which follow-up began."""
    end: Text
    """The column with the date of the event or of the last contact."""


class Outcome(Column):
    type: OutcomeType
    """The kind of outcome."""
    column: Text | None = None
    """The column, if it differs from the outcome's name."""
    event: Text | None = None
    """The value that counts as the event. Needed unless the column is 0/1 or true/false."""
    favorable: bool = False
    """Binary: the event is a good one, such as remission, so the paper speaks of its probability."""
    competing: Texts = []
    """Survival: values that mark a competing event."""
    competing_label: Text | None = None
    """Survival: the competing event as a noun phrase."""
    time: Text | Dates | None = None
    """Survival and count: the column of follow-up time (in `unit`), or two date columns."""
    report_in: TimeUnit | None = None
    """The unit of time for the paper, if it differs from the data's."""
    times: Numbers = Field(default=[], max_length=20)
    """Survival: the times, in the paper's unit, at which to give risks."""
    horizon: float | None = Field(default=None, gt=0)
    """Survival: the time up to which `rmst` averages. Defaults to the last of `times`."""
    methods: Texts = []
    """Estimators to use in place of the default, or beside it if it is listed too."""
    role: Literal["primary", "secondary", "negative_control"] | None = None
    """The first outcome is primary unless another says so."""
